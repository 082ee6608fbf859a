//! Choosing a successor: the next station round the ring that answers.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use super::link::Message;
use super::{Action, LinkId, Mesh, Neighbour};
use crate::station::Key;
use crate::{Application, Error, Reason};

const JOIN_PATIENCE: Duration = Duration::from_secs(20);
const ENQUIRY_PATIENCE: Duration = Duration::from_secs(5);
/// Long enough for TCP to repeat a lost SYN once.
const HELLO_PATIENCE: Duration = Duration::from_secs(2);
const PONG_PATIENCE: Duration = Duration::from_millis(600);
/// Between pings, and before asking a busy station again.
const PAUSE: Duration = Duration::from_millis(100);
/// A timer this late means that the stall was here, and that the answer may be waiting unread.
const OVERSLEPT: Duration = Duration::from_millis(100);
/// A bypassed station stops the ring each time it tries again, so it waits longer each time.
const BYPASS_PAUSES_S: [u64; 5] = [0, 2, 5, 15, 60];

#[derive(Clone, Copy, Debug)]
pub(super) enum Successor {
    /// This is a ring of one.
    Nobody,
    Pausing {
        until: Duration,
    },
    /// `key` is `None` for a newcomer's enquiry.
    Dialling {
        link: LinkId,
        key: Option<Key>,
        since: Duration,
        until: Duration,
    },
    Linked {
        neighbour: Neighbour,
        round_trip: Duration,
        watch: Watch,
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
            Self::Dialling { link, .. } => Some(link),
            _ => self.neighbour().map(|neighbour| neighbour.link),
        }
    }

    fn timer(&mut self) -> Option<&mut Duration> {
        match self {
            Self::Nobody | Self::Linked { watch: Watch::Off, .. } => None,
            Self::Pausing { until }
            | Self::Dialling { until, .. }
            | Self::Linked { watch: Watch::PongBy(until) | Watch::RestUntil(until), .. } => {
                Some(until)
            }
        }
    }
}

/// A newcomer's way in.
#[derive(Debug)]
pub(super) struct Joining {
    /// The addresses that have not failed yet.
    contacts: VecDeque<SocketAddr>,
    until: Duration,
    /// What to report if the ring does not form in time.
    first_contact: SocketAddr,
    /// What to report if there is nobody left to try.
    error: Option<Error>,
}

impl Joining {
    pub fn new(now: Duration, contacts: Vec<SocketAddr>) -> Option<Self> {
        let first_contact = *contacts.first()?;
        Some(Self {
            contacts: contacts.into(),
            until: now + JOIN_PATIENCE,
            first_contact,
            error: None,
        })
    }

    fn give_up_on_contact(&mut self, error: Error) {
        self.contacts.pop_front();
        // A name often has several addresses: the one where something answered says the most.
        if matches!(self.error, None | Some(Error::Refused(_) | Error::Connect(..))) {
            self.error = Some(error);
        }
    }
}

impl<A: Application> Mesh<A> {
    /// Drops the present successor, if any, and dials the best there now is.
    pub(super) fn choose_successor(&mut self, now: Duration, cause: Option<Reason>) {
        self.hang_up(now, cause);
        let contact = self.joining.as_ref().and_then(|joining| joining.contacts.front());
        if let Some((key, addr)) = self.directory.successor() {
            self.dial(now, addr, Some(key));
        } else if self.station.has_joined() {
            self.bypass_predecessor();
            self.station.carry_on_alone(now);
        } else if let Some(&addr) = contact {
            self.dial(now, addr, None);
        } else {
            let error = self.joining.take().and_then(|joining| joining.error);
            self.finish(Err(error.unwrap_or(Error::NoAddress)));
        }
    }

    /// Takes a message from the station that this one dialled.
    pub(super) fn on_answer(&mut self, now: Duration, link: LinkId, message: Message) {
        let Some(ip) = self.peer_ip(link) else { return };
        match (message, &mut self.successor) {
            (Message::Welcome(peers), &mut Successor::Dialling { key: Some(key), since, .. }) => {
                self.directory.learn(peers, ip);
                self.pass_output_on();
                let (neighbour, round_trip) = (Neighbour { link, key }, now - since);
                self.successor = Successor::Linked { neighbour, round_trip, watch: Watch::Off };
                self.share_directory();
                self.station.rewired(now, None);
            }
            (Message::Redirect { to, peers }, _) => {
                self.directory.learn(peers, ip);
                self.directory.set_down(to, false);
                self.choose_successor(now, None);
            }
            (Message::Pong, Successor::Linked { watch, .. }) => {
                *watch = Watch::RestUntil(now + PAUSE);
            }
            (Message::Busy, _) => self.pause(now, PAUSE, None),
            (Message::Full, _) if self.joining.is_some() => self.finish(Err(Error::Full)),
            (Message::Bypassed, _) if self.joining.is_some() => {
                self.finish(Err(Error::Unreachable(self.directory.port())));
            }
            (Message::Bypassed, _) => {
                let step = (self.bypasses as usize).min(BYPASS_PAUSES_S.len() - 1);
                self.bypasses = self.bypasses.saturating_add(1);
                let pause = Duration::from_secs(BYPASS_PAUSES_S[step]);
                self.pause(now, pause, Some(Reason::LinkClosed));
            }
            _ => self.closed(now, link, ErrorKind::InvalidData),
        }
    }

