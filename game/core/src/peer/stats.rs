//! How the ring is doing, as one station sees it.

use std::time::Duration;

use ringnet::Reason;

use super::history::{IncidentKind, RingHistory};
use crate::event::{CableFault, Misconduct};
use crate::ids::StationId;
use crate::session::Member;

/// The newest lap's weight in the running mean.
const LAP_WEIGHT: f64 = 0.1;
/// A remote hears of laps in bursts, so it times them over this long.
const REPORT_WINDOW: Duration = Duration::from_secs(1);
/// How long misconduct counts as recent.
const MISCONDUCT_SHOWN: Duration = Duration::from_secs(60);

/// The ring's order, lap time and failures.
#[derive(Default)]
pub struct RingStats {
    me: StationId,
    stations: usize,
    order: Vec<StationId>,
    /// Those that have sent a packet since this station did.
    this_lap: Vec<StationId>,
    lap_began: Option<Duration>,
    mean_lap: Duration,
    recoveries: u32,
    last_failure: Option<Reason>,
    is_stopped: bool,
    cable_fault: Option<CableFault>,
    misconduct: Option<(Duration, Misconduct)>,
    /// Those named in `misconduct` that are still on the ring. Numbers are reused.
    suspects: Vec<StationId>,
    history: RingHistory,
    /// At a remote: when it began to count the laps that its gateway reports, and how many.
    reported_since: Option<(Duration, u32)>,
    reported_laps: u64,
}

impl RingStats {
    pub fn me(&self) -> StationId {
        self.me
    }

    pub fn stations(&self) -> usize {
        self.stations
    }

    /// How many laps gateways have reported to this station.
    pub fn reported_laps(&self) -> u64 {
        self.reported_laps
    }

    /// The order in which the token visits the stations, ending with this one. A remote cannot
    /// tell, and has them by standing.
    pub fn order(&self) -> &[StationId] {
        &self.order
    }

    pub fn mean_lap(&self) -> Duration {
        self.mean_lap
    }

    pub fn recoveries(&self) -> u32 {
        self.recoveries
    }

    pub fn last_failure(&self) -> Option<Reason> {
        self.last_failure
    }

