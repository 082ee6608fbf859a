//! The state of the outgoing link.

use std::time::Duration;

use super::link::LinkId;
use super::links::Neighbour;
use super::pings::PingTracker;
use super::timer::poll_timer;

#[derive(Clone, Copy, Debug)]
pub(super) enum Successor {
    /// This is a ring of one, or a newcomer that has no position yet.
    Nobody,
    /// On no ring. Then a newcomer asks again, and any other carries on alone.
    Detached {
        until: Duration,
    },
    Dialling {
        neighbour: Neighbour,
        since: Duration,
        until: Duration,
    },
    Linked {
        neighbour: Neighbour,
        round_trip: Duration,
        ping: PingState,
        pings: PingTracker,
    },
}

/// While the ring is stopped, each station pings its successor to see if that is the cause.
#[derive(Clone, Copy, Debug)]
pub(super) enum PingState {
    Off,
    PongBy(Duration),
    RestUntil(Duration),
}

impl Successor {
    pub fn neighbour(self) -> Option<Neighbour> {
        if let Self::Linked { neighbour, .. } = self { Some(neighbour) } else { None }
    }

    pub fn link(self) -> Option<LinkId> {
        match self {
            Self::Dialling { neighbour, .. } | Self::Linked { neighbour, .. } => {
                Some(neighbour.link)
            }
            Self::Nobody | Self::Detached { .. } => None,
        }
    }

    pub fn is_detached(self) -> bool {
        matches!(self, Self::Detached { .. })
    }

    pub fn deadline(mut self) -> Option<Duration> {
        self.timer().copied()
    }

    /// Returns whether the present state has run out of time.
    pub fn poll_timeout(&mut self, now: Duration) -> bool {
        self.timer().is_some_and(|timer| poll_timer(timer, now))
    }

    fn timer(&mut self) -> Option<&mut Duration> {
        match self {
            Self::Nobody | Self::Linked { ping: PingState::Off, .. } => None,
            Self::Detached { until }
            | Self::Dialling { until, .. }
            | Self::Linked {
                ping: PingState::PongBy(until) | PingState::RestUntil(until), ..
            } => Some(until),
        }
    }
}
