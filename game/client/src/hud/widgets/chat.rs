//! The ticker of news and messages, and the line that the player types in.

use std::sync::Arc;

use bolo_core::input::Audience;
use bolo_core::news::{News, NewsKind, Outcome};
use bolo_core::scene::Scene;
use bolo_text::InWords;

use super::ping;
use super::touch::{TouchButton, paint_buttons};
use crate::controls::{Action, EntryPurpose, Recipients, TextEntry};
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

/// What goes before a message wherever it is shown: who sent it and, unless it was public, to whom.
pub fn sender_label(from: &str, audience: Audience) -> String {
    let to = match audience {
        Audience::Everyone => "",
        Audience::Allies => " (to allies)",
        Audience::Nearby => " (nearby)",
        Audience::Chosen(_) => " (private)",
    };
    format!("{from}{to}:  ")
}

/// Whether it tells of a death in which the viewer had no part.
pub fn is_others_death(news: &News, scene: &Scene) -> bool {
    let me = scene.me.as_ref().map(|me| me.seat);
    news.is_death() && (me.is_none() || ![news.outcome.winner, news.outcome.loser].contains(&me))
}

/// One entry of the ticker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TickerItem {
    sender: String,
    text: Arc<str>,
    pub colour: HudColour,
    text_colour: HudColour,
    /// In HUD units.
    max_width: u16,
}

impl TickerItem {
    const LINE: f32 = 18.0;
    const INDENT: f32 = 13.0;

    pub fn of(news: &News, scene: &Scene, max_width: u16) -> Self {
        let is_friend = |seat| scene.player(seat).is_some_and(|it| it.allegiance.is_friendly());
        let Outcome { winner, loser, .. } = news.outcome;
        let bad = loser.is_some_and(is_friend).then_some(theme::ENEMY);
        let good_or_bad = bad.or(winner.is_some_and(is_friend).then_some(theme::FRIEND));
        let side_of =
            |seat| {
                let player = scene.player(seat)?;
                Some(scene.me.as_ref().map_or(HudColour::SideStyle(player.colour.into()), |_| {
                    theme::of_player(player)
                }))
            };
        // The bar is in the colour of the side that gained, and the words say whether that is good.
        let side = winner.or(loser).and_then(side_of);
        let (sender, colour) = match &news.kind {
            NewsKind::Message { seat, from, allegiance, audience, .. } => (
                sender_label(from.as_str(), *audience),
                side_of(*seat).unwrap_or(theme::of_side(*allegiance)),
            ),
            NewsKind::Ping(ping) => (
                sender_label(ping.from.as_str(), Audience::Everyone),
                side_of(ping.seat).unwrap_or(theme::FRIEND),
            ),
            NewsKind::Refusal(_) | NewsKind::Warning { .. } => (String::new(), theme::ENEMY),
            NewsKind::Personal(_) => (String::new(), side.unwrap_or(theme::GOLD)),
            NewsKind::Newswire(_) => (String::new(), side.unwrap_or(theme::MUTED)),
        };
        let text_colour = match &news.kind {
            NewsKind::Ping(it) => ping::colour(it.kind),
            _ => good_or_bad.unwrap_or(theme::TEXT),
        };
        Self { sender, text: news.in_words().into(), colour, text_colour, max_width }
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let wrapped = self.wrapped(hud);
        let (width, height) = (wrapped.width, wrapped.height());
        let mut surface = Surface::new(hud, width, height);
        surface.fill(Area { x: 0.0, y: 0.0, width, height }, 5.0, theme::PANEL);
        wrapped.paint(&mut surface, (0.0, 0.0));
        surface
    }

    pub fn with_max_width(self, max_width: u16) -> Self {
        Self { max_width, ..self }
    }

    pub fn wrapped(&self, hud: HudStyle) -> WrappedItem {
        let max_width = f32::from(self.max_width) - 2.0 * Self::INDENT;
        let sender = hud.fit(&self.sender, theme::STRONG, max_width * 0.6);
        let start = hud.width(&sender, theme::STRONG);
        let lines = hud.wrap(&self.text, theme::BODY, max_width - start);
        let widest = lines.iter().map(|line| hud.width(line, theme::BODY)).fold(0.0, f32::max);
        let width = start + widest + 2.0 * Self::INDENT;
        WrappedItem {
            sender,
            colour: self.colour,
            text_colour: self.text_colour,
            start,
            lines,
            width,
        }
    }
}

/// An item, broken into lines.
pub struct WrappedItem {
    sender: String,
    colour: HudColour,
    text_colour: HudColour,
    /// Where the lines begin, after the sender.
    start: f32,
    lines: Vec<String>,
    width: f32,
}

