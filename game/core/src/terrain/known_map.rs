use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Grid, Terrain};
use crate::units::Square;

/// The map as one player knows it: all the terrain, but only the mines they have been shown.
#[derive(Clone, Debug, Default)]
pub struct KnownMap {
    grid: Grid,
    /// With hidden mines, those that are known. Otherwise the grid's own all show.
    known_mines: Option<Arc<BTreeSet<Square>>>,
}

impl KnownMap {
    /// A map that shows every mine in `grid`.
    pub fn open(grid: Grid) -> Self {
        Self { grid, known_mines: None }
    }

    /// A map that shows the `known` mines and no others.
    pub fn with_known_mines(grid: Grid, known: Arc<BTreeSet<Square>>) -> Self {
        Self { grid, known_mines: Some(known) }
    }

    #[inline]
    pub fn terrain(&self, square: Square) -> Terrain {
        self.grid.terrain(square)
    }

    /// Whether a mine shows here. Those of the border always do.
    #[inline]
    pub fn has_mine(&self, square: Square) -> bool {
        square.is_border()
            || match &self.known_mines {
                Some(known) => known.contains(&square),
                None => self.grid.cell(square).is_mined(),
            }
    }

    /// A quick way to know that nothing has changed. Maps that are merely alike are not copies.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let mines = |known_map: &Self| known_map.known_mines.as_ref().map(Arc::as_ptr);
        self.grid.is_copy_of(&other.grid) && mines(self) == mines(other)
    }

    /// The squares whose terrain or mine shows differently than in `older`, some perhaps twice.
    pub fn changes_since(&self, older: &Self) -> Vec<Square> {
        let mut suspects: Vec<_> = self.grid.changes_since(&older.grid).collect();
        match (&self.known_mines, &older.known_mines) {
            (Some(new), Some(old)) if Arc::ptr_eq(new, old) => {}
            (Some(new), Some(old)) => suspects.extend(new.symmetric_difference(old)),
            (None, None) => {}
            _ => suspects = Square::all().collect(),
        }
        let shown =
            |known_map: &Self, square| (known_map.terrain(square), known_map.has_mine(square));
        suspects.retain(|&square| shown(self, square) != shown(older, square));
        suspects
    }
}
