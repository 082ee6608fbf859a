//! What a window is opened with, and starting the games that are chosen in it.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;

use anyhow::{Result, anyhow};
use bolo_core::event::LeaveReason;
use bolo_core::role::Role;
use bolo_core::world::Expulsion;
use bolo_runtime::{Error, Event, GameHandle, LaunchConfig, Password, StartMode};
use bolo_store::names;
use bolo_store::profile::Profile;
use bolo_store::settings::Settings;

use crate::recordings;
use crate::screen::Screen;
use crate::station_progress::StationProgress;

/// The window's options from the command line.
#[derive(Clone)]
pub struct WindowOptions {
    /// The address to listen on, for games that are started from the menus.
    pub listen: Option<SocketAddr>,
    pub link: bolo_runtime::LinkMode,
    /// For invites, in place of the settings'.
    #[cfg(not(target_arch = "wasm32"))]
    pub relay: Option<bolo_runtime::Relay>,
    pub may_discover: bool,
    /// Used to host and to join, unless another is typed.
    pub password: Option<Password>,
    /// Whether the host screen opens with Public on.
    pub is_public: bool,
    /// Set it to have the window leave any game and close.
    pub interrupted: Arc<AtomicBool>,
    pub first_screen: FirstScreen,
    pub(crate) report: Arc<dyn Fn(WindowEvent) + Send + Sync>,
}

impl WindowOptions {
    pub fn new(report: impl Fn(WindowEvent) + Send + Sync + 'static) -> Self {
        let (interrupted, report) = (Arc::default(), Arc::new(report));
        let first_screen = FirstScreen::Title;
        Self {
            listen: None,
            link: bolo_runtime::LinkMode::Auto,
            #[cfg(not(target_arch = "wasm32"))]
            relay: None,
            may_discover: false,
            password: None,
            is_public: false,
            first_screen,
            interrupted,
            report,
        }
    }
}

/// What a window with no game shows first.
#[derive(Clone)]
pub enum FirstScreen {
    Title,
    /// The editor, on this file or else a new map.
    Editor(Option<PathBuf>),
    /// This recording. The window closes when it is left.
    Replay(PathBuf),
    /// The game of the station that served the page.
    #[cfg(target_arch = "wasm32")]
    PageGame(Role),
}

/// An event that the window reports to the command line.
#[derive(Clone, Copy, Debug)]
pub enum WindowEvent<'a> {
    /// An event of a game that was started from the menus.
    Game(&'a Event),
    /// This screen has opened.
    Screen(Screen),
    /// The keyboard has moved to another button or field.
    Focus,
    /// The number of games that the join screen now lists.
    Games(usize),
    /// The editor has saved its map here.
    Saved(&'a Path),
    Warning(&'a str),
}

/// A game that the player has asked to start or join.
#[derive(Clone)]
pub enum LaunchRequest {
    Config(Box<LaunchConfig>),
    /// Join at this address, as it was typed.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a page joins only its own station")
    )]
    Address(String, Role, Option<Password>),
    #[cfg(not(target_arch = "wasm32"))]
    Rejoin(Box<crate::rejoin::LostGame>, Option<Password>),
}

impl LaunchRequest {
    pub fn join(ring: StartMode, role: Role) -> Self {
        Self::Config(config_for(ring, role).into())
    }

    #[cfg(target_arch = "wasm32")]
    pub fn join_page_game(role: Role) -> Self {
        Self::join(StartMode::Join(vec![bolo_runtime::PAGE_STATION]), role)
    }

    pub fn with_password(mut self, password: Option<Password>) -> Self {
        match &mut self {
            Self::Config(config) => config.password = password,
            Self::Address(.., old) => *old = password,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Rejoin(_, old) => *old = password,
        }
        self
    }

