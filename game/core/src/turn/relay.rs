//! What a gateway writes for a remote. The remote works the same out again when it is delivered, so
//! none of it may depend on anything that only one of the two knows.

use super::PacketBuilder;
use super::mines::removes_mine;
use crate::ids::StationId;
use crate::intent::{Intent, Misfires};
use crate::private::PrivateState;
use crate::units::{GameTime, Square};
use crate::wire::{Opcode, Secret, Trigger};
use crate::world::{Draft, World};

impl<'a> PacketBuilder<'a> {
    /// A gateway's packet, as it was once these opcodes had been written.
    pub(crate) fn resumed(
        world: &'a World,
        (gateway, written): (StationId, &[Opcode]),
        private: &'a mut PrivateState,
        rng: &'a mut fastrand::Rng,
    ) -> Self {
        let mut draft = Draft::new(world, gateway, usize::MAX);
        for opcode in written {
            draft.push(opcode.clone());
        }
        Self { draft, private, rng, clock_is_due: false, unsealed: Vec::new() }
    }

    /// Starts on what a remote asked for at this time, and says whether the world allows that.
    pub(crate) fn start_relay(&mut self, station: StationId, at: GameTime) -> bool {
        let age = self.age_of(at);
        self.draft.push(Opcode::Relay { station, age, is_complete: false })
    }

    pub(crate) fn relay_intent(&mut self, intent: &Intent, misfires: &mut Misfires) -> bool {
        let (world, remote) = (self.world(), self.draft.sender());
        misfires.keep_only(world.seats_at(remote));
        let seed = world.id() ^ world.seq().rotate_left(16) ^ self.draft.opcodes().len() as u64;
        let own = std::mem::replace(self.rng, fastrand::Rng::with_seed(seed));
        let is_accepted = self.write_intent(intent, misfires);
        *self.rng = own;
        is_accepted
    }

    /// The remote chose any seat and name in an older world, so those are chosen again.
    pub(crate) fn relay_opcode(&mut self, opcode: &Opcode) {
        match *opcode {
            Opcode::TakeSeat { ref name, occupant, .. } => _ = self.sit(name, occupant),
            Opcode::AddBot { skill, .. } => self.add_bot(skill),
            Opcode::Vacate { seat } => self.vacate(seat),
            _ => _ = self.draft.push(opcode.clone()),
        }
    }

    /// Sets off the hidden mine that the remote keeps here, or else any that the world has.
    pub(crate) fn relay_mine_report(
        &mut self,
        (square, trigger): (Square, Trigger),
        when: GameTime,
        is_kept: bool,
    ) {
        if is_kept && !removes_mine(&self.draft, square) {
            self.blast(square, trigger, when);
        } else {
            self.disturb(square, trigger, when);
        }
    }

    pub(crate) fn take_unsealed(&mut self) -> Vec<Secret> {
        std::mem::take(&mut self.unsealed)
    }
}
