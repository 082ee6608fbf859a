use std::collections::VecDeque;

use crate::wire::{Chunk, Opcode, RowSet, Stage};
use crate::world::{Draft, World};

/// What a `Boot` opcode takes besides its bytes, at most.
const CHUNK_OVERHEAD_BYTES: usize = 8;

/// What newcomers have asked for and not been sent. Every station keeps track, so that any can
/// answer, and each sees when another has.
#[derive(Default)]
pub(crate) struct Source {
    boot_wanted: bool,
    hashes_wanted: bool,
    rows_wanted: RowSet,
    /// The rest of the boot data that this station has begun to send.
    chunks: VecDeque<Opcode>,
}

impl Source {
    pub(crate) fn hear(&mut self, opcode: &Opcode) {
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
    pub(crate) fn hear_roster(&mut self) {
        self.rows_wanted = RowSet::default();
    }

    /// The next packet of boot data. One sending serves every newcomer that is waiting.
    pub(crate) fn next_chunk(&mut self, world: &World, room_bytes: usize) -> Option<Opcode> {
        if self.boot_wanted && self.chunks.is_empty() {
            let data = world.boot_data(self.hashes_wanted);
            let size = room_bytes.saturating_sub(CHUNK_OVERHEAD_BYTES).max(1);
            self.queue(Stage::Pillboxes, &data.pillboxes, size);
            self.queue(Stage::Bases, &data.bases, size);
            self.queue(Stage::Header, &data.header, size);
        }
        self.chunks.pop_front()
    }

    fn queue(&mut self, stage: Stage, data: &[u8], size: usize) {
        let mut pieces = data.chunks(size).peekable();
        while let Some(bytes) = pieces.next() {
            let opens_boot = self.chunks.is_empty();
            let chunk = Chunk {
                opens_boot,
                closes_stage: pieces.peek().is_none(),
                hashed: self.hashes_wanted,
            };
            self.chunks.push_back(Opcode::Boot { stage, chunk, bytes: bytes.to_vec() });
        }
    }

    /// Fills the room left in a packet with wanted rows, and asks for any `missing` here.
    pub(crate) fn trade_rows(&self, draft: &mut Draft, missing: RowSet) {
        if missing.iter().any(|y| !self.rows_wanted.contains(y)) {
            draft.push(Opcode::WantRows { rows: missing });
        }
        for y in self.rows_wanted.iter().filter(|&y| !missing.contains(y)) {
            let row = Box::new(draft.world().grid().row(y).clone());
            if !draft.push(Opcode::Row { y, row }) {
                break;
            }
        }
    }
}
