//! Getting on to a ring, for a newcomer and for the part of a split that gives way alike.
//!
//! A station first makes sure, by probes, that it can reach its future successor and be reached by
//! its future predecessor. So one that does not fit never stops the ring.

use std::net::SocketAddr;
use std::time::Duration;

use super::bookmark::Bookmark;
use super::contacts::Contacts;
use super::directory::{Gap, StationInfo};
use super::identity::Resumption;
use super::link_choice::{Choice, GatewayOffer, LinkChooser};
use super::merge::{MergeArbiter, MergeRank};
use super::message::ProbeReply;
use super::probe::ProbePurpose;
use super::topology::Topology;
use crate::{Application, Error, LinkMode, MAX_STATIONS, Reason};

/// Each rejoin stops the ring, so a station that keeps dropping out waits longer each time.
const REJOIN_PAUSES_S: [u64; 7] = [0, 0, 1, 2, 4, 8, 16];
/// After this long without another, earlier rejoins no longer count.
const REJOINS_FORGOTTEN: Duration = Duration::from_secs(30);

/// What the endpoint has to act on.
pub(super) enum JoinEvent {
    /// The station has taken a position in a ring, and is dialling its successor.
    Entering {
        is_public: bool,
    },
    /// It is to be a remote instead.
    Remote(GatewayOffer),
    Failed(Error),
}

/// A gap whose two sides are being probed.
#[derive(Clone, Copy, Debug)]
enum GapCheck {
    AwaitingBoth(Gap),
    AwaitingOne(Gap),
}

/// Finds a ring to enter, and a gap in it.
#[derive(Debug, Default)]
pub(super) struct Joiner {
    /// A newcomer's, until its ring first forms.
    contacts: Option<Contacts>,
    /// The members of the ring that it was on before a restart.
    former_members: Vec<StationInfo>,
    gap_check: Option<GapCheck>,
    /// Where the last gap that would not do ended. The next to be tried starts there.
    tried_up_to: Option<u64>,
    rejoins: usize,
    rejoined_at: Duration,
    arbiter: MergeArbiter,
    pub chooser: LinkChooser,
}

impl Joiner {
    pub fn is_checking_gap(&self) -> bool {
        self.gap_check.is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.contacts
            .as_ref()
            .map(Contacts::deadline)
            .into_iter()
            .chain(self.chooser.deadline())
            .min()
    }

    /// Whether the station has yet to be on any ring.
    pub fn is_newcomer(&self) -> bool {
        self.contacts.is_some()
    }

    /// Forgets all that concerns entering a ring.
    pub fn on_remote(&mut self) {
        *self = Self { chooser: std::mem::take(&mut self.chooser), ..Self::default() };
        self.chooser.on_remote();
    }

    pub fn on_formed(&mut self) {
        self.contacts = None;
    }

    pub fn join(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        addrs: Vec<SocketAddr>,
    ) -> Option<JoinEvent> {
        tracing::info!(?addrs, "joining");
        self.contacts = Contacts::new(now, addrs);
        self.probe_contact(now, topology)
    }

    /// Joins through `invitations`, or else the ring of the bookmark, or else founds that anew.
    pub fn resume(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        mut bookmark: Bookmark,
        invitations: Vec<SocketAddr>,
    ) -> Option<JoinEvent> {
        if bookmark.ring_id().is_some_and(|it| !it.matches(topology.identity.password())) {
            tracing::info!("the password has changed, so the bookmarked ring is not resumed");
            bookmark = Bookmark::default();
        }
        self.former_members = bookmark.members().collect();
        let others = bookmark.members().map(|it| it.addr).filter(|it| !invitations.contains(it));
        let addrs = invitations.iter().copied().chain(others).collect();
        topology.identity.resume(Resumption { ring_id: bookmark.ring_id(), invitations });
        self.join(now, topology, addrs)
    }

