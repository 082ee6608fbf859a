//! What becomes of a square. Only the sender works this out; opcodes carry the result.

use super::PacketBuilder;
use crate::ids::{PillboxId, SeatId};
use crate::terrain::{Cell, Terrain};
use crate::units::{GameTime, Square};
use crate::wire::Opcode;

impl PacketBuilder<'_> {
    /// Writes an opcode that changes `square`, and starts any flood that follows from it.
    pub(super) fn change(&mut self, square: Square, when: GameTime, opcode: Opcode) -> bool {
        let is_accepted = self.draft.push(opcode);
        if is_accepted {
            self.let_water_in(square, when);
        }
        is_accepted
    }

    pub(super) fn let_water_in(&mut self, changed: Square, when: GameTime) {
        let passes_water = self.passes_water(changed);
        for square in changed.neighbours().filter(|_| passes_water).chain([changed]) {
            if self.would_flood(square) {
                self.draft.push(Opcode::StartFlood { square, age: self.age_of(when) });
            }
        }
    }

    pub(super) fn would_flood(&self, square: Square) -> bool {
        self.world().terrain(square) == Terrain::Crater
            && !self.world().is_occupied(square)
            && square.neighbours().any(|beside| self.passes_water(beside))
    }

    fn passes_water(&self, square: Square) -> bool {
        self.world().terrain(square).is_water() && !self.world().is_occupied(square)
    }

    /// Changes the square if it still is what the seat found there.
    pub(super) fn turn_into(
        &mut self,
        seat: SeatId,
        square: Square,
        found: Terrain,
        result: Terrain,
    ) -> bool {
        let old = self.world().grid().cell(square);
        let cell = Cell::new(result).with_mine(old.is_mined());
        old.terrain() == found && self.draft.push(Opcode::SetSquare { seat, square, cell })
    }

    /// A wreck's last blast, on one of the squares that it covers.
    pub(super) fn crater(
        &mut self,
        seat: SeatId,
        square: Square,
        large: bool,
        when: GameTime,
    ) -> bool {
        if let Some((pillbox, _)) = self.world().pillbox_on(square) {
            return large && self.draft.push(Opcode::BlastPillbox { seat, pillbox });
        }
        !matches!(self.world().terrain(square), Terrain::River | Terrain::DeepSea)
            && self.change(
                square,
                when,
                Opcode::SetSquare { seat, square, cell: Terrain::Crater.into() },
            )
    }

    pub(super) fn drop_round_tank(
        &mut self,
        seat: SeatId,
        pillboxes: Vec<PillboxId>,
        is_left_behind: bool,
    ) {
        let fell = self.world().seat(seat).map(|seat| seat.square).unwrap_or_default();
        for pillbox in pillboxes {
            self.drop_pillbox(pillbox, fell, is_left_behind);
        }
    }

    pub(super) fn drop_pillbox(&mut self, pillbox: PillboxId, fell: Square, is_left_behind: bool) {
        if let Some(square) = self.world().drop_site(fell) {
            self.draft.push(Opcode::Drop { pillbox, square, is_left_behind });
        }
    }
}
