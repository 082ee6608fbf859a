//! When a station leaves a slow ring, to go on as a remote.

use std::time::Duration;

use super::RingStats;
use crate::session::Session;

const SLOW_LAP: Duration = Duration::from_millis(50);
/// Longer than a stall, and than a newcomer takes to be sent the world.
const SLOW_TIMEOUT: Duration = Duration::from_secs(3);
/// A nearer station than this is not what holds a ring up.
const LEAST_ROUND_TRIP: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(super) struct StepOffRule {
    slow_since: Option<Duration>,
    is_due: bool,
}

impl StepOffRule {
    /// The laps so far were another ring's.
    pub(super) fn on_roster(&mut self) {
        *self = Self::default();
    }

    pub(super) fn on_turn(&mut self, now: Duration, stats: &RingStats, session: &Session) {
        if stats.mean_lap() <= SLOW_LAP {
            self.slow_since = None;
        } else if now >= *self.slow_since.get_or_insert(now) + SLOW_TIMEOUT {
            self.is_due = is_slowest(stats, session);
        }
    }

    pub(super) fn take_due(&mut self) -> bool {
        std::mem::take(&mut self.is_due)
    }
}

/// All go by what each has said, so that only one steps off at a time. Of those that are about as
/// slow, it is the latest to have come.
fn is_slowest(stats: &RingStats, session: &Session) -> bool {
    let (ring, me) = (session.stations(), stats.me());
    let has_gateway =
        |world: &crate::world::World| ring.iter().any(|&it| it != me && world.may_act(it));
    let delays = || ring.iter().filter_map(|&it| Some((it, session.round_trip_of(it)?)));
    let longest = delays().map(|(_, delay)| delay).max().unwrap_or_default();
    let slowest = delays().rfind(|&(_, delay)| delay >= longest * 3 / 4);
    // A station that may not step off says nothing, and may be the real cause.
    let is_cause =
        longest >= LEAST_ROUND_TRIP.max(stats.mean_lap() / (2 * ring.len().max(1) as u32));
    is_cause && slowest.is_some_and(|(it, _)| it == me) && session.world().is_some_and(has_gateway)
}
