//! The token timeout: how long a station waits for a frame before that is a failure.

use std::time::Duration;

use crate::link_profile::LinkProfile;

/// The token timeout of the smallest and fastest ring.
pub(super) const MIN_TOKEN_TIMEOUT: Duration = Duration::from_secs(1);
/// The timeout doubles with each round that times out, this many times.
const MAX_DOUBLINGS: u32 = 3;
/// A longer lap than this is a stall, and says nothing of the links.
const MAX_LAP: Duration = Duration::from_secs(5);
/// A timeout that is noticed this late means that this station was frozen.
const FROZEN_AFTER: Duration = Duration::from_millis(400);

/// Works out the timeout from the links and the size of the ring, and says when it has run out.
#[derive(Debug)]
pub(crate) struct TokenTimer {
    profile: LinkProfile,
    /// How many stations the roster has.
    stations: usize,
    /// How many the wiring has, if that is known before they have joined.
    expected: usize,
    /// A running mean of the lap since the ring last formed, and of how far laps are from that.
    lap: Duration,
    deviation: Duration,
    /// Whether that is still the time that the ring took to form.
    is_first_lap: bool,
    doublings: u32,
    deadline: Duration,
    /// This station has been frozen since it last formed a ring with others.
    was_frozen: bool,
}

impl TokenTimer {
    pub(super) fn new(profile: LinkProfile) -> Self {
        Self {
            profile,
            stations: 0,
            expected: 0,
            lap: Duration::ZERO,
            deviation: Duration::ZERO,
            is_first_lap: true,
            doublings: 0,
            deadline: MIN_TOKEN_TIMEOUT,
            was_frozen: false,
        }
    }

    /// How long full packets may hold up a lap.
    pub fn backlog(&self) -> Duration {
        self.profile.backlog(self.stations.max(self.expected))
    }

    /// What the ring's size and speed add to any wait for an answer.
    pub fn slack(&self) -> Duration {
        self.backlog() + 2 * self.lap + 4 * self.deviation
    }

    pub fn timeout(&self) -> Duration {
        MIN_TOKEN_TIMEOUT + self.slack()
    }

    pub(super) fn profile(&self) -> LinkProfile {
        self.profile
    }

    pub(super) fn deadline(&self) -> Duration {
        self.deadline
    }

    pub(super) fn was_frozen(&self) -> bool {
        self.was_frozen
    }

    pub(super) fn mark_frozen(&mut self) {
        self.was_frozen = true;
    }

    pub(super) fn expect(&mut self, stations: usize) {
        self.expected = stations;
    }

    pub fn lap(&self) -> Duration {
        self.lap
    }

    /// No lap with a newcomer has been timed yet, so it and its successor go by what it has found.
    pub(super) fn expect_lap(&mut self, lap: Duration) {
        self.lap = self.lap.max(lap.min(MAX_LAP));
    }

    pub(super) fn set_stations(&mut self, stations: usize) {
        self.stations = stations;
    }

    /// Smooths as TCP does its round trip, in RFC 6298.
    pub(super) fn on_lap(&mut self, lap: Duration) {
        let lap = lap.min(MAX_LAP);
        // A stall while the ring formed must not hide the next one.
        if std::mem::take(&mut self.is_first_lap) {
            self.lap = self.lap.min(lap);
        } else {
            self.deviation = (3 * self.deviation + self.lap.abs_diff(lap)) / 4;
            self.lap = (7 * self.lap + lap) / 8;
        }
    }

    pub(super) fn on_packet(&mut self, now: Duration) {
        debug_assert_eq!(self.doublings, 0, "the timeout doubles only while the ring re-forms");
        self.deadline = now + self.timeout();
    }

    /// Re-forming has gone a step further.
    pub(super) fn on_progress(&mut self, now: Duration) {
        self.was_frozen |= now >= self.deadline + FROZEN_AFTER;
        self.deadline = now + self.timeout() * (1 << self.doublings);
    }

    pub(super) fn back_off(&mut self) {
        self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
    }

    /// A damaged frame may have been this round's. Waiting one hop keeps a burst to one retry.
    pub(super) fn retry_soon(&mut self, now: Duration) {
        self.doublings = 0;
        self.deadline = self.deadline.min(now + self.profile.hop);
    }

    /// A commit has been adopted, which took `lap` to arrive.
    pub(super) fn on_formed(&mut self, now: Duration, lap: Duration, is_alone: bool) {
        (self.lap, self.doublings) = (lap.min(MAX_LAP), 0);
        (self.deviation, self.is_first_lap) = (Duration::ZERO, true);
        self.on_progress(now);
        self.was_frozen &= is_alone;
    }
}
