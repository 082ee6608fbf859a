use std::sync::{Arc, LazyLock, OnceLock};

use super::{Cell, Terrain};
use crate::units::Square;

const SIDE: usize = 256;

/// One row of squares: the unit in which terrain is hashed, shared and sent to a newcomer.
#[derive(Clone)]
pub(crate) struct Row {
    cells: [Cell; SIDE],
    hash: OnceLock<u64>,
}

impl Row {
    pub(crate) fn new(cells: [Cell; SIDE]) -> Self {
        Self { cells, hash: OnceLock::new() }
    }

    pub(crate) fn cells(&self) -> &[Cell; SIDE] {
        &self.cells
    }

    pub(crate) fn has_land(&self) -> bool {
        !Cell::are_all_sea(&self.cells)
    }

    pub(crate) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| xxhash_rust::xxh3::xxh3_64(&self.cells.map(Cell::byte)))
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Row {}

impl std::fmt::Debug for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Row({:016x})", self.hash())
    }
}

/// The 256 × 256 squares. Copies share their rows until one changes, so a copy is nearly free.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(Arc<[Arc<Row>; SIDE]>);

impl Default for Grid {
    /// All deep sea.
    fn default() -> Self {
        static SEA: LazyLock<Grid> = LazyLock::new(|| {
            let row = Arc::new(Row::new([Cell::SEA; SIDE]));
            Grid(Arc::new(std::array::from_fn(|_| Arc::clone(&row))))
        });
        SEA.clone()
    }
}

impl Grid {
    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        self.row(square.y).cells[usize::from(square.x)]
    }

    #[inline]
    pub fn terrain(&self, square: Square) -> Terrain {
        self.cell(square).terrain()
    }

    pub fn set(&mut self, square: Square, cell: impl Into<Cell>) {
        let cell = cell.into();
        if self.cell(square) != cell {
            let row = Arc::make_mut(&mut Arc::make_mut(&mut self.0)[usize::from(square.y)]);
            row.cells[usize::from(square.x)] = cell;
            row.hash.take();
        }
    }

    /// The squares that differ from `older`. Rows that the two still share cost nothing.
    pub fn changes_since<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = Square> + 'a {
        (0..=u8::MAX)
            .filter(|&y| !std::ptr::eq(self.row(y), older.row(y)))
            .flat_map(|y| (0..=u8::MAX).map(move |x| Square { x, y }))
            .filter(|&square| self.cell(square) != older.cell(square))
    }

    /// The squares that are not deep sea, row by row. Most of a map is, and is passed over in blocks.
    pub(crate) fn for_each_land(&self, mut visit: impl FnMut(Square, Cell)) {
        const BLOCK: usize = 32;
        for y in 0..=u8::MAX {
            let blocks =
                self.row(y).cells.as_chunks::<BLOCK>().0.iter().zip((0_usize..).step_by(BLOCK));
            for (block, first) in blocks.filter(|(block, _)| !Cell::are_all_sea(*block)) {
                for (&cell, x) in block.iter().zip(first..).filter(|(cell, _)| **cell != Cell::SEA)
                {
                    visit(Square::new(x as u8, y), cell);
                }
            }
        }
    }

    /// The first and last square of each row that is not deep sea.
    pub(crate) fn land_ends(&self) -> impl Iterator<Item = Square> {
        (0..=u8::MAX).flat_map(|y| {
            let (cells, is_land) = (self.row(y).cells.iter(), |cell: &Cell| *cell != Cell::SEA);
            let ends = [cells.clone().position(is_land), cells.clone().rposition(is_land)];
            ends.into_iter().flatten().map(move |x| Square::new(x as u8, y))
        })
    }

    /// Makes these squares as they are in `source`.
    pub(crate) fn copy_area(&mut self, source: &Self, north_west: Square, south_east: Square) {
        let columns = usize::from(north_west.x)..=usize::from(south_east.x);
        for y in north_west.y..=south_east.y {
            let (ours, theirs) = (self.row(y), source.row(y));
            let cells = &theirs.cells[columns.clone()];
            if !std::ptr::eq(ours, theirs) && ours.cells[columns.clone()] != *cells {
                let row = Arc::make_mut(&mut Arc::make_mut(&mut self.0)[usize::from(y)]);
                row.cells[columns.clone()].copy_from_slice(cells);
                row.hash.take();
            }
        }
    }

    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn row(&self, y: u8) -> &Row {
        &self.0[usize::from(y)]
    }

    pub(crate) fn set_row(&mut self, y: u8, row: Row) {
        Arc::make_mut(&mut self.0)[usize::from(y)] = Arc::new(row);
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let land = (0..=u8::MAX).map(|y| (y, self.row(y))).filter(|(_, row)| row.has_land());
        f.debug_map().entries(land).finish()
    }
}
