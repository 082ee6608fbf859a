//! Keeping a station linked into its ring: dialling the next station round that answers, and
//! skipping, moving or withdrawing when that fails.

use std::net::SocketAddr;
use std::time::Duration;

use super::directory::{Directory, DirectoryEntry, Gap, Reachability, StationInfo};
use super::identity::RingIdentity;
use super::link::LinkId;
use super::links::{Links, Neighbour};
use super::lost::LostStations;
use super::merge::MergeRank;
use super::message::{Hello, LinkMessage, ProbeRequest};
use super::pings::PingTracker;
use super::probe::{ANSWER_TIMEOUT, DIAL_TIMEOUT, Probe, ProbePurpose};
use super::reform_timers::ReformTimers;
use super::successor::{PingState, Successor};
use super::timer::RETRY_PAUSE;
use crate::station::{NodeId, Station};
use crate::{Application, MAX_RANK_BYTES, Reason};

/// How many stations on either side a liveness check takes in.
const LIVENESS_REACH: usize = 4;

/// A message that has no place on the link that it came on.
pub(super) struct UnexpectedMessage;

/// A newcomer has waited, and is to ask for a position again.
pub(super) struct RetryJoin;

/// A station and its links to the ring. It owns the choice of successor. The public fields are
/// parts with rules of their own, which joining, eviction and access control use too.
pub(super) struct Topology<A> {
    pub station: Station<A>,
    pub links: Links,
    pub directory: Directory,
    pub lost: LostStations,
    pub identity: RingIdentity,
    pub rng: fastrand::Rng,
    successor: Successor,
    reform_timers: Option<ReformTimers>,
    /// The generation that the directory was last tidied for.
    settled: Option<u64>,
}

impl<A: Application> Topology<A> {
    pub fn new(station: Station<A>, listening: SocketAddr, greeting: String) -> Self {
        let node = station.ring().node();
        Self {
            station,
            links: Links::new(greeting),
            directory: Directory::new(node, listening),
            lost: LostStations::default(),
            identity: RingIdentity::default(),
            rng: fastrand::Rng::with_seed(u32::from_be_bytes(node.0).into()),
            successor: Successor::Nobody,
            reform_timers: None,
            settled: None,
        }
    }

    pub fn successor(&self) -> Successor {
        self.successor
    }

    pub fn neighbours(&self) -> impl Iterator<Item = Neighbour> + use<A> {
        self.links.predecessor().into_iter().chain(self.successor.neighbour())
    }

    /// The stations of its ring, itself included.
    pub fn members(&self) -> Vec<StationInfo> {
        let mut stations = self.directory.stations();
        stations.retain(|info| self.station.ring().has_member(info.node));
        stations
    }

    /// What the distances on this ring add to any wait for an answer.
    pub fn slack(&self) -> Duration {
        match self.successor {
            Successor::Linked { round_trip, .. } => self.station.timer().slack().max(round_trip),
            _ => self.station.timer().slack(),
        }
    }

    pub fn lap_millis(&self) -> u16 {
        self.station.timer().lap().as_millis().try_into().unwrap_or(u16::MAX)
    }

    pub fn is_blocked(&self, node: NodeId) -> bool {
        self.station.watchdog().is_blocked(self.station.ring(), node)
    }

    /// Whether a station that takes itself for a member is not one of this ring.
    pub fn is_apart(&self, node: NodeId) -> bool {
        if self.station.is_running() {
            !self.station.ring().has_member(node) && self.neighbours().all(|it| it.node != node)
        } else if self.directory.get(node).is_some() {
            false
        } else {
            // One that is on its way in cannot know everyone yet, but knows whom it has left.
            self.station.ring().is_member() || self.lost.stations().any(|lost| lost.node == node)
        }
    }

    /// `None` unless this station is on a ring.
    pub fn rank(&self) -> Option<MergeRank> {
        let ring = self.station.ring();
        let least_node = ring.members().min().filter(|_| !self.successor.is_detached())?;
        let bounded = |rank: Vec<u8>| if rank.len() <= MAX_RANK_BYTES { rank } else { Vec::new() };
        Some(MergeRank {
            has_state: self.station.has_state(),
            app: self.station.app().rank().map(bounded),
            stations: ring.members().count() as u8,
            kept_going: !self.station.fell_behind(),
            least_node,
        })
    }