    /// The address that was typed, to be offered again. A code is a secret, and is never kept.
    pub fn address_to_remember(&self) -> Option<String> {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Address(typed, ..) if !bolo_runtime::InviteCode::is_meant(typed) => {
                Some(typed.clone())
            }
            _ => None,
        }
    }

    /// Whether other people will be in the game.
    pub fn is_networked(&self) -> bool {
        !matches!(self, Self::Config(config) if config.mode.is_local())
    }

    /// The label of the button that submits this request.
    pub fn verb(&self) -> &'static str {
        let role = match self {
            Self::Config(config) => config.role,
            Self::Address(_, role, _) => *role,
            #[cfg(not(target_arch = "wasm32"))]
            Self::Rejoin(..) => Role::Player,
        };
        if role == Role::Player { "Join" } else { "Watch" }
    }
}

fn config_for(ring: StartMode, role: Role) -> LaunchConfig {
    let mut config = LaunchConfig::new(ring);
    config.role = role;
    config
}

/// A station that has been started for the window.
pub struct Launched {
    pub game: GameHandle,
    pub events: Receiver<Event>,
    /// Held, so that no other window takes its key.
    pub _profile: Option<Profile>,
}

/// Starts a station with the player's name, key and recording, unless the player has cancelled.
pub fn launch(
    request: LaunchRequest,
    settings: &Settings,
    options: &WindowOptions,
    status: &StationProgress,
) -> Result<Option<Launched>> {
    let (mut config, folder): (_, Option<PathBuf>) = match request {
        LaunchRequest::Config(config) => (*config, None),
        #[cfg(not(target_arch = "wasm32"))]
        LaunchRequest::Rejoin(lost, password) => {
            (LaunchConfig { password, ..LaunchConfig::new(lost.mode) }, Some(lost.profile))
        }
        #[cfg(not(target_arch = "wasm32"))]
        LaunchRequest::Address(typed, role, password) => {
            let mut config = config_for(bolo_runtime::joining(&typed)?, role);
            config.password = password;
            (config, None)
        }
        #[cfg(target_arch = "wasm32")]
        LaunchRequest::Address(..) => return Err(Error::NotInBrowser.into()),
    };
    if status.is_cancelled() {
        return Ok(None);
    }
    let (is_local, is_player) = (config.mode.is_local(), config.role == Role::Player);
    if is_local {
        // Only a player's station runs bots, even if the person at it just watches.
        config.role = Role::Player;
    }
    let profile = Profile::for_game(folder.as_deref(), config.role, is_local)?;
    if let Some(warning) = profile.as_ref().and_then(Profile::warning) {
        (options.report)(WindowEvent::Warning(&warning));
    }
    config.identity = profile.as_ref().map(|profile| profile.identity.clone());
    config.name = names::chosen(&settings.name).unwrap_or_else(|| names::anonymous(config.role));
    config.player = is_player.then(|| config.name.clone());
    // The menus ask for no password for a game on cables, so they never open one to the network.
    config.listen = options.listen.filter(|_| !config.mode.is_serial());
    (config.link, config.announce) = (options.link, options.may_discover);
    #[cfg(not(target_arch = "wasm32"))]
    {
        let is_guest = matches!(config.mode, StartMode::Invited(_));
        config.invite.relay = match &options.relay {
            None if is_guest => settings.relay()?,
            given => given.clone(),
        };
        let folder = profile.as_ref().and_then(|it| it.folder.as_deref());
        status.set_rejoin_file(folder.and_then(|it| crate::rejoin::RejoinFile::new(it, &config)));
    }
    recordings::set_up_recording(&mut config, settings);
    let recording = config.record.clone();
    let (game, events) = bolo_runtime::start(config)?;
    status.set_game(game.clone(), recording);
    Ok(Some(Launched { game, events, _profile: profile }))
}

/// How a station has ended, in words for a player with no command line.
pub fn outcome(game: &GameHandle) -> Result<()> {
    game.wait().map_err(|error| match error {
        // These errors' own messages name command-line flags.
        Error::CannotStay(LeaveReason::PutOut { why: Expulsion::Unwanted, .. }) => {
            anyhow!("the host has turned spectators off for this game")
        }
        Error::OutsideNetworks => anyhow!(
            "this game takes newcomers only from its own networks, and you are not on one. Ask its \
             host to turn on Public, or to set a password"
        ),
        error => error.into(),
    })
}
