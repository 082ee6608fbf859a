//! Telling the ring of a first-hand complaint, and knowing whom to drop. The dropping is up to the wiring.

use std::collections::BTreeSet;
use std::time::Duration;

use super::conduct::{ConductRecord, Violation};
use super::control::FaultReport;
use super::history::{History, Member};
use super::{NodeId, Station};
use crate::{Application, Event, Offence};

/// How often the application is asked who is unwelcome.
const REVIEW_PERIOD: Duration = Duration::from_millis(250);
/// An unwelcome station has this many token timeouts in which to leave by itself.
const NOTICE: u32 = 2;

/// A member that this station wants off the ring.
#[derive(Debug)]
pub(crate) struct EvictionCase {
    pub accused: NodeId,
    /// The other members that say they do too. `None` if it is unwelcome, which all should know.
    pub other_witnesses: Option<BTreeSet<NodeId>>,
    /// Another station should be given the chance to see what this one has.
    pub needs_witness: bool,
}

impl<A: Application> Station<A> {
    pub fn cases(&self) -> Vec<EvictionCase> {
        let case = |(accused, record): (NodeId, &ConductRecord)| {
            let members = record.witnesses.iter().copied().filter(|&node| self.has_member(node));
            let other_witnesses = (!record.has_overstayed).then(|| members.collect());
            EvictionCase { accused, other_witnesses, needs_witness: record.needs_witness }
        };
        let is_open = |&(node, record): &(NodeId, &ConductRecord)| {
            (record.own_complaint.is_some() || record.has_overstayed)
                && node != self.node
                && self.has_member(node)
        };
        self.conduct.iter().filter(is_open).map(case).collect()
    }

    /// Whether it has made or heard a complaint since this was last asked.
    pub fn take_new_complaint(&mut self) -> bool {
        std::mem::take(&mut self.has_new_complaint)
    }

    /// It has left its place beside the `accused` to another.
    pub fn made_way_for_witness(&mut self, accused: NodeId) {
        self.conduct.get_mut(accused).into_iter().for_each(|record| record.needs_witness = false);
    }

    /// Whether it has a reason of its own to agree that a station be dropped.
    pub fn would_evict(&self, node: NodeId) -> bool {
        self.conduct.get(node).is_some_and(ConductRecord::would_evict)
    }

    /// It is closing the ring over a station. If it shuns that one, that is for good.
    pub fn close_over(&mut self, node: NodeId) {
        self.conduct.get_mut(node).into_iter().for_each(|it| it.is_blocked |= it.would_evict());
    }

    /// Whether to have no link with a station. Only a member has a right to a second witness.
    pub fn is_blocked(&self, node: NodeId) -> bool {
        let is_outsider = || self.id_of(node).is_none();
        self.conduct
            .get(node)
            .is_some_and(|it| it.is_blocked || it.own_complaint.is_some() && is_outsider())
    }

    pub(super) fn record_violation(&mut self, now: Duration, node: NodeId, violation: Violation) {
        let Some(offence) = self.conduct.open(now, node).note(now, violation) else { return };
        self.report_complaint(now, node, offence);
        self.send_report(FaultReport::Complaint { accused: node, offence });
        self.calls_vote |= self.is_cabled;
    }

    /// A complaint may have been lost in a stoppage, and a newcomer has heard none.
    pub(super) fn repeat_complaints(&mut self) {
        let own_complaint = |node| Some((node, self.conduct.get(node)?.own_complaint?));
        let own_complaints: Vec<_> = self.members().filter_map(own_complaint).collect();
        for (accused, offence) in own_complaints {
            self.send_report(FaultReport::Complaint { accused, offence });
        }
    }

    pub(super) fn on_complaint(
        &mut self,
        now: Duration,
        by: NodeId,
        accused: NodeId,
        offence: Offence,
    ) {
        self.conduct.get_mut(by).into_iter().for_each(ConductRecord::forget_bids);
        let is_among_members = by != accused && self.has_member(by) && self.has_member(accused);
        if is_among_members && self.conduct.open(now, accused).on_complaint(now, by, offence) {
            self.report_complaint(now, accused, offence);
        }
    }

    /// Asks the application who is unwelcome, if that is due, and calls any vote that is needed.
    pub(super) fn review(&mut self, now: Duration) {
        if now >= self.next_review {
            self.next_review = now + REVIEW_PERIOD;
            self.conduct.expire(now);
            for member in self.history.roster().to_vec() {
                self.review_welcome(now, member);
            }
        }
        if self.generation().is_some() && std::mem::take(&mut self.calls_vote) {
            self.reform(now, None);
        }
    }

    /// On cables, one bit for the number of each member that it wants dropped.
    pub(super) fn votes(&self) -> u64 {
        let cases = if self.is_cabled { self.cases() } else { Vec::new() };
        let accused = cases.iter().filter_map(|case| self.id_of(case.accused));
        accused.fold(0, |votes, id| votes | 1 << id.index())
    }

    /// It is about to adopt what was `resent`, which may leave an offender out.
    pub(super) fn note_departures(&mut self, now: Duration, resent: &History) {
        let roster = self.history.roster().to_vec();
        let remaining = if resent.roster().is_empty() { &roster } else { resent.roster() };
        let stations = roster.len();
        for &Member { id, node } in &roster {
            let is_me = node == self.node;
            let is_gone = match is_me {
                true => remaining.len() == 1 && stations > 1,
                false => remaining.iter().all(|member| member.node != node),
            };
            let Some(record) = self.conduct.get_mut(node) else { continue };
            let eviction_reason = record.eviction_reason(now, stations).filter(|_| is_gone);
            record.is_blocked = eviction_reason.is_some();
            if let Some(offence) = eviction_reason {
                self.app.event(now, Event::Dropped { station: id, offence });
                if is_me {
                    self.conduct.forget(node);
                }
            }
        }
    }

    fn review_welcome(&mut self, now: Duration, Member { id, node }: Member) {
        if self.app.unwelcome(id) {
            let notice = NOTICE * self.token_timeout();
            let record = self.conduct.open(now, node);
            if now >= *record.unwelcome_since.get_or_insert(now) + notice && !record.has_overstayed
            {
                record.has_overstayed = true;
                self.calls_vote |= self.is_cabled;
            }
        } else if let Some(record) = self.conduct.get_mut(node) {
            (record.unwelcome_since, record.has_overstayed) = (None, false);
        }
    }

    fn report_complaint(&mut self, now: Duration, accused: NodeId, offence: Offence) {
        self.has_new_complaint = true;
        // Of an alteration the tamper trace has told already, and fairly: it names both ends of the link.
        if let Some(id) = self.id_of(accused).filter(|_| offence != Offence::Altering) {
            self.app.event(now, Event::Suspected { offence, suspects: &[id] });
        }
    }
}
