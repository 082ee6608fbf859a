//! What stations and their players have been told.

use super::rig::Rig;
use crate::event::{GameEvent, LeaveReason};
use crate::news::{Headline, News, NewsKind};
use crate::role::Role;
use crate::text::Name;
use crate::world::Expulsion;

pub(super) fn name(text: &str) -> Name {
    Name::new(text)
}

/// The chat among some news.
pub(crate) fn messages(news: &[News]) -> Vec<String> {
    let text = |news: &News| match &news.kind {
        NewsKind::Message { text, .. } => Some(text.to_string()),
        _ => None,
    };
    news.iter().filter_map(text).collect()
}

pub(super) fn headlines(news: &[News]) -> Vec<Headline> {
    let headline = |news: &News| match &news.kind {
        NewsKind::Newswire(headline) | NewsKind::Personal(headline) => Some(headline.clone()),
        _ => None,
    };
    news.iter().filter_map(headline).collect()
}

/// What a station on a network reports as it is put out.
pub(super) fn put_out(role: Role, why: Expulsion) -> GameEvent {
    GameEvent::Leaving(LeaveReason::PutOut { why, role, is_relaying: false })
}

impl Rig {
    /// It takes the station's events.
    pub(super) fn had_event(&mut self, station: usize, event: &GameEvent) -> bool {
        self.session_mut(station).take_events().contains(event)
    }

    pub(super) fn reported_game_over(&mut self, station: usize) -> bool {
        self.session_mut(station)
            .take_events()
            .iter()
            .any(|it| matches!(it, GameEvent::GameOver(_)))
    }

    pub(super) fn has_headline(&self, tank: usize, headline: Headline) -> bool {
        headlines(&self.scene(tank).news).contains(&headline)
    }

    pub(super) fn has_message(&self, tank: usize, text: &str) -> bool {
        messages(&self.scene(tank).news).iter().any(|it| it == text)
    }
}
