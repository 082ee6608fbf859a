//! The tutorial's map, and the places on it. It is drawn in `island.txt`:
//!
//! ```text
//! _ deep sea   ~ river    . grass   T forest         % swamp   = road   o crater
//! : rubble     # wall     + damaged wall    B base   P pillbox          > start
//! ```

use bolo_core::map::{self, Map};
use bolo_core::terrain::Terrain;
use bolo_core::text::Name;
use bolo_core::units::{Facing, Square};
use bolo_core::world::{GameType, Options};

const PICTURE: &str = include_str!("island.txt");
/// Few enough that one wall outlasts the pillbox's anger.
const PILLBOX_ARMOUR: u8 = 4;

pub const BUOY: Square = at(7, 12);
pub const JETTY: Square = at(12, 12);
pub const BRIDGE: Square = at(23, 12);
/// Out of the pillbox's range.
pub const LOOKOUT: Square = at(27, 12);
/// From here a wall at [`COVER`] hides the pillbox's gun, but not its south side.
pub const FIRING_POINT: Square = at(31, 12);
pub const COVER: Square = at(35, 9);
pub const GUARD_POST: Square = at(37, 11);

const fn at(column: u8, row: u8) -> Square {
    Square::new(104 + column, 116 + row)
}

fn characters() -> impl Iterator<Item = (Square, char)> {
    PICTURE.lines().zip(0..).flat_map(|(line, row)| {
        line.chars().zip(0..).map(move |(character, column)| (at(column, row), character))
    })
}

pub fn river() -> impl Iterator<Item = Square> {
    characters().filter(|&(_, character)| character == '~').map(|(square, _)| square)
}

pub fn map() -> Map {
    let (mut map, owner) = (Map::default(), map::NEUTRAL);
    for (square, character) in characters() {
        let terrain = match character {
            '~' => Terrain::River,
            '.' | 'P' => Terrain::Grass,
            'T' => Terrain::Forest,
            '%' => Terrain::Swamp,
            '=' | 'B' => Terrain::Road,
            'o' => Terrain::Crater,
            ':' => Terrain::Rubble,
            '#' => Terrain::Wall,
            '+' => Terrain::DamagedWall,
            _ => Terrain::DeepSea,
        };
        map.grid.set(square, terrain);
        let armour = PILLBOX_ARMOUR;
        match character {
            'B' => map.bases.push(map::Base { square, owner, armour: 90, shells: 90, mines: 90 }),
            'P' => map.pillboxes.push(map::Pillbox { square, owner, armour, speed: 100 }),
            '>' => map.starts.push(map::Start::new(square, Facing::new(4))),
            _ => {}
        }
    }
    map
}

/// A new tank carries nothing, so that bases and trees matter.
pub fn options() -> Options {
    Options {
        map_name: Name::new("Training Island"),
        game_type: GameType::Strict,
        ..Options::default()
    }
}
