//! The corrections that make any stored map playable.

use std::ops::RangeInclusive;

use super::{Base, Map, NEUTRAL, Pillbox, Start};
use crate::ids::{BaseId, PillboxId, SeatId};
use crate::rules;
use crate::terrain::{Grid, Terrain};
use crate::units::{Facing, Square};

/// In ticks between shots, from the angriest to the calmest.
pub const PILLBOX_SPEEDS: RangeInclusive<u8> = 6..=100;
const MIDDLE: Square = Square::new(128, 128);

impl Map {
    /// This map as a game begins on it: at most 16 of each object, every value in range, firm
    /// ground under pillboxes and bases, and at least one start, all on open sea.
    #[must_use]
    pub fn mended_for_play(&self) -> Self {
        let pillboxes: Vec<_> =
            self.pillboxes.iter().take(PillboxId::COUNT).map(|pillbox| pillbox.mended()).collect();
        let bases: Vec<_> =
            self.bases.iter().take(BaseId::COUNT).map(|base| base.mended()).collect();

        let mut grid = self.grid.clone();
        for pillbox in &pillboxes {
            let ground = grid.terrain(pillbox.square);
            if ground.is_water() || ground.is_wall() {
                grid.set(pillbox.square, Terrain::Road);
            }
        }
        for base in &bases {
            grid.set(base.square, Terrain::Road);
        }

        let usable = self.starts.iter().filter(|start| is_open_sea(&grid, start.square));
        let mut starts: Vec<_> = usable
            .take(SeatId::COUNT)
            .map(|start| Start::new(start.square, start.facing()))
            .collect();
        if starts.is_empty() {
            starts = starts_round_the_coast(&grid);
        }
        if starts.is_empty() {
            // The map is all sea or all land, so any square will do, if need be as a pond.
            let built_on = |square| {
                pillboxes.iter().any(|pillbox| pillbox.square == square)
                    || bases.iter().any(|base| base.square == square)
            };
            let mut near_middle = (0..u8::MAX).flat_map(|radius| MIDDLE.ring(radius));
            let pond = near_middle.find(|&square| !built_on(square)).unwrap_or(MIDDLE);
            grid.set(pond, Terrain::DeepSea);
            starts.push(Start::new(pond, Facing::default()));
        }
        Self { grid, pillboxes, bases, starts, trailer: self.trailer.clone() }
    }
}

impl Pillbox {
    fn mended(self) -> Self {
        Self {
            square: self.square,
            owner: mended_owner(self.owner),
            armour: self.armour.min(rules::pillbox::MOST_ARMOUR),
            speed: self.speed.clamp(*PILLBOX_SPEEDS.start(), *PILLBOX_SPEEDS.end()),
        }
    }
}

impl Base {
    fn mended(self) -> Self {
        let [armour, shells, mines] =
            [self.armour, self.shells, self.mines].map(|stock| stock.min(rules::base::MOST_STOCK));
        Self { square: self.square, owner: mended_owner(self.owner), armour, shells, mines }
    }
}

fn mended_owner(owner: u8) -> u8 {
    SeatId::new(owner).map_or(NEUTRAL, u8::from)
}

fn is_open_sea(grid: &Grid, square: Square) -> bool {
    grid.terrain(square) == Terrain::DeepSea && !square.is_border()
}

/// A start off the outermost beach towards each compass point, facing the land.
fn starts_round_the_coast(grid: &Grid) -> Vec<Start> {
    let offshore = |square: Square| {
        let shores = square.neighbours().filter(|&next| grid.terrain(next) != Terrain::DeepSea);
        let shore = shores.min_by_key(|&shore| grid.terrain(shore).is_wall())?;
        Some(Start::new(square, square.centre().heading_to(shore.centre()).facing()))
    };
    let coast: Vec<_> =
        Square::all().filter(|&square| is_open_sea(grid, square)).filter_map(offshore).collect();

    let mut starts = Vec::new();
    for point in 0..16 {
        let (east, south) = Facing::new(point).heading().unit();
        let (east, south) = ((east * 100.0).round() as i32, (south * 100.0).round() as i32);
        let how_far =
            |start: &&Start| east * i32::from(start.square.x) + south * i32::from(start.square.y);
        starts.extend(coast.iter().max_by_key(how_far).filter(|start| !starts.contains(*start)));
    }
    starts
}
