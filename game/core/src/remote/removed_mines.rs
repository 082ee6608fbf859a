//! Where mines have lately gone off or been lost. A remote may report one before it has heard.

use std::collections::VecDeque;

use crate::units::Square;
use crate::wire::Opcode;
use crate::world::World;

/// More than go in the time that a report can take.
const MOST_KEPT: usize = 1024;

/// Each with its place in the order, the latest last.
#[derive(Default)]
pub(crate) struct RemovedMines(VecDeque<(u64, Square)>);

impl RemovedMines {
    /// Called with each opcode that is accepted.
    pub(crate) fn on_opcode(&mut self, world: &World, opcode: &Opcode) {
        if let Some(square) = opcode.removes_mine() {
            self.0.push_back((world.seq(), square));
            self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
        }
    }

    /// Whether any mine that was on this square at that place in the order has gone.
    pub(crate) fn since(&self, seq: u64, square: Square) -> bool {
        self.0.iter().rev().take_while(|&&(at, _)| at >= seq).any(|&(_, it)| it == square)
    }
}