    pub fn deadline(&self) -> Duration {
        let timers = [
            self.links.deadline(),
            self.successor.deadline(),
            self.lost.deadline(),
            self.reform_timers.as_ref().map(ReformTimers::deadline),
        ];
        timers.into_iter().flatten().fold(self.station.deadline(), Duration::min)
    }

    pub fn found(&mut self, now: Duration) {
        self.successor = Successor::Nobody;
        self.identity.found(self.directory.me().node);
        self.station.found(now);
    }

    /// Has a newcomer pause before it asks for a position again.
    pub fn pause_joining(&mut self, now: Duration) {
        self.successor = Successor::Detached { until: now + RETRY_PAUSE };
    }

    pub fn shut_down(&mut self) {
        self.links.close_all();
        self.successor = Successor::Nobody;
    }

    /// Leaves the ring, and becomes a new station that has been on none. It remembers whom it has
    /// lost, since it may be the only one to know of another part when it next founds a ring.
    pub fn reset(&mut self) {
        self.shut_down();
        let node = NodeId::from_bits(self.rng.u32(..));
        self.station.reset(node);
        let me = self.directory.me();
        self.directory = Directory::new(node, me.addr);
        self.directory.set_tunnel_port(me.tunnel.port);
        self.directory.set_overlay_key(me.overlay);
        (self.reform_timers, self.settled) = (None, None);
    }

    pub fn probe(&mut self, now: Duration, addr: SocketAddr, purpose: ProbePurpose) {
        let is_merging = matches!(purpose, ProbePurpose::Search | ProbePurpose::GapCheck { .. });
        let request = ProbeRequest {
            from: self.directory.me(),
            ring_id: self.identity.ring_id(),
            is_member: self.station.ring().is_member(),
            call_back: purpose == ProbePurpose::GapCheck { call_back: true },
            rank: is_merging.then(|| self.rank()).flatten(),
        };
        let link = self.dial(addr, LinkMessage::Probe(request));
        let until = now + purpose.timeout() + self.slack();
        self.links.add_probe(link, Probe { purpose, addr, since: now, until });
    }

    /// Finds out afresh whether a peer answers, unless it is already known not to.
    pub fn check_liveness(&mut self, now: Duration, node: NodeId) {
        let Some(peer) = self.directory.get(node).filter(|peer| peer.is_up()) else { return };
        let (addr, purpose) = (peer.info.addr, ProbePurpose::Liveness(node));
        self.directory.clear(node);
        if !self.links.has_probe(|other| other == purpose) {
            self.probe(now, addr, purpose);
        }
    }

    pub fn on_liveness_result(&mut self, now: Duration, node: NodeId, result: Reachability) {
        if let Successor::Dialling { neighbour, .. } = self.successor
            && neighbour.node == node
            && result != Reachability::Answers
        {
            self.skip(now, node, result, None);
        } else {
            self.directory.set_reachability(node, result);
        }
    }

    /// Drops the present successor, if any, and dials the best there now is.
    pub fn choose_successor(&mut self, now: Duration, cause: Option<Reason>) {
        if let Some(link) = self.successor.link() {
            self.links.close(link);
        }
        self.successor = Successor::Nobody;
        self.station.rewired(now, cause);
        if let Some(next) = self.directory.successor() {
            self.send_hello(now, next);
        } else if self.station.ring().is_member()
            && self.directory.peers().all(|it| it.reachability != Reachability::Apart)
        {
            tracing::debug!("no other station can be reached, so this one carries on alone");
            self.disconnect_neighbours(now);
            self.station.carry_on_alone(now);
        } else {
            self.withdraw(now, None);
        }
    }

