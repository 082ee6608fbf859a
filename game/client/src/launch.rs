//! Starts a station and follows it, off the frame loop: looking up a name can take seconds.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use bolo_core::role::Role;
use bolo_runtime::{Error, Event, LaunchConfig, Password, StartMode};
use bolo_store::names;
use bolo_store::profile::Profile;
use bolo_store::settings::Settings;

use crate::progress::Progress;
use crate::recordings;

/// What the command line has settled for the window.
#[derive(Clone)]
#[non_exhaustive]
pub struct Setup {
    /// For games that are started from the menus.
    pub listen: Option<SocketAddr>,
    pub may_discover: bool,
    /// Used to host and to join, unless another is typed.
    pub password: Option<Password>,
    /// Whether the host screen opens with Public on.
    pub is_public: bool,
    /// Set it to have the window leave any game and close.
    pub interrupted: Arc<AtomicBool>,
    pub opening: Opening,
    pub(crate) report: Arc<dyn Fn(Report) + Send + Sync>,
}

impl Setup {
    pub fn new(report: impl Fn(Report) + Send + Sync + 'static) -> Self {
        let (interrupted, report) = (Arc::default(), Arc::new(report));
        let opening = Opening::Title;
        Self {
            listen: None,
            may_discover: false,
            password: None,
            is_public: false,
            opening,
            interrupted,
            report,
        }
    }
}

/// What a window with no game shows first.
#[derive(Clone)]
#[non_exhaustive]
pub enum Opening {
    Title,
    /// With this file, or else a new map.
    Editor(Option<PathBuf>),
    /// This recording. The window closes when it is left.
    Replay(PathBuf),
}

/// What the window has to tell the terminal.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Report<'a> {
    /// From a game that was started from the menus.
    Game(&'a Event),
    /// The screen of this name has opened.
    Screen(&'static str),
    /// The keyboard has moved to another button or field.
    Focus,
    /// The join screen now lists this many.
    Games(usize),
    /// The editor has saved its map here.
    Saved(&'a Path),
    Warning(&'a str),
}

#[derive(Clone)]
pub enum Order {
    LaunchConfig(Box<LaunchConfig>),
    /// Join at this address, as it was typed.
    Dial(String, Role, Option<Password>),
}

impl Order {
    pub fn join(ring: StartMode, role: Role) -> Self {
        Self::LaunchConfig(plan_for(ring, role).into())
    }

    pub fn with_password(mut self, password: Option<Password>) -> Self {
        match &mut self {
            Self::LaunchConfig(plan) => plan.password = password,
            Self::Dial(.., old) => *old = password,
        }
        self
    }

    /// Whether other people will be in the game.
    pub fn is_networked(&self) -> bool {
        !matches!(self, Self::LaunchConfig(plan) if matches!(plan.ring, StartMode::Local(_)))
    }

    /// For the button that carries it out.
    pub fn verb(&self) -> &'static str {
        let role = match self {
            Self::LaunchConfig(plan) => plan.role,
            Self::Dial(_, role, _) => *role,
        };
        if role == Role::Player { "Join" } else { "Watch" }
    }
}

fn plan_for(ring: StartMode, role: Role) -> LaunchConfig {
    let mut plan = LaunchConfig::new(ring);
    plan.role = role;
    plan
}

/// A station that the menus started, until it has left the ring.
pub struct Launch {
    pub progress: Progress,
    /// Kept in case it must be tried again with a password.
    pub order: Order,
    thread: JoinHandle<Result<()>>,
}

impl Launch {
    pub fn begin(order: Order, settings: Settings, setup: Setup) -> Self {
        let progress = Progress::default();
        let (shared, given) = (progress.clone(), order.clone());
        let thread = thread::spawn(move || run(given, &settings, &setup, &shared));
        Self { progress, order, thread }
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the station to end, and says why if it failed.
    pub fn outcome(self) -> Result<()> {
        self.thread.join().map_err(|_| anyhow!("the game stopped unexpectedly"))?
    }
}

fn run(order: Order, settings: &Settings, setup: &Setup, progress: &Progress) -> Result<()> {
    let mut plan = match order {
        Order::LaunchConfig(plan) => *plan,
        Order::Dial(typed, role, password) => {
            let mut plan = plan_for(StartMode::Join(bolo_runtime::resolve(&typed)?), role);
            plan.password = password;
            plan
        }
    };
    if progress.is_cancelled() {
        return Ok(());
    }
    let is_local = matches!(plan.ring, StartMode::Local(_));
    let is_player = plan.role == Role::Player;
    let profile = Profile::for_game(None, plan.role, is_local)?;
    if let Some(warning) = profile.as_ref().and_then(Profile::warning) {
        (setup.report)(Report::Warning(&warning));
    }
    plan.identity = profile.as_ref().map(|profile| profile.identity.clone());
    plan.name = names::chosen(&settings.name).unwrap_or_else(|| names::anonymous(plan.role));
    plan.player = is_player.then(|| plan.name.clone());
    (plan.listen, plan.announce) = (setup.listen, setup.may_discover);
    recordings::arrange(&mut plan, settings);
    let recording = plan.record.clone();
    let (game, events) = bolo_runtime::start(plan)?;
    progress.follow(game.clone(), recording);
    for event in events {
        (setup.report)(Report::Game(&event));
        progress.note(&event);
    }
    game.wait().map_err(|error| match error {
        // Their own words are for the command line.
        Error::SpectatorsBarred => anyhow!("the host has turned spectators off for this game"),
        Error::OutsideNetworks => anyhow!(
            "this game takes newcomers only from its own networks, and you are not on one. Ask its \
             host to turn on Public, or to set a password"
        ),
        error => error.into(),
    })
}

#[test]
fn an_address_that_cannot_be_used_is_named_in_the_failure() {
    let launch = Launch::begin(
        Order::Dial("50001".into(), Role::Player, None),
        Settings::default(),
        Setup::new(|_| {}),
    );
    let failure = format!("{:#}", launch.outcome().unwrap_err());
    assert!(failure.contains("\"50001\"") && failure.contains("no host"), "{failure}");
}
