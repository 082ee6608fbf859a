//! Recording what is applied to the world, and having a recording applied to it.

use std::time::Duration;

use super::Session;
use crate::ids::StationId;
use crate::input::Input;
use crate::join::Delivery;
use crate::motion::LocalSim;
use crate::pilot::Pilot;
use crate::recording::ReplayWriter;
use crate::role::Role;
use crate::scene::Scene;
use crate::units::Ticks;
use crate::world::Replica;

impl Session {
    /// Starts a recording, whose bytes are all that [`Self::take_recorded`] gives and then what
    /// [`Self::finish_recording`] does.
    pub fn record(&mut self) {
        self.tape = Some(ReplayWriter::new(self.world()));
    }

    /// What has been recorded since the last call. A file can be played up to any such point.
    pub fn take_recorded(&mut self) -> Vec<u8> {
        self.tape.as_mut().map(ReplayWriter::take).unwrap_or_default()
    }

    pub fn finish_recording(&mut self) -> Vec<u8> {
        let (may_record, tape) = (self.may_record(), self.tape.take());
        tape.map(|tape| tape.finish(self.world().filter(|_| may_record))).unwrap_or_default()
    }

    /// Called after each delivery.
    pub(super) fn record_delivery(&mut self, delivery: &Delivery) {
        if self.may_record()
            && let (Some(tape), Some(replica)) = (&mut self.tape, &self.replica)
            && replica.is_whole()
        {
            tape.hear(delivery, replica.world());
        }
    }

    /// A newcomer fetches the world before it is let in, and must not keep it if it is refused.
    fn may_record(&self) -> bool {
        // A founder has its world from before it is on a ring.
        let is_founder =
            self.station.is_none() || self.tape.as_ref().is_some_and(ReplayWriter::has_begun);
        is_founder || self.has_been_in || self.is_admitted()
    }

    /// A spectator that has this world, and that nobody on the ring knows of.
    pub(crate) fn replaying(replica: Replica) -> Self {
        let second = replica.world().clock().as_millis() / 1000;
        let mut session = Self {
            station: Some(StationId::NOBODY),
            stations: replica.world().stations().to_vec(),
            replica: Some(replica),
            role: Role::Spectator,
            ..Self::join(0, |_, _| Box::new(NoPilot))
        };
        session.clear_field();
        session.report_progress(second);
        session
    }

    pub(crate) fn replay(&mut self, delivery: &Delivery) {
        if let Delivery::Roster { stations } = delivery {
            self.stations.clone_from(stations);
        }
        self.apply(delivery);
    }

    /// Moves things on between deliveries, though no turn ever comes.
    pub(crate) fn drift(&mut self, elapsed: Duration) {
        self.since_last_turn = Ticks::ZERO;
        self.advance(elapsed);
    }

    /// Forgets the shells and the effects that piled up while nothing moved.
    pub(crate) fn clear_field(&mut self) {
        self.sim = LocalSim::default();
        if let Some(replica) = &self.replica {
            self.sim.match_seats(replica.world(), StationId::NOBODY);
        }
    }
}

/// A replay has no seats and takes no turns, so it never asks for a bot.
struct NoPilot;

impl Pilot for NoPilot {
    fn steer(&mut self, _: &Scene) -> Input {
        debug_assert!(false, "a replay is driving a tank");
        Input::default()
    }
}
