//! The way into a replay.

use std::path::PathBuf;

use super::{App, Stage, dim};
use crate::events::Event;
use crate::launch::Report;
use crate::replay::{Loading, Screening};
use crate::{menus, ui};

impl App {
    pub(super) fn open_replay(&mut self, path: PathBuf) {
        self.speaker.reset();
        self.is_trial = false;
        self.stage = Stage::Loading(Loading::begin(path, self.launch.take()));
    }

    /// Says whether anything was clicked.
    pub(super) fn show_loading(&mut self, events: &[Event]) -> bool {
        let Stage::Loading(loading) = &self.stage else { return false };
        let mut gives_up = false;
        self.backdrop.draw();
        let is_clicked = ui::pass(events, |ctx| {
            dim(ctx);
            gives_up |= menus::opening(ctx, loading.name());
        });
        if gives_up {
            self.return_to_menus();
        }
        is_clicked
    }

    pub(super) fn finish_loading(&mut self) {
        let Stage::Loading(loading) = &self.stage else { return };
        match loading.outcome() {
            Some(Ok(replay)) => self.stage = Stage::Screening(Screening::new(replay).into()),
            Some(Err(error)) => {
                (self.setup.report)(Report::Warning(&format!("{error:#}")));
                self.menus.fail(&error);
                // The window stays, for the reason to be read.
                self.is_for_one_game = false;
                self.return_to_menus();
            }
            None => {}
        }
    }
}
