//! All handling of misbehaviour: noticing it, telling the ring, and knowing whom to evict.
//!
//! The station reports what arrives, and acts on the [`WatchdogEvent`]s that result. The watchdog
//! reads the ring and never changes it. The eviction itself is up to the endpoint.

mod monitor;
mod records;
mod stopwatch;
mod trace;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use monitor::{Charge, NeighbourMonitor};
use records::{ConductRecord, ConductRecords, NeighbourFault};
use trace::TamperTracer;

use super::control::{ControlMessage, FaultReport, Gather, TamperTrace};
use super::history::Member;
use super::ring::Wiring;
use super::timer::TokenTimer;
use super::{NodeId, RingState, WrappingCounter};
use crate::{Application, MAX_STATIONS, Offence, Reason, StationId};

/// How often the application is asked who is unwelcome.
const REVIEW_PERIOD: Duration = Duration::from_millis(250);
/// Token timeouts that an unwelcome station gets to leave before it is evicted.
const TIMEOUTS_TO_LEAVE: u32 = 2;
/// A report whose author has gone stops here: after a full ring, and as many newcomers.
const MAX_HOPS: u8 = 2 * MAX_STATIONS as u8;

/// What the watchdog may read of its station.
pub(crate) struct Context<'a> {
    pub(super) now: Duration,
    pub(super) ring: &'a RingState,
    pub(super) timer: &'a TokenTimer,
    pub(super) app: &'a dyn Application,
    pub(super) is_running: bool,
    pub(super) failure: Option<Reason>,
}

/// What the station is to do.
#[derive(Debug)]
pub(super) enum WatchdogEvent {
    Send(ControlMessage),
    Suspected(Offence, Vec<StationId>),
    Dropped(Offence, StationId),
    Reform(Option<Reason>),
}

/// What an endpoint that chooses its own neighbours should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Notice {
    /// This station has falsely been said to blame its predecessor, and should deny that.
    Misquoted,
    /// It has made or received a complaint.
    NewComplaint,
}

/// A member that this station wants off the ring.
#[derive(Debug)]
pub(crate) struct EvictionCase {
    pub accused: NodeId,
    /// The other members that have complained of it. `None` if it is unwelcome, which all know.
    pub other_witnesses: Option<BTreeSet<NodeId>>,
    /// Another station should be given the chance to see what this one has.
    pub needs_witness: bool,
}

/// Notices misbehaviour, and keeps the evidence against each station.
#[derive(Debug, Default)]
pub(crate) struct Watchdog {
    monitor: NeighbourMonitor,
    tracer: TamperTracer,
    records: ConductRecords,
    /// When next to ask the application who is unwelcome.
    next_review: Duration,
    /// It has a new vote to cast, for which the ring has to re-form.
    has_new_vote: bool,
    events: VecDeque<WatchdogEvent>,
    notices: BTreeSet<Notice>,
}

