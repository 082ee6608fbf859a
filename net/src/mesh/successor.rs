//! Choosing a successor: the next station round the ring that answers.

use std::io::ErrorKind;
use std::time::Duration;

use super::directory::{DirectoryEntry, Gap, Reachability, StationInfo};
use super::message::{Hello, LinkMessage};
use super::pings::PingTracker;
use super::probe::{ANSWER_TIMEOUT, DIAL_TIMEOUT, ProbePurpose};
use super::{LinkId, MeshEndpoint, Neighbour, PAUSE, is_due};
use crate::station::NodeId;
use crate::{Application, Reason};

/// A station that has moved this often without the ring forming is itself the trouble.
const MAX_MOVES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Successor {
    /// This is a ring of one, or a newcomer that has no place yet.
    Nobody,
    /// On no ring. Then a newcomer asks again, and any other carries on alone.
    Detached {
        until: Duration,
    },
    Dialling {
        neighbour: Neighbour,
        since: Duration,
        until: Duration,
    },
    Linked {
        neighbour: Neighbour,
        round_trip: Duration,
        watch: PingState,
        pings: PingTracker,
    },
}

/// While the ring is stopped, each station checks that it is not its successor's doing.
#[derive(Clone, Copy, Debug)]
pub(super) enum PingState {
    Off,
    PongBy(Duration),
    RestUntil(Duration),
}

impl Successor {
    pub fn neighbour(self) -> Option<Neighbour> {
        if let Self::Linked { neighbour, .. } = self { Some(neighbour) } else { None }
    }

    pub fn link(self) -> Option<LinkId> {
        match self {
            Self::Dialling { neighbour, .. } | Self::Linked { neighbour, .. } => {
                Some(neighbour.link)
            }
            Self::Nobody | Self::Detached { .. } => None,
        }
    }

    pub fn is_detached(self) -> bool {
        matches!(self, Self::Detached { .. })
    }

    pub fn deadline(mut self) -> Option<Duration> {
        self.timer().copied()
    }

    fn timer(&mut self) -> Option<&mut Duration> {
        match self {
            Self::Nobody | Self::Linked { watch: PingState::Off, .. } => None,
            Self::Detached { until }
            | Self::Dialling { until, .. }
            | Self::Linked {
                watch: PingState::PongBy(until) | PingState::RestUntil(until), ..
            } => Some(until),
        }
    }
}

impl<A: Application> MeshEndpoint<A> {
    /// Drops the present successor, if any, and dials the best there now is.
    pub(super) fn choose_successor(&mut self, now: Duration, cause: Option<Reason>) {
        if let Some(link) = self.successor.link() {
            self.close(link);
        }
        self.successor = Successor::Nobody;
        self.station.rewired(now, cause);
        if let Some(next) = self.directory.successor() {
            self.greet(now, next);
        } else if self.station.is_member()
            && self.directory.peers().all(|it| it.reachability != Reachability::Apart)
        {
            self.disconnect_neighbours(now);
            self.station.carry_on_alone(now);
        } else {
            self.withdraw(now, None);
        }
    }

