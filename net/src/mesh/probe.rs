//! Asking after a station on a connection of its own, which no ring notices.

use std::net::SocketAddr;
use std::time::Duration;

use super::directory::{Reachability, StationInfo};
use super::merge::MergeRank;
use super::message::{LinkMessage, ProbeReply, RingId};
use super::{LinkId, MAX_LINKS, MeshEndpoint, is_due};
use crate::station::NodeId;
use crate::{Application, Error, MAX_RANK_BYTES, Reason};

/// For an answer from a member of a stopped ring, on top of that ring's slack.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_millis(600);
/// Long enough for TCP to repeat a lost SYN once.
pub(super) const DIAL_TIMEOUT: Duration = Duration::from_secs(2);
const CONTACT_TIMEOUT: Duration = Duration::from_secs(5);
/// A ring that is only taking in a newcomer is running again before this.
const FIRST_LIVENESS_DELAY: Duration = Duration::from_millis(100);
const LIVENESS_PERIOD: Duration = Duration::from_millis(300);
/// How many stations on either side a liveness check takes in.
const LIVENESS_REACH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProbePurpose {
    /// A newcomer's first call, to any member.
    Contact,
    /// Is this station of a stopped ring still there?
    Liveness(NodeId),
    /// Is this lost station on a greater ring?
    Search,
    /// Could this station be a neighbour?
    GapCheck { call_back: bool },
    /// For `asker`, which waits on `link`.
    CallBack { link: LinkId, asker: NodeId, invites: Option<bool> },
}

#[derive(Debug)]
pub(super) struct Probe {
    pub purpose: ProbePurpose,
    pub addr: SocketAddr,
    pub until: Duration,
}

impl<A: Application> MeshEndpoint<A> {
    pub(super) fn probe(&mut self, now: Duration, addr: SocketAddr, purpose: ProbePurpose) {
        let timeout = match purpose {
            ProbePurpose::Liveness(_) => ANSWER_TIMEOUT,
            ProbePurpose::Search | ProbePurpose::CallBack { .. } => DIAL_TIMEOUT,
            ProbePurpose::GapCheck { call_back: false } => DIAL_TIMEOUT,
            ProbePurpose::Contact | ProbePurpose::GapCheck { call_back: true } => CONTACT_TIMEOUT,
        };
        let is_merging = matches!(purpose, ProbePurpose::Search | ProbePurpose::GapCheck { .. });
        let probe = LinkMessage::Probe {
            from: self.directory.me,
            ring_id: self.ring_id,
            is_member: self.station.is_member(),
            call_back: purpose == ProbePurpose::GapCheck { call_back: true },
            rank: is_merging.then(|| self.rank()).flatten(),
        };
        let link = self.dial(addr, probe);
        self.probes.insert(link, Probe { purpose, addr, until: now + timeout + self.slack() });
    }

    /// Finds out afresh whether a peer answers, unless it is already known not to.
    pub(super) fn check_liveness(&mut self, now: Duration, node: NodeId) {
        let Some(peer) = self.directory.get_mut(node).filter(|peer| peer.is_up()) else { return };
        peer.reachability = Reachability::Untried;
        let (addr, purpose) = (peer.info.addr, ProbePurpose::Liveness(node));
        if self.probes.values().all(|probe| probe.purpose != purpose) {
            self.probe(now, addr, purpose);
        }
    }

    pub(super) fn cancel_probes(&mut self, unwanted: impl Fn(ProbePurpose) -> bool) {
        while let Some((&link, _)) = self.probes.iter().find(|(_, it)| unwanted(it.purpose)) {
            self.close(link);
        }
    }

    /// When a ring that stopped `now` is to be asked who is still there.
    pub(super) fn first_liveness_check(&self, now: Duration) -> Duration {
        let has_waited = self.station.failure() == Some(Reason::Timeout);
        if has_waited { now } else { now + FIRST_LIVENESS_DELAY + 2 * self.slack() }
    }

    pub(super) fn tick_probes(&mut self, now: Duration) {
        while let Some((link, addr)) = (self.probes.iter_mut())
            .find_map(|(&link, it)| is_due(&mut it.until, now).then_some((link, it.addr)))
        {
            self.end_probe(now, link, Err(Error::TimedOut(addr)));
        }
        if let Some(lost) = self.lost.take_due(now) {
            self.probe(now, lost.addr, ProbePurpose::Search);
        }
        // Asking the near ones all at once finds several dead in the time that one would take.
        if let Some(stop) = self.stop.as_mut().filter(|stop| stop.next_liveness_check <= now) {
            stop.next_liveness_check = now + LIVENESS_PERIOD;
            let up = if self.station.is_member() { self.directory.up() } else { Vec::new() };
            let near = up.iter().take(LIVENESS_REACH).chain(up.iter().rev().take(LIVENESS_REACH));
            near.for_each(|info| self.check_liveness(now, info.node));
        }
    }

