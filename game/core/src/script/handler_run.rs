//! One run of a handler: the changes that it has made, and the limits on them.

use std::collections::BTreeMap;

use bolo_sandbox::Value;

use super::arguments::Argument;
use super::stored_value;
use crate::ids::{SeatId, Side};
use crate::text::Name;
use crate::units::Square;
use crate::wire::{Change, Packed, ScriptEvent, TableEntry};
use crate::world::{ScriptDraft, ScriptState, ScriptTable, World};

/// How many squares one run may look at in searches.
const MOST_SQUARES_SEARCHED: usize = 1 << 17;

pub(super) struct HandlerRun {
    draft: ScriptDraft,
    /// As it was before the handler. Only the differences are sent.
    table_before: ScriptTable,
    /// Those outside the table, in order.
    changes: Vec<Change>,
    allowed_bits: usize,
    spent_bits: usize,
    /// What each key of `state` has cost, since only its last value is sent.
    state_bits: BTreeMap<Name, usize>,
    squares_filled: usize,
    squares_searched: usize,
    pub rng: fastrand::Rng,
}

impl HandlerRun {
    /// For the oldest event, if there is one.
    pub fn begin(world: &World) -> Option<(Self, ScriptEvent)> {
        let (draft, event) = ScriptDraft::begin(world)?;
        let script = draft.world().script()?;
        let run = Self {
            table_before: script.table.clone(),
            changes: Vec::new(),
            allowed_bits: 8 * script.allowance(world.clock()),
            spent_bits: 0,
            state_bits: BTreeMap::new(),
            squares_filled: 0,
            squares_searched: 0,
            rng: fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(
                &script.handled.to_le_bytes(),
                world.id(),
            )),
            draft,
        };
        Some((run, event))
    }

    /// The table's changes come first, so that an ending counts the last scores.
    pub fn finish(self) -> Vec<Change> {
        let entries = self.table().entries_since(&self.table_before);
        entries.into_iter().map(|entry| Change::Table { entry }).chain(self.changes).collect()
    }

    pub fn world(&self) -> &World {
        self.draft.world()
    }

    pub fn table(&self) -> &ScriptTable {
        self.world().script().map_or(&self.table_before, |script| &script.table)
    }

    /// Says whether the world allowed it.
    pub fn make(&mut self, change: Change) -> Result<bool, String> {
        if let Change::Fill { area, .. } = change {
            self.squares_filled += area.size();
            if self.squares_filled > ScriptState::MOST_SQUARES {
                return Err(format!(
                    "one event can fill at most {} squares",
                    ScriptState::MOST_SQUARES
                ));
            }
        }
        let is_made = self.draft.make(change.clone());
        if is_made {
            self.spend(change.packed_bits())?;
            self.changes.push(change);
        }
        Ok(is_made)
    }

    pub fn put(&mut self, entry: TableEntry) -> Result<(), String> {
        if !self.draft.set(entry.clone()).map_err(|full| full.to_string())? {
            return Ok(());
        }
        let key = if let TableEntry::State { key, .. } = &entry { Some(key.clone()) } else { None };
        let bits = Change::Table { entry }.packed_bits();
        self.spent_bits -= key.and_then(|key| self.state_bits.insert(key, bits)).unwrap_or(0);
        self.spend(bits)
    }

    pub fn state(&self, key: &str) -> Value {
        let bytes = self.table().state.get(&Name::new(key));
        bytes.and_then(|bytes| stored_value::unpack(bytes).ok()).unwrap_or_default()
    }

    pub fn set_state(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let key = Name::read(&key.into()).map_err(|why| format!("a name in state {why}"))?;
        let value = (*value != Value::Nothing).then(|| stored_value::pack(value));
        self.put(TableEntry::State { key, value })
    }

    /// The first square that passes, ring by ring.
    pub fn search(
        &mut self,
        from: Square,
        passes: impl Fn(&World, Square) -> bool,
    ) -> Result<Option<Square>, String> {
        for square in (0..=u8::MAX).flat_map(|radius| from.ring(radius)) {
            self.squares_searched += 1;
            if self.squares_searched > MOST_SQUARES_SEARCHED {
                return Err(format!(
                    "one event can search at most {MOST_SQUARES_SEARCHED} squares"
                ));
            } else if passes(self.world(), square) {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// Bases and pillboxes belong to seats, so a side's go to its first.
    pub fn first_seat_of(&self, side: Option<Side>) -> Option<SeatId> {
        let mut seats = self.world().seats().filter(|(_, seat)| !seat.is_forfeit());
        seats.find(|(_, seat)| Some(seat.side) == side).map(|(id, _)| id)
    }

    fn spend(&mut self, bits: usize) -> Result<(), String> {
        self.spent_bits += bits;
        if self.spent_bits > self.allowed_bits {
            let (burst, rate) = (ScriptState::BURST_BYTES, ScriptState::BYTES_A_SECOND);
            return Err(format!(
                "too many changes: a mode may send {burst} bytes at once, and then {rate} a second"
            ));
        }
        Ok(())
    }
}