    /// Takes a message from the station that this one dialled.
    pub(super) fn on_answer(&mut self, now: Duration, link: LinkId, message: LinkMessage) {
        match (message, &mut self.successor) {
            (LinkMessage::Welcome(peers), &mut Successor::Dialling { neighbour, since, .. }) => {
                self.directory.learn(peers);
                self.pass_output_on();
                let round_trip = now - since;
                let (watch, pings) = (PingState::Off, PingTracker::new(round_trip));
                self.successor = Successor::Linked { neighbour, round_trip, watch, pings };
                self.share_directory();
                self.station.rewired(now, None);
            }
            (LinkMessage::Redirect { to, peers }, _) => {
                self.directory.learn(peers);
                self.directory.clear(to);
                self.choose_successor(now, None);
            }
            (LinkMessage::Pong, Successor::Linked { watch, neighbour, pings, .. }) => {
                *watch = PingState::RestUntil(now + PAUSE);
                if pings.pong(now) {
                    self.station.on_pong(now, neighbour.node, pings.quickest);
                }
            }
            (LinkMessage::Vouch(node), Successor::Dialling { .. }) => self.on_vouch(now, node),
            (LinkMessage::Apart, &mut Successor::Dialling { neighbour, .. }) => {
                self.skip(now, neighbour.node, Reachability::Apart, None);
            }
            (LinkMessage::Denial, Successor::Linked { neighbour, .. }) => {
                self.station.on_denial(neighbour.node);
            }
            (LinkMessage::Bypassed, _) => self.withdraw(now, Some(Reason::LinkClosed)),
            _ => self.closed(now, link, ErrorKind::InvalidData),
        }
    }

    pub(super) fn on_successor_lost(&mut self, now: Duration) {
        match self.successor {
            Successor::Dialling { neighbour, .. } => {
                self.skip(now, neighbour.node, Reachability::Unreachable, None);
            }
            // A closed connection does not show that the station is gone, so it is dialled again.
            _ => self.choose_successor(now, Some(Reason::LinkClosed)),
        }
    }

    pub(super) fn on_liveness_result(
        &mut self,
        now: Duration,
        node: NodeId,
        reachability: Reachability,
    ) {
        let is_dialled = matches!(self.successor, Successor::Dialling { neighbour, .. } if neighbour.node == node);
        if is_dialled && reachability != Reachability::Answers {
            self.skip(now, node, reachability, None);
        } else {
            self.directory.set_reachability(node, reachability);
        }
    }

    pub(super) fn tick_successor(&mut self, now: Duration) {
        if !self.successor.timer().is_some_and(|timer| is_due(timer, now)) {
            return;
        }
        let is_checking_gap = self.is_checking_gap();
        match &mut self.successor {
            Successor::Nobody => {}
            Successor::Detached { until } if is_checking_gap && self.station.is_member() => {
                *until = now + PAUSE
            }
            Successor::Detached { .. } => {
                self.successor = Successor::Nobody;
                if self.station.has_joined() {
                    self.station.carry_on_alone(now);
                } else {
                    self.probe_contact(now);
                }
            }
            Successor::Dialling { .. } => self.on_successor_lost(now),
            &mut Successor::Linked { neighbour, watch: PingState::PongBy(_), .. } => {
                self.skip(now, neighbour.node, Reachability::Unreachable, Some(Reason::Timeout));
            }
            Successor::Linked { watch, .. } => *watch = PingState::Off,
        }
    }

    pub(super) fn watch_successor(&mut self, now: Duration) {
        let token_timeout = ANSWER_TIMEOUT + self.station.backlog();
        if let Successor::Linked { round_trip, watch: watch @ PingState::Off, .. } =
            &mut self.successor
            && self.station.generation().is_none()
        {
            *watch = PingState::PongBy(now + token_timeout + *round_trip);
            self.ping(now);
        } else if self.station.starts_ping(now) {
            self.ping(now);
        }
    }

    fn ping(&mut self, now: Duration) {
        if let Successor::Linked { neighbour, pings, .. } = &mut self.successor {
            pings.ping(now);
            let link = neighbour.link;
            self.send(link, LinkMessage::Ping);
        }
    }

    /// News of a station goes round ahead of its claim, so every member can dial every other.
    pub(super) fn share_directory(&mut self) {
        if let Some(Neighbour { link, .. }) = self.successor.neighbour() {
            self.send(link, LinkMessage::Peers(self.directory.stations()));
        }
    }

    /// Gives up its place, and waits a little for a ring to enter before it carries on alone.
    pub(super) fn withdraw(&mut self, now: Duration, cause: Option<Reason>) {
        let wait = if self.station.has_joined() { ANSWER_TIMEOUT + self.slack() } else { PAUSE };
        self.disconnect_neighbours(now);
        self.station.rewired(now, cause);
        self.successor = Successor::Detached { until: now + wait };
    }

