//! The monitor's own thread, so that a slow disk never holds up the ring.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;
use bolo_core::role::Role;
use bolo_core::session::{HostAction, Session};
use bolo_runtime::{Bookmark, GameHandle, GameSummary};

use crate::event::MonitorEvent;
use crate::history::SharedHistory;
use crate::rotation::{GameStatus, MapRotation, RotationAction};
use crate::state::SavedState;
use crate::state_file::StateFile;

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// Saves the game and advances the map rotation, on the monitor's thread.
pub(crate) struct Worker {
    pub game: GameHandle,
    pub rotation: MapRotation,
    /// The rotation holds only the default map, for use if this monitor turns out to start the
    /// game.
    pub is_standby: bool,
    /// Whether to allow spectators and monitors. A resumed game may have been saved with other
    /// settings.
    pub admits: Option<(bool, bool)>,
    pub file: Option<StateFile>,
    pub history: SharedHistory,
    pub events: SyncSender<MonitorEvent>,
}

/// The game's id, whether it is over, and the ring's bookmark. A change to any is saved at once.
type SaveKey = (u64, bool, Bookmark);

impl Worker {
    /// Runs until the other end of `stop` is dropped, and then saves for the last time.
    pub fn run(mut self, stop: &Receiver<()>) -> Result<()> {
        let started = Instant::now();
        let mut saved: Option<(Instant, SaveKey)> = None;
        let mut last_error = None;
        while stop.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let Some(summary) = self.game.summary() else { continue };
            self.restore_admission();
            self.advance_rotation(started.elapsed(), &summary);
            let save_key = (summary.id, summary.is_over, self.game.bookmark());
            if saved.as_ref().is_none_or(|it| it.0.elapsed() >= SAVE_INTERVAL || it.1 != save_key) {
                match self.save() {
                    Ok(None) => continue,
                    Ok(Some(mines)) => {
                        let is_mended = last_error.take().is_some();
                        if is_mended || !summary.is_over {
                            self.emit(MonitorEvent::StateSaved {
                                seq: summary.seq,
                                mines,
                                is_mended,
                            });
                        }
                    }
                    Err(error) => {
                        let reason = format!("{error:#}");
                        if last_error.replace(reason.clone()).as_ref() != Some(&reason) {
                            self.emit(MonitorEvent::SaveFailed { reason });
                        }
                    }
                }
                saved = Some((Instant::now(), save_key));
            }
        }
        self.save().map(drop)
    }

    fn emit(&self, event: MonitorEvent) {
        event.log();
        let _ = self.events.try_send(event);
    }

    fn restore_admission(&self) {
        let Some(wanted) = self.admits.filter(|_| !self.is_standby) else { return };
        let current = self.game.world(|it| (it.options().spectators, it.options().monitors));
        if current.is_some_and(|current| current != wanted) && self.game.session(Session::is_host) {
            let admit = HostAction::Admit { spectators: wanted.0, monitors: wanted.1 };
            self.game.session_mut(|session| session.request(admit)).ok();
        }
    }

    fn advance_rotation(&mut self, now: Duration, summary: &GameSummary) {
        if self.is_standby && !summary.was_founded_here {
            self.rotation.rounds.clear();
        }
        let ring = self.game.ring();
        // On cables, whoever leaves breaks the ring, and stays in its order.
        let mut present = ring.order.iter().filter(|_| ring.cable_fault.is_none());
        let status = GameStatus {
            game: summary.id,
            map_name: &summary.map_name,
            is_over: summary.is_over,
            is_alone: summary.stations <= 1,
            has_players: present.any(|it| !it.is_here && it.role == Role::Player),
        };
        match self.rotation.step(now, &status) {
            Some(RotationAction::Play(index)) => {
                let round = &self.rotation.rounds[index];
                self.emit(MonitorEvent::NextMap { map: round.options.map_name.to_string() });
                self.game.session_mut(|session| {
                    session.propose_round(&round.map, round.options.clone())
                });
            }
            Some(RotationAction::Leave) => self.game.leave(),
            None => {}
        }
    }

    /// Returns how many mines were saved, or none if there is no game or no state file.
    fn save(&mut self) -> Result<Option<usize>> {
        let Some(file) = &mut self.file else { return Ok(None) };
        let Some(game) = self.game.save() else { return Ok(None) };
        if let Some(path) = file.keep_if_replaced_by(&game)? {
            let event = MonitorEvent::StateKept { path: path.display().to_string() };
            event.log();
            let _ = self.events.try_send(event);
        }
        let mines = game.hidden_mines();
        let (index, ring) = (self.rotation.index(), self.game.bookmark());
        let history = self.history.updated(&self.game).saved.clone();
        file.write(&SavedState { index, ring, game: Some(game.to_bytes()), history }, Some(game))?;
        Ok(Some(mines))
    }
}
