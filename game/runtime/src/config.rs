use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use bolo_core::bot::Skill;
use bolo_core::identity::Identity;
use bolo_core::map::Map;
use bolo_core::role::Role;
use bolo_core::save::SavedGame;
use bolo_core::session::PROTOCOL_VERSION;
use bolo_core::text::Name;
use bolo_core::world::Options;
use ringnet::endpoint::Bookmark;
use ringnet::{Config, LinkMode, Password, Ports};

use crate::brain::{self, BrainProgram};

/// With [`bolo_core::session::PROTOCOL_VERSION`], what a station tells its peers that it speaks.
pub const PROTOCOL_NAME: &str = "bolo";
/// Where a station listens unless told otherwise, if it is free.
pub const DEFAULT_PORT: u16 = 50000;

pub(crate) fn ring_config() -> Config {
    Config::new(PROTOCOL_NAME, PROTOCOL_VERSION)
}

/// What a station is to do.
#[derive(Clone, Debug)]
pub struct LaunchConfig {
    pub mode: StartMode,
    /// For a game that this station starts. One that joins is sent the host's.
    pub options: Options,
    /// For TCP. With none: all interfaces, on [`DEFAULT_PORT`] or else a free port. A station on
    /// cables listens only if it is given one, and is then a gateway for remotes.
    pub listen: Option<SocketAddr>,
    /// For TCP: whether it may be a remote.
    pub link: LinkMode,
    /// For TCP: whether to tell the LAN of the game, on the networks where the station listens.
    pub announce: bool,
    /// For TCP: what every station of the game must know. On cables, it is for a gateway's remotes.
    pub password: Option<Password>,
    /// For a TCP game that this station starts with no password: whether it takes newcomers from
    /// outside its [own networks](crate::is_on_own_network). One that joins does as the game does.
    pub is_public: bool,
    #[cfg(not(target_arch = "wasm32"))]
    pub invite: InviteConfig,
    /// A spectator or a monitor has no player and no bots.
    pub role: Role,
    /// What a spectator or a monitor is called.
    pub name: Name,
    /// A station with only bots leaves a ring that has a network when the game is over, whatever this says.
    pub leaves_when_over: bool,
    /// For a monitor: the game to go on with, in place of the map, if it founds the ring. If it
    /// finds that game still on, it keeps only the mines. If the game was over, the map is its next round.
    pub saved: Option<SavedGame>,
    /// The person at this station.
    pub player: Option<Name>,
    pub bots: usize,
    /// Of those bots.
    pub skill: Skill,
    /// Each has a seat, and counts as a bot.
    pub brains: Vec<BrainProgram>,
    pub brain_timeout: Duration,
    /// Whose the tanks are. With none, somebody new, who cannot come back after a restart.
    pub identity: Option<Identity>,
    /// Where to write a recording. It is finished by the time that the station has ended.
    pub record: Option<PathBuf>,
    /// Whether a failure to record is only a warning.
    pub record_is_optional: bool,
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Debug, Default)]
pub struct InviteConfig {
    /// Whether to invite from the start.
    pub at_once: bool,
    /// With none, a host uses iroh's public relays, and a guest the one in its code.
    pub relay: Option<bolo_invite::Relay>,
    /// Where to keep the invite, so that it outlasts a restart.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum StartMode {
    /// A ring of one, which opens no socket.
    Local(Map),
    Host(Map),
    /// Through the first of these addresses that answers.
    Join(Vec<SocketAddr>),
    /// As a guest of whoever made this code.
    #[cfg(not(target_arch = "wasm32"))]
    Invited(bolo_invite::InviteCode),
    /// Joins through `addrs`, or else the bookmarked ring, or else carries that ring on alone.
    Resume {
        map: Map,
        bookmark: Bookmark,
        addrs: Vec<SocketAddr>,
    },
    /// A monitor gives way to any other host on the cables, unless it has a saved game.
    SerialHost(Map, Ports),
    SerialJoin(Ports),
}

impl StartMode {
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Local(_))
    }

    /// Whether the ring is of cables, which cannot close over a station.
    pub fn is_serial(&self) -> bool {
        matches!(self, Self::SerialHost(..) | Self::SerialJoin(_))
    }

    /// The map of the game that this station is to start, unless it joins one.
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Local(map) | Self::Host(map) | Self::SerialHost(map, _) => Some(map),
            Self::Resume { map, .. } => Some(map),
            Self::Join(_) | Self::SerialJoin(_) => None,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Invited(_) => None,
        }
    }
}

impl LaunchConfig {
    pub fn new(mode: StartMode) -> Self {
        Self {
            mode,
            options: Options::default(),
            listen: None,
            link: LinkMode::Auto,
            announce: false,
            password: None,
            is_public: false,
            #[cfg(not(target_arch = "wasm32"))]
            invite: Default::default(),
            role: Role::Player,
            name: Name::default(),
            leaves_when_over: false,
            saved: None,
            player: None,
            bots: 0,
            skill: Skill::default(),
            brains: Vec::new(),
            brain_timeout: brain::DEFAULT_TIMEOUT,
            identity: None,
            record: None,
            record_is_optional: false,
        }
    }
}
