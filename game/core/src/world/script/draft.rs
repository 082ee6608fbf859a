//! The copy of the world that one run of a handler works on.

use super::table::TableFull;
use crate::wire::{Change, ScriptEvent, TableEntry};
use crate::world::World;

/// A world with a handler's changes so far, so that the handler reads back what it has done.
pub(crate) struct ScriptDraft {
    world: World,
}

impl ScriptDraft {
    /// For the oldest event, which is taken from it.
    pub(crate) fn begin(world: &World) -> Option<(Self, ScriptEvent)> {
        let mut world = world.clone();
        let event = world.script_mut()?.take_event()?;
        Some((Self { world }, event))
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    /// Says whether the world allows it.
    pub(crate) fn make(&mut self, change: Change) -> bool {
        self.world.make_change(change).is_ok()
    }

    /// Says whether it changed anything.
    pub(crate) fn set(&mut self, entry: TableEntry) -> Result<bool, TableFull> {
        let is_changed = self.world.set_table_entry(entry);
        self.world
            .script()
            .map_or(Ok(()), |script| script.table.check_limits())
            .map(|()| is_changed)
    }
}
