//! From a plan, and whatever was saved, to a running monitor.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::role::Role;
use bolo_runtime::{Event, GameHandle, LaunchConfig, PASSWORD_VARIABLE, StartMode};
use serde::Serialize;

use crate::keeper::Keeper;
use crate::rota::{Rota, Round};
use crate::state_file::{Found, StateFile};
use crate::web::{self, Token};

/// A log that nobody reads must not stop the saving, or fill the memory.
const MOST_NOTES: usize = 256;

/// What a monitor does beside being a station.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Duties {
    /// Played in turn, for ever. With none, a monitor that starts a game repeats that of its plan.
    pub rounds: Vec<Round>,
    /// Between the end of one game and the start of the next.
    pub pause: Duration,
    pub state: Option<StateFile>,
    /// Whether a saved game that had a password may go on with none.
    pub may_remove_password: bool,
    pub http: Option<SocketAddr>,
    /// Keeps the token of a private game's web page. With none, a token lasts for this run.
    pub profile_folder: Option<PathBuf>,
}

/// What a monitor reports beside its station's events, and in the same form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Note {
    Listening {
        http: SocketAddr,
        /// What to open in a browser, with any token.
        url: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
    /// The state file held a game that was still on.
    Resuming,
    /// The file holds the game up to at least this place in the order.
    StateSaved {
        seq: u64,
        /// How many hidden ones it holds.
        mines: usize,
        /// The attempt before this one failed.
        #[serde(skip)]
        is_mended: bool,
    },
    /// Another game or world has taken the place of the saved one, which has been copied here.
    StateKept {
        path: String,
    },
    /// Not repeated while the reason stays the same.
    SaveFailed {
        reason: String,
    },
    NextMap {
        map: String,
    },
}

pub struct Monitor {
    game: GameHandle,
    _server: Option<web::Server>,
    notes: Receiver<Note>,
    stop: Sender<()>,
    keeper: JoinHandle<Result<()>>,
}

impl Monitor {
    pub fn start(mut plan: LaunchConfig, duties: Duties) -> Result<(Self, Receiver<Event>)> {
        let Duties {
            mut rounds,
            pause,
            state: mut file,
            may_remove_password,
            http,
            profile_folder,
        } = duties;
        let found = file.as_mut().and_then(|file| file.found.take());
        let was_private = found.as_ref().is_some_and(|found| found.state.ring.has_password());
        ensure!(
            !was_private || plan.password.is_some() || may_remove_password,
            "the saved game has a password: give it with --password or {PASSWORD_VARIABLE}, or \
             give --no-password to open the game to those who do not know it"
        );
        let token = || profile_folder.as_deref().map_or_else(Token::random, Token::load_or_create);
        let token = (http.is_some() && plan.password.is_some()).then(token).transpose()?;
        let had_list = found.as_ref().is_some_and(|found| found.state.place.is_some());
        let is_on_cables = matches!(plan.ring, StartMode::SerialHost(..));
        let is_standby = is_on_cables && rounds.is_empty() && !had_list;
        if let Some(map) = plan.ring.map().filter(|_| rounds.is_empty()) {
            rounds.push(Round { map: map.clone(), options: plan.options.clone() });
        }
        let is_guest = plan.ring.map().is_none();
        let place = found.map_or(0, |found| take_up(&mut plan, found, &rounds));
        let rota = Rota::new(rounds, place, pause, is_guest);
        let resuming = plan.saved.is_some().then_some(Note::Resuming);

        plan.role = Role::Monitor;
        let admits = (!is_guest).then_some((plan.options.spectators, plan.options.monitors));
        let (game, events) = bolo_runtime::start(plan)?;
        let server = http.map(|address| web::serve(address, game.clone(), token)).transpose();
        let server = server.inspect_err(|_| {
            game.leave();
            let _ = game.wait();
        })?;
        let (report, notes) = mpsc::sync_channel(MOST_NOTES);
        let listening = server.iter().map(|server| Note::Listening {
            http: server.address(),
            url: server.url(),
            token: server.token().map(|token| token.as_str().to_owned()),
        });
        listening.chain(resuming).for_each(|note| drop(report.try_send(note)));
        let (stop, stopped) = mpsc::channel();
        let keeper = Keeper { game: game.clone(), rota, is_standby, admits, file, report };
        let keeper =
            thread::Builder::new().name("keeper".into()).spawn(move || keeper.run(&stopped));
        let keeper = keeper.context("cannot start the monitor's thread")?;
        Ok((Self { game, _server: server, notes, stop, keeper }, events))
    }

    pub fn game(&self) -> &GameHandle {
        &self.game
    }

    /// Those made since the last call. If too many wait, later ones are lost.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.notes.try_iter()
    }

    /// Saves for the last time. It is for when the station has left the ring.
    pub fn finish(self) -> Result<()> {
        drop(self.stop);
        self.keeper.join().map_err(|_| anyhow!("the monitor's thread stopped unexpectedly"))?
    }
}

/// Has the plan go on from the state, and gives the place in the list to go on from.
fn take_up(plan: &mut LaunchConfig, Found { state, game }: Found, rounds: &[Round]) -> usize {
    let is_over = game.is_none();
    if is_over && (plan.leaves_when_over || rounds.is_empty()) {
        // There is nothing to go back for, so it starts as if it had no state.
        return 0;
    }
    let place = state.place.map_or(0, |place| place.wrapping_add(is_over.into()));
    let round = place.checked_rem(rounds.len()).map(|place| &rounds[place]);
    let map = round.map(|round| round.map.clone()).unwrap_or_default();
    if let Some(round) = round {
        plan.options = round.options.clone();
    }
    plan.saved = game;
    plan.ring = match plan.ring.clone() {
        StartMode::Host(_) => StartMode::Resume { map, bookmark: state.ring, addrs: Vec::new() },
        StartMode::Join(addrs) => StartMode::Resume { map, bookmark: state.ring, addrs },
        StartMode::SerialHost(_, ports) => StartMode::SerialHost(map, ports),
        other => other,
    };
    place
}