    /// Gives up joining. To be called once the [`deadline`](Self::deadline) has passed.
    pub fn on_timeout(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
    ) -> Option<JoinEvent> {
        if let Some(offer) = self.chooser.poll_timeout(now) {
            return Some(JoinEvent::Remote(offer));
        }
        let error = self.contacts.take()?.into_timeout_error();
        self.fail(now, topology, error)
    }

    /// Has a newcomer ask its next contact about the ring.
    pub fn probe_contact(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
    ) -> Option<JoinEvent> {
        let Some(addr) = self.contacts.as_ref().and_then(Contacts::current) else {
            let error = self.contacts.take().and_then(Contacts::into_error);
            return self.fail(now, topology, error.unwrap_or(Error::NoAddress));
        };
        topology.probe(now, addr, ProbePurpose::Contact);
        None
    }

    pub fn on_contact_reply(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        (addr, took): (SocketAddr, Duration),
        result: Result<ProbeReply, Error>,
    ) -> Option<JoinEvent> {
        let (contacts, identity) = (self.contacts.as_mut()?, &topology.identity);
        // What another ring at a former member's address says is of no interest.
        let is_other_ring = |&addr: &SocketAddr| match &result {
            Ok(reply) => identity.is_unexpected_at(addr, reply.ring_id),
            Err(error) => error.is_access_denied() && identity.expected_at(addr).is_some(),
        };
        let other_ring_at = contacts.current().filter(is_other_ring);
        let reply = match other_ring_at.map_or(result, |addr| Err(Error::Refused(addr))) {
            Ok(reply) => reply,
            // Trying the next address would give an impostor who has many a guess with each.
            Err(error @ Error::WrongPassword(_)) => return Some(JoinEvent::Failed(error)),
            Err(error) => {
                tracing::debug!(%error, "a contact failed");
                contacts.drop_current(error);
                return self.probe_contact(now, topology);
            }
        };
        // Whether the resumed ring has an older state than was kept here; `None` if it cannot say.
        let is_stale = match reply.rank.as_ref().filter(|_| identity.is_resumed_ring(reply.ring_id))
        {
            Some(rank) => rank.is_behind(topology.station.app()),
            None => Some(false),
        };
        if is_stale == Some(true) {
            self.found_resumed_ring(now, topology, reply.ring);
        } else if is_full(&reply) {
            return Some(JoinEvent::Failed(Error::Full));
        } else if is_stale.is_some() && reply.rank.is_some() && !reply.ring.is_empty() {
            contacts.learn(&reply.ring);
            topology.identity.set_ring_id(reply.ring_id);
            // One round trip opens the connection, and a password takes another.
            let round_trip = took / if topology.identity.password().is_some() { 3 } else { 2 };
            match self.chooser.choose(now, addr, &reply, Some(round_trip)) {
                Choice::Ring if reply.is_only_gateway => {
                    return Some(JoinEvent::Failed(Error::OnlyRemotes(addr)));
                }
                Choice::Ring => {
                    let lap = Duration::from_millis(reply.lap_millis.into()) + round_trip;
                    topology.station.expect_lap(lap);
                    contacts.allow_for(lap);
                    self.check_gap(now, topology, &reply.ring)
                }
                Choice::Remote(offer) => return Some(JoinEvent::Remote(offer)),
                Choice::AskAgain => return self.probe_contact(now, topology),
            }
        } else {
            if reply.rank.is_none() && !reply.ring.is_empty() {
                // It is a remote, and has named its ring.
                contacts.learn(&reply.ring);
                if self.chooser.mode == LinkMode::Tunnelled {
                    topology.identity.set_ring_id(reply.ring_id);
                    let (ring, is_public) = (reply.ring, reply.is_public);
                    return Some(JoinEvent::Remote(GatewayOffer { addr, ring, is_public }));
                }
            }
            contacts.try_current_later();
            topology.pause_joining(now);
        }
        None
    }

