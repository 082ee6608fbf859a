//! What a game mode shows: its panel, and the marks on the battlefield.

use std::time::Duration;

use bolo_core::scene::{Marker, Scene};
use bolo_core::units::Ticks;
use bolo_text::InWords;

use super::map::outlined;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour};
use crate::ui;

const ROW: f32 = 18.0;
const INSET: f32 = 10.0;
/// Besides these, a player's own side is always listed.
const SIDES_SHOWN: usize = 3;
/// How long the mode's description is shown at the start.
const INTRODUCTION: Ticks = Ticks::seconds(20.0);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModePanel {
    title: String,
    /// Each is wrapped, and has a figure on the right.
    rows: Vec<(String, String, HudColour)>,
    width: u16,
}

impl ModePanel {
    pub fn of(scene: &Scene, width: f32) -> Option<Self> {
        let mode = scene.mode.as_ref()?;
        let is_new = Ticks::from(scene.played) < INTRODUCTION && !mode.about.as_str().is_empty();
        let note = match &mode.fault {
            Some(fault) => Some((fault.in_words(), String::new(), theme::ENEMY)),
            None => is_new.then(|| (mode.about.to_string(), String::new(), theme::MUTED)),
        };
        let lines = mode.panel.iter().map(|(text, until)| {
            let left = until.map(|until| until.since(scene.now).as_seconds().ceil() as u64);
            let clock = left.map(|seconds| ui::clock(Duration::from_secs(seconds)));
            (text.to_string(), clock.unwrap_or_default(), theme::TEXT)
        });
        let rows = note.into_iter().chain(lines).chain(scores(scene)).collect();
        Some(Self { title: mode.title.as_str().to_uppercase(), rows, width: width as u16 })
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let (width, style) = (f32::from(self.width), theme::SMALL);
        let wrapped = Vec::from_iter(self.rows.iter().map(|(text, figure, _)| {
            hud.wrap(text, style, width - 2.0 * INSET - hud.width(figure, theme::STRONG) - 4.0)
        }));
        let lines = wrapped.iter().map(|lines| lines.len().max(1)).sum::<usize>();
        let mut surface = Surface::panel(hud, width, ROW * (1 + lines) as f32 + 12.0);
        let mut y = 20.0;
        let title = hud.fit(&self.title, theme::HEADING, width - 2.0 * INSET);
        surface.text(&title, (INSET, y), Align::Left, theme::HEADING.coloured(theme::GOLD));
        for ((_, figure, colour), lines) in self.rows.iter().zip(wrapped) {
            surface.text(figure, (width - INSET, y + ROW), Align::Right, theme::STRONG);
            for (line, row) in lines.iter().zip(1u8..) {
                surface.text(
                    line,
                    (INSET, y + ROW * f32::from(row)),
                    Align::Left,
                    style.coloured(*colour),
                );
            }
            y += ROW * lines.len().max(1) as f32;
        }
        surface
    }
}

fn scores(scene: &Scene) -> Vec<(String, String, HudColour)> {
    let sides = scene.ranking().into_iter().enumerate().filter_map(|(place, side)| {
        let (first, score) = side.players.first()?;
        let is_team = side.players.len() > 1 || first.team.is_some();
        let name = if is_team { first.colour.in_words() } else { first.name.to_string() };
        let row = (name, score.points?.to_string(), theme::of_player(first));
        (place < SIDES_SHOWN || first.allegiance.is_friendly()).then_some(row)
    });
    sides.collect()
}

pub fn marker_colour(scene: &Scene, marker: &Marker) -> HudColour {
    marker.side.and_then(|seat| scene.player(seat)).map_or(theme::GOLD, theme::of_player)
}

/// A piece of a marker on the battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModeMark {
    /// One of a row along its edge.
    Dash { is_upright: bool, colour: HudColour },
    /// Points at one that is off the screen. The heading is in bradians.
    Arrow { heading: u8, colour: HudColour },
}

impl ModeMark {
    pub fn paint(self, hud: HudStyle) -> Surface {
        match self {
            Self::Dash { is_upright, colour } => {
                let (width, height) = if is_upright { (6.0, 18.0) } else { (18.0, 6.0) };
                let mut surface = Surface::new(hud, width, height);
                surface.fill(Area { x: 0.0, y: 0.0, width, height }, 3.0, theme::TAG);
                surface.fill(
                    Area { x: 1.0, y: 1.0, width: width - 2.0, height: height - 2.0 },
                    2.0,
                    colour,
                );
                surface
            }
            Self::Arrow { heading, colour } => {
                let mut surface = Surface::new(hud, 32.0, 32.0);
                let arrow = [(0.0, 1.1), (100.0, 1.0), (128.0, 0.4), (156.0, 1.0)];
                let turned = arrow.map(|(turn, reach)| (turn + f64::from(heading), reach));
                outlined(&mut surface, (16.0, 16.0), &turned, 1.9, colour);
                surface
            }
        }
    }
}