/// For the endpoint.
impl Watchdog {
    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_first()
    }

    pub fn cases(&self, ring: &RingState) -> Vec<EvictionCase> {
        let is_open = |&(node, record): &(NodeId, &ConductRecord)| {
            record.is_eviction_due() && node != ring.node() && ring.has_member(node)
        };
        let case = |(accused, record): (NodeId, &ConductRecord)| {
            let members = record.witnesses().filter(|&node| ring.has_member(node));
            let other_witnesses = (!record.has_overstayed()).then(|| members.collect());
            EvictionCase { accused, other_witnesses, needs_witness: record.needs_witness() }
        };
        self.records.iter().filter(is_open).map(case).collect()
    }

    /// Whether this station has a reason of its own to agree to an eviction.
    pub fn would_evict(&self, node: NodeId) -> bool {
        self.records.get(node).is_some_and(ConductRecord::would_evict)
    }

    /// Whether to refuse any link with a station. Only a member has a right to a second witness.
    pub fn is_blocked(&self, ring: &RingState, node: NodeId) -> bool {
        self.records.get(node).is_some_and(|record| {
            record.is_blocked() || record.own_complaint().is_some() && ring.id_of(node).is_none()
        })
    }

    /// This station has left its position beside the `accused` to another.
    pub fn on_moved_away(&mut self, accused: NodeId) {
        if let Some(record) = self.records.get_mut(accused) {
            record.on_moved_away();
        }
    }

    /// The ring is closing over a station. If this one would evict it, that is for good.
    pub fn on_skipped(&mut self, node: NodeId) {
        if let Some(record) = self.records.get_mut(node).filter(|record| record.would_evict()) {
            record.set_blocked(true);
        }
    }

    /// From now on frames come from this station, on a connection that has no noise.
    pub fn on_new_predecessor(&mut self, caller: NodeId) {
        self.monitor.on_new_predecessor(caller);
    }

    /// A neighbour has closed its connection without saying why.
    pub fn on_hang_up(&mut self, cx: &Context<'_>, neighbour: NodeId) {
        self.charge(cx, cx.is_running.then_some((neighbour, NeighbourFault::Fault)));
    }

    /// Returns whether to ping the successor now, to see if a slow lap is its doing.
    pub fn start_ping(&mut self, now: Duration) -> bool {
        self.monitor.start_ping(now)
    }

    /// The successor has answered, on a link that has been known to take `round_trip`.
    pub fn on_pong(&mut self, cx: &Context<'_>, successor: NodeId, round_trip: Duration) {
        let violation = self.monitor.on_pong(cx, round_trip);
        self.charge(cx, Some(successor).zip(violation));
    }

    /// The successor says that it never blamed this station.
    pub fn on_denial(&mut self, successor: NodeId) {
        if let Some(record) = self.records.get_mut(successor) {
            record.forget_blame();
        }
    }
}

/// For the station.
impl Watchdog {
    pub(super) fn poll_event(&mut self) -> Option<WatchdogEvent> {
        self.events.pop_front()
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.monitor.tick(now);
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.monitor.deadline()
    }

    /// Whether this station has taken in a false packet since the ring last formed.
    pub(super) fn was_misled(&self) -> bool {
        self.tracer.was_misled()
    }

    /// On cables, one bit for the number of each member that this station wants dropped.
    pub(super) fn votes(&self, ring: &RingState) -> u64 {
        let cases = if ring.wiring() == Wiring::Fixed { self.cases(ring) } else { Vec::new() };
        let accused = cases.iter().filter_map(|case| ring.id_of(case.accused));
        accused.fold(0, |votes, id| votes | 1 << id.index())
    }

    pub(super) fn allows_packet(&self, last: bool) -> bool {
        self.monitor.allows_packet(last)
    }

    pub(super) fn on_lap(&mut self, lap: Duration, timer: &TokenTimer) {
        self.monitor.on_lap(lap, timer);
    }

    pub(super) fn on_packet(&mut self, cx: &Context<'_>, last: bool, predecessor_is_next: bool) {
        let charge = self.monitor.on_packet(cx, last, predecessor_is_next);
        self.charge(cx, charge);
    }

    pub(super) fn on_excess_packet(&mut self, cx: &Context<'_>) {
        self.charge(cx, cx.ring.predecessor().map(|member| (member.node, NeighbourFault::Excess)));
        self.events.push_back(WatchdogEvent::Reform(Some(Reason::Flood)));
    }

    pub(super) fn on_falsified_packet(&mut self, cx: &Context<'_>) {
        self.start_trace(cx.ring, cx.ring.own_id());
    }

    /// Its trace names nobody: by the time of a commit the stations may stand in another order.
    pub(super) fn on_falsified_commit(&mut self, cx: &Context<'_>) {
        self.start_trace(cx.ring, None);
    }

    /// A packet has come while the ring is stopped.
    pub(super) fn on_straggler(&mut self, cx: &Context<'_>, is_false: bool) {
        self.monitor.on_missed_frame();
        if is_false && self.tracer.open().is_none() {
            self.on_falsified_packet(cx);
        }
    }

    pub(super) fn on_damage(&mut self, cx: &Context<'_>, round: WrappingCounter) {
        let charge = self.monitor.on_damage(round);
        self.charge(cx, charge);
    }

    pub(super) fn on_resend_or_commit(&mut self, cx: &Context<'_>) {
        let charge = self.monitor.on_resend_or_commit(cx);
        self.charge(cx, charge);
    }

