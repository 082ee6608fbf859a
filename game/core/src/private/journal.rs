use std::sync::Arc;

use crate::ids::SeatId;
use crate::scene::{News, NewsKind};
use crate::units::GameTime;

const ITEMS_KEPT: usize = 200;

/// What each of this station's seats has been told.
#[derive(Default)]
pub(crate) struct Journal {
    /// Shared with the scenes, which are made far more often than news comes.
    pages: [Arc<Vec<News>>; SeatId::COUNT],
    written: u64,
}

impl Journal {
    pub(crate) fn write(&mut self, seat: SeatId, at: GameTime, kind: NewsKind, text: &str) {
        self.written += 1;
        let page = Arc::make_mut(&mut self.pages[seat.index()]);
        page.push(News { serial: self.written, at, kind, text: text.into() });
        page.drain(..page.len().saturating_sub(ITEMS_KEPT));
    }

    pub(crate) fn of(&self, seat: SeatId) -> Arc<Vec<News>> {
        Arc::clone(&self.pages[seat.index()])
    }

    /// Keeps only the talk, and dates it to the start of the new round's clock.
    pub(crate) fn turn_over(&mut self) {
        for page in self.pages.iter_mut().map(Arc::make_mut) {
            page.retain(|news| matches!(news.kind, NewsKind::Message { .. }));
            page.iter_mut().for_each(|news| news.at = GameTime::default());
        }
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        self.pages[seat.index()] = Arc::default();
    }
}