    /// Takes leave of its neighbours, and from now on counts all its peers as lost.
    pub(super) fn disconnect_neighbours(&mut self, now: Duration) {
        for link in self.successor.link().into_iter().chain(self.predecessor.map(|it| it.link)) {
            self.close_with(link, LinkMessage::Leaving);
        }
        (self.successor, self.stop) = (Successor::Nobody, None);
        self.cancel_probes(|purpose| matches!(purpose, ProbePurpose::Liveness(_)));
        let peers = self.directory.settle(|_| false);
        if self.station.has_joined() {
            self.lost.remember(now, peers);
        }
    }

    fn skip(
        &mut self,
        now: Duration,
        node: NodeId,
        reachability: Reachability,
        cause: Option<Reason>,
    ) {
        self.directory.set_reachability(node, reachability);
        self.choose_successor(now, cause);
    }

    /// Another station can reach `node`, so the fault is on the way there from here.
    fn on_vouch(&mut self, now: Duration, node: NodeId) {
        let Some(peer) = self.directory.get_mut(node) else { return self.withdraw(now, None) };
        peer.vouched = peer.vouched.saturating_add(1);
        if peer.vouched == 1 {
            // It may only have been slow.
            self.directory.clear(node);
            self.choose_successor(now, None);
            return self.check_liveness(now, node);
        }
        let may_move = self.stop.as_mut().is_some_and(|stop| {
            stop.moves += 1;
            stop.moves <= MAX_MOVES
        });
        let Some(gap) = self.better_gap().filter(|_| may_move && self.station.is_member()) else {
            return self.withdraw(now, None);
        };
        self.directory.move_to(gap.angle(&mut self.rng));
        if let Some(predecessor) = self.predecessor {
            self.close_with(predecessor.link, self.redirection(node));
        }
        self.choose_successor(now, None);
    }

    /// A gap between two stations that this one can reach, as far as it knows.
    fn better_gap(&mut self) -> Option<Gap> {
        let is_up =
            |it: StationInfo| self.directory.get(it.node).is_some_and(DirectoryEntry::is_up);
        // Those that it cannot reach are probably dead, but it is safer to keep clear of them all.
        let gaps = [true, false].into_iter().find_map(|is_wary| {
            let ring = self.directory.peers().filter(|it| is_wary || it.is_up() || it.vouched > 0);
            let mut gaps = Gap::all(ring.map(|peer| peer.info));
            gaps.retain(|gap| is_up(gap.before) && is_up(gap.after));
            (!gaps.is_empty()).then_some(gaps)
        })?;
        self.rng.choice(gaps)
    }

    fn greet(&mut self, now: Duration, next: StationInfo) {
        let is_member = self.station.is_member();
        let has_a_say = |peer: &&DirectoryEntry| {
            peer.reachability != Reachability::Left
                && (!is_member || self.station.has_member(peer.info.node))
        };
        let (accused, ignored): (Vec<_>, Vec<_>) = self.directory.down().partition(has_a_say);
        let nodes = |peers: Vec<&DirectoryEntry>| peers.iter().map(|peer| peer.info.node).collect();
        let hello = Hello {
            from: self.directory.me,
            to: next.node,
            is_member,
            accused: nodes(accused),
            ignored: nodes(ignored),
            positions: self.directory.peers().map(|it| (it.info.node, it.info.position)).collect(),
        };
        let neighbour =
            Neighbour { link: self.dial(next.addr, LinkMessage::Hello(hello)), node: next.node };
        // It may have to wait for a probe of its own before it answers.
        let until = now + DIAL_TIMEOUT + ANSWER_TIMEOUT + 2 * self.slack();
        self.successor = Successor::Dialling { neighbour, since: now, until };
    }
}
