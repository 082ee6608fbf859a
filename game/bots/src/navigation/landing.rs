//! Going ashore. It takes full speed, and the tank then needs two squares to stop.

use bolo_core::terrain::Terrain;
use bolo_core::units::{Heading, Position, Square, Wu};

use super::cost::NavNode;
use super::grid::NavGrid;

/// A boat this near the line through the middle of both squares can run straight up it.
const ON_THE_LINE: Wu = Wu(88.0);

/// A move from water to the land beside it, by an edge.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    water: Square,
    land: Square,
}

impl Landing {
    pub fn new(water: Square, land: Square) -> Self {
        Self { water, land }
    }

    /// The landing that ends at `nodes[index]`, if one does.
    pub fn ending_at(nodes: &[NavNode], index: usize) -> Option<Self> {
        let (from, to) = (nodes.get(index.checked_sub(1)?)?, nodes.get(index)?);
        (from.afloat && !to.afloat).then_some(Self::new(from.square, to.square))
    }

    /// The terrain so many squares further inland, and so many to the right.
    pub fn terrain(self, grid: &NavGrid, ahead: i32, right: i32) -> Terrain {
        let (east, south) = self.step();
        let square = self.land.offset(east * ahead - south * right, south * ahead + east * right);
        square.map_or(Terrain::DeepSea, |square| grid.cell(square).terrain)
    }

    /// Whether a tank that landed at a slant might run into deep sea before it could stop.
    pub fn is_narrow(self, grid: &NavGrid) -> bool {
        let is_sea = |ahead, right| self.terrain(grid, ahead, right) == Terrain::DeepSea;
        (0..=1).any(|ahead| is_sea(ahead, -1) || is_sea(ahead, 1))
    }

    /// Straight at the bank.
    pub fn course(self) -> Heading {
        self.water.centre().heading_to(self.land.centre())
    }

    /// Whether a boat at `position` that holds [`Self::course`] lands here.
    pub fn is_lined_up(self, position: Position) -> bool {
        let ((east, south), land) = (self.step(), self.land.centre());
        let (east, south) = (f64::from(east), f64::from(south));
        let (dx, dy) = (land.x - position.x, land.y - position.y);
        dx * east + dy * south > 0.0 && Wu((dx * south - dy * east).abs()) <= ON_THE_LINE
    }

    fn step(self) -> (i32, i32) {
        let step = |from: u8, to: u8| i32::from(to) - i32::from(from);
        (step(self.water.x, self.land.x), step(self.water.y, self.land.y))
    }
}
