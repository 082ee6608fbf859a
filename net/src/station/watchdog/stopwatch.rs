//! Timing another station, without counting this one's own stalls against it.

use std::time::Duration;

const STEP: Duration = Duration::from_millis(50);

/// It counts only the time during which it is looked at every [`STEP`] or so.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopwatch {
    counted: Duration,
    read_at: Duration,
}

impl Stopwatch {
    pub fn start(now: Duration) -> Self {
        Self { counted: Duration::ZERO, read_at: now }
    }

    pub fn read(&mut self, now: Duration) -> Duration {
        let step = now.saturating_sub(std::mem::replace(&mut self.read_at, now));
        if step <= 2 * STEP {
            self.counted += step;
        }
        self.counted
    }

    /// When it should next be read.
    pub fn deadline(self) -> Duration {
        self.read_at + STEP
    }
}
