//! One line that must be noticed, with any buttons that answer it.

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::theme::{self, Colour};
use crate::controls::Action;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    pub text: String,
    pub colour: Colour,
    pub buttons: Vec<(String, Action)>,
}

impl Strip {
    pub fn new(text: impl Into<String>, colour: Colour) -> Self {
        Self { text: text.into(), colour, buttons: Vec::new() }
    }

    pub fn with(mut self, label: impl Into<String>, action: Action) -> Self {
        self.buttons.push((label.into(), action));
        self
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let widths = self.buttons.iter().map(|(label, _)| easel.width(label, theme::NAME) + 24.0);
        let buttons: f32 = widths.clone().map(|width| width + 8.0).sum();
        let text = easel.fit(&self.text, theme::ALERT, 470.0 - buttons);
        let mut x = PADDING + easel.width(&text, theme::ALERT);
        let (width, height) = (x + buttons + PADDING, 40.0);
        let mut board = easel.panel(width, height);
        board.frame(Area { x: 0.0, y: 0.0, width, height }, 9.0, 2.0, self.colour);
        board.text(&text, (PADDING, 25.0), Align::Left, theme::ALERT);
        x += 4.0;
        for ((label, action), width) in self.buttons.iter().zip(widths) {
            let area = Area { x: x + 8.0, y: 8.0, width, height: 24.0 };
            board.button(area, label, matches!(action, Action::AcceptAlliance(_)), *action);
            x += width + 8.0;
        }
        board
    }
}
