//! A one-line notice with a coloured border and optional buttons.

use crate::controls::Action;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Notice {
    pub text: String,
    pub colour: HudColour,
    pub buttons: Vec<(String, Action)>,
}

impl Notice {
    pub fn new(text: impl Into<String>, colour: HudColour) -> Self {
        Self { text: text.into(), colour, buttons: Vec::new() }
    }

    pub fn with(mut self, label: impl Into<String>, action: Action) -> Self {
        self.buttons.push((label.into(), action));
        self
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let widths = self.buttons.iter().map(|(label, _)| hud.width(label, theme::NAME) + 24.0);
        let buttons: f32 = widths.clone().map(|width| width + 8.0).sum();
        let text = hud.fit(&self.text, theme::ALERT, 470.0 - buttons);
        let mut x = PADDING + hud.width(&text, theme::ALERT);
        let (width, height) = (x + buttons + PADDING, 40.0);
        let mut surface = Surface::panel(hud, width, height);
        surface.stroke(Area { x: 0.0, y: 0.0, width, height }, 9.0, 2.0, self.colour);
        surface.text(&text, (PADDING, 25.0), Align::Left, theme::ALERT);
        x += 4.0;
        for ((label, action), width) in self.buttons.iter().zip(widths) {
            let area = Area { x: x + 8.0, y: 8.0, width, height: 24.0 };
            surface.button(area, label, matches!(action, Action::AcceptAlliance(_)), *action);
            x += width + 8.0;
        }
        surface
    }
}