    /// Whoever now listens at the address of a lost station has answered.
    pub fn on_search_reply(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        addr: SocketAddr,
        reply: &ProbeReply,
    ) -> Option<JoinEvent> {
        // Its gateway will search for a remote of this ring, if it is lost again.
        let is_remote_here = reply.gateway.is_some_and(|it| topology.station.ring().has_member(it));
        let is_back = topology.station.is_running()
            && (is_remote_here || !topology.is_apart(reply.from.node));
        let is_unrelated = reply.ring_id.is_some() && reply.ring_id != topology.identity.ring_id();
        if is_back || is_unrelated || topology.is_blocked(reply.from.node) {
            topology.lost.forget(addr);
            return None;
        }
        if reply.ring_id.is_none() || !reply.apart && reply.rank.is_some() {
            return None;
        }
        let unknown = reply.ring.iter().filter(|it| topology.directory.get(it.node).is_none());
        topology.lost.remember(now, unknown.copied());

        // A remote has named its ring, and has no more to say.
        if !reply.apart {
            return None;
        }

        let pause = REJOIN_PAUSES_S[self.rejoins.min(REJOIN_PAUSES_S.len() - 1)];
        // A gateway is heeded meanwhile, or one that takes no calls could try a gap for ever.
        let is_busy = self.is_checking_gap() && !reply.is_gateway;
        let is_free = !is_busy && now >= self.rejoined_at + Duration::from_secs(pause);
        let loses_nothing = reply.is_ready || !topology.station.app().is_ready();
        if !(is_free && reply.is_running && loses_nothing) {
            return None;
        } else if self.would_join(now, topology, reply) != Some(true) && !reply.is_only_gateway {
            let is_alone = topology.station.is_running() && topology.neighbours().next().is_none();
            return self
                .chooser
                .poll_one_way(now, addr, reply)
                .filter(|_| is_alone)
                .map(JoinEvent::Remote);
        }
        match self.chooser.choose(now, addr, reply, None) {
            Choice::Remote(offer) => return Some(JoinEvent::Remote(offer)),
            Choice::Ring if !reply.is_only_gateway && !self.is_checking_gap() => {
                self.check_gap(now, topology, &reply.ring)
            }
            Choice::Ring | Choice::AskAgain => {}
        }
        None
    }

    /// One side of the gap has answered, or failed to.
    pub fn on_gap_reply(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        reply: Option<ProbeReply>,
    ) -> Option<JoinEvent> {
        let check = self.gap_check.take()?;
        let (GapCheck::AwaitingBoth(gap) | GapCheck::AwaitingOne(gap)) = check;
        let is_unreachable = reply.as_ref().is_some_and(|reply| reply.unreachable);
        let will_do = |reply: &ProbeReply| {
            let is_a_side = [gap.before.node, gap.after.node].contains(&reply.from.node);
            // A side that is still being sent the state cannot compare, and need not.
            is_a_side && !is_unreachable && self.would_join(now, topology, reply) != Some(false)
        };
        match (reply.filter(will_do), check) {
            (Some(_), GapCheck::AwaitingBoth(_)) => {
                self.gap_check = Some(GapCheck::AwaitingOne(gap))
            }
            (Some(reply), GapCheck::AwaitingOne(_)) => {
                self.chooser.on_entered();
                self.enter(now, topology, gap, reply.ring);
                return Some(JoinEvent::Entering { is_public: reply.is_public });
            }
            (None, _) => {
                let (before, after) = (gap.before.addr, gap.after.addr);
                tracing::debug!(%before, %after, is_unreachable, "a gap will not do");
                topology.links.cancel_probes(|it| matches!(it, ProbePurpose::GapCheck { .. }));
                self.tried_up_to = Some(gap.after.sort_key());
                if let Some(offer) = self.chooser.on_gap_failed(is_unreachable) {
                    return Some(JoinEvent::Remote(offer));
                }
                let contacts = self.contacts.as_mut()?;
                if is_unreachable && contacts.count_failed_call_back() {
                    let port = topology.directory.me().addr.port();
                    return Some(JoinEvent::Failed(Error::Unreachable(port)));
                }
                topology.pause_joining(now);
            }
        }
        None
    }

