use std::ops::{Div, Mul};

use serde::{Deserialize, Serialize};

use super::{Facing, Heading, Ticks};

super::quantity! {
    /// A length in world units: 256 to the square, 16 to the classic pixel.
    Wu
}

super::quantity! {
    /// World units a tick.
    Speed
}

impl Wu {
    pub const SQUARE: Self = Self(256.0);

    #[inline]
    pub const fn squares(squares: f64) -> Self {
        Self(squares * Self::SQUARE.0)
    }
}

impl Mul<Ticks> for Speed {
    type Output = Wu;
    #[inline]
    fn mul(self, time: Ticks) -> Wu {
        Wu(self.0 * time.0)
    }
}

impl Div<Speed> for Wu {
    type Output = Ticks;
    #[inline]
    fn div(self, speed: Speed) -> Ticks {
        Ticks(self.0 / speed.0)
    }
}

/// One of the map's 256 × 256 squares; x grows east and y south.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

impl Square {
    const BORDER_WIDTH: u8 = 10;

    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Every square, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).flat_map(|y| (0..=u8::MAX).map(move |x| Self { x, y }))
    }

    /// The square so many east and south of this one, if the map reaches that far.
    #[inline]
    pub fn offset(self, east: i32, south: i32) -> Option<Self> {
        let shift = |from: u8, by: i32| u8::try_from(i32::from(from).checked_add(by)?).ok();
        Some(Self { x: shift(self.x, east)?, y: shift(self.y, south)? })
    }

    /// The squares that share an edge with this one.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter_map(move |(x, y)| self.offset(x, y))
    }

    /// The squares exactly `radius` away per axis, clockwise from due north.
    pub fn ring(self, radius: u8) -> impl Iterator<Item = Self> {
        let r = i32::from(radius);
        (0..(8 * r).max(1)).filter_map(move |step| {
            let from_corner = (step + r) % (8 * r).max(1);
            let along = from_corner % (2 * r).max(1) - r;
            match from_corner / (2 * r).max(1) {
                0 => self.offset(along, -r),
                1 => self.offset(r, along),
                2 => self.offset(-along, r),
                _ => self.offset(-r, -along),
            }
        })
    }

    /// How many squares away `other` is on the axis where it is farther.
    #[inline]
    pub fn axis_distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Whether this is in the mined sea round the map's edge.
    #[inline]
    pub fn is_border(self) -> bool {
        let inside = Self::BORDER_WIDTH..=u8::MAX - Self::BORDER_WIDTH;
        !inside.contains(&self.x) || !inside.contains(&self.y)
    }

    #[inline]
    pub fn centre(self) -> Position {
        let middle = |index: u8| (f64::from(index) + 0.5) * Wu::SQUARE.0;
        Position { x: middle(self.x), y: middle(self.y) }
    }
}

/// The centre of an object, in world units from the map's north-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

impl Position {
    /// The square that holds this position, or the nearest if it is off the map.
    #[inline]
    pub fn square(self) -> Square {
        Square { x: (self.x / Wu::SQUARE.0) as u8, y: (self.y / Wu::SQUARE.0) as u8 }
    }

    #[inline]
    pub fn shifted(self, east: f64, south: f64) -> Self {
        Self { x: self.x + east, y: self.y + south }
    }

    #[inline]
    pub fn moved(self, along: Heading, by: Wu) -> Self {
        let (east, south) = along.unit();
        self.shifted(east * by.0, south * by.0)
    }

    /// As [`Self::moved`], and quicker.
    pub(crate) fn stepped(self, along: Facing, by: Wu) -> Self {
        let (east, south) = along.unit();
        self.shifted(east * by.0, south * by.0)
    }

    #[inline]
    pub fn distance(self, other: Self) -> Wu {
        Wu(self.distance_squared(other).sqrt())
    }

    /// In square world units.
    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> f64 {
        let (east, south) = (other.x - self.x, other.y - self.y);
        east * east + south * south
    }

    /// Quicker than working out the distance.
    pub(crate) fn is_within(self, reach: Wu, other: Self) -> bool {
        self.distance_squared(other) <= reach.0 * reach.0
    }

    /// How far away `other` is on the axis where it is farther.
    #[inline]
    pub fn axis_distance(self, other: Self) -> Wu {
        Wu((other.x - self.x).abs().max((other.y - self.y).abs()))
    }

    pub fn heading_to(self, other: Self) -> Heading {
        Heading::of_step(other.x - self.x, other.y - self.y)
    }

    /// The squares touched by the box that reaches `reach` each way from here, edges included.
    #[inline]
    pub fn squares_within(self, reach: Wu) -> impl Iterator<Item = Square> {
        let (first, last) = self.corners_within(reach);
        let after = move |Square { x, y }| {
            if x < last.x {
                Some(Square::new(x + 1, y))
            } else {
                (y < last.y).then(|| Square::new(first.x, y + 1))
            }
        };
        std::iter::successors(Some(first), move |&square| after(square))
    }

    /// The first and the last of [`Self::squares_within`].
    #[inline]
    pub(crate) fn corners_within(self, reach: Wu) -> (Square, Square) {
        // A box whose west or north edge lies on a square's edge touches the square beyond.
        let first = self.shifted(-reach.0 - 1e-6, -reach.0 - 1e-6).square();
        (first, self.shifted(reach.0, reach.0).square())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_starts_due_north_and_goes_clockwise() {
        let ring: Vec<_> = Square::new(5, 5).ring(1).map(|s| (s.x, s.y)).collect();
        assert_eq!(ring, [(5, 4), (6, 4), (6, 5), (6, 6), (5, 6), (4, 6), (4, 5), (4, 4)]);
        assert_eq!(Square::new(5, 5).ring(0).collect::<Vec<_>>(), [Square::new(5, 5)]);
    }

    #[test]
    fn a_ring_ends_at_the_edge_of_the_map() {
        assert_eq!(Square::new(0, 0).ring(2).count(), 5);
    }
}
