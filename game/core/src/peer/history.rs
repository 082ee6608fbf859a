//! The ring's recent history. All of it is bounded, since a station may run for weeks.

use std::collections::VecDeque;
use std::time::Duration;

use ringnet::Reason;

use crate::event::{CableFault, Misconduct};
use crate::session::Member;

const SECONDS_OF_LAPS: usize = 300;
const MOST_INCIDENTS: usize = 50;

/// The laps that ended in one second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LapTimes {
    pub at: Duration,
    pub mean: Duration,
    pub longest: Duration,
    pub count: u32,
}

/// Something that went wrong on the ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    /// Higher for each new one.
    pub serial: u64,
    pub at: Duration,
    pub kind: IncidentKind,
    /// How long it stopped the ring. None while that is still stopped.
    pub lasted: Option<Duration>,
    /// Those that the ring went on without.
    pub lost: Vec<Member>,
    /// Where the serial cables were broken, if that was found.
    pub cable_break: Option<CableFault>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IncidentKind {
    Failure(Reason),
    Misconduct(Misconduct),
}

#[derive(Default)]
pub struct RingHistory {
    laps: VecDeque<LapTimes>,
    incidents: VecDeque<Incident>,
    failures: u64,
}

impl RingHistory {
    /// One for each second of the last five minutes in which a lap ended, oldest first.
    pub fn laps(&self) -> impl Iterator<Item = LapTimes> {
        self.laps.iter().copied()
    }

    /// The last fifty, oldest first.
    pub fn incidents(&self) -> impl Iterator<Item = &Incident> {
        self.incidents.iter()
    }

    /// How often the ring has ever failed.
    pub fn failures(&self) -> u64 {
        self.failures
    }

    pub(super) fn add_lap(&mut self, now: Duration, lap: Duration) {
        let at = Duration::from_secs(now.as_secs());
        if let Some(second) = self.laps.back_mut().filter(|second| second.at == at) {
            second.mean = (second.mean * second.count + lap) / (second.count + 1);
            (second.longest, second.count) = (second.longest.max(lap), second.count + 1);
        } else {
            self.laps.retain(|it| at.saturating_sub(it.at).as_secs() < SECONDS_OF_LAPS as u64);
            self.laps.push_back(LapTimes { at, mean: lap, longest: lap, count: 1 });
        }
    }

    pub(super) fn add_incident(&mut self, at: Duration, kind: IncidentKind) {
        let is_failure = matches!(kind, IncidentKind::Failure(_));
        self.failures += u64::from(is_failure);
        let serial = self.incidents.back().map_or(0, |last| last.serial + 1);
        if self.incidents.len() == MOST_INCIDENTS {
            self.incidents.pop_front();
        }
        let lasted = (!is_failure).then_some(Duration::ZERO);
        let (lost, cable_break) = (Vec::new(), None);
        self.incidents.push_back(Incident { serial, at, kind, lasted, lost, cable_break });
    }

    /// The failure that has the ring stopped, if one has.
    pub(super) fn open_failure(&mut self) -> Option<&mut Incident> {
        self.incidents.iter_mut().rfind(|incident| incident.lasted.is_none())
    }

    pub(super) fn on_recovery(&mut self, now: Duration) {
        for incident in &mut self.incidents {
            incident.lasted.get_or_insert(now.saturating_sub(incident.at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn laps_are_summed_up_by_the_second() {
        let mut history = RingHistory::default();
        for (now, lap) in [(100, 10), (900, 30), (1000, 5)] {
            history.add_lap(now * MS, lap * MS);
        }
        let seconds: Vec<_> = history.laps.iter().map(|it| (it.at, it.mean, it.longest)).collect();
        assert_eq!(seconds, [(Duration::ZERO, 20 * MS, 30 * MS), (1000 * MS, 5 * MS, 5 * MS)]);
    }

    #[test]
    fn only_the_recent_past_is_kept() {
        let mut history = RingHistory::default();
        for now in (0..1000).map(Duration::from_secs) {
            history.add_lap(now, MS);
            history.add_incident(now, IncidentKind::Failure(Reason::Gap));
            history.on_recovery(now + 7 * MS);
        }
        assert_eq!(
            (history.laps.len(), history.incidents.len()),
            (SECONDS_OF_LAPS, MOST_INCIDENTS)
        );
        let oldest = &history.incidents[0];
        assert_eq!((oldest.at.as_secs(), oldest.lasted), (950, Some(7 * MS)));
        assert_eq!(history.failures, 1000);
    }
}
