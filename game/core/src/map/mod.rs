//! Map files in the BMAPBOLO format.

mod mend;
mod read;
mod team_starts;
#[cfg(test)]
mod tests;
mod write;

pub use mend::PILLBOX_SPEEDS;
pub use read::ReadError;
pub use write::WriteError;

pub use team_starts::team_starts;

use crate::mode::NamedAreas;
use crate::terrain::{Cell, Grid, Terrain};
use crate::units::{Area, Facing, Square};

const MAGIC: &[u8; 8] = b"BMAPBOLO";
const VERSION: u8 = 1;
const RUN_HEADER_SIZE: usize = 4;
const TERMINATOR: [u8; RUN_HEADER_SIZE] = [4, 255, 255, 255];
/// A run's control nibbles from this one up repeat one code; those below list codes singly.
const FIRST_REPEAT: u8 = 8;
/// Taken from a repeating control nibble, it leaves the number of squares.
const REPEAT_BIAS: u8 = 6;
/// Added to a terrain's code when there is a mine in it.
const MINED: u8 = 8;

/// A map exactly as stored. Values out of range are kept; they are mended when a game starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub grid: Grid,
    pub pillboxes: Vec<Pillbox>,
    pub bases: Vec<Base>,
    pub starts: Vec<Start>,
    /// Whatever followed the map in its file.
    pub trailer: Vec<u8>,
}

impl Map {
    /// The smallest area that holds all of its objects and all but its deep sea.
    pub fn extent(&self) -> Option<Area> {
        let pillboxes = self.pillboxes.iter().map(|it| it.square);
        let bases = self.bases.iter().map(|it| it.square);
        let objects = pillboxes.chain(bases).chain(self.starts.iter().map(|it| it.square));
        Area::bounding(self.grid.land_ends().chain(objects))
    }
}

/// A map, and the named areas that are kept beside its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub map: Map,
    pub areas: NamedAreas,
}

impl From<Map> for Level {
    fn from(map: Map) -> Self {
        Self { map, areas: NamedAreas::new() }
    }
}

/// The owner that is written for what nobody owns. Any from 16 up is read as the same.
pub const NEUTRAL: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pillbox {
    pub square: Square,
    pub owner: u8,
    pub armour: u8,
    /// Ticks between shots.
    pub speed: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base {
    pub square: Square,
    pub owner: u8,
    pub armour: u8,
    pub shells: u8,
    pub mines: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub square: Square,
    /// Sixteenths of a turn, anticlockwise from east.
    pub direction: u8,
}

impl Start {
    pub fn new(square: Square, facing: Facing) -> Self {
        Self { square, direction: mirrored(facing.index()) }
    }

    /// Which way a new tank points. A direction out of range counts as east.
    pub fn facing(self) -> Facing {
        Facing::new(mirrored(if self.direction < 16 { self.direction } else { 0 }))
    }
}

/// Turns anticlockwise-from-east into clockwise-from-north, and back.
fn mirrored(point: u8) -> u8 {
    4u8.wrapping_sub(point) % 16
}

/// The number, 0 to 15, that a file stores for `cell`. Deep sea has none.
pub fn terrain_code(cell: Cell) -> Option<u8> {
    let mine = if cell.is_mined() { MINED } else { 0 };
    (cell.terrain() != Terrain::DeepSea).then_some(cell.terrain() as u8 + mine)
}

fn cell_of_code(nibble: u8) -> Cell {
    let mined = nibble > Terrain::Boat as u8;
    let plain = if mined { nibble - MINED } else { nibble };
    Cell::new(Terrain::ALL[usize::from(plain)]).with_mine(mined)
}
