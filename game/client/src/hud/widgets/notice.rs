//! A one-line notice with a coloured border and optional buttons.

use super::touch::{TouchButton, paint_buttons};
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

    /// In as many lines as it needs.
    pub fn paint_for_touch(&self, hud: HudStyle, max_width: f32) -> Surface {
        const LINE: f32 = 18.0;
        let buttons = Vec::from_iter(self.buttons.iter().map(|(label, action)| {
            TouchButton::new(label, *action).lit(matches!(action, Action::AcceptAlliance(_)))
        }));
        let beside = buttons.iter().map(|it| it.width(hud) + 4.0).sum::<f32>() + 2.0 * PADDING;
        let lines = hud.wrap(&self.text, theme::STRONG, max_width - beside);
        let widest = lines.iter().map(|line| hud.width(line, theme::STRONG)).fold(0.0, f32::max);
        let text_height = LINE * lines.len() as f32;
        let least = if buttons.is_empty() { 0.0 } else { theme::FINGER };
        let (width, height) = (widest + beside, text_height.max(least) + 12.0);
        let mut surface = Surface::panel(hud, width, height);
        surface.stroke(Area { x: 0.0, y: 0.0, width, height }, 9.0, 1.5, self.colour);
        for (row, line) in lines.iter().enumerate() {
            let baseline = (height - text_height) / 2.0 + 14.0 + LINE * row as f32;
            surface.text(line, (PADDING, baseline), Align::Left, theme::STRONG);
        }
        paint_buttons(hud, &mut surface, &buttons, (width - 6.0, (height - least) / 2.0));
        surface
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