    pub(super) fn on_gather(&mut self, cx: &Context<'_>, gather: &Gather) {
        for charge in self.monitor.on_gather(cx, gather) {
            self.charge(cx, charge);
        }
    }

    /// An open trace goes ahead of each ballot, since the last may have been lost.
    pub(super) fn before_ballot(&mut self, cx: &Context<'_>) {
        let charge = self.monitor.on_stop(cx);
        self.charge(cx, charge);
        if let Some(trace) = self.tracer.open() {
            self.send_report(cx.ring, FaultReport::TamperTrace(trace));
        }
    }

    /// A commit is about to be adopted, whose roster may leave an offender out. If it resent no
    /// roster, `new` is empty.
    pub(super) fn before_roster(&mut self, cx: &Context<'_>, new: &[Member]) {
        let old = cx.ring.roster();
        let remaining = if new.is_empty() { old } else { new };
        for &Member { id, node } in old {
            let Some(record) = self.records.get_mut(node) else { continue };
            let is_me = node == cx.ring.node();
            let is_gone = match is_me {
                true => remaining.len() == 1 && old.len() > 1,
                false => remaining.iter().all(|member| member.node != node),
            };
            let reason = record.eviction_reason(cx.now, old.len()).filter(|_| is_gone);
            record.set_blocked(reason.is_some());
            if let Some(offence) = reason {
                self.events.push_back(WatchdogEvent::Dropped(offence, id));
                if is_me {
                    self.records.forget(node);
                }
            }
        }
    }

    /// Repeats its complaints, which may have been lost, and which a newcomer has not had.
    pub(super) fn on_formed(&mut self, cx: &Context<'_>) {
        self.tracer = TamperTracer::default();
        self.monitor.on_formed();
        for accused in cx.ring.members() {
            if let Some(offence) = self.records.get(accused).and_then(ConductRecord::own_complaint)
            {
                self.send_report(cx.ring, FaultReport::Complaint { accused, offence });
            }
        }
    }

    pub(super) fn on_report(
        &mut self,
        cx: &Context<'_>,
        author: NodeId,
        hops: u8,
        mut report: FaultReport,
    ) {
        if !self.monitor.admit_report() {
            return;
        }
        let is_own = author == cx.ring.node();
        let goes_on = !is_own && hops < MAX_HOPS;
        let was_misled = self.was_misled();
        match &mut report {
            FaultReport::TamperTrace(trace) if is_own => self.finish_trace(cx, *trace),
            FaultReport::TamperTrace(trace) => {
                if cx.ring.is_member() && cx.ring.id_of(author) == Some(trace.sender) {
                    let charge = self.tracer.check(cx.ring, trace);
                    self.charge(cx, charge);
                }
            }
            &mut FaultReport::Suspects(suspects) if goes_on => self.on_suspects(cx, suspects),
            &mut FaultReport::Suspects([_, blamer]) => self.deny_if_misquoted(cx.ring, blamer),
            &mut FaultReport::Complaint { accused, offence } if goes_on => {
                self.on_complaint(cx, author, accused, offence);
            }
            FaultReport::Complaint { .. } => {}
        }
        if goes_on {
            let message = ControlMessage::FaultReport { author, hops: hops + 1, report };
            self.events.push_back(WatchdogEvent::Send(message));
        }
        if self.was_misled() && !was_misled {
            // Any bid that it has made rests on the false packet.
            self.events.push_back(WatchdogEvent::Reform(Some(Reason::Altered)));
        }
    }

    /// Asks the application who is unwelcome, if that is due, and calls any vote that is needed.
    pub(super) fn review(&mut self, cx: &Context<'_>) {
        if cx.now >= self.next_review {
            self.next_review = cx.now + REVIEW_PERIOD;
            self.records.expire(cx.now);
            for &Member { id, node } in cx.ring.roster() {
                if cx.app.unwelcome(id) {
                    let time_to_leave = TIMEOUTS_TO_LEAVE * cx.timer.timeout();
                    if self.records.open(cx.now, node).on_unwelcome(cx.now, time_to_leave) {
                        tracing::info!(station = %id, "an unwelcome station has not left");
                        self.has_new_vote |= cx.ring.wiring() == Wiring::Fixed;
                    }
                } else if let Some(record) = self.records.get_mut(node) {
                    record.on_welcome();
                }
            }
        }
        if cx.is_running && std::mem::take(&mut self.has_new_vote) {
            self.events.push_back(WatchdogEvent::Reform(None));
        }
    }

