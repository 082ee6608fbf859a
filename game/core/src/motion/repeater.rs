use crate::units::Ticks;

/// Acts at once when a key goes down and then at a steady rate, whatever the length of the steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Repeater {
    wait: Ticks,
}

impl Repeater {
    pub(super) fn acts(&mut self, held: bool, interval: Ticks, dt: Ticks) -> bool {
        // Only a wait that ends within this step has a remainder to carry over.
        self.wait = if self.wait.is_over() { Ticks::ZERO } else { self.wait - dt };
        let acts = held && self.wait.is_over();
        if acts {
            self.wait += interval;
        }
        acts
    }
}

/// Counts how long something has gone on unbroken, and strikes at the end of each interval.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meter {
    run: Ticks,
}

impl Meter {
    /// With no interval, the run is broken.
    pub(super) fn strikes(&mut self, interval: Option<Ticks>, dt: Ticks) -> bool {
        let Some(interval) = interval else {
            self.run = Ticks::ZERO;
            return false;
        };
        self.run += dt;
        let strikes = (interval - self.run).is_over();
        if strikes {
            // The interval may just have shrunk, and that earns no burst.
            self.run = if self.run - interval < dt { self.run - interval } else { Ticks::ZERO };
        }
        strikes
    }

    pub(super) fn restart_from(&mut self, run: Ticks) {
        self.run = run;
    }
}
