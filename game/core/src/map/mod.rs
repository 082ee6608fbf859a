//! Map files in the BMAPBOLO format.

use crate::terrain::Grid;
use crate::units::Square;

/// A map exactly as stored. Values out of range are kept; they are mended when a game starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    pub grid: Grid,
    pub pillboxes: Vec<Pillbox>,
    pub bases: Vec<Base>,
    pub starts: Vec<Start>,
    /// Whatever followed the map in its file.
    pub trailer: Vec<u8>,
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
