//! The timers and limits that apply from when a ring stops until it runs again.

use std::time::Duration;

/// A station whose ring has not formed in this many token timeouts starts over without it.
const MAX_TOKEN_TIMEOUTS: u32 = 10;
/// A ring that is only taking in a newcomer is running again before this.
const FIRST_LIVENESS_DELAY: Duration = Duration::from_millis(100);
const LIVENESS_PERIOD: Duration = Duration::from_millis(300);
/// A station that has moved this often without the ring forming is itself the trouble.
const MAX_MOVES: u8 = 3;

#[derive(Debug)]
pub(super) struct ReformTimers {
    next_liveness_check: Duration,
    give_up_at: Duration,
    /// How often this station has changed its position.
    moves: u8,
}

impl ReformTimers {
    /// A ring that `timed_out` has waited long enough, and checks its members at once.
    pub fn new(now: Duration, token_timeout: Duration, slack: Duration, timed_out: bool) -> Self {
        let delay = if timed_out { Duration::ZERO } else { FIRST_LIVENESS_DELAY + 2 * slack };
        let give_up_at = now + MAX_TOKEN_TIMEOUTS * token_timeout;
        Self { next_liveness_check: now + delay, give_up_at, moves: 0 }
    }

    pub fn deadline(&self) -> Duration {
        self.next_liveness_check.min(self.give_up_at)
    }

    pub fn is_too_long(&self, now: Duration) -> bool {
        self.give_up_at <= now
    }

    /// Returns whether to check the nearest members now.
    pub fn poll_liveness_check(&mut self, now: Duration) -> bool {
        let is_due = self.next_liveness_check <= now;
        if is_due {
            self.next_liveness_check = now + LIVENESS_PERIOD;
        }
        is_due
    }

    /// Counts a move, and returns whether it is within the limit.
    pub fn count_move(&mut self) -> bool {
        self.moves += 1;
        self.moves <= MAX_MOVES
    }
}
