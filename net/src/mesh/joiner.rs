//! Getting on to a ring, for a newcomer and for the lesser part of a split alike.
//!
//! A station first makes sure, by probes, that it can reach the one that it will follow on to and
//! be reached by the one before. So one that does not fit never stops the ring.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::directory::{Gap, StationInfo};
use super::message::ProbeReply;
use super::probe::ProbePurpose;
use super::successor::Successor;
use super::{MeshEndpoint, PAUSE};
use crate::{Application, Error, MAX_STATIONS};

const JOIN_TIMEOUT: Duration = Duration::from_secs(20);
/// A newcomer that this many stations in a row cannot call back gives up.
const MAX_FAILED_CALL_BACKS: u8 = 3;
/// Each return stops the ring, so a station that keeps losing its place waits longer each time.
const RETURN_PAUSES_S: [u64; 7] = [0, 0, 1, 2, 4, 8, 16];
/// After this long without another, earlier returns no longer count.
const RETURNS_FORGIVEN: Duration = Duration::from_secs(30);

/// A newcomer's way in.
#[derive(Debug)]
pub(super) struct Joining {
    /// The addresses that have not failed yet.
    contacts: VecDeque<SocketAddr>,
    pub until: Duration,
    /// What to report if the ring does not form in time.
    first_contact: SocketAddr,
    /// What to report if there is nobody left to try.
    error: Option<Error>,
    failed_call_backs: u8,
}

impl Joining {
    pub fn new(now: Duration, contacts: Vec<SocketAddr>) -> Option<Self> {
        Some(Self {
            first_contact: *contacts.first()?,
            contacts: contacts.into(),
            until: now + JOIN_TIMEOUT,
            error: None,
            failed_call_backs: 0,
        })
    }

    pub fn timed_out(self) -> Error {
        self.error.unwrap_or(Error::TimedOut(self.first_contact))
    }

    fn give_up_on_contact(&mut self, error: Error) {
        self.contacts.pop_front();
        // A name often has several addresses: the one where something answered says the most.
        let said_little = matches!(self.error, None | Some(Error::Refused(_) | Error::Connect(..)));
        if said_little || error.is_access_denied() {
            self.error = Some(error);
        }
    }

