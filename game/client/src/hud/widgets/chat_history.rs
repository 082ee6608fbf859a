//! The chat history, and the panel that shows it.

use std::collections::VecDeque;

use bolo_core::news::NewsKind;
use bolo_core::scene::Scene;

use super::chat::{TickerItem, is_others_death};
use super::touch::{self, PanelSize, TouchButton};
use crate::controls::{Action, Compass, Panel};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, PADDING};

const MAX_MESSAGES: usize = 500;
const WIDTH: f32 = 528.0;
const HEIGHT: f32 = 380.0;
const LIST: Area = Area { x: 10.0, y: 38.0, width: WIDTH - 36.0, height: 296.0 };
/// How many messages of one line fill the list.
const ROWS: usize = 12;

/// Past messages. It keeps its own copy, because other news soon pushes them out of the scene.
#[derive(Default)]
pub struct ChatHistory {
    /// Each with whether it is from the newswire.
    items: VecDeque<(TickerItem, bool)>,
    /// The serial of the last news that was looked at.
    seen: Option<u64>,
    /// How many of the newest messages are scrolled out of view.
    scrolled_back: usize,
}

impl ChatHistory {
    /// Messages to a page of scrolling: few enough that long ones are not skipped.
    pub const PAGE: usize = 4;

    pub fn update(&mut self, scene: &Scene, is_being_read: bool) {
        if !is_being_read {
            self.scrolled_back = 0;
        }
        let Some(newest) = scene.news.last() else { return };
        // A new round may count from the beginning again.
        let seen = self.seen.replace(newest.serial).filter(|&seen| seen <= newest.serial);
        let fresh = &scene.news[scene.news.partition_point(|news| Some(news.serial) <= seen)..];
        for news in fresh {
            // Others' deaths would bury the messages.
            let is_passing =
                matches!(news.kind, NewsKind::Refusal(_)) || is_others_death(news, scene);
            if !is_passing {
                let is_newswire = matches!(news.kind, NewsKind::Newswire(_));
                self.items.push_back((TickerItem::of(news, scene, LIST.width as u16), is_newswire));
                // What is being read stays where it is.
                self.scrolled_back += usize::from(self.scrolled_back > 0);
            }
        }
        while self.items.len() > MAX_MESSAGES {
            // The newswire gives way to what was meant for the player.
            self.items.remove(self.items.iter().position(|it| it.1).unwrap_or(0));
        }
        self.scroll_to(self.scrolled_back);
    }

    pub fn scroll(&mut self, is_back: bool, messages: usize) {
        let scrolled_back = if is_back {
            self.scrolled_back + messages
        } else {
            self.scrolled_back.saturating_sub(messages)
        };
        self.scroll_to(scrolled_back);
    }

    fn scroll_to(&mut self, scrolled_back: usize) {
        self.scrolled_back = scrolled_back.min(self.items.len().saturating_sub(Self::PAGE));
    }

    pub fn page(&self) -> ChatPanel {
        let newest_first = self
            .items
            .iter()
            .rev()
            .skip(self.scrolled_back)
            .take(ROWS)
            .map(|it| it.0.clone())
            .collect();
        ChatPanel {
            newest_first,
            scrolled_back: self.scrolled_back,
            total: self.items.len(),
            can_write: true,
        }
    }
}

/// The part of the chat history that is in view.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChatPanel {
    newest_first: Vec<TickerItem>,
    scrolled_back: usize,
    total: usize,
    can_write: bool,
}

impl ChatPanel {
    pub fn read_only(self) -> Self {
        Self { can_write: false, ..self }
    }

