//! Rectangles of squares.

use bolo_core::map::Map;
use bolo_core::terrain::Grid;
use bolo_core::units::Square;

use super::Object;

/// A rectangle of at least one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    north_west: Square,
    south_east: Square,
}

impl Area {
    pub const WHOLE: Self = Self::spanning(0, u8::MAX);
    /// What every version of Bolo plays as drawn.
    pub const PLAYABLE: Self = Self::spanning(21, 235);

    const fn spanning(first: u8, last: u8) -> Self {
        Self { north_west: Square::new(first, first), south_east: Square::new(last, last) }
    }

    /// The area with `a` and `b` as opposite corners, both included.
    pub fn between(a: Square, b: Square) -> Self {
        Self {
            north_west: Square::new(a.x.min(b.x), a.y.min(b.y)),
            south_east: Square::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The smallest that holds all of a map's objects and all but its deep sea.
    pub fn used_by(map: &Map) -> Option<Self> {
        let objects = Object::all(map).filter_map(|object| object.square(map));
        Self::bounding(map.grid.changes_since(&Grid::default()).chain(objects))
    }

    pub(super) fn bounding(squares: impl Iterator<Item = Square>) -> Option<Self> {
        squares.map(|square| Self::between(square, square)).reduce(Self::joined)
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            north_west: Self::between(self.north_west, other.north_west).north_west,
            south_east: Self::between(self.south_east, other.south_east).south_east,
        }
    }

    pub fn north_west(self) -> Square {
        self.north_west
    }

    pub fn south_east(self) -> Square {
        self.south_east
    }

    pub fn width(self) -> u16 {
        u16::from(self.south_east.x - self.north_west.x) + 1
    }

    pub fn height(self) -> u16 {
        u16::from(self.south_east.y - self.north_west.y) + 1
    }

    #[inline]
    pub(crate) fn contains(self, Square { x, y }: Square) -> bool {
        let Self { north_west, south_east } = self;
        north_west.x <= x && x <= south_east.x && north_west.y <= y && y <= south_east.y
    }

    /// Row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Self { north_west, south_east } = self;
        (north_west.y..=south_east.y)
            .flat_map(move |y| (north_west.x..=south_east.x).map(move |x| Square { x, y }))
    }
}

/// How far east and south `to` is of `from`.
pub(super) fn displacement(from: Square, to: Square) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}