    /// The first contact may die before this station is in, so any other member will do.
    fn learn(&mut self, ring: &[StationInfo]) {
        self.error = None;
        for StationInfo { addr, .. } in ring {
            if !self.contacts.contains(addr) && self.contacts.len() < 2 * MAX_STATIONS {
                self.contacts.push_back(*addr);
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct GapSearch {
    /// The gap that is being tried, and how many of its two sides have yet to answer.
    gap_check: Option<(Gap, u8)>,
    /// Where the last gap that would not do ended. The next to be tried starts there.
    tried_up_to: Option<u64>,
    returns: usize,
    returned_at: Duration,
}

impl<A: Application> MeshEndpoint<A> {
    /// Has a newcomer ask its next contact about the ring.
    pub(super) fn probe_contact(&mut self, now: Duration) {
        match self.joining.as_ref().and_then(|joining| joining.contacts.front()) {
            Some(&addr) => self.probe(now, addr, ProbePurpose::Contact),
            None => {
                let error = self.joining.take().and_then(|joining| joining.error);
                self.fail_to_join(now, error.unwrap_or(Error::NoAddress));
            }
        }
    }

    pub(super) fn on_contact_reply(&mut self, now: Duration, result: Result<ProbeReply, Error>) {
        let contact = self.joining.as_ref().and_then(|joining| joining.contacts.front());
        let result = match (result, contact) {
            (Ok(report), Some(&addr)) if self.is_stranger(addr, &report) => {
                Err(Error::Refused(addr))
            }
            (Err(error), Some(&addr))
                if error.is_access_denied() && self.bookmarked_ring_at(addr).is_some() =>
            {
                Err(Error::Refused(addr))
            }
            (result, _) => result,
        };
        let is_stale =
            result.as_ref().map_or(Some(false), |report| self.is_behind_bookmark(report));
        let Some(joining) = &mut self.joining else { return };
        match result {
            Ok(report) if is_stale == Some(true) => self.found_bookmarked_ring(now, report.ring),
            // Trying the next address would give an impostor who has many a guess with each.
            Err(error @ Error::WrongPassword(_)) => self.finish(Err(error)),
            Err(error) => {
                joining.give_up_on_contact(error);
                self.probe_contact(now);
            }
            Ok(report) if is_full(&report) => self.finish(Err(Error::Full)),
            Ok(report)
                if is_stale.is_some() && report.rank.is_some() && !report.ring.is_empty() =>
            {
                joining.learn(&report.ring);
                self.ring_id = report.ring_id;
                self.check_gap(now, &report.ring);
            }
            Ok(_) => {
                joining.contacts.rotate_left(joining.contacts.len().min(1));
                self.successor = Successor::Detached { until: now + PAUSE };
            }
        }
    }

    /// Whoever now listens at the address of a lost station has answered.
    pub(super) fn on_search_reply(&mut self, now: Duration, addr: SocketAddr, report: ProbeReply) {
        let is_back = self.station.generation().is_some() && !self.is_apart(report.from.node);
        let is_unrelated = report.ring_id.is_some() && report.ring_id != self.ring_id;
        if is_back || is_unrelated || self.station.is_blocked(report.from.node) {
            return self.lost.forget(addr);
        }
        if !report.apart || report.ring_id.is_none() {
            return;
        }
        let strangers = report.ring.iter().filter(|it| self.directory.get(it.node).is_none());
        self.lost.remember(now, strangers.copied());

        let pause = RETURN_PAUSES_S[self.entry.returns.min(RETURN_PAUSES_S.len() - 1)];
        let has_waited = now >= self.entry.returned_at + Duration::from_secs(pause);
        let loses_nothing = report.is_ready || !self.station.app.is_ready();
        let is_free = self.entry.gap_check.is_none() && has_waited;
        if is_free
            && report.is_running
            && loses_nothing
            && self.would_join(now, &report) == Some(true)
        {
            self.check_gap(now, &report.ring);
        }
    }

    /// One side of the gap has answered, or failed to.
    pub(super) fn on_gap_reply(&mut self, now: Duration, report: Option<ProbeReply>) {
        let Some((gap, waiting)) = self.entry.gap_check.take() else { return };
        let is_unreachable = report.as_ref().is_some_and(|report| report.unreachable);
        let will_do = |report: &ProbeReply| {
            let is_a_side = [gap.before.node, gap.after.node].contains(&report.from.node);
            // A side that is still being sent the state cannot compare, and need not.
            is_a_side && !is_unreachable && self.would_join(now, report) != Some(false)
        };
        match report.filter(will_do) {
            Some(_) if waiting > 1 => self.entry.gap_check = Some((gap, waiting - 1)),
            Some(report) => {
                self.admission.on_entered_ring(report.is_public);
                self.enter(now, gap, report.ring);
            }
            None => {
                self.cancel_probes(|purpose| matches!(purpose, ProbePurpose::GapCheck { .. }));
                self.entry.tried_up_to = Some(gap.after.sort_key());
                let Some(joining) = &mut self.joining else { return };
                joining.failed_call_backs += u8::from(is_unreachable);
                if joining.failed_call_backs == MAX_FAILED_CALL_BACKS {
                    return self.finish(Err(Error::Unreachable(self.directory.me.addr.port())));
                }
                self.successor = Successor::Detached { until: now + PAUSE };
            }
        }
    }

    /// `None` if the two parts cannot be compared yet.
    fn would_join(&self, now: Duration, report: &ProbeReply) -> Option<bool> {
        let Some(theirs) = &report.rank else { return Some(false) };
        if self.joining.is_some() {
            return Some(true);
        }
        let is_on_its_way = !self.station.is_member() && !self.successor.is_detached();
        if is_on_its_way || !report.apart || is_full(report) {
            return Some(false);
        }
        match self.rank() {
            Some(ours) => {
                self.arbiter.should_join(now, (&ours, theirs), &self.station.app, report.invites)
            }
            None => theirs.is_behind(&self.station.app).map(|is_behind| !is_behind),
        }
    }

    fn check_gap(&mut self, now: Duration, ring: &[StationInfo]) {
        let me = self.directory.me.node;
        let gaps = Gap::all(ring.iter().copied().filter(|info| info.node != me));
        // A point drawn at random falls most often in a wide gap, which keeps the gaps even.
        let point = self.entry.tried_up_to.take().unwrap_or_else(|| self.rng.u64(..));
        let holds_point =
            gaps.into_iter().min_by_key(|it| point.wrapping_sub(it.before.sort_key()));
        let Some(gap) = holds_point else { return };
        self.entry.gap_check = Some((gap, 2));
        self.probe(now, gap.before.addr, ProbePurpose::GapCheck { call_back: true });
        self.probe(now, gap.after.addr, ProbePurpose::GapCheck { call_back: false });
    }

    fn enter(&mut self, now: Duration, gap: Gap, ring: Vec<StationInfo>) {
        if self.station.has_joined() {
            self.disconnect_neighbours(now);
            self.station.yield_history(now);
            let is_recent = now < self.entry.returned_at + RETURNS_FORGIVEN;
            self.entry.returns = if is_recent { self.entry.returns + 1 } else { 1 };
            self.entry.returned_at = now;
        }
        self.directory.learn(ring.into_iter().chain([gap.before, gap.after]));
        self.directory.move_to(gap.angle(&mut self.rng));
        self.choose_successor(now, None);
    }

    pub(super) fn is_checking_gap(&self) -> bool {
        self.entry.gap_check.is_some()
    }
}

fn is_full(report: &ProbeReply) -> bool {
    report.rank.as_ref().is_some_and(|rank| usize::from(rank.stations) >= MAX_STATIONS)
}
