//! A packet that is being written.

use std::borrow::Cow;

use super::World;
use crate::ids::StationId;
use crate::wire::{self, Opcode, Packed};

/// A packet being written, with the world as it will be once that packet has come back.
/// The world itself is not touched: the first opcode makes a copy, which is then thrown away.
pub(crate) struct Draft<'a> {
    world: Cow<'a, World>,
    sender: StationId,
    opcodes: Vec<Opcode>,
    room_bits: usize,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(world: &'a World, sender: StationId, room_bytes: usize) -> Self {
        let room_bits = room_bytes.saturating_mul(8);
        Self { world: Cow::Borrowed(world), sender, opcodes: Vec::new(), room_bits }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn sender(&self) -> StationId {
        self.sender
    }

    pub(crate) fn room_bytes(&self) -> usize {
        self.room_bits / 8
    }

    /// Adds the opcode if it fits and every station would accept it, and says whether it did.
    pub(crate) fn push(&mut self, opcode: Opcode) -> bool {
        let Some(room_bits) = self.room_bits.checked_sub(opcode.packed_bits()) else {
            return false;
        };
        let accepted = self.world.to_mut().apply(self.sender, &opcode).is_ok();
        if accepted {
            self.room_bits = room_bits;
            self.opcodes.push(opcode);
        }
        accepted
    }

    pub(crate) fn opcodes(&self) -> &[Opcode] {
        &self.opcodes
    }

    pub(crate) fn payload(&self) -> Vec<u8> {
        wire::encode(&self.opcodes)
    }
}
