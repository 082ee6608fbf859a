//! Runs a station on its own thread, because resolving a host name can take seconds.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use bolo_core::event::LeaveReason;
use bolo_core::role::Role;
use bolo_core::world::Expulsion;
use bolo_runtime::{Error, Event, LaunchConfig, Password, StartMode};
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
    Address(String, Role, Option<Password>),
}

impl LaunchRequest {
    pub fn join(ring: StartMode, role: Role) -> Self {
        Self::Config(config_for(ring, role).into())
    }

    pub fn with_password(mut self, password: Option<Password>) -> Self {
        match &mut self {
            Self::Config(config) => config.password = password,
            Self::Address(.., old) => *old = password,
        }
        self
    }

    /// Whether other people will be in the game.
    pub fn is_networked(&self) -> bool {
        !matches!(self, Self::Config(config) if matches!(config.mode, StartMode::Local(_)))
    }

    /// The label of the button that submits this request.
    pub fn verb(&self) -> &'static str {
        let role = match self {
            Self::Config(config) => config.role,
            Self::Address(_, role, _) => *role,
        };
        if role == Role::Player { "Join" } else { "Watch" }
    }
}

fn config_for(ring: StartMode, role: Role) -> LaunchConfig {
    let mut config = LaunchConfig::new(ring);
    config.role = role;
    config
}

/// The thread that runs a station that the menus started, and passes on its events.
pub struct StationThread {
    pub status: StationProgress,
    /// Kept in case it must be tried again with a password.
    pub request: LaunchRequest,
    thread: JoinHandle<Result<()>>,
}

impl StationThread {
    pub fn begin(request: LaunchRequest, settings: Settings, options: WindowOptions) -> Self {
        let status = StationProgress::default();
        let (shared, given) = (status.clone(), request.clone());
        let thread = thread::spawn(move || run(given, &settings, &options, &shared));
        Self { status, request, thread }
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the station to end, and says why if it failed.
    pub fn outcome(self) -> Result<()> {
        self.thread.join().map_err(|_| anyhow!("the game stopped unexpectedly"))?
    }
}

fn run(
    request: LaunchRequest,
    settings: &Settings,
    options: &WindowOptions,
    status: &StationProgress,
) -> Result<()> {
    let mut config = match request {
        LaunchRequest::Config(config) => *config,
        LaunchRequest::Address(typed, role, password) => {
            let mut config = config_for(StartMode::Join(bolo_runtime::resolve(&typed)?), role);
            config.password = password;
            config
        }
    };
    if status.is_cancelled() {
        return Ok(());
    }
    let is_local = matches!(config.mode, StartMode::Local(_));
    let is_player = config.role == Role::Player;
    let profile = Profile::for_game(None, config.role, is_local)?;
    if let Some(warning) = profile.as_ref().and_then(Profile::warning) {
        (options.report)(WindowEvent::Warning(&warning));
    }
    config.identity = profile.as_ref().map(|profile| profile.identity.clone());
    config.name = names::chosen(&settings.name).unwrap_or_else(|| names::anonymous(config.role));
    config.player = is_player.then(|| config.name.clone());
    // The menus ask for no password for a game on cables, so they never open one to the network.
    config.listen = options.listen.filter(|_| !config.mode.is_serial());
    (config.link, config.announce) = (options.link, options.may_discover);
    recordings::set_up_recording(&mut config, settings);
    let recording = config.record.clone();
    let (game, events) = bolo_runtime::start(config)?;
    status.set_game(game.clone(), recording);
    for event in events {
        (options.report)(WindowEvent::Game(&event));
        status.on_event(&event);
    }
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

#[test]
fn an_address_that_cannot_be_used_is_named_in_the_failure() {
    let launch = StationThread::begin(
        LaunchRequest::Address("50001".into(), Role::Player, None),
        Settings::default(),
        WindowOptions::new(|_| {}),
    );
    let failure = format!("{:#}", launch.outcome().unwrap_err());
    assert!(failure.contains("\"50001\"") && failure.contains("no host"), "{failure}");
}
