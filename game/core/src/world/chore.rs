//! Timed work that any holder of the token does when it is due.

use super::World;
use crate::units::{GameTime, Square};

/// Far more than any game has at once, and few enough to send to a newcomer.
const MOST_CHORES: usize = 4096;

/// Ordered by when they are due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Chore {
    pub(crate) due: GameTime,
    pub(crate) task: ChoreKind,
    pub(crate) square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChoreKind {
    /// Set off the mines beside this square.
    Chain,
    /// Fill this crater with water.
    Flood,
}

impl World {
    pub(crate) fn chore_due(&self) -> Option<Chore> {
        self.header.chores.first().copied().filter(|chore| chore.due <= self.clock())
    }

    pub(crate) fn tree_is_due(&self) -> bool {
        self.header.growing.affords(self.rules().ground.growth)
    }

    /// Says whether it was added. A square keeps the first time that it was given for a task.
    pub(super) fn schedule(&mut self, chore: Chore) -> bool {
        let chores = &mut self.header.chores;
        let is_same = |other: &Chore| (other.task, other.square) == (chore.task, chore.square);
        chores.len() < MOST_CHORES && !chores.iter().any(is_same) && chores.insert(chore)
    }
}