    /// Whether the part of a split with `theirs` is to come here, if this part decides and can.
    pub fn invite(
        &mut self,
        now: Duration,
        topology: &Topology<impl Application>,
        theirs: &MergeRank,
    ) -> Option<bool> {
        let until = now + 2 * topology.station.timer().timeout();
        self.arbiter.answer((&topology.rank()?, theirs), topology.station.app(), until)
    }

    /// A resuming station that has found nobody founds its ring again.
    fn fail(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        error: Error,
    ) -> Option<JoinEvent> {
        let was_refused = matches!(error, Error::Version { .. }) || error.is_access_denied();
        let found_nobody = topology.identity.ring_id().is_none() && !was_refused;
        if !(found_nobody && topology.identity.is_resuming()) {
            return Some(JoinEvent::Failed(error));
        }
        self.found_resumed_ring(now, topology, Vec::new());
        None
    }

    /// Any `others`, and any members who were only out of reach, are then the other part of a
    /// split.
    fn found_resumed_ring(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        others: Vec<StationInfo>,
    ) {
        debug_assert!(topology.identity.is_resuming(), "only a resuming station founds late");
        tracing::info!(others = others.len(), "founding the bookmarked ring again");
        self.contacts = None;
        topology.links.cancel_probes(|_| true);
        topology.found(now);
        topology.lost.remember(now, self.former_members.drain(..).chain(others));
        topology.station.mark_as_behind();
    }

    /// `None` if the two parts cannot be compared yet.
    fn would_join(
        &self,
        now: Duration,
        topology: &Topology<impl Application>,
        reply: &ProbeReply,
    ) -> Option<bool> {
        let Some(theirs) = &reply.rank else { return Some(false) };
        if self.contacts.is_some() {
            return Some(true);
        }
        let is_on_its_way =
            !topology.station.ring().is_member() && !topology.successor().is_detached();
        if is_on_its_way || !reply.apart || is_full(reply) {
            return Some(false);
        }
        let app = topology.station.app();
        match topology.rank() {
            Some(ours) => self.arbiter.should_join(now, (&ours, theirs), app, reply.invites),
            None => theirs.is_behind(app).map(|is_behind| !is_behind),
        }
    }

    fn check_gap(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        ring: &[StationInfo],
    ) {
        let me = topology.directory.me().node;
        let gaps = Gap::all(ring.iter().copied().filter(|info| info.node != me));
        // A point drawn at random falls most often in a wide gap, which keeps the gaps even.
        let point = self.tried_up_to.take().unwrap_or_else(|| topology.rng.u64(..));
        let holds_point =
            gaps.into_iter().min_by_key(|it| point.wrapping_sub(it.before.sort_key()));
        let Some(gap) = holds_point else { return };
        self.gap_check = Some(GapCheck::AwaitingBoth(gap));
        topology.probe(now, gap.before.addr, ProbePurpose::GapCheck { call_back: true });
        topology.probe(now, gap.after.addr, ProbePurpose::GapCheck { call_back: false });
    }

    fn enter(
        &mut self,
        now: Duration,
        topology: &mut Topology<impl Application>,
        gap: Gap,
        ring: Vec<StationInfo>,
    ) {
        if topology.station.ring().has_joined() {
            tracing::info!(via = %gap.after.addr, "merging into the other part of a split");
            topology.disconnect_neighbours(now);
            topology.station.rejoin(now, Some(Reason::Split));
            let is_recent = now < self.rejoined_at + REJOINS_FORGOTTEN;
            self.rejoins = if is_recent { self.rejoins + 1 } else { 1 };
            self.rejoined_at = now;
        }
        topology.directory.learn(ring.into_iter().chain([gap.before, gap.after]));
        topology.directory.move_to(gap.angle(&mut topology.rng));
        topology.choose_successor(now, None);
    }
}

fn is_full(reply: &ProbeReply) -> bool {
    reply.rank.as_ref().is_some_and(|rank| usize::from(rank.stations) >= MAX_STATIONS)
}
