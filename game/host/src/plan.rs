use std::net::SocketAddr;
use std::time::Duration;

use bolo_core::bot::Skill;
use bolo_core::identity::Identity;
use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_core::world::Options;
use ringnet::serial::Ports;

use crate::brain::{self, Program};

/// With [`bolo_core::session::PROTOCOL_VERSION`], what a station tells its peers that it speaks.
pub const PROTOCOL_NAME: &str = "bolo";
/// Where a station listens unless told otherwise, if it is free.
pub const DEFAULT_PORT: u16 = 50000;

/// What a station is to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    pub ring: Ring,
    /// For a game that this station starts. One that joins is sent the host's.
    pub options: Options,
    /// For TCP. With none: all interfaces, on [`DEFAULT_PORT`] or else a free port.
    pub listen: Option<SocketAddr>,
    /// For TCP: whether to tell the LAN of the game, on the networks where the station listens.
    pub announce: bool,
    /// The person at this station. With none, it leaves the ring when the game is over.
    pub player: Option<Name>,
    pub bots: usize,
    /// Of those bots.
    pub skill: Skill,
    /// Each has a seat, and counts as a bot.
    pub brains: Vec<Program>,
    pub brain_timeout: Duration,
    /// Whose the tanks are. With none, somebody new, who cannot come back after a restart.
    pub identity: Option<Identity>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ring {
    /// A ring of one, which opens no socket.
    Local(Map),
    Host(Map),
    /// Through the first of these addresses that answers.
    Join(Vec<SocketAddr>),
    SerialHost(Map, Ports),
    SerialJoin(Ports),
}

impl Ring {
    /// The map of the game that this station is to start, unless it joins one.
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Local(map) | Self::Host(map) | Self::SerialHost(map, _) => Some(map),
            Self::Join(_) | Self::SerialJoin(_) => None,
        }
    }
}

impl Plan {
    pub fn new(ring: Ring) -> Self {
        Self {
            ring,
            options: Options::default(),
            listen: None,
            announce: false,
            player: None,
            bots: 0,
            skill: Skill::default(),
            brains: Vec::new(),
            brain_timeout: brain::DEFAULT_TIMEOUT,
            identity: None,
        }
    }
}
