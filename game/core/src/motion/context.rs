//! What one step of motion reads and writes.

use super::Effects;
use crate::ids::SeatId;
use crate::intent::{Intent, IntentKind, Outbox};
use crate::private::PrivateState;
use crate::units::{GameTime, Position, Square, Ticks};
use crate::world::World;

/// The world and time of one step, and where its intents, effects and hazards go.
pub(super) struct StepContext<'a> {
    pub(super) world: &'a World,
    pub(super) now: GameTime,
    pub(super) dt: Ticks,
    pub(super) keeper_delay: Ticks,
    pub(super) private: &'a mut PrivateState,
    pub(super) outbox: &'a mut Outbox,
    pub(super) effects: &'a mut Effects,
    pub(super) hazards: &'a mut Vec<BuilderHazard>,
}

/// An explosion that can kill a builder.
#[derive(Clone, Copy)]
pub(super) enum BuilderHazard {
    /// Kills a builder who is close to this point.
    Around(Position),
    /// Kills a builder who stands on this square.
    On(Square),
}

impl StepContext<'_> {
    pub(super) fn raise_intent(&mut self, seat: SeatId, kind: IntentKind) {
        self.outbox.raise(Intent { seat, kind, at: self.now });
    }

    /// Raises an intent unless an equal one is pending, for conditions that hold over many steps.
    pub(super) fn raise_intent_once(&mut self, seat: SeatId, kind: IntentKind) {
        if !self.outbox.pending(seat).any(|pending| *pending == kind) {
            self.raise_intent(seat, kind);
        }
    }
}
