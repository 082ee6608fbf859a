//! How the ring has done of late, for a monitor's page and metrics.

use std::time::{Duration, SystemTime};

use bolo_core::peer::{Incident, LapTimes, Peer, RingStatus};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RingHealth {
    pub ring: RingStatus,
    /// How long this station has run. Every `at` is on this clock.
    pub uptime: Duration,
    /// One for each second of the last five minutes in which a lap ended, oldest first.
    pub laps: Vec<LapTimes>,
    /// The last fifty, oldest first.
    pub failures: Vec<RingIncident>,
    pub totals: RingTotals,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RingIncident {
    pub when: SystemTime,
    pub incident: Incident,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RingTotals {
    /// On the ring now.
    pub stations: usize,
    pub remotes: usize,
    /// At a remote, to its gateway.
    pub round_trip: Option<Duration>,
    /// The same, at a guest who was invited over the internet.
    pub route: Option<bolo_core::event::Route>,
    /// In the game now.
    pub tanks: usize,
    pub laps: u64,
    pub bytes_sent: u64,
    pub map_changes: u64,
    pub failures: u64,
}

impl RingHealth {
    pub(crate) fn of(peer: &Peer, uptime: Duration, totals: RingTotals) -> Self {
        let (history, started) = (peer.stats().history(), SystemTime::now() - uptime);
        let failures = history.incidents().map(|incident| RingIncident {
            when: started + incident.at,
            incident: incident.clone(),
        });
        let (laps, failures) = (history.laps().collect(), failures.collect());
        Self { ring: peer.status(uptime), uptime, laps, failures, totals }
    }
}
