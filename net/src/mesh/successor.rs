//! Choosing a successor: the next station round the ring that answers.

use std::io::ErrorKind;
use std::time::Duration;

use super::directory::{Gap, Health, Listing, Peer};
use super::echo::Echo;
use super::message::{Hello, Message};
use super::probe::{ANSWER_PATIENCE, DIAL_PATIENCE, Purpose};
use super::{LinkId, Mesh, Neighbour, PAUSE, is_due};
use crate::station::Key;
use crate::{Application, Reason};

/// A station that has moved this often without the ring forming is itself the trouble.
const MAX_MOVES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Successor {
    /// This is a ring of one, or a newcomer that has no place yet.
    Nobody,
    /// On no ring. Then a newcomer asks again, and any other carries on alone.
    Adrift {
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
        watch: Watch,
        echo: Echo,
    },
}

/// While the ring is stopped, each station checks that it is not its successor's doing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Watch {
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
            Self::Nobody | Self::Adrift { .. } => None,
        }
    }

    pub fn is_adrift(self) -> bool {
        matches!(self, Self::Adrift { .. })
    }

    pub fn deadline(mut self) -> Option<Duration> {
        self.timer().copied()
    }

    fn timer(&mut self) -> Option<&mut Duration> {
        match self {
            Self::Nobody | Self::Linked { watch: Watch::Off, .. } => None,
            Self::Adrift { until }
            | Self::Dialling { until, .. }
            | Self::Linked { watch: Watch::PongBy(until) | Watch::RestUntil(until), .. } => {
                Some(until)
            }
        }
    }
}

