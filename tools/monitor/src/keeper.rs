//! The monitor's own thread, so that a slow disk never holds up the ring.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;
use bolo_core::role::Role;
use bolo_core::session::SavedGame;
use bolo_runtime::{Bookmark, GameHandle, GameSummary};

use crate::Note;
use crate::rota::{Rota, Step, View};
use crate::state::State;
use crate::state_file::StateFile;

const GLANCE: Duration = Duration::from_millis(100);
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Keeper {
    pub game: GameHandle,
    pub rota: Rota,
    /// Its list is only the default, for if it turns out to be the one that starts the game.
    pub is_standby: bool,
    /// Spectators, and monitors. A game that was resumed may have been started with other answers.
    pub admits: Option<(bool, bool)>,
    pub file: Option<StateFile>,
    pub report: SyncSender<Note>,
}

/// A change in any of these is saved at once.
type Landmarks = (u64, bool, Bookmark);

impl Keeper {
    /// Runs until the other end of `stop` is dropped, and then saves for the last time.
    pub fn run(mut self, stop: &Receiver<()>) -> Result<()> {
        let started = Instant::now();
        let mut saved: Option<(Instant, Landmarks)> = None;
        let mut trouble = None;
        while stop.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
            let Some(outline) = self.game.summary() else { continue };
            self.admit_as_told();
            self.follow_rota(started.elapsed(), &outline);
            let landmarks = (outline.id, outline.is_over, self.game.bookmark());
            if saved.as_ref().is_none_or(|it| it.0.elapsed() >= SAVE_INTERVAL || it.1 != landmarks)
            {
                match self.save() {
                    Ok(None) => continue,
                    Ok(Some(mines)) => {
                        let is_mended = trouble.take().is_some();
                        if is_mended || !outline.is_over {
                            self.note(Note::StateSaved { seq: outline.seq, mines, is_mended });
                        }
                    }
                    Err(error) => {
                        let reason = format!("{error:#}");
                        if trouble.replace(reason.clone()).as_ref() != Some(&reason) {
                            self.note(Note::SaveFailed { reason });
                        }
                    }
                }
                saved = Some((Instant::now(), landmarks));
            }
        }
        self.save().map(drop)
    }

    fn note(&self, note: Note) {
        let _ = self.report.try_send(note);
    }

    fn admit_as_told(&self) {
        let Some(told) = self.admits.filter(|_| !self.is_standby) else { return };
        let current = self.game.options().map(|it| (it.spectators, it.monitors));
        if current.is_some_and(|current| current != told) && self.game.is_host() {
            self.game.admit(told.0, told.1);
        }
    }

    fn follow_rota(&mut self, now: Duration, outline: &GameSummary) {
        if self.is_standby && !outline.was_founded_here {
            self.rota.rounds.clear();
        }
        let ring = self.game.ring();
        // On cables, whoever leaves breaks the ring, and stays in its order.
        let mut present = ring.order.iter().filter(|_| ring.paused.is_none());
        let view = View {
            game: outline.id,
            map_name: &outline.map_name,
            is_over: outline.is_over,
            is_alone: outline.stations <= 1,
            has_players: present.any(|it| !it.is_here && it.role == Role::Player),
        };
        match self.rota.step(now, &view) {
            Some(Step::Play(place)) => {
                let round = &self.rota.rounds[place];
                self.note(Note::NextMap { map: round.options.map_name.to_string() });
                self.game.propose_round(&round.map, round.options.clone());
            }
            Some(Step::Leave) => self.game.leave(),
            None => {}
        }
    }

    /// Gives how many mines were saved, or none if there was no game to save or no file for it.
    fn save(&mut self) -> Result<Option<usize>> {
        let Some(file) = &mut self.file else { return Ok(None) };
        let Some(game) = self.game.save() else { return Ok(None) };
        if let Some(path) = file.keep_if_replaced_by(&game)? {
            let _ = self.report.try_send(Note::StateKept { path: path.display().to_string() });
        }
        let game = Some(game).filter(|game| !game.is_over());
        let mines = game.as_ref().map_or(0, SavedGame::hidden_mines);
        let (place, ring) = (self.rota.place(), self.game.bookmark());
        file.write(&State { place, ring, game: game.as_ref().map(SavedGame::to_bytes) }, game)?;
        Ok(Some(mines))
    }
}
