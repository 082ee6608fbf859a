//! Which squares a brush, a shape or a fill covers.

use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::Square;

use crate::geometry::displacement;
use crate::{Area, Symmetry};

/// A set of squares.
#[derive(Clone)]
pub struct Stencil {
    squares: Vec<Square>,
    holds: Vec<[bool; 256]>,
}

/// Whether a shape of some width and height covers the square so far from its north-west corner.
pub(super) type Shape = fn(size: (i32, i32), at: (i32, i32)) -> bool;

impl Stencil {
    fn new() -> Self {
        Self { squares: Vec::new(), holds: vec![[false; 256]; 256] }
    }

    /// What a round brush covers on its way from one square to another.
    pub(super) fn line(from: Square, to: Square, width: i32) -> Self {
        let (east, south) = displacement(from, to);
        let steps = east.abs().max(south.abs());
        let (mut stencil, brush) = (Self::new(), brush(width));
        for step in 0..=steps {
            let part =
                |whole: i32| (2 * whole * step + whole.signum() * steps) / (2 * steps).max(1);
            let (east, south) = (part(east), part(south));
            stencil.extend(brush.iter().filter_map(|(x, y)| from.offset(east + x, south + y)));
        }
        stencil
    }

    /// `shape` stretched over `area`: all of it, or an outline that thickens inwards.
    pub(super) fn shape(shape: Shape, area: Area, outline: Option<i32>) -> Self {
        let size @ (width, height) = (i32::from(area.width()), i32::from(area.height()));
        let is_hollow = |(x, y), rim: i32| {
            shape((width - 2 * rim, height - 2 * rim), (x - rim, y - rim))
                && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                    .iter()
                    .all(|&at| shape(size, at))
        };
        let mut stencil = Self::new();
        stencil.extend(area.squares().filter(|&square| {
            let at = displacement(area.north_west(), square);
            shape(size, at) && !outline.is_some_and(|rim| is_hollow(at, rim))
        }));
        stencil
    }

    /// The squares within `bounds` that are joined to `seed`, edge to edge, by terrain that `is_like` it.
    pub(super) fn flood(
        grid: &Grid,
        seed: Square,
        bounds: Area,
        is_like: impl Fn(Terrain) -> bool,
    ) -> Self {
        let mut stencil = Self::new();
        stencil.extend(bounds.contains(seed).then_some(seed));
        let mut next = 0;
        while let Some(&Square { x, y }) = stencil.squares.get(next) {
            let (west, east) = (x.saturating_sub(1), x.saturating_add(1));
            let (north, south) = (y.saturating_sub(1), y.saturating_add(1));
            for &(x, y) in &[(west, y), (east, y), (x, north), (x, south)] {
                let square = Square { x, y };
                if !stencil.contains(square)
                    && bounds.contains(square)
                    && is_like(grid.terrain(square))
                {
                    stencil.add(square);
                }
            }
            next += 1;
        }
        stencil
    }

    pub(super) fn with_images(mut self, symmetry: Symmetry) -> Self {
        for index in 0..self.squares.len() {
            self.extend(symmetry.copies(self.squares[index]).skip(1).filter_map(|it| it.1));
        }
        self
    }

    /// Whether any copy of one of its squares is in it too.
    pub(super) fn meets_its_images(&self, symmetry: Symmetry) -> bool {
        let mut images = self.squares.iter().flat_map(|&it| symmetry.copies(it).skip(1));
        images.any(|(_, image)| image.is_some_and(|it| self.contains(it)))
    }

    pub fn bounds(&self) -> Option<Area> {
        Area::bounding(self.squares.iter().copied())
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.holds[usize::from(square.y)][usize::from(square.x)]
    }

    #[inline]
    fn add(&mut self, square: Square) {
        if !std::mem::replace(&mut self.holds[usize::from(square.y)][usize::from(square.x)], true) {
            self.squares.push(square);
        }
    }

    pub(super) fn extend(&mut self, squares: impl IntoIterator<Item = Square>) {
        squares.into_iter().for_each(|square| self.add(square));
    }
}

impl FromIterator<Square> for Stencil {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        let mut stencil = Self::new();
        stencil.extend(squares);
        stencil
    }
}

/// The squares of a round brush, east and south of the pointer.
pub(super) fn brush(width: i32) -> Vec<(i32, i32)> {
    let back = (width - 1) / 2;
    let block = (0..width).flat_map(|y| (0..width).map(move |x| (x, y)));
    block.filter(|&at| oval((width, width), at)).map(|(x, y)| (x - back, y - back)).collect()
}

pub(super) fn rectangle((width, height): (i32, i32), (x, y): (i32, i32)) -> bool {
    0 <= x && x < width && 0 <= y && y < height
}

pub(super) fn oval(size: (i32, i32), at: (i32, i32)) -> bool {
    let (width, height) = (i64::from(size.0), i64::from(size.1));
    // In half squares from the centre.
    let (x, y) = (2 * i64::from(at.0) + 1 - width, 2 * i64::from(at.1) + 1 - height);
    // The axes always count, so that a thin oval still reaches its ends.
    let is_on_axis = x.abs() <= 1 || y.abs() <= 1;
    let (across, down, whole) = (x * height, y * width, width * height);
    rectangle(size, at) && (is_on_axis || across * across + down * down <= whole * whole)
}
