//! Starts a monitor from its configuration and any saved state.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::role::Role;
use bolo_core::save::SavedGame;
use bolo_runtime::{Event, GameHandle, LaunchConfig, PASSWORD_VARIABLE, StartMode};

use crate::event::MonitorEvent;
use crate::history::SharedHistory;
use crate::rotation::{MapRotation, RotationEntry};
use crate::state_file::{LoadedState, StateFile};
use crate::web::{self, Token};
use crate::worker::Worker;

/// A log that nobody reads must not stop the saving, or fill the memory.
const MAX_QUEUED_EVENTS: usize = 256;

/// A monitor's map rotation, state file and web page.
#[derive(Debug, Default)]
pub struct MonitorConfig {
    /// Played in turn, for ever. With none, a monitor that starts a game repeats its first map.
    pub rounds: Vec<RotationEntry>,
    /// Between the end of one game and the start of the next.
    pub pause: Duration,
    pub state: Option<StateFile>,
    /// Whether a saved game that had a password may go on with none.
    pub may_remove_password: bool,
    pub http: Option<SocketAddr>,
    /// Keeps the token of a private game's web page. With none, a token lasts for this run.
    pub profile_folder: Option<PathBuf>,
}

/// A running monitor: its station, its worker thread and its web server.
pub struct Monitor {
    game: GameHandle,
    _server: Option<web::Server>,
    own_events: Receiver<MonitorEvent>,
    stop: Sender<()>,
    worker: JoinHandle<Result<()>>,
}

impl Monitor {
    pub fn start(
        mut launch: LaunchConfig,
        config: MonitorConfig,
    ) -> Result<(Self, Receiver<Event>)> {
        let MonitorConfig {
            mut rounds,
            pause,
            state: mut file,
            may_remove_password,
            http,
            profile_folder,
        } = config;
        let loaded = file.as_mut().and_then(|file| file.loaded.take());
        let was_private = loaded.as_ref().is_some_and(|loaded| loaded.state.ring.has_password());
        ensure!(
            !was_private || launch.password.is_some() || may_remove_password,
            "the saved game has a password: give it with --password or {PASSWORD_VARIABLE}, or \
             give --no-password to open the game to those who do not know it"
        );
        let token = || profile_folder.as_deref().map_or_else(Token::random, Token::load_or_create);
        let token = (http.is_some() && launch.password.is_some()).then(token).transpose()?;
        let had_list = loaded.as_ref().is_some_and(|loaded| loaded.state.index.is_some());
        let is_on_cables = matches!(launch.mode, StartMode::SerialHost(..));
        let is_standby = is_on_cables && rounds.is_empty() && !had_list;
        if let Some(map) = launch.mode.map().filter(|_| rounds.is_empty()) {
            rounds.push(RotationEntry { map: map.clone(), options: launch.options.clone() });
        }
        let is_guest = launch.mode.map().is_none();
        let history = loaded.as_ref().map(|loaded| loaded.state.history.clone());
        let history = SharedHistory::resuming(history.unwrap_or_default());
        let index = loaded.map_or(0, |loaded| resume_saved(&mut launch, loaded, &rounds));
        let rotation = MapRotation::new(rounds, index, pause, is_guest);
        let resuming = launch
            .saved
            .as_ref()
            .is_some_and(|saved| !saved.is_over())
            .then_some(MonitorEvent::Resuming);

        launch.role = Role::Monitor;
        let admits = (!is_guest).then_some((launch.options.spectators, launch.options.monitors));
        let (game, events) = bolo_runtime::start(launch)?;
        let serve =
            |address| web::serve_with_history(address, game.clone(), token, history.clone());
        let server = http.map(serve).transpose();
        let server = server.inspect_err(|_| {
            game.leave();
            let _ = game.wait();
        })?;
        let (sender, own_events) = mpsc::sync_channel(MAX_QUEUED_EVENTS);
        let listening = server.iter().map(MonitorEvent::listening);
        for event in listening.chain(resuming) {
            event.log();
            let _ = sender.try_send(event);
        }
        let (stop, stopped) = mpsc::channel();
        let worker = Worker {
            game: game.clone(),
            rotation,
            is_standby,
            admits,
            file,
            history,
            events: sender,
        };
        let worker =
            thread::Builder::new().name("monitor".into()).spawn(move || worker.run(&stopped));
        let worker = worker.context("cannot start the monitor's thread")?;
        Ok((Self { game, _server: server, own_events, stop, worker }, events))
    }

    pub fn game(&self) -> &GameHandle {
        &self.game
    }

    /// The monitor's events since the last call. If too many are queued, later ones are lost.
    pub fn take_events(&self) -> impl Iterator<Item = MonitorEvent> {
        self.own_events.try_iter()
    }

    /// Saves for the last time. It is for when the station has left the ring.
    pub fn finish(self) -> Result<()> {
        drop(self.stop);
        self.worker.join().map_err(|_| anyhow!("the monitor's thread stopped unexpectedly"))?
    }
}

/// Changes `launch` to resume the saved state. Returns the rotation index to continue from.
fn resume_saved(
    launch: &mut LaunchConfig,
    LoadedState { state, game }: LoadedState,
    rounds: &[RotationEntry],
) -> usize {
    let is_over = game.as_ref().is_none_or(SavedGame::is_over);
    if is_over && (launch.leaves_when_over || rounds.is_empty()) {
        // There is nothing to go back for, so it starts as if it had no state.
        return 0;
    }
    let index = state.index.map_or(0, |index| index.wrapping_add(is_over.into()));
    let round = index.checked_rem(rounds.len()).map(|index| &rounds[index]);
    let map = round.map(|round| round.map.clone()).unwrap_or_default();
    if let Some(round) = round {
        launch.options = round.options.clone();
    }
    launch.saved = game;
    launch.mode = match launch.mode.clone() {
        StartMode::Host(_) => StartMode::Resume { map, bookmark: state.ring, addrs: Vec::new() },
        StartMode::Join(addrs) => StartMode::Resume { map, bookmark: state.ring, addrs },
        StartMode::SerialHost(_, ports) => StartMode::SerialHost(map, ports),
        other => other,
    };
    index
}
