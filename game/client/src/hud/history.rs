//! What has been said, and the panel to read it in.

use std::collections::VecDeque;

use bolo_core::scene::{NewsKind, Scene};

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::talk::Item;
use super::theme;
use crate::controls::{Action, Compass};

const KEPT: usize = 500;
const WIDTH: f32 = 528.0;
const HEIGHT: f32 = 380.0;
const LIST: Area = Area { x: 10.0, y: 38.0, width: WIDTH - 36.0, height: 296.0 };
/// How many messages of one line fill the list.
const ROWS: usize = 12;

/// Keeps its own copy, because in a scene the news of a battle soon pushes messages out.
#[derive(Default)]
pub struct History {
    items: VecDeque<Item>,
    /// The serial of the last news that was looked at.
    seen: Option<u64>,
    /// How many of the newest are scrolled out of view.
    back: usize,
}

impl History {
    /// Few enough that long messages are not skipped.
    pub const PAGE: usize = 4;

    pub fn follow(&mut self, scene: &Scene, is_being_read: bool) {
        if !is_being_read {
            self.back = 0;
        }
        let Some(newest) = scene.news.last() else { return };
        // A new round may count from the beginning again.
        let seen = self.seen.replace(newest.serial).filter(|&seen| seen <= newest.serial);
        let fresh = &scene.news[scene.news.partition_point(|news| Some(news.serial) <= seen)..];
        for news in fresh {
            if matches!(
                news.kind,
                NewsKind::Message { .. } | NewsKind::Personal | NewsKind::Warning
            ) {
                self.items.push_back(Item::of(news, LIST.width as u16));
                // What is being read stays where it is.
                self.back += usize::from(self.back > 0);
            }
        }
        self.items.drain(..self.items.len().saturating_sub(KEPT));
        self.scroll(true, 0);
    }

    pub fn scroll(&mut self, is_back: bool, messages: usize) {
        let back = if is_back { self.back + messages } else { self.back.saturating_sub(messages) };
        self.back = back.min(self.items.len().saturating_sub(Self::PAGE));
    }

    pub fn page(&self) -> Messages {
        let newest_first = self.items.iter().rev().skip(self.back).take(ROWS).cloned().collect();
        Messages { newest_first, back: self.back, total: self.items.len(), can_write: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Messages {
    newest_first: Vec<Item>,
    back: usize,
    total: usize,
    can_write: bool,
}

impl Messages {
    pub fn read_only(self) -> Self {
        Self { can_write: false, ..self }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let mut board = easel.sheet(WIDTH, HEIGHT, "CHAT", Action::ToggleMessages);
        let (mut y, mut shown) = (LIST.y + LIST.height, 0);
        for words in self.newest_first.iter().map(|item| item.set(easel)) {
            y -= words.height();
            if y < LIST.y {
                break;
            }
            words.paint(&mut board, (LIST.x, y));
            shown += 1;
        }
        if self.total == 0 {
            let style = theme::BODY.coloured(theme::MUTED);
            board.text("Nothing has been said yet", (WIDTH / 2.0, 186.0), Align::Centre, style);
        } else if shown < self.total {
            let track = Area { x: WIDTH - 22.0, width: 6.0, ..LIST };
            let length = |messages: usize| LIST.height * messages as f32 / self.total as f32;
            let y = LIST.y + length(self.total - self.back - shown);
            board.fill(track, 3.0, theme::EMPTY);
            board.fill(Area { y, height: length(shown).max(6.0), ..track }, 3.0, theme::MUTED);
        }
        let buttons = [
            ("Write a message", Action::Chat, PADDING, 130.0),
            ("Earlier", Action::Scroll(Compass::North), WIDTH - PADDING - 148.0, 70.0),
            ("Later", Action::Scroll(Compass::South), WIDTH - PADDING - 70.0, 70.0),
        ];
        for (label, action, x, width) in buttons.into_iter().skip(usize::from(!self.can_write)) {
            board.button(Area { x, y: HEIGHT - 36.0, width, height: 24.0 }, label, false, action);
        }
        board
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::scene::News;

    use super::*;

    fn hear(history: &mut History, serial: u64, kind: NewsKind) {
        let (mut scene, mut news) = (Scene::default(), News::default());
        (news.serial, news.kind, news.text) = (serial, kind, serial.to_string().into());
        scene.news = vec![news].into();
        history.follow(&scene, true);
    }

    #[test]
    fn a_message_is_kept_once_and_outlasts_the_news() {
        let mut history = History::default();
        hear(&mut history, 0, NewsKind::Personal);
        hear(&mut history, 0, NewsKind::Personal);
        (1..1000).for_each(|serial| hear(&mut history, serial, NewsKind::Newswire));
        assert_eq!(history.page().total, 1);
    }

    #[test]
    fn the_page_being_read_stays_put_as_more_arrives() {
        let mut history = History::default();
        (0..600).for_each(|serial| hear(&mut history, serial, NewsKind::Personal));
        history.scroll(true, 30);
        let before = history.page();
        hear(&mut history, 600, NewsKind::Personal);
        assert_eq!(
            (history.page().newest_first, history.page().total),
            (before.newest_first, KEPT)
        );
        history.scroll(true, 9999);
        assert_eq!(history.page().newest_first.len(), History::PAGE);
    }
}
