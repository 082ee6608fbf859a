//! Undo and redo, keeping only what each step changed.

use std::mem::swap;
use std::sync::atomic::{AtomicU64, Ordering};

use bolo_core::map::{Base, Level, Map, Pillbox, Start};
use bolo_core::mode::NamedAreas;
use bolo_core::terrain::Cell;
use bolo_core::units::Square;

/// Names one state of one map. No two states share one, even in different editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The last committed level, and the undo and redo stacks.
pub(super) struct History {
    level: Level,
    revision: Revision,
    done: Vec<UndoRecord>,
    undone: Vec<UndoRecord>,
}

impl History {
    pub fn new(level: Level) -> Self {
        Self { level, revision: Revision::fresh(), done: Vec::new(), undone: Vec::new() }
    }

    /// The map as the last step left it.
    pub fn map(&self) -> &Map {
        &self.level.map
    }

    pub fn areas(&self) -> &NamedAreas {
        &self.level.areas
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes a step of the change to `level`, if there is any.
    pub fn record(&mut self, level: Level) {
        if self.level == level {
            return;
        }
        let Level { map: old, areas: old_areas } = std::mem::replace(&mut self.level, level);
        let Level { map, areas } = &self.level;
        let changed = map.grid.changes_since(&old.grid);
        self.done.push(UndoRecord {
            revision: std::mem::replace(&mut self.revision, Revision::fresh()),
            cells: changed.map(|square| (square, old.grid.cell(square))).collect(),
            pillboxes: (old.pillboxes != map.pillboxes).then_some(old.pillboxes),
            bases: (old.bases != map.bases).then_some(old.bases),
            starts: (old.starts != map.starts).then_some(old.starts),
            trailer: (old.trailer != map.trailer).then_some(old.trailer),
            areas: (old_areas != *areas).then_some(old_areas),
        });
        self.undone.clear();
    }

    pub fn undo(&mut self) -> bool {
        let step = self.done.pop().map(|step| self.apply(step));
        step.map(|back| self.undone.push(back)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let step = self.undone.pop().map(|step| self.apply(step));
        step.map(|back| self.done.push(back)).is_some()
    }

    /// Swaps the record's contents with the map's, which turns it into its own inverse.
    fn apply(&mut self, mut step: UndoRecord) -> UndoRecord {
        for (square, cell) in &mut step.cells {
            let other = self.level.map.grid.cell(*square);
            self.level.map.grid.set(*square, std::mem::replace(cell, other));
        }
        swap_if_kept(&mut step.pillboxes, &mut self.level.map.pillboxes);
        swap_if_kept(&mut step.bases, &mut self.level.map.bases);
        swap_if_kept(&mut step.starts, &mut self.level.map.starts);
        swap_if_kept(&mut step.trailer, &mut self.level.map.trailer);
        swap_if_kept(&mut step.areas, &mut self.level.areas);
        swap(&mut step.revision, &mut self.revision);
        step
    }
}

/// The parts of the map that one undo or redo replaces.
struct UndoRecord {
    revision: Revision,
    cells: Box<[(Square, Cell)]>,
    pillboxes: Option<Vec<Pillbox>>,
    bases: Option<Vec<Base>>,
    starts: Option<Vec<Start>>,
    trailer: Option<Vec<u8>>,
    areas: Option<NamedAreas>,
}

fn swap_if_kept<T>(kept: &mut Option<T>, current: &mut T) {
    if let Some(kept) = kept {
        swap(kept, current);
    }
}