    pub(super) fn end_probe(
        &mut self,
        now: Duration,
        id: LinkId,
        result: Result<ProbeReply, Error>,
    ) {
        let Some(Probe { purpose, addr, .. }) = self.probes.remove(&id) else { return };
        self.close(id);
        if let (ProbePurpose::Search, Ok(report)) = (purpose, &result) {
            return self.on_search_reply(now, addr, report.clone());
        }
        let result = result.and_then(|report| match self.is_same_ring(report.ring_id) {
            true => Ok(report),
            false => Err(Error::Refused(addr)),
        });
        let from = |node| result.as_ref().ok().filter(|report| report.from.node == node);
        match purpose {
            ProbePurpose::Contact => self.on_contact_reply(now, result),
            ProbePurpose::GapCheck { .. } => self.on_gap_reply(now, result.ok()),
            ProbePurpose::Search => {}
            ProbePurpose::CallBack { link, asker, invites } => {
                let report = ProbeReply {
                    unreachable: from(asker).is_none(),
                    invites,
                    ..self.report(asker)
                };
                self.close_with(link, LinkMessage::ProbeReply(report));
            }
            ProbePurpose::Liveness(node) => {
                let reachability = match from(node) {
                    None => Reachability::Unreachable,
                    Some(report) if report.apart && self.station.is_member() => Reachability::Apart,
                    Some(_) => Reachability::Answers,
                };
                self.on_liveness_result(now, node, reachability);
            }
        }
    }

    pub(super) fn on_probe(&mut self, now: Duration, id: LinkId, probe: LinkMessage) {
        let LinkMessage::Probe { from, ring_id, is_member, call_back, rank } = probe else {
            return;
        };
        let is_same_ring = self.is_same_ring(ring_id);
        if is_same_ring && is_member && self.station.is_member() && self.is_apart(from.node) {
            // It may be the only one of the two parts that knows where the other is.
            self.lost.remember(now, [from]);
        }
        let theirs = rank.filter(|_| is_same_ring && self.is_apart(from.node));
        let invites = theirs.and_then(|theirs| {
            let until = now + 2 * self.station.token_timeout();
            self.arbiter.answer((&self.rank()?, &theirs), &self.station.app, until)
        });
        let is_asking_again = |probe: &Probe| matches!(probe.purpose, ProbePurpose::CallBack { link, .. } if link == id);
        if !(is_same_ring && call_back) {
            let mut report = ProbeReply { invites, ..self.report(from.node) };
            // A liveness check has no use for these, and another ring no right to them.
            if !(is_same_ring && (report.apart || !is_member)) {
                report.ring.clear();
                report.rank = report.rank.map(|rank| MergeRank { app: None, ..rank });
            }
            self.close_with(id, LinkMessage::ProbeReply(report));
        } else if self.links.len() < MAX_LINKS && !self.probes.values().any(is_asking_again) {
            self.probe(
                now,
                from.addr,
                ProbePurpose::CallBack { link: id, asker: from.node, invites },
            );
        } else {
            self.close(id);
        }
    }

    /// Whether a station that takes itself for a member is not one of this ring.
    pub(super) fn is_apart(&self, node: NodeId) -> bool {
        if self.station.generation().is_some() {
            !self.station.has_member(node) && !self.is_neighbour(node)
        } else if self.directory.get(node).is_some() {
            false
        } else {
            // One that is on its way in cannot know everyone yet, but knows whom it has left.
            self.station.is_member() || self.lost.stations().any(|lost| lost.node == node)
        }
    }

    /// `None` unless this station is on a ring.
    pub(super) fn rank(&self) -> Option<MergeRank> {
        let least_node = self.station.members().min().filter(|_| !self.successor.is_detached())?;
        let stations = self.station.members().count() as u8;
        let (has_state, kept_going) = (self.station.has_state(), !self.station.fell_behind());
        let bounded = |rank: Vec<u8>| if rank.len() <= MAX_RANK_BYTES { rank } else { Vec::new() };
        let app = self.station.app.rank().map(bounded);
        Some(MergeRank { has_state, app, stations, kept_going, least_node })
    }

    fn is_same_ring(&self, other: Option<RingId>) -> bool {
        self.ring_id.zip(other).is_none_or(|(ours, theirs)| ours == theirs)
    }

    fn report(&self, prober: NodeId) -> ProbeReply {
        let is_on_ring = |info: &StationInfo| self.station.has_member(info.node);
        ProbeReply {
            from: self.directory.me,
            ring_id: self.ring_id,
            rank: self.rank(),
            invites: None,
            is_running: self.station.generation().is_some(),
            is_ready: self.station.app.is_ready(),
            apart: self.is_apart(prober),
            unreachable: false,
            ring: self.directory.stations().into_iter().filter(is_on_ring).collect(),
            is_public: self.admission.is_public(),
        }
    }
}