    pub(super) fn on_successor_lost(&mut self, now: Duration, error: Error) {
        let Successor::Dialling { key, .. } = self.successor else {
            // A closed connection does not show that the station is gone, so it is dialled again.
            return self.choose_successor(now, Some(Reason::LinkClosed));
        };
        match (key, &mut self.joining) {
            (Some(key), joining) => {
                self.directory.set_down(key, true);
                if let Some(joining) =
                    joining.as_mut().filter(|_| self.directory.successor().is_none())
                {
                    joining.give_up_on_contact(error);
                }
            }
            (None, Some(joining)) => joining.give_up_on_contact(error),
            (None, None) => {}
        }
        self.choose_successor(now, None);
    }

    pub(super) fn successor_deadline(&self) -> Option<Duration> {
        let timer = { self.successor }.timer().copied();
        timer.into_iter().chain(self.joining.as_ref().map(|joining| joining.until)).min()
    }

    pub(super) fn tick_successor(&mut self, now: Duration) {
        if let Some(joining) = self.joining.take_if(|joining| joining.until <= now) {
            return self
                .finish(Err(joining.error.unwrap_or(Error::TimedOut(joining.first_contact))));
        }
        let Some(timer) = self.successor.timer().filter(|timer| **timer <= now) else { return };
        if now > *timer + OVERSLEPT {
            *timer = now + OVERSLEPT;
            return;
        }
        match &mut self.successor {
            Successor::Nobody => {}
            Successor::Pausing { .. } => self.choose_successor(now, None),
            Successor::Dialling { link, .. } => {
                if let Some(link) = self.links.get(link) {
                    self.on_successor_lost(now, Error::TimedOut(link.peer));
                }
            }
            Successor::Linked { neighbour, watch: Watch::PongBy(_), .. } => {
                self.directory.set_down(neighbour.key, true);
                self.choose_successor(now, Some(Reason::Silence));
            }
            Successor::Linked { watch, .. } => *watch = Watch::Off,
        }
    }

    pub(super) fn watch_successor(&mut self, now: Duration) {
        if let Successor::Linked { neighbour, round_trip, watch: watch @ Watch::Off } =
            &mut self.successor
            && self.station.generation().is_none()
        {
            *watch = Watch::PongBy(now + PONG_PATIENCE + *round_trip + self.station.backlog());
            let link = neighbour.link;
            self.send(link, &Message::Ping);
        }
    }

    /// News of a station goes round ahead of its claim, so every member can dial every other.
    pub(super) fn share_directory(&mut self) {
        if let Some(Neighbour { link, .. }) = self.successor.neighbour()
            && let Some(ip) = self.peer_ip(link)
        {
            self.send(link, &Message::Peers(self.directory.listings(ip)));
        }
    }

    fn hang_up(&mut self, now: Duration, cause: Option<Reason>) {
        if let Some(link) = self.successor.link() {
            self.close(link);
        }
        self.successor = Successor::Nobody;
        self.station.rewired(now, cause);
    }

    fn pause(&mut self, now: Duration, pause: Duration, cause: Option<Reason>) {
        self.hang_up(now, cause);
        self.successor = Successor::Pausing { until: now + pause };
    }

    fn dial(&mut self, now: Duration, addr: SocketAddr, key: Option<Key>) {
        let (message, patience) = match key {
            Some(to) => {
                let from = self.directory.own_listing(addr.ip());
                (Message::Hello { from, to, skipped: self.directory.down() }, HELLO_PATIENCE)
            }
            None => (Message::Enquire(self.directory.me()), ENQUIRY_PATIENCE),
        };
        let link = self.open(addr, None);
        self.actions.push_back(Action::Dial(link, addr));
        self.send(link, &message);
        let until = now + patience + self.station.backlog();
        self.successor = Successor::Dialling { link, key, since: now, until };
    }
}
