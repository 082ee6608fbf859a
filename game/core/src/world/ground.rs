//! Squares as things that move find them: terrain, with the pillboxes and bases on it.

use super::World;
use crate::ids::SeatId;
use crate::rules::{ground, sight};
use crate::terrain::{Cell, Terrain};
use crate::units::{Position, Square};

impl World {
    /// What a tank drives on. A base is always on road, and the border is sea whatever a map says.
    pub(crate) fn terrain(&self, square: Square) -> Terrain {
        if square.is_border() { Terrain::DeepSea } else { self.grid.terrain(square) }
    }

    /// True if no corner of the box between these two squares is solid for anyone. It may be false
    /// even so.
    #[inline]
    pub(crate) fn is_plainly_open(&self, one: Square, other: Square) -> bool {
        let corners = [one, Square::new(other.x, one.y), Square::new(one.x, other.y), other];
        !(corners.into_iter().any(|it| self.grid.cell(it).is_wall())
            || self.may_have_object(one, other))
    }

    #[inline]
    pub(crate) fn is_solid(&self, square: Square, seat: SeatId) -> bool {
        self.grid.cell(square).is_wall() && !square.is_border()
            || self.may_have_object(square, square) && self.has_solid_object(square, seat)
    }

    #[inline]
    fn may_have_object(&self, one: Square, other: Square) -> bool {
        self.pillboxes.may_have_any_on(one, other) || self.bases.may_have_any_on(one, other)
    }

    #[inline(never)]
    fn has_solid_object(&self, square: Square, seat: SeatId) -> bool {
        self.pillboxes.on(square).any(|(_, pillbox)| pillbox.armour > 0)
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

    /// What one more shell leaves of the square, if there is still anything there to stop it.
    pub(crate) fn shelled(&self, square: Square, from_boat: bool) -> Option<Cell> {
        let cell = self.grid().cell(square);
        let low = ground::under_fire_from_boat(cell.terrain()).filter(|_| from_boat);
        let (hits, result) = self.rules().under_fire(cell.terrain()).or(low)?;
        Some(if cell.terrain() == Terrain::Road && !self.spans_water(square) {
            cell
        } else if cell.hits() + 1 < hits {
            cell.with_hits(cell.hits() + 1)
        } else {
            Cell::new(result).with_mine(cell.is_mined())
        })
    }

    fn spans_water(&self, square: Square) -> bool {
        let is_water =
            |east, south| square.offset(east, south).is_some_and(|at| self.terrain(at).is_water());
        is_water(-1, 0) && is_water(1, 0) || is_water(0, -1) && is_water(0, 1)
    }
}
