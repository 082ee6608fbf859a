//! The builder's intents.

use super::PacketBuilder;
use crate::ids::SeatId;
use crate::input::Tool;
use crate::job::Job;
use crate::random;
use crate::rules::mine;
use crate::units::{GameTime, Square};
use crate::wire::{Bits, Opcode, PackedPosition};

impl PacketBuilder<'_> {
    /// The square may have changed since the order. If it is no longer that job, he does nothing.
    pub(super) fn work(&mut self, seat: SeatId, (tool, square): (Tool, Square), job: Job) -> bool {
        let is_blocked =
            job.makes_solid() && !self.world().tanks_where(|at| at == square).is_empty();
        let is_done = self.world().job_for(tool, square) == Ok(job)
            && !is_blocked
            && self.change(square, self.world().clock(), Opcode::Work { seat, job });
        if is_done && job == Job::Mine {
            self.hide_mine(seat, square, mine::FOUND_WITHIN);
        }
        is_done
    }

    pub(super) fn lose_builder(
        &mut self,
        seat: SeatId,
        fell: Square,
        to: PackedPosition,
        at: GameTime,
    ) -> bool {
        if let Some(pillbox) = self.world().seat(seat).and_then(|seat| seat.builder.load().pillbox)
        {
            self.drop_pillbox(pillbox, fell, false);
        }
        let start = random::index(self.rng, self.draft.world().starts().len()).unwrap_or_default();
        let (start, age) = (Bits(start as u16), self.age_of(at));
        self.draft.push(Opcode::LoseBuilder { seat, start, to, age })
    }
}