    pub fn paint_for_touch(&self, hud: HudStyle, size @ (width, height): PanelSize) -> Surface {
        let mut buttons = vec![
            TouchButton::new("Earlier", Action::Scroll(Compass::North)),
            TouchButton::new("Later", Action::Scroll(Compass::South)),
        ];
        buttons.extend(self.can_write.then(|| TouchButton::new("Write", Action::Chat).lit(true)));
        let mut surface = touch::titled_panel(hud, size, "CHAT", Panel::Messages, &buttons);
        let mut y = f32::from(height) - 6.0;
        if self.total == 0 {
            let middle = (f32::from(width) / 2.0, touch::HEAD.midpoint(y));
            let style = theme::BODY.coloured(theme::MUTED);
            surface.text("Nothing has been said yet", middle, Align::Centre, style);
        }
        for item in &self.newest_first {
            let wrapped = item.clone().with_max_width(width).wrapped(hud);
            y -= wrapped.height();
            if y < touch::HEAD {
                break;
            }
            wrapped.paint(&mut surface, (4.0, y));
        }
        surface
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let mut surface =
            Surface::titled_panel(hud, WIDTH, HEIGHT, "CHAT", Action::TogglePanel(Panel::Messages));
        let (mut y, mut shown) = (LIST.y + LIST.height, 0);
        for wrapped in self.newest_first.iter().map(|item| item.wrapped(hud)) {
            y -= wrapped.height();
            if y < LIST.y {
                break;
            }
            wrapped.paint(&mut surface, (LIST.x, y));
            shown += 1;
        }
        if self.total == 0 {
            let style = theme::BODY.coloured(theme::MUTED);
            surface.text("Nothing has been said yet", (WIDTH / 2.0, 186.0), Align::Centre, style);
        } else if shown < self.total {
            let track = Area { x: WIDTH - 22.0, width: 6.0, ..LIST };
            let length = |messages: usize| LIST.height * messages as f32 / self.total as f32;
            let y = LIST.y + length(self.total - self.scrolled_back - shown);
            surface.fill(track, 3.0, theme::TRACK);
            surface.fill(Area { y, height: length(shown).max(6.0), ..track }, 3.0, theme::MUTED);
        }
        let buttons = [
            ("Write a message", Action::Chat, PADDING, 130.0),
            ("Earlier", Action::Scroll(Compass::North), WIDTH - PADDING - 148.0, 70.0),
            ("Later", Action::Scroll(Compass::South), WIDTH - PADDING - 70.0, 70.0),
        ];
        for (label, action, x, width) in buttons.into_iter().skip(usize::from(!self.can_write)) {
            surface.button(Area { x, y: HEIGHT - 36.0, width, height: 24.0 }, label, false, action);
        }
        surface
    }
}

#[cfg(test)]
mod tests {
    use bolo_core::news::{Headline, News};
    use bolo_core::text::Name;

    use super::*;

    fn add_news(history: &mut ChatHistory, serial: u64, kind: fn(Headline) -> NewsKind) {
        let kind = kind(Headline::LeftAlliance(Name::new(&serial.to_string())));
        let news =
            vec![News { serial, at: Default::default(), kind, outcome: Default::default() }].into();
        let scene = Scene { news, ..Scene::default() };
        history.update(&scene, true);
    }

    #[test]
    fn a_message_is_kept_once_and_outlasts_the_news() {
        let mut history = ChatHistory::default();
        add_news(&mut history, 0, NewsKind::Personal);
        add_news(&mut history, 0, NewsKind::Personal);
        let message = history.page().newest_first;
        assert_eq!(message.len(), 1);
        (1..1000).for_each(|serial| add_news(&mut history, serial, NewsKind::Newswire));
        history.scroll(true, MAX_MESSAGES);
        assert_eq!(
            (history.page().total, history.page().newest_first.last()),
            (MAX_MESSAGES, message.first())
        );
    }

    #[test]
    fn the_page_being_read_stays_put_as_more_arrives() {
        let mut history = ChatHistory::default();
        (0..600).for_each(|serial| add_news(&mut history, serial, NewsKind::Personal));
        history.scroll(true, 30);
        let before = history.page();
        add_news(&mut history, 600, NewsKind::Personal);
        assert_eq!(
            (history.page().newest_first, history.page().total),
            (before.newest_first, MAX_MESSAGES)
        );
        history.scroll(true, 9999);
        assert_eq!(history.page().newest_first.len(), ChatHistory::PAGE);
    }
}
