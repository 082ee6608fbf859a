//! A ring of one, which has no link at all.

use std::time::Duration;

use crate::link_profile::LinkProfile;
use crate::station::{NodeId, Station};
use crate::{Application, Stats};

/// A station that is its own successor. Its application cannot tell it from any other.
pub struct LocalEndpoint<A> {
    station: Station<A>,
}

impl<A: Application> LocalEndpoint<A> {
    /// Founds the ring.
    pub fn found(now: Duration, app: A) -> Self {
        // No other station ever sees the id.
        let mut station = Station::new(NodeId::from_bits(0), LinkProfile::FAST, app);
        station.found(now);
        Self { station }
    }

    /// Leaves in place of its next turn.
    pub fn leave(&mut self, now: Duration) {
        self.station.leave(now);
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        self.station.tick(now);
    }

    /// When [`tick`](Self::tick) is next due.
    pub fn deadline(&self) -> Duration {
        self.station.deadline()
    }

    /// Whether it has left.
    pub fn has_left(&self) -> bool {
        self.station.exit().is_some()
    }

    /// Its totals so far.
    pub fn stats(&self) -> Stats {
        self.station.stats()
    }

    /// The application.
    pub fn app(&self) -> &A {
        self.station.app()
    }

    /// The application, to be changed.
    pub fn app_mut(&mut self) -> &mut A {
        self.station.app_mut()
    }
}