impl WrappedItem {
    pub fn height(&self) -> f32 {
        TickerItem::LINE * self.lines.len() as f32 + 6.0
    }

    pub fn paint(&self, surface: &mut Surface, (x, y): (f32, f32)) {
        let bar = Area { x: x + 4.0, y: y + 5.0, width: 3.0, height: self.height() - 10.0 };
        surface.fill(bar, 1.0, self.colour);
        let (x, y) = (x + TickerItem::INDENT, y + 17.0);
        surface.text(&self.sender, (x, y), Align::Left, theme::STRONG.coloured(self.colour));
        for (row, line) in self.lines.iter().enumerate() {
            let at = (x + self.start, y + TickerItem::LINE * row as f32);
            surface.text(line, at, Align::Left, theme::BODY.coloured(self.text_colour));
        }
    }
}

/// The field in which the player types a message or a new name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextPrompt {
    pub entry: TextEntry,
    pub recipients: Recipients,
    pub chosen: usize,
    pub has_allies: bool,
    pub width: u16,
}

impl TextPrompt {
    pub fn paint(&self, hud: HudStyle) -> Surface {
        let width = f32::from(self.width);
        let mut surface = Surface::panel(hud, width, 76.0);
        let keys = match self.entry.purpose {
            EntryPurpose::Name => {
                surface.text("YOUR NEW NAME", (PADDING, 25.0), Align::Left, theme::HEADING);
                "Enter to change, Esc to keep"
            }
            EntryPurpose::Message => {
                self.paint_recipients(&mut surface);
                "Tab switches, Enter sends"
            }
        };
        surface.text(keys, (width - PADDING, 25.0), Align::Right, theme::SMALL);

        self.paint_field(hud, &mut surface, 39.0);
        surface
    }

    /// With buttons in place of Tab, Esc and Enter.
    pub fn paint_for_touch(&self, hud: HudStyle) -> Surface {
        let width = f32::from(self.width);
        let mut surface = Surface::panel(hud, width, 90.0);
        self.paint_field(hud, &mut surface, 9.0);
        let verb = match self.entry.purpose {
            EntryPurpose::Name => {
                surface.text("YOUR NEW NAME", (PADDING, 67.0), Align::Left, theme::HEADING);
                "Change"
            }
            EntryPurpose::Message => {
                let area = Area { x: PADDING, y: 43.0, width: 110.0, height: theme::FINGER };
                let label = format!("To: {}", self.label(self.recipients));
                surface.button(area, &label, false, Action::NextRecipients);
                "Send"
            }
        };
        let send = TouchButton::new(verb, Action::SendEntry).lit(true);
        let buttons = [TouchButton::new("Cancel", Action::CancelEntry), send];
        paint_buttons(hud, &mut surface, &buttons, (width - PADDING, 43.0));
        surface
    }

    fn label(&self, recipients: Recipients) -> String {
        match recipients {
            Recipients::Chosen if self.chosen == 0 => "Pick players".to_owned(),
            Recipients::Chosen => format!("{} picked", self.chosen),
            _ => format!("{recipients:?}"),
        }
    }

    fn paint_field(&self, hud: HudStyle, surface: &mut Surface, top: f32) {
        let (width, baseline) = (f32::from(self.width), top + 18.0);
        let field = Area { x: PADDING, y: top, width: width - 2.0 * PADDING, height: 27.0 };
        surface.fill(field, 5.0, theme::TRACK);
        let shown = hud.fit_end(&self.entry.text, theme::BODY, field.width - 48.0);
        surface.text(shown, (PADDING + 8.0, baseline), Align::Left, theme::BODY);
        let x = PADDING + 9.0 + hud.width(shown, theme::BODY);
        surface.fill(Area { x, y: top + 5.0, width: 2.0, height: 17.0 }, 0.0, theme::GOLD);
        surface.text(
            &self.entry.remaining().to_string(),
            (width - PADDING - 7.0, baseline),
            Align::Right,
            theme::SMALL,
        );
    }

    fn paint_recipients(&self, surface: &mut Surface) {
        for (column, recipients) in Recipients::ALL.into_iter().enumerate() {
            let label = self.label(recipients);
            let area =
                Area { x: PADDING + 76.0 * column as f32, y: 9.0, width: 72.0, height: 24.0 };
            if recipients == Recipients::Allies && !self.has_allies {
                // Allies can still be selected, if the last ally went while this was being typed.
                let ink = if recipients == self.recipients { theme::ENEMY } else { theme::MUTED };
                let middle = (area.x + area.width / 2.0, 25.0);
                surface.text("No allies", middle, Align::Centre, theme::NAME.coloured(ink));
            } else {
                surface.button(
                    area,
                    &label,
                    recipients == self.recipients,
                    Action::SetRecipients(recipients),
                );
            }
        }
    }
}