    /// Takes a new position in `gap`, and points its predecessor, if any, to `old_successor`.
    pub fn move_into(&mut self, now: Duration, gap: Gap, old_successor: NodeId) {
        tracing::debug!(before = %gap.before.addr, after = %gap.after.addr, "moving");
        self.directory.move_to(gap.angle(&mut self.rng));
        if let Some(predecessor) = self.links.predecessor() {
            self.links.close_with(predecessor.link, self.redirection(old_successor));
        }
        self.choose_successor(now, None);
    }

    pub fn redirection(&self, to: NodeId) -> LinkMessage {
        LinkMessage::Redirect { to, peers: self.directory.stations() }
    }

    /// Takes a message from the station that this one dialled.
    pub fn on_successor_message(
        &mut self,
        now: Duration,
        message: LinkMessage,
    ) -> Result<(), UnexpectedMessage> {
        match (message, &mut self.successor) {
            (LinkMessage::Welcome(peers), &mut Successor::Dialling { neighbour, since, .. }) => {
                self.directory.learn(peers);
                self.pass_output_on();
                let round_trip = now - since;
                tracing::debug!(?round_trip, "linked to a successor");
                let (ping, pings) = (PingState::Off, PingTracker::new(round_trip));
                self.successor = Successor::Linked { neighbour, round_trip, ping, pings };
                self.share_directory();
                self.station.rewired(now, None);
            }
            (LinkMessage::Redirect { to, peers }, _) => {
                self.directory.learn(peers);
                self.directory.clear(to);
                self.choose_successor(now, None);
            }
            (LinkMessage::Pong, Successor::Linked { ping, neighbour, pings, .. }) => {
                *ping = PingState::RestUntil(now + RETRY_PAUSE);
                if pings.pong(now) {
                    let (node, quickest) = (neighbour.node, pings.quickest());
                    self.station.with_watchdog(now, |it, cx| it.on_pong(cx, node, quickest));
                }
            }
            (LinkMessage::Vouch(node), Successor::Dialling { .. }) => self.on_vouch(now, node),
            (LinkMessage::Apart, &mut Successor::Dialling { neighbour, .. }) => {
                self.skip(now, neighbour.node, Reachability::Apart, None);
            }
            (LinkMessage::Denial, Successor::Linked { neighbour, .. }) => {
                self.station.watchdog_mut().on_denial(neighbour.node);
            }
            (LinkMessage::Bypassed, _) => {
                tracing::info!("the ring has closed over this station");
                self.withdraw(now, Some(Reason::LinkClosed));
            }
            _ => return Err(UnexpectedMessage),
        }
        Ok(())
    }

    pub fn on_leaving(&mut self, now: Duration, id: LinkId) -> Result<(), UnexpectedMessage> {
        let node = self.neighbours().find(|it| it.link == id).ok_or(UnexpectedMessage)?.node;
        tracing::debug!(addr = ?self.addr_of(node), "a neighbour is leaving");
        self.directory.set_reachability(node, Reachability::Left);
        if let Some(predecessor) = self.links.predecessor().filter(|it| it.node == node) {
            self.links.close(predecessor.link);
        }
        if self.successor.neighbour().is_some_and(|it| it.node == node) {
            self.choose_successor(now, None);
        }
        Ok(())
    }

    pub fn on_successor_lost(&mut self, now: Duration) {
        match self.successor {
            Successor::Dialling { neighbour, .. } => {
                self.skip(now, neighbour.node, Reachability::Unreachable, None);
            }
            // A closed connection does not show that the station is gone, so it is dialled again.
            Successor::Linked { .. } => self.choose_successor(now, Some(Reason::LinkClosed)),
            Successor::Nobody | Successor::Detached { .. } => {
                debug_assert!(false, "only a successor that has a link can be lost");
            }
        }
    }

