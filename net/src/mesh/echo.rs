//! How quickly a successor can answer a ping.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(super) struct Echo {
    pub quickest: Duration,
    unanswered: u32,
    last_sent_at: Duration,
}

impl Echo {
    pub fn new(round_trip: Duration) -> Self {
        Self { quickest: round_trip, unanswered: 0, last_sent_at: Duration::ZERO }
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
        let mut echo = Echo::new(ms(900));
        echo.ping(ms(0));
        echo.ping(ms(490));
        assert_eq!([500, 990, 991].map(|now| echo.pong(ms(now))), [false, true, false]);
        assert_eq!(echo.quickest, ms(500));
    }
}
