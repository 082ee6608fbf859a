//! The ticker of news and messages, and the line that the player types in.

use std::sync::Arc;

use bolo_core::input::Audience;
use bolo_core::scene::{News, NewsKind};

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme::{self, Colour};
use crate::controls::{Action, Circle, Line, Purpose};

/// What goes before a message wherever it is shown: who sent it and, unless it was public, to whom.
pub fn sender_label(from: &str, audience: Audience) -> String {
    let to = match audience {
        Audience::Everyone => "",
        Audience::Allies => " (to allies)",
        Audience::Nearby => " (nearby)",
        _ => " (private)",
    };
    format!("{from}{to}:  ")
}

/// One entry of the ticker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    sender: String,
    text: Arc<str>,
    pub colour: Colour,
    /// The widest that it may be.
    room: u16,
}

impl Item {
    const LINE: f32 = 18.0;
    const INDENT: f32 = 13.0;

    pub fn of(news: &News, room: u16) -> Self {
        let (sender, colour) = match &news.kind {
            NewsKind::Message { from, allegiance, audience } => {
                (sender_label(from, *audience), theme::of_side(*allegiance))
            }
            NewsKind::Refusal | NewsKind::Warning => (String::new(), theme::FOE),
            NewsKind::Personal => (String::new(), theme::GOLD),
            _ => (String::new(), theme::MUTED),
        };
        Self { sender, text: news.text.clone(), colour, room }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let words = self.set(easel);
        let (width, height) = (words.width, words.height());
        let mut board = easel.board(width, height);
        board.fill(Area { x: 0.0, y: 0.0, width, height }, 5.0, theme::PANEL);
        words.paint(&mut board, (0.0, 0.0));
        board
    }

    pub fn set(&self, easel: Easel) -> Words {
        let room = f32::from(self.room) - 2.0 * Self::INDENT;
        let sender = easel.fit(&self.sender, theme::STRONG, room * 0.6);
        let start = easel.width(&sender, theme::STRONG);
        let lines = easel.wrap(&self.text, theme::BODY, room - start);
        let widest = lines.iter().map(|line| easel.width(line, theme::BODY)).fold(0.0, f32::max);
        let width = start + widest + 2.0 * Self::INDENT;
        Words { sender, colour: self.colour, start, lines, width }
    }
}

/// An item, broken into lines.
pub struct Words {
    sender: String,
    colour: Colour,
    /// Where the lines begin, after the sender.
    start: f32,
    lines: Vec<String>,
    width: f32,
}

impl Words {
    pub fn height(&self) -> f32 {
        Item::LINE * self.lines.len() as f32 + 6.0
    }

    pub fn paint(&self, board: &mut Board, (x, y): (f32, f32)) {
        let bar = Area { x: x + 4.0, y: y + 5.0, width: 3.0, height: self.height() - 10.0 };
        board.fill(bar, 1.0, self.colour);
        let (x, y) = (x + Item::INDENT, y + 17.0);
        board.text(&self.sender, (x, y), Align::Left, theme::STRONG.coloured(self.colour));
        for (row, line) in self.lines.iter().enumerate() {
            let at = (x + self.start, y + Item::LINE * row as f32);
            board.text(line, at, Align::Left, theme::BODY);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prompt {
    pub line: Line,
    pub circle: Circle,
    pub chosen: usize,
    pub has_allies: bool,
    pub width: u16,
}

impl Prompt {
    pub fn paint(&self, easel: Easel) -> Board {
        let width = f32::from(self.width);
        let mut board = easel.panel(width, 76.0);
        let keys = match self.line.purpose {
            Purpose::Name => {
                board.text("YOUR NEW NAME", (PADDING, 25.0), Align::Left, theme::HEADING);
                "Enter to change, Esc to keep"
            }
            Purpose::Message => {
                self.paint_circles(&mut board);
                "Tab switches, Enter sends"
            }
        };
        let faint = theme::SMALL;
        board.text(keys, (width - PADDING, 25.0), Align::Right, faint);

        let field = Area { x: PADDING, y: 39.0, width: width - 2.0 * PADDING, height: 27.0 };
        board.fill(field, 5.0, theme::EMPTY);
        let mut shown = self.line.text.chars();
        while easel.width(shown.as_str(), theme::BODY) > field.width - 48.0
            && shown.next().is_some()
        {}
        board.text(shown.as_str(), (PADDING + 8.0, 57.0), Align::Left, theme::BODY);
        let x = PADDING + 9.0 + easel.width(shown.as_str(), theme::BODY);
        board.fill(Area { x, y: 44.0, width: 2.0, height: 17.0 }, 0.0, theme::GOLD);
        board.text(
            &self.line.room().to_string(),
            (width - PADDING - 7.0, 57.0),
            Align::Right,
            faint,
        );
        board
    }

    fn paint_circles(&self, board: &mut Board) {
        for (column, circle) in Circle::ALL.into_iter().enumerate() {
            let label = match circle {
                Circle::Chosen => format!("{} chosen", self.chosen),
                _ => format!("{circle:?}"),
            };
            let area =
                Area { x: PADDING + 76.0 * column as f32, y: 9.0, width: 72.0, height: 24.0 };
            if circle == Circle::Allies && !self.has_allies {
                // It can still be the one chosen, if the last ally went while this was being typed.
                let ink = if circle == self.circle { theme::FOE } else { theme::MUTED };
                let middle = (area.x + area.width / 2.0, 25.0);
                board.text("No allies", middle, Align::Centre, theme::NAME.coloured(ink));
            } else {
                board.button(area, &label, circle == self.circle, Action::Address(circle));
            }
        }
    }
}
