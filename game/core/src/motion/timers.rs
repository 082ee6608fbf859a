//! Timers whose rates do not depend on the length of a step.

use crate::units::Ticks;

/// Fires at once when a key goes down, and then at a steady rate while it is held.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeyRepeat {
    wait: Ticks,
}

impl KeyRepeat {
    pub(super) fn fires(&mut self, held: bool, interval: Ticks, dt: Ticks) -> bool {
        // Only a wait that ends within this step has a remainder to carry over.
        self.wait = if self.wait.is_over() { Ticks::ZERO } else { self.wait - dt };
        let fires = held && self.wait.is_over();
        if fires {
            self.wait += interval;
        }
        fires
    }
}

/// Elapses at the end of each interval for which a condition has held without a break.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct IntervalTimer {
    run: Ticks,
}

impl IntervalTimer {
    /// Advances the timer, and says whether an interval ended. With no interval, it resets.
    pub(super) fn elapses(&mut self, interval: Option<Ticks>, dt: Ticks) -> bool {
        let Some(interval) = interval else {
            self.run = Ticks::ZERO;
            return false;
        };
        self.run += dt;
        let elapses = (interval - self.run).is_over();
        if elapses {
            // The interval may just have shrunk, and that earns no burst.
            self.run = if self.run - interval < dt { self.run - interval } else { Ticks::ZERO };
        }
        elapses
    }

    pub(super) fn restart_from(&mut self, run: Ticks) {
        self.run = run;
    }
}
