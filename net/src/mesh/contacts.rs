//! The addresses that a newcomer may join through, and what to report if none works.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::directory::StationInfo;
use crate::{Error, MAX_STATIONS};

const JOIN_TIMEOUT: Duration = Duration::from_secs(20);
/// Probing, dialling and forming the ring take about this long, which counts on a very slow one.
const LAPS_TO_JOIN: u32 = 12;
/// A newcomer that this many stations in a row cannot call back gives up.
const MAX_FAILED_CALL_BACKS: u8 = 3;

#[derive(Debug)]
pub(super) struct Contacts {
    /// Those that have not failed yet. The first is being tried.
    addrs: VecDeque<SocketAddr>,
    since: Duration,
    /// That of the ring which has answered.
    lap: Duration,
    /// What to report if the ring does not form in time.
    first: SocketAddr,
    /// What to report if there is nobody left to try.
    error: Option<Error>,
    failed_call_backs: u8,
}

impl Contacts {
    /// `None` if there are no addresses.
    pub fn new(now: Duration, addrs: Vec<SocketAddr>) -> Option<Self> {
        Some(Self {
            first: *addrs.first()?,
            addrs: addrs.into(),
            since: now,
            lap: Duration::ZERO,
            error: None,
            failed_call_backs: 0,
        })
    }

    pub fn current(&self) -> Option<SocketAddr> {
        self.addrs.front().copied()
    }

    pub fn deadline(&self) -> Duration {
        self.since + JOIN_TIMEOUT.max(LAPS_TO_JOIN * self.lap)
    }

    pub fn allow_for(&mut self, lap: Duration) {
        self.lap = lap;
    }

    pub fn into_error(self) -> Option<Error> {
        self.error
    }

    pub fn into_timeout_error(self) -> Error {
        self.error.unwrap_or(Error::TimedOut(self.first))
    }

    pub fn drop_current(&mut self, error: Error) {
        self.addrs.pop_front();
        // A name often has several addresses: the one where something answered says the most.
        let said_little = matches!(self.error, None | Some(Error::Refused(_) | Error::Connect(..)));
        if said_little || error.is_access_denied() {
            self.error = Some(error);
        }
    }

    pub fn try_current_later(&mut self) {
        self.addrs.rotate_left(self.addrs.len().min(1));
    }

    /// The first contact may die before this station is in, so any other member will do.
    pub fn learn(&mut self, ring: &[StationInfo]) {
        self.error = None;
        for StationInfo { addr, .. } in ring.iter().filter(|it| it.addr.port() != 0) {
            if !self.addrs.contains(addr) && self.addrs.len() < 2 * MAX_STATIONS {
                self.addrs.push_back(*addr);
            }
        }
    }

    /// Counts a call back that failed, and returns whether to give up.
    pub fn count_failed_call_back(&mut self) -> bool {
        self.failed_call_backs += 1;
        self.failed_call_backs == MAX_FAILED_CALL_BACKS
    }
}
