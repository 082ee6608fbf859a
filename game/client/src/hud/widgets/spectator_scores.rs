//! A spectator's scoreboard, narrow enough to stay open. A click on a row follows that tank.

use std::sync::Arc;

use bolo_core::ids::SeatId;
use bolo_core::scene::Scene;
use bolo_view::{SideStyle, SideStyles};

use super::scores::{RowKind, ranked};
use super::touch::TouchButton;
use super::touch::list::{ListRow, describe_score};
use crate::controls::Action;
use crate::hud::style::HudStyle;
use crate::hud::surface::{Align, Area, Surface};
use crate::hud::theme::{self, HudColour, PADDING};

pub const WIDTH: f32 = 272.0;
const HEAD: f32 = 58.0;
const ROW: f32 = 21.0;
/// With many teams, the rows are closer together.
const MAX_ROWS_HEIGHT: f32 = 16.0 * ROW;
const COLUMNS: [(&str, f32); 4] =
    [("Bases", 137.0), ("Pills", 173.0), ("Kills", 204.0), ("Deaths", 243.0)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpectatorScores {
    rows: Vec<SpectatorScoreRow>,
    /// The number of bases on the map.
    bases: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct SpectatorScoreRow {
    kind: RowKind,
    seat: SeatId,
    name: Arc<str>,
    side_style: SideStyle,
    is_on_field: bool,
    is_followed: bool,
    counts: [usize; 4],
}

impl SpectatorScores {
    pub fn of(scene: &Scene, side_styles: &SideStyles, followed: Option<SeatId>) -> Self {
        let rows = ranked(scene).into_iter().map(|row| SpectatorScoreRow {
            kind: row.kind,
            seat: row.player.seat,
            name: row.name(),
            side_style: side_styles.of_owner(row.player.seat).unwrap_or_default(),
            is_on_field: row.player.alive,
            is_followed: row.kind != RowKind::Total && Some(row.player.seat) == followed,
            counts: row.counts,
        });
        Self { rows: rows.collect(), bases: scene.bases.len() }
    }

    pub fn touch_rows(self) -> Vec<ListRow> {
        let rows = self.rows.into_iter().map(|row| ListRow {
            side: HudColour::SideStyle(row.side_style),
            name: row.name,
            detail: describe_score(row.counts),
            buttons: Vec::from_iter((row.kind != RowKind::Total).then(|| {
                TouchButton::new("Follow", Action::Follow(row.seat)).lit(row.is_followed)
            })),
        });
        rows.collect()
    }

    pub fn paint(&self, hud: HudStyle) -> Surface {
        let pitch = ROW.min((MAX_ROWS_HEIGHT / self.rows.len().max(1) as f32).floor());
        let mut surface = Surface::panel(hud, WIDTH, HEAD + pitch * self.rows.len() as f32 + 8.0);
        self.paint_bases(&mut surface);
        surface.text("SCORES", (PADDING, 50.0), Align::Left, theme::HEADING);
        for (title, x) in COLUMNS {
            surface.text(
                title,
                (x, 50.0),
                Align::Centre,
                theme::TextStyle { size: 11.0, ..theme::SMALL },
            );
        }
        let mut top = HEAD;
        for (index, side) in
            self.rows.chunk_by(|one, next| one.side_style == next.side_style).enumerate()
        {
            if index % 2 == 0 {
                let height = pitch * side.len() as f32;
                surface.fill(
                    Area { x: 6.0, y: top, width: WIDTH - 12.0, height },
                    4.0,
                    theme::STRIPE,
                );
            }
            for row in side {
                row.paint(hud, &mut surface, top, pitch);
                top += pitch;
            }
        }
        surface
    }

    /// A block for each base, since the game is won by holding them all.
    fn paint_bases(&self, surface: &mut Surface) {
        let sides = self.rows.iter().filter(|row| row.kind != RowKind::Member);
        let held = sides.flat_map(|row| std::iter::repeat_n(row.side_style, row.counts[0]));
        let mut held = held.map(HudColour::SideStyle);
        let pitch = (WIDTH - 2.0 * PADDING + 2.0) / self.bases.max(1) as f32;
        for block in 0..self.bases {
            let area = Area {
                x: PADDING + pitch * block as f32,
                y: 14.0,
                width: pitch - 2.0,
                height: 14.0,
            };
            surface.fill(area, 2.0, held.next().unwrap_or(theme::TRACK));
        }
    }
}

impl SpectatorScoreRow {
    fn paint(&self, hud: HudStyle, surface: &mut Surface, top: f32, height: f32) {
        let area = Area { x: 6.0, y: top, width: WIDTH - 12.0, height };
        let middle = top + height / 2.0;
        surface.clickable(area, Action::Follow(self.seat));
        if self.is_followed {
            surface.stroke(area, 4.0, 1.0, theme::GOLD);
        }
        if self.kind != RowKind::Member {
            emblem(surface, (PADDING + 5.0, middle), 5.0, self.side_style, theme::MUTED);
        }
        let style = theme::NAME.coloured(match self.kind {
            RowKind::Total => HudColour::SideStyle(self.side_style),
            _ if self.is_on_field => theme::TEXT,
            _ => theme::MUTED,
        });
        surface.text(&hud.fit(&self.name, style, 94.0), (31.0, middle + 4.5), Align::Left, style);
        for (count, (_, x)) in self.counts.into_iter().zip(COLUMNS) {
            let style = if count == 0 { theme::SMALL } else { theme::NAME };
            surface.text(&count.to_string(), (x, middle + 4.5), Align::Centre, style);
        }
    }
}

/// Paints a side's emblem, with a `rim` that sets it off from the background.
pub fn emblem(
    surface: &mut Surface,
    (x, y): (f32, f32),
    reach: f32,
    side_style: SideStyle,
    rim: HudColour,
) {
    for (reach, colour) in [(reach + 1.2, rim), (reach, HudColour::SideStyle(side_style))] {
        let corners = side_style.emblem().corners().into_iter();
        let corners: Vec<_> =
            corners.map(|(east, south)| (x + east * reach, y + south * reach)).collect();
        surface.polygon(&corners, colour);
    }
}
