//! The tutorial's map, and the places on it. It is drawn in `island.txt`:
//!
//! ```text
//! _ deep sea   ~ river    . grass   T forest         % swamp   = road   o crater
//! : rubble     # wall     + damaged wall    B base   P pillbox          > start
//! F the player's damaged pillbox    E the enemy's base    < the enemy's start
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
/// The base that supplies the second half.
pub const DEPOT: Square = at(46, 12);
pub const MINE: Square = at(50, 12);
/// Forest on every side.
pub const HIDEOUT: Square = at(56, 9);
/// Where the enemy waits, out of range of the hideout and of both pillboxes.
pub const ENEMY_POST: Square = at(65, 12);
pub const ENEMY_BASE: Square = at(69, 12);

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
            '.' | 'P' | 'F' => Terrain::Grass,
            'T' => Terrain::Forest,
            '%' => Terrain::Swamp,
            '=' | 'B' | 'E' => Terrain::Road,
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
            'E' => map.bases.push(map::Base { square, owner: 1, armour: 20, shells: 90, mines: 0 }),
            'F' => map.pillboxes.push(map::Pillbox { square, owner: 0, armour: 7, speed: 100 }),
            '<' => map.starts.push(map::Start::new(square, Facing::new(12))),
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
        teams: 2,
        people_against_bots: true,
        ..Options::default()
    }
}
