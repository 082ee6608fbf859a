//! Sending boot data and rows to newcomers.

use std::collections::VecDeque;

use crate::wire::{BootChunk, BootStage, Opcode, RowSet};
use crate::world::{Draft, World};

/// What a `Boot` opcode takes besides its bytes, at most.
const CHUNK_OVERHEAD_BYTES: usize = 8;
/// A transfer that is under way has something to show within this many turns.
const TURNS_BETWEEN_PARTS: u8 = 4;

/// What newcomers have asked for and not been sent. Every station keeps track, so that any can
/// answer, and each sees when another has.
#[derive(Default)]
pub(crate) struct SnapshotSender {
    boot_wanted: bool,
    hashes_wanted: bool,
    rows_wanted: RowSet,
    /// The rest of the boot data that this station has begun to send.
    chunks: VecDeque<Opcode>,
    /// How much of that it has sent in this turn.
    chunk_bytes: usize,
    /// How much boot data and how many rows have gone round since its last turn.
    bulk_bytes: usize,
    /// Counts down this station's turns after any sign of a transfer.
    busy_turns: u8,
}

/// What a turn may hold.
#[derive(Clone, Copy)]
pub(crate) struct ByteBudget {
    pub(crate) packet_bytes: usize,
    /// For the boot data and rows of all stations together, in a lap.
    pub(crate) bulk_bytes: usize,
}

impl SnapshotSender {
    pub(crate) fn on_packet(&mut self, packet: &[Opcode], bytes: usize) {
        if packet.iter().any(|op| matches!(op, Opcode::Boot { .. } | Opcode::Row { .. })) {
            self.bulk_bytes = self.bulk_bytes.saturating_add(bytes);
            self.busy_turns = TURNS_BETWEEN_PARTS;
        }
    }

    /// Whether some station is being sent the world.
    pub(crate) fn is_busy(&self) -> bool {
        self.busy_turns > 0
    }

    pub(crate) fn on_opcode(&mut self, opcode: &Opcode) {
        match opcode {
            Opcode::WantBoot { hashed } => {
                self.boot_wanted = true;
                self.hashes_wanted |= hashed;
            }
            Opcode::Boot { chunk, .. } if chunk.opens_boot => {
                (self.boot_wanted, self.hashes_wanted) = (false, false);
            }
            Opcode::WantRows { rows } => rows.iter().for_each(|y| self.rows_wanted.set(y, true)),
            Opcode::Row { y, .. } => self.rows_wanted.set(*y, false),
            _ => {}
        }
    }

    /// Those that heard a request may have left, so newcomers make it again.
    pub(crate) fn on_roster(&mut self) {
        self.rows_wanted = RowSet::default();
    }

    /// The next packet of boot data. One sending serves every newcomer that is waiting. On a slow
    /// wire it is spread over several turns, so that the others' do not have to wait for it all.
    pub(crate) fn next_chunk(&mut self, world: &World, budget: ByteBudget) -> Option<Opcode> {
        let room_bytes = budget.packet_bytes.min(budget.bulk_bytes);
        // The data stands for the place of its first chunk, so it is taken only when that can go now.
        if self.boot_wanted && self.chunks.is_empty() && self.chunk_bytes == 0 {
            let data = world.boot_data(self.hashes_wanted);
            let size = room_bytes.saturating_sub(CHUNK_OVERHEAD_BYTES).max(1);
            self.queue(BootStage::Pillboxes, &data.pillboxes, size);
            self.queue(BootStage::Bases, &data.bases, size);
            self.queue(BootStage::Header, &data.header, size);
        }
        let Opcode::Boot { bytes, .. } = self.chunks.front()? else { return None };
        let total = self.chunk_bytes + bytes.len() + CHUNK_OVERHEAD_BYTES;
        if self.chunk_bytes > 0 && total > budget.bulk_bytes {
            return None;
        }
        self.chunk_bytes = total;
        self.chunks.pop_front()
    }

    fn queue(&mut self, stage: BootStage, data: &[u8], size: usize) {
        let mut pieces = data.chunks(size).peekable();
        while let Some(bytes) = pieces.next() {
            let opens_boot = self.chunks.is_empty();
            let chunk = BootChunk {
                opens_boot,
                closes_stage: pieces.peek().is_none(),
                hashed: self.hashes_wanted,
            };
            self.chunks.push_back(Opcode::Boot { stage, chunk, bytes: bytes.to_vec() });
        }
    }

    /// Ends a turn: asks for any rows `missing` here, and sends wanted ones in the room left.
    pub(crate) fn exchange_rows(&mut self, draft: &mut Draft, missing: RowSet, budget: ByteBudget) {
        let spare_bytes = budget.bulk_bytes.saturating_sub(std::mem::take(&mut self.bulk_bytes));
        let room_before = draft.room_bytes();
        (self.chunk_bytes, self.busy_turns) = (0, self.busy_turns.saturating_sub(1));
        if missing.iter().any(|y| !self.rows_wanted.contains(y)) {
            draft.push(Opcode::WantRows { rows: missing });
        }
        for y in self.rows_wanted.iter().filter(|&y| !missing.contains(y)) {
            let row = Box::new(draft.world().grid().row(y).clone());
            if room_before - draft.room_bytes() >= spare_bytes
                || !draft.push(Opcode::Row { y, row })
            {
                break;
            }
        }
    }
}
