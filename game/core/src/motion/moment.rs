use super::Effects;
use crate::ids::SeatId;
use crate::intent::{Intent, IntentKind, Outbox};
use crate::private::PrivateState;
use crate::units::{GameTime, Position, Square, Ticks};
use crate::world::World;

/// One step of time, and what anything that moves in it may read and leave behind.
pub(super) struct Moment<'a> {
    pub(super) world: &'a World,
    pub(super) now: GameTime,
    pub(super) dt: Ticks,
    pub(super) private: &'a mut PrivateState,
    pub(super) outbox: &'a mut Outbox,
    pub(super) effects: &'a mut Effects,
    pub(super) harms: &'a mut Vec<Harm>,
}

/// Something that kills a builder.
#[derive(Clone, Copy)]
pub(super) enum Harm {
    /// If he is close by.
    Around(Position),
    /// If he stands there.
    On(Square),
}

impl Moment<'_> {
    pub(super) fn intend(&mut self, seat: SeatId, deed: IntentKind) {
        self.outbox.raise(Intent { seat, deed, at: self.now });
    }

    /// For what stays true until the world changes, and would otherwise be raised at every step.
    pub(super) fn intend_once(&mut self, seat: SeatId, deed: IntentKind) {
        if !self.outbox.pending(seat).any(|pending| *pending == deed) {
            self.intend(seat, deed);
        }
    }
}
