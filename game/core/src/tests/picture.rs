//! Maps as pictures, with the top left character at (100, 100).
//!
//! ```text
//! = road    . grass   T forest   % swamp   o crater   : rubble   # wall   + damaged wall
//! ~ river   b boat    _ deep sea           * mined grass
//! P pillbox           p dead pillbox       B base     0-9 tanks, facing east
//! ```
//! Tanks, pillboxes and bases stand on whatever fills the rest of the island.

use crate::map::{self, Map};
use crate::terrain::Terrain::{self, *};
use crate::terrain::{Cell, Grid};
use crate::units::{Facing, Square};

const LEGEND: [(char, Terrain); 11] = [
    ('=', Road),
    ('.', Grass),
    ('T', Forest),
    ('%', Swamp),
    ('o', Crater),
    (':', Rubble),
    ('#', Wall),
    ('+', DamagedWall),
    ('~', River),
    ('b', Boat),
    ('_', DeepSea),
];

/// The only start, in the sea west of the island.
pub(super) const START: Square = Square::new(20, 100);

/// The square so far east and south of a picture's top left.
pub(super) fn at(east: i32, south: i32) -> Square {
    Square::new(100, 100).offset(east, south).unwrap()
}

fn characters(picture: &str) -> impl Iterator<Item = (Square, char)> {
    picture.split_whitespace().zip(0..).flat_map(|(line, south)| {
        line.chars().zip(0..).map(move |(character, east)| (at(east, south), character))
    })
}

/// The map, and where its tanks stand, in the order of their digits.
pub(super) fn read(picture: &str, fill: Terrain) -> (Map, Vec<Square>) {
    let mut map = Map::default();
    map.starts.push(map::Start::new(START, Facing::new(12)));
    let island = |square: &Square| square.axis_distance(at(20, 0)) <= 70;
    Square::all().filter(island).for_each(|square| map.grid.set(square, fill));
    let mut tanks = Vec::new();
    let owner = map::NEUTRAL;
    for (square, character) in characters(picture) {
        match character {
            '0'..='9' => tanks.push((character, square)),
            'P' => map.pillboxes.push(map::Pillbox { square, owner, armour: 15, speed: 100 }),
            'p' => map.pillboxes.push(map::Pillbox { square, owner, armour: 0, speed: 100 }),
            'B' => map.bases.push(map::Base { square, owner, armour: 90, shells: 90, mines: 90 }),
            '*' => map.grid.set(square, Cell::new(Grass).with_mine(true)),
            _ => map.grid.set(square, LEGEND.iter().find(|(c, _)| *c == character).unwrap().1),
        }
    }
    tanks.sort();
    (map, tanks.into_iter().map(|(_, square)| square).collect())
}

/// The terrain of `grid`, in a picture of the same shape as `like`.
pub(super) fn draw(grid: &Grid, like: &str) -> String {
    let character = |square| match grid.cell(square) {
        cell if cell.is_mined() => '*',
        cell => LEGEND.iter().find(|(_, terrain)| *terrain == cell.terrain()).unwrap().0,
    };
    let lines = like.split_whitespace().zip(0..).map(|(line, south)| {
        (0..line.len() as i32).map(|east| character(at(east, south))).collect::<String>()
    });
    lines.collect::<Vec<_>>().join("\n")
}
