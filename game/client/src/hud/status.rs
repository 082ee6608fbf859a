//! Kills and deaths, and the three panels that show whose each tank, pillbox and base is.

use bolo_core::allegiance::Allegiance;
use bolo_core::scene::Scene;

use super::board::{Align, Area, Board, Easel};
use super::card::{COLUMN_WIDTH, PADDING};
use super::theme;

const SLOTS: usize = 16;
type Panel = [Option<Mark>; SLOTS];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Status {
    kills: u32,
    deaths: u32,
    tanks: Panel,
    pillboxes: Panel,
    bases: Panel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mark {
    Yourself,
    Standing(Allegiance),
    /// A carried pillbox, or a tank that waits to respawn.
    OffTheField(Allegiance),
    DeadPillbox,
}

impl Status {
    const HEAD: f32 = 46.0;
    const PANEL: f32 = 66.0;

    pub fn of(scene: &Scene) -> Self {
        let mut status = Self::default();
        for player in &scene.players {
            status.tanks[player.seat.index()] = Some(match player.allegiance {
                Allegiance::Own => {
                    (status.kills, status.deaths) = (player.kills, player.deaths);
                    Mark::Yourself
                }
                side if player.alive => Mark::Standing(side),
                side => Mark::OffTheField(side),
            });
        }
        for pillbox in &scene.pillboxes {
            status.pillboxes[pillbox.id.index()] = Some(match (pillbox.square, pillbox.armour) {
                (None, _) => Mark::OffTheField(pillbox.allegiance),
                (_, 0) => Mark::DeadPillbox,
                _ => Mark::Standing(pillbox.allegiance),
            });
        }
        for base in &scene.bases {
            status.bases[base.id.index()] = Some(Mark::Standing(base.allegiance));
        }
        status
    }

    pub fn paint(&self, easel: Easel) -> Board {
        let mut board = easel.panel(COLUMN_WIDTH, Self::HEAD + 3.0 * Self::PANEL + 8.0);
        for (label, count, x) in [("KILLS", self.kills, PADDING), ("DEATHS", self.deaths, 98.0)] {
            board.text(label, (x, 28.0), Align::Left, theme::HEADING);
            let x = x + easel.width(label, theme::HEADING) + 5.0;
            let style = if count < 100 { theme::FIGURE } else { theme::STRONG };
            board.text(&count.to_string(), (x, 31.0), Align::Left, style);
        }
        let width = COLUMN_WIDTH - 2.0 * PADDING;
        board.fill(Area { x: PADDING, y: Self::HEAD - 2.0, width, height: 1.0 }, 0.0, theme::EDGE);

        let panels =
            [("TANKS", &self.tanks), ("PILLBOXES", &self.pillboxes), ("BASES", &self.bases)];
        for (row, (title, panel)) in panels.into_iter().enumerate() {
            paint_panel(&mut board, title, panel, Self::HEAD + Self::PANEL * row as f32);
        }
        board
    }
}

fn paint_panel(board: &mut Board, title: &str, panel: &Panel, top: f32) {
    const ACROSS: usize = SLOTS / 2;
    board.text(title, (PADDING, top + 18.0), Align::Left, theme::HEADING);
    let friendly = panel.iter().flatten().filter(|mark| mark.is_friendly()).count();
    let share = format!("{friendly} / {}", panel.iter().flatten().count());
    board.text(&share, (COLUMN_WIDTH - PADDING, top + 18.0), Align::Right, theme::NAME);
    for (slot, mark) in panel.iter().enumerate() {
        let (column, row) = ((slot % ACROSS) as f32, (slot / ACROSS) as f32);
        let centre = (PADDING + 7.0 + 22.0 * column, top + 33.0 + 20.0 * row);
        match mark {
            Some(mark) => mark.paint(board, centre),
            None => board.fill(Area::around(centre, 2.0), 2.0, theme::EMPTY),
        }
    }
}

impl Mark {
    fn is_friendly(self) -> bool {
        match self {
            Self::Yourself => true,
            Self::Standing(side) | Self::OffTheField(side) => side.is_friendly(),
            Self::DeadPillbox => false,
        }
    }

    fn paint(self, board: &mut Board, centre: (f32, f32)) {
        match self {
            Self::Yourself => board.frame(Area::around(centre, 7.0), 7.0, 2.0, theme::TEXT),
            Self::Standing(side) => badge(board, centre, 7.0, side),
            Self::OffTheField(side) => badge(board, centre, 4.0, side),
            Self::DeadPillbox => board.frame(Area::around(centre, 6.0), 2.0, 1.0, theme::MUTED),
        }
    }
}

/// A circle for a friend, a square for an enemy and a chequer for nobody.
pub fn badge(board: &mut Board, (x, y): (f32, f32), reach: f32, side: Allegiance) {
    let radius = if side.is_friendly() { reach } else { 2.0 };
    board.fill(Area::around((x, y), reach), radius, theme::of_side(side));
    if side == Allegiance::Neutral {
        let half = (reach - 1.0) / 2.0;
        for centre in [(x - half, y - half), (x + half, y + half)] {
            board.fill(Area::around(centre, half), 0.0, theme::DARK);
        }
    }
}
