//! An onlooker's scoreboard, narrow enough to stay open. A click on a row follows that tank.

use std::sync::Arc;

use bolo_core::ids::SeatId;
use bolo_core::scene::Scene;
use bolo_view::{Liveries, Livery};

use super::board::{Align, Area, Board, Easel};
use super::card::PADDING;
use super::scores::ranked;
use super::theme::{self, Colour};
use crate::controls::Action;

pub const WIDTH: f32 = 272.0;
const HEAD: f32 = 58.0;
const ROW: f32 = 21.0;
const COLUMNS: [(&str, f32); 4] =
    [("Bases", 137.0), ("Pills", 173.0), ("Kills", 204.0), ("Deaths", 243.0)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standings {
    rows: Vec<Row>,
    /// How many there are on the map.
    bases: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Row {
    seat: SeatId,
    name: Arc<str>,
    livery: Livery,
    is_on_field: bool,
    is_followed: bool,
    counts: [usize; 4],
}

impl Standings {
    pub fn of(scene: &Scene, liveries: &Liveries, followed: Option<SeatId>) -> Self {
        let rows = ranked(scene).into_iter().map(|(player, counts)| Row {
            seat: player.seat,
            name: player.name.clone(),
            livery: liveries.worn_by(player.seat).unwrap_or_default(),
            is_on_field: player.alive,
            is_followed: Some(player.seat) == followed,
            counts,
        });
        Self { rows: rows.collect(), bases: scene.bases.len() }
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let mut board = easel.panel(WIDTH, HEAD + ROW * self.rows.len() as f32 + 8.0);
        self.paint_bases(&mut board);
        board.text("SCORES", (PADDING, 50.0), Align::Left, theme::HEADING);
        for (title, x) in COLUMNS {
            board.text(
                title,
                (x, 50.0),
                Align::Centre,
                theme::Style { size: 11.0, ..theme::SMALL },
            );
        }
        let mut top = HEAD;
        for (index, side) in self.rows.chunk_by(|one, next| one.livery == next.livery).enumerate() {
            if index % 2 == 0 {
                let height = ROW * side.len() as f32;
                board.fill(
                    Area { x: 6.0, y: top, width: WIDTH - 12.0, height },
                    4.0,
                    theme::STRIPE,
                );
            }
            for row in side {
                row.paint(easel, &mut board, top);
                top += ROW;
            }
        }
        board
    }

    /// A block for each base, since the game is won by holding them all.
    fn paint_bases(&self, board: &mut Board) {
        let held = self.rows.iter().flat_map(|row| std::iter::repeat_n(row.livery, row.counts[0]));
        let mut held = held.map(Colour::Livery);
        let pitch = (WIDTH - 2.0 * PADDING + 2.0) / self.bases.max(1) as f32;
        for block in 0..self.bases {
            let area = Area {
                x: PADDING + pitch * block as f32,
                y: 14.0,
                width: pitch - 2.0,
                height: 14.0,
            };
            board.fill(area, 2.0, held.next().unwrap_or(theme::EMPTY));
        }
    }
}

impl Row {
    fn paint(&self, easel: Easel, board: &mut Board, top: f32) {
        let area = Area { x: 6.0, y: top, width: WIDTH - 12.0, height: ROW };
        board.offer(area, Action::Follow(self.seat));
        if self.is_followed {
            board.frame(area, 4.0, 1.0, theme::GOLD);
        }
        emblem(board, (PADDING + 5.0, top + 10.5), 5.0, self.livery, theme::MUTED);
        let style = theme::NAME.coloured(if self.is_on_field { theme::TEXT } else { theme::MUTED });
        board.text(&easel.fit(&self.name, style, 94.0), (31.0, top + 15.0), Align::Left, style);
        for (count, (_, x)) in self.counts.into_iter().zip(COLUMNS) {
            let style = if count == 0 { theme::SMALL } else { theme::NAME };
            board.text(&count.to_string(), (x, top + 15.0), Align::Centre, style);
        }
    }
}

/// A side's shape in its colour, with a `rim` that parts it from what it lies on.
pub fn emblem(board: &mut Board, (x, y): (f32, f32), reach: f32, livery: Livery, rim: Colour) {
    for (reach, colour) in [(reach + 1.2, rim), (reach, Colour::Livery(livery))] {
        let corners = livery.emblem().corners().into_iter();
        let corners: Vec<_> =
            corners.map(|(east, south)| (x + east * reach, y + south * reach)).collect();
        board.polygon(&corners, colour);
    }
}