    /// A detached member does not carry on alone while it `is_checking_gap` in another ring.
    pub fn tick_successor(&mut self, now: Duration, is_checking_gap: bool) -> Option<RetryJoin> {
        if !self.successor.poll_timeout(now) {
            return None;
        }
        match &mut self.successor {
            Successor::Nobody => debug_assert!(false, "with no successor there is no timer"),
            Successor::Detached { until } if is_checking_gap && self.station.ring().is_member() => {
                *until = now + RETRY_PAUSE;
            }
            Successor::Detached { .. } => {
                self.successor = Successor::Nobody;
                if !self.station.ring().has_joined() {
                    return Some(RetryJoin);
                }
                self.station.carry_on_alone(now);
            }
            Successor::Dialling { .. } => self.on_successor_lost(now),
            &mut Successor::Linked { neighbour, ping: PingState::PongBy(_), .. } => {
                self.skip(now, neighbour.node, Reachability::Unreachable, Some(Reason::Timeout));
            }
            Successor::Linked { ping, .. } => *ping = PingState::Off,
        }
        None
    }

    /// Searches for lost stations, and deals with a ring that stays stopped.
    pub fn tick_recovery(&mut self, now: Duration) {
        if let Some(lost) = self.lost.take_due(now) {
            self.probe(now, lost.addr, ProbePurpose::Search);
        }
        let is_due = self.reform_timers.as_mut().is_some_and(|it| it.poll_liveness_check(now));
        if is_due && self.station.ring().is_member() {
            // Asking the near ones all at once finds several dead in the time that one would take.
            let up = self.directory.up();
            for near in up.iter().take(LIVENESS_REACH).chain(up.iter().rev().take(LIVENESS_REACH)) {
                self.check_liveness(now, near.node);
            }
        }
        if self.reform_timers.as_ref().is_some_and(|it| it.is_too_long(now)) {
            tracing::info!("the ring has not formed in time, so this station withdraws");
            self.withdraw(now, Some(Reason::Timeout));
        }
    }

    /// With no successor to take it the output is lost, which the next round makes good.
    pub fn pass_output_on(&mut self) {
        let output = self.station.take_output();
        if let Some(link) = self.successor.neighbour().and_then(|it| self.links.get_mut(it.link)) {
            link.send_frames(&output);
        }
    }

    /// If the ring has just formed, forgets who could not be reached, and returns true.
    pub fn settle_if_formed(&mut self, now: Duration) -> bool {
        if !self.station.is_running() || self.station.generation() == self.settled {
            return false;
        }
        (self.settled, self.reform_timers) = (self.station.generation(), None);
        self.links.cancel_probes(ProbePurpose::is_liveness);
        let neighbours = self.neighbours().map(|neighbour| neighbour.node);
        let present: Vec<_> = self.station.ring().members().chain(neighbours).collect();
        self.lost.remember(now, self.directory.settle(|node| present.contains(&node)));
        for station in self.directory.stations() {
            self.lost.forget(station.addr);
        }
        self.share_directory();
        true
    }

    /// Gives a ring that is stopped its whole time to form again.
    pub fn restart_stoppage(&mut self) {
        self.reform_timers = None;
    }

    /// Starts the timers of a ring that has stopped, and any ping that is due.
    pub fn watch_ring(&mut self, now: Duration) {
        let (is_stopped, timer) = (!self.station.is_running(), self.station.timer());
        let has_position = self.station.ring().has_joined() && !self.successor.is_detached();
        if has_position && is_stopped && self.reform_timers.is_none() {
            let timed_out = self.station.failure() == Some(Reason::Timeout);
            self.reform_timers =
                Some(ReformTimers::new(now, timer.timeout(), self.slack(), timed_out));
        }
        if let Successor::Linked { round_trip, ping: ping @ PingState::Off, .. } =
            &mut self.successor
            && is_stopped
        {
            *ping = PingState::PongBy(now + ANSWER_TIMEOUT + timer.backlog() + *round_trip);
            self.ping(now);
        } else if self.station.watchdog_mut().start_ping(now) {
            self.ping(now);
        }
        debug_assert!(
            self.successor.link().is_none_or(|link| self.links.get(link).is_some()),
            "a successor's link is open"
        );
    }

    /// News of a station goes round ahead of its ballot, so every member can dial every other.
    pub fn share_directory(&mut self) {
        if let Some(Neighbour { link, .. }) = self.successor.neighbour() {
            self.links.send(link, LinkMessage::Peers(self.directory.stations()));
        }
    }

