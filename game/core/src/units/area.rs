//! Rectangles of squares.

use super::Square;

/// A rectangle of at least one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// As far as the map goes.
    pub fn around(Square { x, y }: Square, radius: u8) -> Self {
        Self {
            north_west: Square::new(x.saturating_sub(radius), y.saturating_sub(radius)),
            south_east: Square::new(x.saturating_add(radius), y.saturating_add(radius)),
        }
    }

    pub fn bounding(squares: impl Iterator<Item = Square>) -> Option<Self> {
        squares.map(|square| Self::around(square, 0)).reduce(Self::joined)
    }

    #[inline]
    pub fn joined(self, other: Self) -> Self {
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

    /// North-west, and south-east.
    pub fn corners(self) -> (Square, Square) {
        (self.north_west, self.south_east)
    }

    pub fn middle(self) -> Square {
        let (one, other) = self.corners();
        Square::new(one.x.midpoint(other.x), one.y.midpoint(other.y))
    }

    pub fn width(self) -> u16 {
        u16::from(self.south_east.x - self.north_west.x) + 1
    }

    pub fn height(self) -> u16 {
        u16::from(self.south_east.y - self.north_west.y) + 1
    }

    pub(crate) fn size(self) -> usize {
        usize::from(self.width()) * usize::from(self.height())
    }

    #[inline]
    pub fn contains(self, Square { x, y }: Square) -> bool {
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

/// West, north, east and south, as files and scripts give an area.
impl From<[u8; 4]> for Area {
    fn from([x1, y1, x2, y2]: [u8; 4]) -> Self {
        Self::between(Square::new(x1, y1), Square::new(x2, y2))
    }
}

impl From<Area> for [u8; 4] {
    fn from(Area { north_west, south_east }: Area) -> Self {
        [north_west.x, north_west.y, south_east.x, south_east.y]
    }
}
