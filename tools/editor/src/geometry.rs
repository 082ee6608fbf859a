//! Flips and turns, and the point that they are made about.

use bolo_core::units::{Facing, Square};

/// The middle of the playable area.
pub const MIDDLE: Square = Square::new(128, 128);

/// How far east and south `to` is of `from`.
#[inline]
pub(crate) fn displacement(from: Square, to: Square) -> (i32, i32) {
    (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
}

/// The square at these coordinates, if they are on the map.
#[inline]
pub(crate) fn square_at((x, y): (i32, i32)) -> Option<Square> {
    Some(Square::new(x.try_into().ok()?, y.try_into().ok()?))
}

/// Where a symmetry's mirrors cross, or its pivot. Each coordinate is doubled, so an even one is on a
/// square and an odd one is between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axis {
    twice_x: i32,
    twice_y: i32,
}

impl Axis {
    pub const MIDDLE: Self = Self::midway(MIDDLE, MIDDLE);

    pub const fn midway(one: Square, other: Square) -> Self {
        Self { twice_x: one.x as i32 + other.x as i32, twice_y: one.y as i32 + other.y as i32 }
    }

    /// The nearest to a place that is given in squares.
    pub fn near([x, y]: [f32; 2]) -> Self {
        let doubled = |it: f32| (2.0 * it).round().clamp(0.0, 510.0) as i32;
        Self { twice_x: doubled(x), twice_y: doubled(y) }
    }

    /// In squares, such as 127.5 and 128.
    pub fn place(self) -> [f32; 2] {
        [self.twice_x, self.twice_y].map(|it| it as f32 / 2.0)
    }

    /// The nearest that is in the middle of a square or at a corner, as a quarter turn needs.
    pub(crate) fn for_quarter_turns(self) -> Self {
        Self { twice_y: self.twice_y & !1 | self.twice_x & 1, ..self }
    }

    /// This one's column and the other's row.
    pub(crate) fn with_row_of(self, other: Self) -> Self {
        Self { twice_y: other.twice_y, ..self }
    }

    /// How far east and south of it `square` is, in half squares.
    #[inline]
    pub(crate) fn offset_of(self, square: Square) -> (i32, i32) {
        (2 * i32::from(square.x) - self.twice_x, 2 * i32::from(square.y) - self.twice_y)
    }

    /// The inverse of [`Self::offset_of`], unless that is off the map.
    #[inline]
    pub(crate) fn square_at(self, (east, south): (i32, i32)) -> Option<Square> {
        square_at(((self.twice_x + east) >> 1, (self.twice_y + south) >> 1))
    }

    /// Where `transform` takes `square`, unless that is off the map.
    #[inline]
    pub(crate) fn image(self, transform: Transform, square: Square) -> Option<Square> {
        self.square_at(transform.vector(self.offset_of(square)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    Same,
    FlipLeftRight,
    FlipTopBottom,
    /// By a quarter of a turn.
    Clockwise,
    HalfTurn,
    Anticlockwise,
}

impl Transform {
    pub(crate) fn facing(self, facing: Facing) -> Facing {
        let point = facing.index();
        Facing::new(match self {
            Self::Same => point,
            Self::FlipLeftRight => 16 - point,
            Self::FlipTopBottom => 24 - point,
            Self::Clockwise => point + 4,
            Self::HalfTurn => point + 8,
            Self::Anticlockwise => point + 12,
        })
    }

    #[inline]
    pub(crate) fn vector(self, (east, south): (i32, i32)) -> (i32, i32) {
        match self {
            Self::Same => (east, south),
            Self::FlipLeftRight => (-east, south),
            Self::FlipTopBottom => (east, -south),
            Self::Clockwise => (-south, east),
            Self::HalfTurn => (-east, -south),
            Self::Anticlockwise => (south, -east),
        }
    }
}
