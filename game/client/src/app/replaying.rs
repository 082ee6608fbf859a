//! Loading a replay.

use std::path::PathBuf;
use std::time::Duration;

use super::{App, AppState, Origin, dim};
use crate::events::InputEvent;
use crate::launch::WindowEvent;
use crate::replay::{ReplayLoader, ReplayScreen};
use crate::{menus, ui};

impl App {
    pub(super) fn open_replay(&mut self, path: PathBuf, played: Option<Duration>) {
        self.speaker.reset();
        if self.origin == Origin::Playtest {
            self.origin = Origin::Menus;
        }

        self.state =
            AppState::LoadingReplay(ReplayLoader::begin(path, self.station.take(), played));
    }

    /// Returns whether anything was clicked.
    pub(super) fn show_loading(&mut self, events: &[InputEvent]) -> bool {
        let AppState::LoadingReplay(loading) = &self.state else { return false };
        let mut is_cancelled = false;
        self.backdrop.draw();
        let is_clicked = ui::run_frame(events, |ctx| {
            dim(ctx);
            is_cancelled |= menus::opening(ctx, loading.name());
        });
        if is_cancelled {
            self.return_to_menus();
        }
        is_clicked
    }

    pub(super) fn finish_loading(&mut self) {
        let AppState::LoadingReplay(loading) = &mut self.state else { return };
        match loading.outcome() {
            Some(Ok(replay)) => self.state = AppState::Replay(ReplayScreen::new(replay).into()),
            Some(Err(error)) => {
                (self.options.report)(WindowEvent::Warning(&format!("{error:#}")));
                self.menus.fail(&error);
                // Keep the window open, so that the error can be read.
                self.origin = Origin::Menus;
                self.return_to_menus();
            }
            None => {}
        }
    }
}
