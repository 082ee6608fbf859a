//! Watching the neighbours.
//!
//! An honest station forwards nothing that is wrong, and speaks as soon as it has forwarded the
//! token. So what is watched here is the predecessor's own doing, and no third station can frame it.
//! One that stalls outright holds up its forwarding too, which looks like a long wire. But then it
//! is also slow to answer its own predecessor, so the successor is pinged while laps are slow.

use std::time::Duration;

use super::conduct::{DelayBudget, Violation};
use super::control::Gather;
use super::history::Member;
use super::stopwatch::Stopwatch;
use super::token::MAX_PACKETS_IN_A_ROW;
use super::{MIN_TOKEN_TIMEOUT, NodeId, Station, WrappingCounter};
use crate::{Application, MAX_STATIONS, Reason};

/// How long anyone may take to speak, on top of the time that a full packet takes.
pub(super) const GRACE: Duration = Duration::from_millis(200);
/// Several from every member. A flood of more gets no farther than the first honest station.
const MAX_REPORTS_IN_A_ROUND: usize = 4 * MAX_STATIONS;

#[derive(Debug, Default)]
pub(super) struct NeighbourMonitor {
    /// Who is at the other end of the incoming connection. On cables it is nobody, since there a
    /// lost or damaged frame is noise.
    caller: Option<NodeId>,
    /// It runs while the predecessor holds the token.
    turn: Option<Stopwatch>,
    /// The latest lap was slow, and the successor has yet to be pinged for it.
    pub is_lagging: bool,
    /// It runs until the successor answers.
    ping: Option<Stopwatch>,
    /// How late its answers have been. A bad link runs this up too, but soon stops the ring as well.
    lag: DelayBudget,
    /// How many packets in a row have been seen to keep the token.
    kept: u8,
    /// Every packet that the predecessor has sent since the ring formed has been taken in.
    has_missed_nothing: bool,
    /// The round of the latest damage. A burst of it counts once.
    damaged_in: Option<WrappingCounter>,
    reports: usize,
}

impl NeighbourMonitor {
    pub fn start_generation(&mut self) {
        *self = Self { caller: self.caller, has_missed_nothing: true, ..Self::default() };
    }

    pub fn tick(&mut self, now: Duration) {
        for stopwatch in self.turn.iter_mut().chain(&mut self.ping) {
            stopwatch.read(now);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.turn.into_iter().chain(self.ping).map(Stopwatch::deadline).min()
    }

    pub fn admit_report(&mut self) -> bool {
        self.reports = self.reports.saturating_add(1);
        self.reports <= MAX_REPORTS_IN_A_ROUND
    }

    pub fn miss_frame(&mut self) {
        self.has_missed_nothing = false;
    }

    /// Whether the speaker has a right to one more packet, which is its `last` or is not.
    pub fn allows(&self, last: bool) -> bool {
        last || self.kept + 1 < MAX_PACKETS_IN_A_ROW
    }
}

impl<A: Application> Station<A> {
    /// From now on its frames come from this station, on a connection that has no noise.
    pub fn on_new_predecessor(&mut self, caller: NodeId) {
        self.monitor.caller = Some(caller);
        self.monitor.miss_frame();
    }

    /// A neighbour has closed its connection without a word.
    pub fn note_hang_up(&mut self, now: Duration, neighbour: NodeId) {
        if self.generation().is_some() {
            self.record_violation(now, neighbour, Violation::Fault);
        }
    }

    /// Whether to ping the successor now, to see if a slow lap is its doing.
    pub fn starts_ping(&mut self, now: Duration) -> bool {
        let is_due = self.monitor.ping.is_none() && std::mem::take(&mut self.monitor.is_lagging);
        if is_due {
            self.monitor.ping = Some(Stopwatch::start(now));
        }
        is_due
    }

    /// The successor has answered, on a link that has been known to take `round_trip`.
    pub fn on_pong(&mut self, now: Duration, successor: NodeId, round_trip: Duration) {
        let Some(mut ping) = self.monitor.ping.take() else { return };
        let late = ping.read(now).saturating_sub(round_trip + GRACE + self.backlog());
        // The way back can stall for any time without stopping the ring.
        if self.monitor.lag.overflows(now, late.min(MIN_TOKEN_TIMEOUT)) {
            self.record_violation(now, successor, Violation::Lagged);
        }
    }

    /// The member whose packets this station forwarded when the ring last ran.
    pub(super) fn predecessor(&self) -> Option<Member> {
        self.member(self.last_predecessor_of(self.id_of(self.node)?)?)
    }

    /// A packet has been taken in.
    pub(super) fn watch_packet(&mut self, now: Duration, last: bool, predecessor_is_next: bool) {
        self.time_turn(now);
        self.monitor.kept = if last { 0 } else { self.monitor.kept + 1 };
        self.monitor.turn = (last && predecessor_is_next).then(|| Stopwatch::start(now));
    }

    /// The ring has stopped, perhaps with the token at the predecessor.
    pub(super) fn watch_stop(&mut self, now: Duration) {
        (self.monitor.ping, self.monitor.is_lagging, self.monitor.reports) = (None, false, 0);
        self.monitor.turn.take_if(|_| self.monitor.caller.is_none());
        self.time_turn(now);
    }

    pub(super) fn watch_gather(&mut self, now: Duration, gather: &Gather) {
        let has_missed_nothing = std::mem::take(&mut self.monitor.has_missed_nothing);
        let is_longer = |length| self.is_member() && length > self.history.end().length;
        let withheld = (gather.candidates.last())
            .filter(|candidate| {
                Some(candidate.node) == self.monitor.caller && self.has_member(candidate.node)
            })
            .is_some_and(|candidate| is_longer(candidate.history_end.length));
        if withheld && has_missed_nothing && self.failure.or(gather.cause) == Some(Reason::Timeout)
        {
            self.blame_caller(now, Violation::Held(MIN_TOKEN_TIMEOUT));
        }
        match gather.cause {
            _ if !gather.is_own_bid => {}
            // Those are traced to their cause, which may well be another station.
            Some(Reason::Altered | Reason::Flood) => {}
            None if self.generation().is_some() => self.blame_caller(now, Violation::Fault),
            _ => self.blame_caller(now, Violation::Bid),
        }
    }

    pub(super) fn watch_damage(&mut self, now: Duration, round: WrappingCounter) {
        self.monitor.miss_frame();
        if self.monitor.damaged_in.replace(round) != Some(round) {
            self.blame_caller(now, Violation::Fault);
        }
    }

    pub(super) fn blame_caller(&mut self, now: Duration, violation: Violation) {
        if let Some(caller) = self.monitor.caller {
            self.record_violation(now, caller, violation);
        }
    }

    pub(super) fn blame_predecessor(&mut self, now: Duration, violation: Violation) {
        if let Some(predecessor) = self.predecessor() {
            self.record_violation(now, predecessor.node, violation);
        }
    }

    fn time_turn(&mut self, now: Duration) {
        let Some(mut turn) = self.monitor.turn.take() else { return };
        let held = turn.read(now).saturating_sub(GRACE + self.profile.hop);
        if !held.is_zero() {
            // However long it was, once is an accident.
            self.blame_predecessor(now, Violation::Held(held.min(MIN_TOKEN_TIMEOUT)));
        }
    }
}
