//! How quickly a successor can answer a ping.

use std::time::Duration;

/// Matches pongs to pings, and keeps the shortest round trip.
#[derive(Clone, Copy, Debug)]
pub(super) struct PingTracker {
    quickest: Duration,
    unanswered: u32,
    last_sent_at: Duration,
}

impl PingTracker {
    pub fn new(round_trip: Duration) -> Self {
        Self { quickest: round_trip, unanswered: 0, last_sent_at: Duration::ZERO }
    }

    pub fn quickest(&self) -> Duration {
        self.quickest
    }

    pub fn ping(&mut self, now: Duration) {
        (self.unanswered, self.last_sent_at) = (self.unanswered.saturating_add(1), now);
    }

    /// Says whether this answers the latest ping, and not one before it.
    pub fn pong(&mut self, now: Duration) -> bool {
        let is_latest = self.unanswered == 1;
        self.unanswered = self.unanswered.saturating_sub(1);
        if is_latest {
            self.quickest = self.quickest.min(now.saturating_sub(self.last_sent_at));
        }
        is_latest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_to_an_earlier_ping_does_not_make_a_long_link_look_short() {
        let ms = Duration::from_millis;
        let mut pings = PingTracker::new(ms(900));
        pings.ping(ms(0));
        pings.ping(ms(490));
        assert_eq!([500, 990, 991].map(|now| pings.pong(ms(now))), [false, true, false]);
        assert_eq!(pings.quickest, ms(500));
    }
}