    /// Tells its neighbours that it is leaving, and from now on counts all its peers as lost.
    pub fn disconnect_neighbours(&mut self, now: Duration) {
        let predecessor = self.links.predecessor().map(|it| it.link);
        for link in self.successor.link().into_iter().chain(predecessor) {
            self.links.close_with(link, LinkMessage::Leaving);
        }
        (self.successor, self.reform_timers) = (Successor::Nobody, None);
        self.links.cancel_probes(ProbePurpose::is_liveness);
        let peers = self.directory.settle(|_| false);
        if self.station.ring().has_joined() {
            self.lost.remember(now, peers);
        }
    }

    /// Gives up its position, and waits a little for a ring to enter before it carries on alone.
    fn withdraw(&mut self, now: Duration, cause: Option<Reason>) {
        let has_joined = self.station.ring().has_joined();
        let wait = if has_joined { ANSWER_TIMEOUT + self.slack() } else { RETRY_PAUSE };
        tracing::debug!(?wait, "withdrawing");
        self.disconnect_neighbours(now);
        self.station.rewired(now, cause);
        self.successor = Successor::Detached { until: now + wait };
    }

    fn skip(&mut self, now: Duration, node: NodeId, why: Reachability, cause: Option<Reason>) {
        tracing::debug!(addr = ?self.addr_of(node), ?why, "skipping a station");
        self.directory.set_reachability(node, why);
        self.choose_successor(now, cause);
    }

    /// Another station can reach `node`, so the fault is on the way there from here.
    fn on_vouch(&mut self, now: Duration, node: NodeId) {
        let Some(peer) = self.directory.get_mut(node) else { return self.withdraw(now, None) };
        if peer.vouch() {
            // It may only have been slow.
            self.directory.clear(node);
            self.choose_successor(now, None);
            return self.check_liveness(now, node);
        }
        let may_move = self.reform_timers.as_mut().is_some_and(ReformTimers::count_move);
        match self.directory.reachable_gap(&mut self.rng) {
            Some(gap) if may_move && self.station.ring().is_member() => {
                self.move_into(now, gap, node)
            }
            _ => self.withdraw(now, None),
        }
    }

    fn ping(&mut self, now: Duration) {
        if let Successor::Linked { neighbour, pings, .. } = &mut self.successor {
            pings.ping(now);
            self.links.send(neighbour.link, LinkMessage::Ping);
        }
    }

    fn send_hello(&mut self, now: Duration, next: StationInfo) {
        let ring = self.station.ring();
        let gets_second_opinion = |peer: &&DirectoryEntry| {
            peer.reachability != Reachability::Left
                && (!ring.is_member() || ring.has_member(peer.info.node))
        };
        let (accused, ignored) = self.directory.down().partition(gets_second_opinion);
        let nodes = |peers: Vec<&DirectoryEntry>| peers.iter().map(|it| it.info.node).collect();
        let hello = Hello {
            from: self.directory.me(),
            to: next.node,
            is_member: ring.is_member(),
            accused: nodes(accused),
            ignored: nodes(ignored),
            positions: self.directory.peers().map(|it| (it.info.node, it.info.position)).collect(),
            lap_millis: self.lap_millis(),
        };
        tracing::debug!(addr = %next.addr, "dialling a successor");
        let link = self.dial(next.addr, LinkMessage::Hello(hello));
        // It may have to wait for a probe of its own before it answers.
        let until = now + DIAL_TIMEOUT + ANSWER_TIMEOUT + 2 * self.slack();
        let neighbour = Neighbour { link, node: next.node };
        self.successor = Successor::Dialling { neighbour, since: now, until };
    }

    pub fn dial(&mut self, addr: SocketAddr, first_message: LinkMessage) -> LinkId {
        self.links.dial(addr, self.identity.secret_for(addr), first_message)
    }

    fn addr_of(&self, node: NodeId) -> Option<SocketAddr> {
        self.directory.get(node).map(|peer| peer.info.addr)
    }
}
