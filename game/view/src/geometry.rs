//! Whole pixels, and the squares that they fall in.

use std::ops::{Add, Sub};

use bolo_core::units::Square;

/// A pixel, counted east and south from the corner of a map, a canvas or a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A width and height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    pub const fn square(side: u16) -> Self {
        Self { width: side, height: side }
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The north-west corner.
    pub corner: Point,
    pub size: Size,
}

impl Rect {
    pub fn contains(self, point: Point) -> bool {
        self.overlap(Self { corner: point, size: Size::square(1) }).is_some()
    }

    /// The first pixel beyond the south-east corner.
    pub(crate) fn end(self) -> Point {
        self.corner + Point { x: self.size.width.into(), y: self.size.height.into() }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let corner =
            Point { x: self.corner.x.max(other.corner.x), y: self.corner.y.max(other.corner.y) };
        let width = u16::try_from(self.end().x.min(other.end().x) - corner.x).ok()?;
        let height = u16::try_from(self.end().y.min(other.end().y) - corner.y).ok()?;
        (width > 0 && height > 0).then_some(Self { corner, size: Size { width, height } })
    }

    /// The tiles, each `side` pixels wide, that this part of the map touches.
    pub(crate) fn tiles(self, side: u16) -> impl Iterator<Item = Tile> {
        let span = move |start: i32, end: i32| {
            start.div_euclid(side.into())..=(end - 1).div_euclid(side.into())
        };
        span(self.corner.y, self.end().y)
            .flat_map(move |y| span(self.corner.x, self.end().x).map(move |x| Tile { x, y }))
    }
}

/// A square of the map, or of the open sea that shows beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub fn square(self) -> Option<Square> {
        Square::default().offset(self.x, self.y)
    }

    pub fn offset(self, east: i32, south: i32) -> Self {
        Self { x: self.x + east, y: self.y + south }
    }

    /// This tile and the eight around it, row by row.
    pub fn block(self) -> impl Iterator<Item = Self> {
        (-1..=1).flat_map(move |south| (-1..=1).map(move |east| self.offset(east, south)))
    }

    pub fn rect(self, side: u16) -> Rect {
        let corner = Point { x: self.x * i32::from(side), y: self.y * i32::from(side) };
        Rect { corner, size: Size::square(side) }
    }
}

impl From<Square> for Tile {
    fn from(square: Square) -> Self {
        Self { x: square.x.into(), y: square.y.into() }
    }
}
