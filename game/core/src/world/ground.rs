//! Squares as things that move find them: terrain, with the pillboxes and bases on it.

use super::World;
use crate::ids::SeatId;
use crate::rules::sight;
use crate::terrain::Terrain;
use crate::units::{Position, Square};

impl World {
    /// What a tank drives on. A base is always on road, and the border is sea whatever a map says.
    pub(crate) fn terrain(&self, square: Square) -> Terrain {
        if square.is_border() { Terrain::DeepSea } else { self.grid.terrain(square) }
    }

    pub(crate) fn is_solid(&self, square: Square, seat: SeatId) -> bool {
        self.terrain(square).is_wall()
            || self.pillboxes.iter().any(|pillbox| pillbox.live_square() == Some(square))
            || self.bases_on(square).any(|(_, base)| self.bars(base, seat))
    }

    /// Whether a pillbox or base stands here.
    pub(crate) fn is_occupied(&self, square: Square) -> bool {
        self.pillbox_on(square).is_some() || self.base_on(square).is_some()
    }

    pub(crate) fn hides(&self, position: Position) -> bool {
        let is_cover =
            |square| self.terrain(square) == Terrain::Forest && !self.is_occupied(square);
        position.squares_within(sight::COVER).all(is_cover)
    }

    /// Where a pillbox comes to rest that falls at `fell`: the first free square, ring by ring.
    pub(crate) fn drop_site(&self, fell: Square) -> Option<Square> {
        (0..=u8::MAX).flat_map(|radius| fell.ring(radius)).find(|&square| {
            let terrain = self.terrain(square);
            let barred = terrain.is_wall() || terrain == Terrain::Boat || square.is_border();
            !barred && !self.is_occupied(square)
        })
    }
}