impl<A: Application> Mesh<A> {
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
            && self.directory.peers().all(|it| it.health != Health::Apart)
        {
            self.part_company(now);
            self.station.carry_on_alone(now);
        } else {
            self.withdraw(now, None);
        }
    }

    /// Takes a message from the station that this one dialled.
    pub(super) fn on_answer(&mut self, now: Duration, link: LinkId, message: Message) {
        match (message, &mut self.successor) {
            (Message::Welcome(peers), &mut Successor::Dialling { neighbour, since, .. }) => {
                self.directory.learn(peers);
                self.pass_output_on();
                let round_trip = now - since;
                let (watch, echo) = (Watch::Off, Echo::new(round_trip));
                self.successor = Successor::Linked { neighbour, round_trip, watch, echo };
                self.share_directory();
                self.station.rewired(now, None);
            }
            (Message::Redirect { to, peers }, _) => {
                self.directory.learn(peers);
                self.directory.clear(to);
                self.choose_successor(now, None);
            }
            (Message::Pong, Successor::Linked { watch, neighbour, echo, .. }) => {
                *watch = Watch::RestUntil(now + PAUSE);
                if echo.pong(now) {
                    self.station.on_pong(now, neighbour.key, echo.quickest);
                }
            }
            (Message::Vouch(key), Successor::Dialling { .. }) => self.on_vouch(now, key),
            (Message::Apart, &mut Successor::Dialling { neighbour, .. }) => {
                self.skip(now, neighbour.key, Health::Apart, None);
            }
            (Message::Denial, Successor::Linked { neighbour, .. }) => {
                self.station.on_denial(neighbour.key);
            }
            (Message::Bypassed, _) => self.withdraw(now, Some(Reason::LinkClosed)),
            _ => self.closed(now, link, ErrorKind::InvalidData),
        }
    }

    pub(super) fn on_successor_lost(&mut self, now: Duration) {
        match self.successor {
            Successor::Dialling { neighbour, .. } => {
                self.skip(now, neighbour.key, Health::Unreachable, None);
            }
            // A closed connection does not show that the station is gone, so it is dialled again.
            _ => self.choose_successor(now, Some(Reason::LinkClosed)),
        }
    }

    pub(super) fn on_roll_called(&mut self, now: Duration, key: Key, health: Health) {
        let is_dialled =
            matches!(self.successor, Successor::Dialling { neighbour, .. } if neighbour.key == key);
        if is_dialled && health != Health::Answers {
            self.skip(now, key, health, None);
        } else {
            self.directory.set_health(key, health);
        }
    }

    pub(super) fn tick_successor(&mut self, now: Duration) {
        if !self.successor.timer().is_some_and(|timer| is_due(timer, now)) {
            return;
        }
        let is_vetting = self.is_vetting();
        match &mut self.successor {
            Successor::Nobody => {}
            Successor::Adrift { until } if is_vetting && self.station.is_member() => {
                *until = now + PAUSE
            }
            Successor::Adrift { .. } => {
                self.successor = Successor::Nobody;
                if self.station.has_joined() {
                    self.station.carry_on_alone(now);
                } else {
                    self.enquire(now);
                }
            }
            Successor::Dialling { .. } => self.on_successor_lost(now),
            &mut Successor::Linked { neighbour, watch: Watch::PongBy(_), .. } => {
                self.skip(now, neighbour.key, Health::Unreachable, Some(Reason::Silence));
            }
            Successor::Linked { watch, .. } => *watch = Watch::Off,
        }
    }

    pub(super) fn watch_successor(&mut self, now: Duration) {
        let patience = ANSWER_PATIENCE + self.station.backlog();
        if let Successor::Linked { round_trip, watch: watch @ Watch::Off, .. } = &mut self.successor
            && self.station.generation().is_none()
        {
            *watch = Watch::PongBy(now + patience + *round_trip);
            self.ping(now);
        } else if self.station.starts_ping(now) {
            self.ping(now);
        }
    }

    fn ping(&mut self, now: Duration) {
        if let Successor::Linked { neighbour, echo, .. } = &mut self.successor {
            echo.ping(now);
            let link = neighbour.link;
            self.send(link, Message::Ping);
        }
    }

    /// News of a station goes round ahead of its claim, so every member can dial every other.
    pub(super) fn share_directory(&mut self) {
        if let Some(Neighbour { link, .. }) = self.successor.neighbour() {
            self.send(link, Message::Peers(self.directory.listings()));
        }
    }

    /// Gives up its place, and waits a little for a ring to enter before it carries on alone.
    pub(super) fn withdraw(&mut self, now: Duration, cause: Option<Reason>) {
        let wait = if self.station.has_joined() { ANSWER_PATIENCE + self.slack() } else { PAUSE };
        self.part_company(now);
        self.station.rewired(now, cause);
        self.successor = Successor::Adrift { until: now + wait };
    }

    /// Takes leave of its neighbours, and from now on counts all its peers as lost.
    pub(super) fn part_company(&mut self, now: Duration) {
        for link in self.successor.link().into_iter().chain(self.predecessor.map(|it| it.link)) {
            self.dismiss(link, Message::Leaving);
        }
        (self.successor, self.stop) = (Successor::Nobody, None);
        self.cancel_probes(|purpose| matches!(purpose, Purpose::RollCall(_)));
        let peers = self.directory.settle(|_| false);
        if self.station.has_joined() {
            self.lost.remember(now, peers);
        }
    }

    fn skip(&mut self, now: Duration, key: Key, health: Health, cause: Option<Reason>) {
        self.directory.set_health(key, health);
        self.choose_successor(now, cause);
    }

    /// Another station can reach `key`, so the fault is on the way there from here.
    fn on_vouch(&mut self, now: Duration, key: Key) {
        let Some(peer) = self.directory.get_mut(key) else { return self.withdraw(now, None) };
        peer.vouched = peer.vouched.saturating_add(1);
        if peer.vouched == 1 {
            // It may only have been slow.
            self.directory.clear(key);
            self.choose_successor(now, None);
            return self.call_roll(now, key);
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
            self.dismiss(predecessor.link, self.redirection(key));
        }
        self.choose_successor(now, None);
    }

    /// A gap between two stations that this one can reach, as far as it knows.
    fn better_gap(&mut self) -> Option<Gap> {
        let is_up = |it: Listing| self.directory.get(it.key).is_some_and(Peer::is_up);
        // Those that it cannot reach are probably dead, but it is safer to keep clear of them all.
        let gaps = [true, false].into_iter().find_map(|is_wary| {
            let ring = self.directory.peers().filter(|it| is_wary || it.is_up() || it.vouched > 0);
            let mut gaps = Gap::all(ring.map(|peer| peer.listing));
            gaps.retain(|gap| is_up(gap.before) && is_up(gap.after));
            (!gaps.is_empty()).then_some(gaps)
        })?;
        self.rng.choice(gaps)
    }

    fn greet(&mut self, now: Duration, next: Listing) {
        let is_member = self.station.is_member();
        let has_a_say = |peer: &&Peer| {
            peer.health != Health::Left && (!is_member || self.station.has_member(peer.listing.key))
        };
        let (accused, ignored): (Vec<_>, Vec<_>) = self.directory.down().partition(has_a_say);
        let keys = |peers: Vec<&Peer>| peers.iter().map(|peer| peer.listing.key).collect();
        let hello = Hello {
            from: self.directory.me,
            to: next.key,
            is_member,
            accused: keys(accused),
            ignored: keys(ignored),
            places: self.directory.peers().map(|it| (it.listing.key, it.listing.place)).collect(),
        };
        let neighbour =
            Neighbour { link: self.dial(next.addr, Message::Hello(hello)), key: next.key };
        // It may have to wait for a probe of its own before it answers.
        let until = now + DIAL_PATIENCE + ANSWER_PATIENCE + 2 * self.slack();
        self.successor = Successor::Dialling { neighbour, since: now, until };
    }
}
