//! Reports that the world is whole, its checkpoints, and its end.

use crate::event::{GameEvent, GameResult, LinkKind};
use crate::units::GameTime;
use crate::wire::Opcode;
use crate::world::World;

#[derive(Default)]
pub(super) struct ProgressReporter {
    has_reported_ready: bool,
    has_reported_end: bool,
    map_changes: u64,
}

impl ProgressReporter {
    pub(super) fn map_changes(&self) -> u64 {
        self.map_changes
    }

    pub(super) fn on_world_discarded(&mut self) {
        self.has_reported_ready = false;
    }

    /// Called with each opcode that is accepted.
    pub(super) fn on_opcode(&mut self, opcode: &Opcode) {
        self.map_changes += u64::from(match opcode {
            Opcode::Work { job, .. } => job.result().is_some(),
            Opcode::Grow { site, .. } => site.is_some(),
            Opcode::HitGround { .. } | Opcode::SetSquare { .. } => true,
            Opcode::Blast { .. } | Opcode::Flood { .. } => true,
            _ => false,
        });
    }

    /// Called after each delivery, with the whole world and its clock from before.
    pub(super) fn report(
        &mut self,
        (world, before): (&World, GameTime),
        (rows_fetched, link): (usize, LinkKind),
        events: &mut Vec<GameEvent>,
    ) {
        if !std::mem::replace(&mut self.has_reported_ready, true) {
            events.push(GameEvent::Ready { rows_fetched, link });
        }
        if world.clock().as_millis() / 1000 != before.as_millis() / 1000 {
            events.push(GameEvent::Checkpoint { seq: world.seq(), digest: world.digest() });
        }
        if !std::mem::replace(&mut self.has_reported_end, world.is_over()) && world.is_over() {
            events.push(GameEvent::GameOver(GameResult::of(world)));
        }
    }
}