    /// Whether the ring has failed, and has yet to recover.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn cable_fault(&self) -> Option<&CableFault> {
        self.cable_fault.as_ref()
    }

    /// The latest, if it was in the last minute.
    pub fn recent_misconduct(&self) -> Option<&Misconduct> {
        self.misconduct.as_ref().map(|(_, misconduct)| misconduct)
    }

    pub fn is_suspect(&self, station: StationId) -> bool {
        self.misconduct.is_some() && self.suspects.contains(&station)
    }

    pub fn history(&self) -> &RingHistory {
        &self.history
    }

    pub(super) fn on_joined(&mut self, me: StationId, members: &[StationId]) {
        (self.me, self.stations, self.lap_began) = (me, members.len(), None);
        (self.mean_lap, self.reported_since) = Default::default();
    }

    pub(super) fn on_roster(&mut self, members: &[StationId]) {
        self.stations = members.len();
        for stations in [&mut self.suspects, &mut self.order, &mut self.this_lap] {
            stations.retain(|station| members.contains(station));
        }
    }

    /// For a remote, which has no laps of its own to find the order by.
    pub(super) fn on_reported_ring(&mut self, members: &[StationId]) {
        self.on_roster(members);
        self.order = members.to_vec();
    }

    pub(super) fn on_reported_laps(&mut self, now: Duration, laps: u32) {
        self.reported_laps = self.reported_laps.saturating_add(laps.into());
        let Some((since, count)) = &mut self.reported_since else {
            self.reported_since = Some((now, 0));
            return;
        };
        *count = count.saturating_add(laps);
        let took = now.saturating_sub(*since);
        if took >= REPORT_WINDOW && *count > 0 {
            self.mean_lap = took / *count;
            self.history.add_lap(now, self.mean_lap);
            self.reported_since = Some((now, 0));
        }
    }

    pub(super) fn on_failure(&mut self, now: Duration, reason: Reason) {
        self.history.add_incident(now, IncidentKind::Failure(reason));
        (self.is_stopped, self.last_failure, self.lap_began) = (true, Some(reason), None);
    }

    pub(super) fn on_recovery(&mut self, now: Duration) {
        self.history.on_recovery(now);
        self.is_stopped = false;
        self.recoveries = self.recoveries.saturating_add(1);
    }

    /// A roster has changed who is in the game. Whoever goes while the ring is stopped is lost to
    /// that failure.
    pub(super) fn on_members_changed(&mut self, before: Vec<Member>, after: &[Member]) {
        let Some(failure) = self.history.open_failure() else { return };
        let stays = |member: &Member| after.iter().any(|it| it.id == member.id && !it.is_away);
        failure.lost.extend(before.into_iter().filter(|it| !it.is_away && !stays(it)));
    }

    pub(super) fn on_cable_fault(&mut self, fault: CableFault) {
        if let CableFault::BreakBetween { .. } = fault
            && let Some(failure) = self.history.open_failure()
        {
            failure.cable_break = Some(fault.clone());
        }
        self.cable_fault = Some(fault);
    }

    pub(super) fn on_turn(&mut self) {
        self.cable_fault = None;
    }

    pub(super) fn on_misconduct(&mut self, now: Duration, misconduct: Misconduct) {
        self.suspects = match &misconduct {
            Misconduct::Suspected { suspects, .. } => suspects.iter().map(|it| it.id).collect(),
            Misconduct::Dropped { .. } => Vec::new(),
        };
        self.history.add_incident(now, IncidentKind::Misconduct(misconduct.clone()));
        self.misconduct = Some((now, misconduct));
    }

    pub(super) fn on_packet(&mut self, now: Duration, from: StationId) {
        self.misconduct.take_if(|(at, _)| *at + MISCONDUCT_SHOWN <= now);
        if !self.this_lap.contains(&from) {
            self.this_lap.push(from);
        }
        if from != self.me {
            return;
        }
        // A station that keeps the token hears itself twice running, which is no lap.
        if self.this_lap.len() > 1 || self.order.len() <= 1 {
            std::mem::swap(&mut self.order, &mut self.this_lap);
            if let Some(began) = self.lap_began.replace(now) {
                self.add_lap(now, now.saturating_sub(began));
            }
        }
        self.this_lap.clear();
    }

    fn add_lap(&mut self, now: Duration, lap: Duration) {
        self.history.add_lap(now, lap);
        let mean = if self.mean_lap.is_zero() { lap } else { self.mean_lap };
        self.mean_lap = mean.mul_f64(1.0 - LAP_WEIGHT) + lap.mul_f64(LAP_WEIGHT);
    }
}

#[cfg(test)]
mod tests {
    use ringnet::Offence;

    use super::*;
    use crate::event::StationName;

    fn id(index: u8) -> StationId {
        StationId::new(index).unwrap()
    }

    #[test]
    fn suspects_are_shown_for_a_minute_and_stay_in_the_history() {
        let mut stats = RingStats::default();
        stats.on_failure(Duration::ZERO, Reason::Altered);
        let suspects = vec![StationName::new(id(1), None)];
        let offence = Offence::Altering;
        stats.on_misconduct(Duration::ZERO, Misconduct::Suspected { suspects, offence });
        let mut shown_at = |now| {
            stats.on_packet(now, id(1));
            (stats.recent_misconduct().is_some(), [0, 1].map(|it| stats.is_suspect(id(it))))
        };
        assert_eq!(shown_at(Duration::ZERO), (true, [false, true]));
        assert_eq!(shown_at(MISCONDUCT_SHOWN), (false, [false, false]));
        assert_eq!((stats.history.incidents().count(), stats.history.failures()), (2, 1));
    }

    #[test]
    fn the_order_and_the_lap_come_from_who_sends_when() {
        let mut stats = RingStats::default();
        stats.on_joined(id(1), &[id(0), id(1), id(2)]);
        // It keeps the token once, at the end.
        for (millis, from) in [(0, 1), (10, 2), (20, 0), (30, 1), (35, 1)] {
            stats.on_packet(Duration::from_millis(millis), id(from));
        }
        assert_eq!(stats.order(), [2, 0, 1].map(id));
        assert_eq!(stats.mean_lap().as_millis(), 30);
        stats.on_roster(&[id(0), id(1)]);
        assert_eq!((stats.order(), stats.stations()), (&[0, 1].map(id)[..], 2));
    }
}
