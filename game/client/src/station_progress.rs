//! What the window knows about its station, gathered from the station's events.

mod recording_notice;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bolo_core::event::{CableFault, GameEvent, Misconduct};
use bolo_core::session::Session;
use bolo_runtime::{Event, GameHandle};
use bolo_text::InWords;
use web_time::Instant;

use self::recording_notice::RecordingNotice;

/// A station's join progress, recording and pending notices. Clones share one state.
#[derive(Clone, Default)]
pub struct StationProgress(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    game: Option<GameHandle>,
    is_cancelled: bool,
    is_fetching: bool,
    /// The relay that an invite goes through.
    relay: Option<String>,
    is_ready: bool,
    cable_fault: Option<CableFault>,
    recording: Option<PathBuf>,
    recording_notice: Option<RecordingNotice>,
    /// Serves the game to browsers until the last clone is dropped.
    #[cfg(not(target_arch = "wasm32"))]
    web_server: Option<bolo_monitor::web::Server>,
    #[cfg(not(target_arch = "wasm32"))]
    rejoin_file: Option<crate::rejoin::RejoinFile>,
    /// Why the ring dropped this station, until the player has been told.
    dropped_for: Option<String>,
}

impl State {
    fn on_game_event(&mut self, event: &GameEvent) {
        match event {
            GameEvent::CableFault(fault) => self.cable_fault = Some(fault.clone()),
            GameEvent::RingRecovered { .. } | GameEvent::GameFound => self.cable_fault = None,
            GameEvent::Boot(_) => (self.is_fetching, self.cable_fault) = (true, None),
            GameEvent::Ready { .. } => self.is_ready = true,
            GameEvent::Misconduct(Misconduct::Dropped { is_here: true, offence, .. }) => {
                self.dropped_for = Some(offence.to_string());
            }
            _ => {}
        }
    }
}

impl StationProgress {
    pub fn of(game: GameHandle, recording: Option<PathBuf>) -> Self {
        Self(Arc::new(Mutex::new(State { game: Some(game), recording, ..State::default() })))
    }

    /// Keeps a server of this game's web page going, or with none, stops it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_web_server(&self, server: Option<bolo_monitor::web::Server>) {
        self.state().web_server = server;
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_rejoin_file(&self, file: Option<crate::rejoin::RejoinFile>) {
        self.state().rejoin_file = file;
    }

    /// The player is out of the game, and not by a crash.
    pub(crate) fn on_left(&self) {
        #[cfg(not(target_arch = "wasm32"))]
        self.state().rejoin_file.take().inspect(|file| file.remove());
    }

    /// Where browsers can play, while they are served.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn play_url(&self) -> Option<String> {
        self.state().web_server.as_ref().map(bolo_monitor::web::Server::play_url)
    }

    pub(crate) fn serves_browsers(&self) -> bool {
        cfg_select! {
            target_arch = "wasm32" => false,
            _ => self.state().web_server.is_some(),
        }
    }

    /// Call it with each of the station's events.
    pub fn on_event(&self, event: &Event) {
        let mut state = self.state();
        match event {
            Event::Game(event) => state.on_game_event(event),
            Event::RecordingStopped { reason, .. } => {
                let notice = RecordingNotice::stopped(reason.clone(), Instant::now());
                state.recording_notice = Some(notice);
            }
            Event::RecordingResumed { .. } => {
                state.recording_notice = Some(RecordingNotice::resumed(Instant::now()));
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Invite(event) => {
                if let bolo_runtime::OverlayEvent::UsingRelay(Some(relay)) = event {
                    state.relay = Some(relay.to_string());
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Status(_) if state.is_ready => {
                let State { rejoin_file, game, .. } = &mut *state;
                if let Some((file, game)) = rejoin_file.as_mut().zip(game.as_ref()) {
                    file.update(game);
                }
            }
            Event::Listening(_)
            | Event::UsualPortTaken { .. }
            | Event::Status(_)
            | Event::Brain(_) => {}
        }
    }

    /// Stores the game once it has started. Leaves it at once if the player has cancelled.
    pub(crate) fn set_game(&self, game: GameHandle, recording: Option<PathBuf>) {
        let mut state = self.state();
        if state.is_cancelled {
            game.leave();
        }
        (state.game, state.recording) = (Some(game), recording);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.state().is_cancelled
    }

    pub(crate) fn game(&self) -> Option<GameHandle> {
        self.state().game.clone()
    }

    /// Where the game is being recorded.
    pub(crate) fn recording(&self) -> Option<PathBuf> {
        self.state().recording.clone()
    }

    /// What the player should be shown about the recording now.
    pub(crate) fn recording_notice(&self, is_in_battle: bool) -> Option<String> {
        self.state().recording_notice.as_ref()?.text(is_in_battle, Instant::now())
    }

    pub(crate) fn take_drop_reason(&self) -> Option<String> {
        self.state().dropped_for.take()
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.state().is_ready
    }

    pub(crate) fn cancel(&self) {
        if self.is_ready() {
            self.on_left();
        }
        let mut state = self.state();
        state.is_cancelled = true;
        if let Some(game) = &state.game {
            game.leave();
        }
    }

    /// The title, the detail and the fraction done, for the joining dialog.
    pub(crate) fn summary(&self) -> (&'static str, String, f32) {
        let state = self.state();
        match (&state.cable_fault, state.game.as_ref().filter(|_| state.is_fetching)) {
            (Some(fault), _) => ("Waiting for the ring", fault.in_words(), 0.05),
            (None, Some(game)) => (
                "Joining",
                "Fetching the map".into(),
                0.2 + 0.8 * game.session(Session::share_fetched),
            ),
            (None, None) => {
                let way = state.relay.as_ref().map(|relay| format!(", through the relay {relay}"));
                (
                    "Connecting",
                    format!("Contacting the other players{}", way.unwrap_or_default()),
                    0.1,
                )
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
