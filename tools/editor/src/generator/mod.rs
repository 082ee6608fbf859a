//! Maps made from a seed.

mod land;
mod settle;

use std::ops::RangeInclusive;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use fastrand::Rng;

use crate::{Symmetry, problems};

/// How many drafts are tried before the one with fewest problems is taken.
const DRAFTS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    #[default]
    Island,
    Archipelago,
    Maze,
}

/// What to make. A figure outside its range counts as the nearest inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    pub kind: Kind,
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
    pub symmetry: Symmetry,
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
    for _ in 0..DRAFTS {
        let mut draft = Draft { map: Map::default(), rng: rng.fork(), recipe: &recipe };
        draft.raise_land();
        draft.settle();
        let flaws = problems::find(&draft.map).len();
        if flaws < best.0 {
            best = (flaws, draft.map);
        }
        if flaws == 0 {
            break;
        }
    }
    best.1
}

struct Draft<'a> {
    map: Map,
    rng: Rng,
    recipe: &'a Recipe,
}

impl Draft<'_> {
    fn radius(&self) -> f32 {
        f32::from(self.recipe.size) / 2.0
    }

    fn terrain(&self, square: Square) -> Terrain {
        self.map.grid.terrain(square)
    }

    fn paint(&mut self, square: Square, terrain: Terrain) {
        for image in self.recipe.symmetry.images(square) {
            self.map.grid.set(image, terrain);
        }
    }
}

fn distance(a: Square, b: Square) -> f32 {
    f32::from(a.x.abs_diff(b.x)).hypot(f32::from(a.y.abs_diff(b.y)))
}

/// The square at `angle` and `reach` from the middle.
fn polar(angle: f32, reach: f32) -> Square {
    let along = |part: f32| (f32::from(Symmetry::MIDDLE.x) + (part * reach).round()) as u8;
    Square::new(along(angle.cos()), along(angle.sin()))
}

/// The squares at most `reach` from `centre` along each axis.
fn block(centre: Square, reach: i32) -> impl Iterator<Item = Square> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).filter_map(move |x| centre.offset(x, y)))
}

#[test]
fn maps_are_repeatable_symmetric_and_sound() {
    for kind in [Kind::Island, Kind::Archipelago, Kind::Maze] {
        for (seed, symmetry) in (0..).zip(Symmetry::ALL) {
            let (size, players) = (seed as u8 * 25, [0, 16, 3, 8, 5, 99][seed as usize]);
            let recipe = Recipe { kind, seed, symmetry, size, players, ..Recipe::default() };
            let map = generate(&recipe);
            assert!(map == generate(&recipe), "{recipe:?}");
            assert!(map.starts.len() >= usize::from(players.clamp(2, 16)), "{recipe:?}");
            let found: Vec<_> = problems::find(&map).iter().map(ToString::to_string).collect();
            assert!(found.is_empty(), "{recipe:?}: {found:?}");
            let alike = |a| symmetry.images(a).all(|b| map.grid.cell(a) == map.grid.cell(b));
            assert!(Square::all().all(alike), "{recipe:?}");
        }
    }
}
