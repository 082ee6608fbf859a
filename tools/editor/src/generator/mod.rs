//! Maps made from a seed.
//!
//! No map may show a swastika, which is four arms that meet and all bend the same way. Three rules
//! prevent one:
//! - What is copied by quarter turns is mirrored too, so it bends neither way (`copies`).
//! - Roads that are copied by a half turn keep to their own half, so they have no hub (`objects`).
//! - Roads, rivers and walls never meet four at a time, except on a mirror (`crossings`, `maze`).

mod copies;
mod crossings;
mod land;
mod maze;
mod objects;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use bolo_core::map::Map;
use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::{Area, Square};
use fastrand::Rng;

use self::copies::Copies;
use crate::{MIDDLE, SymmetryKind, problems};

/// How many maps are generated before the one with fewest problems is taken.
const MAX_ATTEMPTS: usize = 8;
/// In squares across.
const SMALLEST_PATCH: u16 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapKind {
    #[default]
    Island,
    Archipelago,
    Maze,
}

/// What to make. A figure outside its range counts as the nearest inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub kind: MapKind,
    pub seed: u64,
    /// Squares across. It grows if the players need more room.
    pub size: u8,
    /// Rounded up to suit the symmetry.
    pub players: u8,
    /// Per cent of the land.
    pub forest: u8,
    /// Per cent of the land.
    pub swamp: u8,
    /// How many rivers, before the symmetry copies them.
    pub rivers: u8,
    pub symmetry: SymmetryKind,
}

impl Recipe {
    pub const SIZES: RangeInclusive<u8> = 48..=200;
    pub const PLAYERS: RangeInclusive<u8> = 2..=16;
    pub const SHARES: RangeInclusive<u8> = 0..=100;
    pub const RIVERS: RangeInclusive<u8> = 0..=8;
}

impl Default for Recipe {
    fn default() -> Self {
        let (kind, symmetry) = Default::default();
        Self { kind, seed: 1, size: 96, players: 4, forest: 30, swamp: 8, rivers: 2, symmetry }
    }
}

/// The same recipe always gives the same map.
pub fn generate(recipe: &Recipe) -> Map {
    let within = |value: u8, range: RangeInclusive<u8>| value.clamp(*range.start(), *range.end());
    let copies = recipe.symmetry.transforms().len() as u8;
    let players = within(recipe.players, Recipe::PLAYERS).next_multiple_of(copies);
    let size = within(recipe.size, Recipe::SIZES).max(32 + 4 * players);
    let rivers = within(recipe.rivers, Recipe::RIVERS);
    let recipe = Recipe { players, size, rivers, ..*recipe };
    let mut rng = Rng::with_seed(recipe.seed);
    let mut best = (usize::MAX, Map::default());
    for _ in 0..MAX_ATTEMPTS {
        let mut builder = MapBuilder { map: Map::default(), rng: rng.fork(), recipe: &recipe };
        builder.generate_terrain();
        builder.place_objects();
        let flaws = problems::find(&builder.map).len();
        if flaws < best.0 {
            best = (flaws, builder.map);
        }
        if flaws == 0 {
            break;
        }
    }
    best.1
}

/// Terrain alone, for one area of a map. With a coast, the land is fitted to the area. Without, the
/// area is cut from the middle of the largest map.
pub fn generate_patch(recipe: &Recipe, area: Area, has_coast: bool) -> Grid {
    let (width, height, largest) = (area.width(), area.height(), *Recipe::SIZES.end());
    // It is only ever stretched, since shrinking would break rivers and walls.
    let fitted = width.min(height).clamp(SMALLEST_PATCH, largest.into()) as u8;
    let size = if has_coast { fitted } else { largest };
    let recipe = Recipe { size, rivers: recipe.rivers.min(*Recipe::RIVERS.end()), ..*recipe };
    let mut builder =
        MapBuilder { map: Map::default(), rng: Rng::with_seed(recipe.seed), recipe: &recipe };
    builder.generate_terrain();
    let along = |at: u8, first: u8, length: u16| {
        let (at, length) = (i32::from(at - first), i32::from(length));
        let span = if has_coast { i32::from(size) | 1 } else { length };
        (2 * at + 1) * span / (2 * length) - span / 2
    };
    let (mut grid, corner) = (Grid::default(), area.north_west());
    for square in area.squares() {
        let from =
            MIDDLE.offset(along(square.x, corner.x, width), along(square.y, corner.y, height));
        let terrain = from.map_or(Terrain::DeepSea, |from| builder.terrain(from));
        let is_inland_sea = terrain == Terrain::DeepSea && !has_coast;
        grid.set(square, if is_inland_sea { Terrain::River } else { terrain });
    }
    grid
}

/// One attempt at a map.
struct MapBuilder<'a> {
    map: Map,
    rng: Rng,
    recipe: &'a Recipe,
}

impl MapBuilder<'_> {
    fn radius(&self) -> f32 {
        f32::from(self.recipe.size) / 2.0
    }

    fn copies(&self) -> Copies {
        Copies(self.recipe.symmetry)
    }

    fn terrain(&self, square: Square) -> Terrain {
        self.map.grid.terrain(square)
    }

    fn paint(&mut self, square: Square, terrain: Terrain) {
        for image in self.copies().of(square) {
            self.map.grid.set(image, terrain);
        }
    }
}

fn distance(a: Square, b: Square) -> f32 {
    f32::from(a.x.abs_diff(b.x)).hypot(f32::from(a.y.abs_diff(b.y)))
}

/// The square at `angle` and `reach` from the middle.
fn polar(angle: f32, reach: f32) -> Square {
    let along = |part: f32| (f32::from(MIDDLE.x) + (part * reach).round()) as u8;
    let (east, south) = (angle.cos(), angle.sin());
    // Rounding must not take a square off a diagonal, where it would have twice the copies.
    let is_diagonal = (east.abs() - south.abs()).abs() < 1e-5;
    Square::new(along(east), along(if is_diagonal { east.copysign(south) } else { south }))
}

/// The squares at most `reach` from `centre` along each axis.
fn block(centre: Square, reach: i32) -> impl Iterator<Item = Square> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).filter_map(move |x| centre.offset(x, y)))
}
