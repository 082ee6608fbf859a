//! Each seat's recent news.

use std::sync::Arc;

use crate::ids::SeatId;
use crate::news::{Headline, News, NewsKind, Outcome};
use crate::units::{GameTime, Ticks};

const ITEMS_KEPT: usize = 200;
/// A base that is under fire is reported no more often than this.
const SHELLING_INTERVAL: Ticks = Ticks::seconds(12.0);

/// What each of this station's seats has been told, and what everyone has.
#[derive(Default)]
pub(crate) struct NewsLog {
    /// Shared with the scenes, which are made far more often than news comes.
    pages: [Arc<Vec<News>>; SeatId::COUNT],
    public: Arc<Vec<News>>,
    written: u64,
}

fn append(page: &mut Arc<Vec<News>>, news: News) {
    let page = Arc::make_mut(page);
    page.push(news);
    page.drain(..page.len().saturating_sub(ITEMS_KEPT));
}

impl NewsLog {
    pub(crate) fn write(&mut self, seat: SeatId, at: GameTime, kind: NewsKind) {
        self.write_outcome(seat, at, kind, Outcome::default());
    }

    pub(super) fn write_outcome(
        &mut self,
        seat: SeatId,
        at: GameTime,
        kind: NewsKind,
        outcome: Outcome,
    ) {
        let page = &mut self.pages[seat.index()];
        let mut recent = page.iter().rev().take_while(|it| at.since(it.at) < SHELLING_INTERVAL);
        if matches!(kind, NewsKind::Personal(Headline::BaseShelled(_)))
            && recent.any(|it| it.outcome == outcome)
        {
            return;
        }
        self.written += 1;
        append(page, News { serial: self.written, at, kind, outcome });
    }

    pub(super) fn publish(&mut self, at: GameTime, kind: NewsKind, outcome: Outcome) {
        self.written += 1;
        append(&mut self.public, News { serial: self.written, at, kind, outcome });
    }

    /// The newswire and the messages to everyone, which a station hears with or without a seat.
    pub(crate) fn public(&self) -> Arc<Vec<News>> {
        Arc::clone(&self.public)
    }

    pub(crate) fn of(&self, seat: SeatId) -> Arc<Vec<News>> {
        Arc::clone(&self.pages[seat.index()])
    }

    /// Keeps only the talk, and dates it to the start of the new round's clock.
    pub(crate) fn start_round(&mut self) {
        for page in self.pages.iter_mut().chain([&mut self.public]).map(Arc::make_mut) {
            page.retain(|news| matches!(news.kind, NewsKind::Message { .. }));
            for news in page.iter_mut() {
                news.at = GameTime::default();
            }
        }
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        self.pages[seat.index()] = Arc::default();
    }
}
