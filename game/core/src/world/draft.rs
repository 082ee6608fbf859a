//! A packet that is being written.

use std::borrow::Cow;

use super::World;
use crate::ids::StationId;
use crate::wire::{self, Opcode, Packed};

/// A packet being written, with the world as it will be once that packet has come back.
/// The world itself is not touched: the first opcode makes a copy, which is then thrown away.
pub(crate) struct Draft<'a> {
    world: Cow<'a, World>,
    /// The station that sends the packet.
    from: StationId,
    /// Whose the next opcode is: that station's, or one of its remotes'.
    sender: StationId,
    opcodes: Vec<Opcode>,
    room_bits: usize,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(world: &'a World, sender: StationId, room_bytes: usize) -> Self {
        let room_bits = room_bytes.saturating_mul(8);
        Self { world: Cow::Borrowed(world), from: sender, sender, opcodes: Vec::new(), room_bits }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn sender(&self) -> StationId {
        self.sender
    }

    pub(crate) fn is_relaying(&self) -> bool {
        self.sender != self.from
    }

    pub(crate) fn room_bytes(&self) -> usize {
        self.room_bits / 8
    }

    /// Adds the opcode if it fits and every station would accept it, and says whether it did.
    pub(crate) fn push(&mut self, opcode: Opcode) -> bool {
        let Some(room_bits) = self.room_bits.checked_sub(opcode.packed_bits()) else {
            return false;
        };
        let accepted = match opcode {
            Opcode::Relay { station, .. } => self.world.relays_for(self.from, station),
            // The session decides on these.
            _ if opcode.replaces_world() => true,
            _ => self.world.to_mut().apply(self.sender, &opcode).is_ok(),
        };
        if accepted {
            if let Opcode::Relay { station, .. } = opcode {
                self.sender = station;
            }
            self.room_bits = room_bits;
            self.opcodes.push(opcode);
        }
        accepted
    }

    /// Marks what was last relayed as all that its remote had waiting.
    pub(crate) fn complete_relay(&mut self) {
        let relay = self.opcodes.iter_mut().rfind(|it| matches!(it, Opcode::Relay { .. }));
        if let Some(Opcode::Relay { is_complete, .. }) = relay {
            *is_complete = true;
        }
    }

    pub(crate) fn opcodes(&self) -> &[Opcode] {
        &self.opcodes
    }

    pub(crate) fn payload(&self) -> Vec<u8> {
        wire::encode(&self.opcodes)
    }
}
