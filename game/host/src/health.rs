//! The ring's recent history. All of it is bounded, since a station may run for weeks.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use crate::RingStatus;

const SECONDS_OF_LAPS: usize = 300;
const MOST_FAILURES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Health {
    pub ring: RingStatus,
    /// How long this station has run. Every `at` is on this clock.
    pub uptime: Duration,
    /// One for each second of the last five minutes in which a lap ended, oldest first.
    pub laps: Vec<LapTimes>,
    /// The last fifty, oldest first.
    pub failures: Vec<Failure>,
    pub totals: Totals,
}

/// The laps that ended in one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LapTimes {
    pub at: Duration,
    pub mean: Duration,
    pub longest: Duration,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    pub at: Duration,
    pub when: SystemTime,
    pub cause: String,
    /// None while the ring is still stopped.
    pub lasted: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// On the ring now.
    pub stations: usize,
    /// In the game now.
    pub tanks: usize,
    pub laps: u64,
    pub bytes_sent: u64,
    pub map_changes: u64,
    pub failures: u64,
}

#[derive(Default)]
pub(crate) struct History {
    pub(crate) laps: VecDeque<LapTimes>,
    pub(crate) failures: VecDeque<Failure>,
    pub(crate) failure_count: u64,
}

impl History {
    pub(crate) fn lapped(&mut self, now: Duration, lap: Duration) {
        let at = Duration::from_secs(now.as_secs());
        if let Some(second) = self.laps.back_mut().filter(|second| second.at == at) {
            second.mean = (second.mean * second.count + lap) / (second.count + 1);
            (second.longest, second.count) = (second.longest.max(lap), second.count + 1);
        } else {
            self.laps.retain(|it| at.saturating_sub(it.at).as_secs() < SECONDS_OF_LAPS as u64);
            self.laps.push_back(LapTimes { at, mean: lap, longest: lap, count: 1 });
        }
    }

    pub(crate) fn failed(&mut self, at: Duration, cause: String) {
        self.list(at, cause, None);
        self.failure_count += 1;
    }

    /// Lists something among the failures that did not itself stop the ring.
    pub(crate) fn remark(&mut self, at: Duration, text: String) {
        self.list(at, text, Some(Duration::ZERO));
    }

    fn list(&mut self, at: Duration, cause: String, lasted: Option<Duration>) {
        if self.failures.len() == MOST_FAILURES {
            self.failures.pop_front();
        }
        self.failures.push_back(Failure { at, when: SystemTime::now(), cause, lasted });
    }

    pub(crate) fn recovered(&mut self, now: Duration) {
        for failure in &mut self.failures {
            failure.lasted.get_or_insert(now.saturating_sub(failure.at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn laps_are_summed_up_by_the_second() {
        let mut history = History::default();
        for (now, lap) in [(100, 10), (900, 30), (1000, 5)] {
            history.lapped(now * MS, lap * MS);
        }
        let seconds: Vec<_> = history.laps.iter().map(|it| (it.at, it.mean, it.longest)).collect();
        assert_eq!(seconds, [(Duration::ZERO, 20 * MS, 30 * MS), (1000 * MS, 5 * MS, 5 * MS)]);
    }

    #[test]
    fn only_the_recent_past_is_kept() {
        let mut history = History::default();
        for now in (0..1000).map(Duration::from_secs) {
            history.lapped(now, MS);
            history.failed(now, format!("{now:?}"));
            history.recovered(now + 7 * MS);
        }
        assert_eq!((history.laps.len(), history.failures.len()), (SECONDS_OF_LAPS, MOST_FAILURES));
        let oldest = &history.failures[0];
        assert_eq!((&*oldest.cause, oldest.lasted), ("950s", Some(7 * MS)));
        assert_eq!(history.failure_count, 1000);
    }
}