    /// For a rogue, which has no wish to see anyone caught.
    #[cfg(feature = "sim")]
    pub(super) fn forget_evidence(&mut self) {
        (self.records, self.monitor) = Default::default();
    }

    /// For a rogue, which must not deny its own lie.
    #[cfg(feature = "sim")]
    pub(super) fn pretend_to_have_blamed(&mut self) {
        self.tracer.pretend_to_have_blamed();
    }

    /// Records a violation, and complains to the ring if it is one too many.
    fn charge(&mut self, cx: &Context<'_>, charge: Option<Charge>) {
        let Some((accused, violation)) = charge else { return };
        if let Some(offence) = self.records.open(cx.now, accused).add(cx.now, violation) {
            tracing::debug!(?violation, "a neighbour has reached a limit");
            self.announce_complaint(cx.ring, accused, offence);
            self.send_report(cx.ring, FaultReport::Complaint { accused, offence });
            self.has_new_vote |= cx.ring.wiring() == Wiring::Fixed;
        }
    }

    fn on_complaint(&mut self, cx: &Context<'_>, by: NodeId, accused: NodeId, offence: Offence) {
        if let Some(record) = self.records.get_mut(by) {
            record.forget_bids();
        }
        let are_members = by != accused && cx.ring.has_member(by) && cx.ring.has_member(accused);
        if are_members && self.records.open(cx.now, accused).on_complaint(cx.now, by, offence) {
            self.announce_complaint(cx.ring, accused, offence);
        }
    }

    fn announce_complaint(&mut self, ring: &RingState, accused: NodeId, offence: Offence) {
        self.notices.insert(Notice::NewComplaint);
        // A tamper trace has reported an alteration already, naming both ends of the link.
        if let Some(id) = ring.id_of(accused).filter(|_| offence != Offence::Altering) {
            self.events.push_back(WatchdogEvent::Suspected(offence, vec![id]));
        }
    }

    fn send_report(&mut self, ring: &RingState, report: FaultReport) {
        let message = ControlMessage::FaultReport { author: ring.node(), hops: 0, report };
        self.events.push_back(WatchdogEvent::Send(message));
    }

    /// Stops the ring, because others have been told what this station knows to be false.
    fn start_trace(&mut self, ring: &RingState, last_intact: Option<StationId>) {
        let Some(sender) = ring.own_id() else { return };
        let sender_end = ring.history().end();
        self.tracer.start(TamperTrace { sender, sender_end, last_intact, suspects: None });
        self.events.push_back(WatchdogEvent::Reform(Some(Reason::Altered)));
    }

    fn finish_trace(&mut self, cx: &Context<'_>, mut trace: TamperTrace) {
        if !self.tracer.close(&trace) {
            return;
        }
        let charge = self.tracer.name_suspects(cx.ring, &mut trace);
        self.charge(cx, charge);
        if let Some(suspects) = trace.suspects {
            self.send_report(cx.ring, FaultReport::Suspects(suspects));
            self.on_suspects(cx, suspects);
        }
    }

    fn on_suspects(&mut self, cx: &Context<'_>, suspects: [StationId; 2]) {
        let [Some(before), Some(after)] = suspects.map(|id| cx.ring.member(id)) else { return };
        if cx.ring.last_predecessor_of(after.id) != Some(before.id) {
            return;
        }
        self.events.push_back(WatchdogEvent::Suspected(Offence::Altering, suspects.into()));
        self.deny_if_misquoted(cx.ring, after.id);
        if before.node == cx.ring.node() {
            let charge = self.tracer.on_blamed(after.node);
            self.charge(cx, charge);
        }
    }

    fn deny_if_misquoted(&mut self, ring: &RingState, blamer: StationId) {
        if self.tracer.is_misquoted(ring, blamer) {
            self.notices.insert(Notice::Misquoted);
        }
    }
}
