//! A station on a network where anyone can connect to anyone, still with no I/O and no clock.
//!
//! All that this adds to a [`Station`] is its wiring: it dials a [`successor`], and accepts one
//! [`predecessor`]. The TCP driver and the simulator both run it.

mod directory;
mod link;
mod predecessor;
mod successor;

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use directory::Directory;
use link::{Link, Message};
pub(crate) use link::{LinkId, MAGIC};
use successor::{Joining, Successor};

use crate::station::{Exit, Key, Medium, Station};
use crate::wire::{Damaged, Frame, Kind};
use crate::{Application, Config, Error, MAX_STATIONS, Reason};

const MAX_LINKS: usize = 4 * MAX_STATIONS;
/// How long a caller has to say what it wants.
const CALLER_PATIENCE: Duration = Duration::from_secs(10);

/// What the driver is to do.
#[derive(Debug)]
pub(crate) enum Action {
    /// Connect. Bytes sent on the link meanwhile wait for the connection.
    Dial(LinkId, SocketAddr),
    Send(LinkId, Vec<u8>),
    /// Close, once what was sent has gone.
    Close(LinkId),
}

/// The station at the other end of a link.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    link: LinkId,
    key: Key,
}

pub(crate) struct Mesh<A> {
    pub station: Station<A>,
    greeting: String,
    directory: Directory,
    links: BTreeMap<LinkId, Link>,
    links_opened: u64,
    predecessor: Option<Neighbour>,
    successor: Successor,
    joining: Option<Joining>,
    /// How often this station has been bypassed since the ring last formed with it.
    bypasses: u32,
    /// The generation that the directory was last tidied for.
    settled: Option<u64>,
    actions: VecDeque<Action>,
    outcome: Option<Result<(), Error>>,
}

impl<A: Application> Mesh<A> {
    pub fn new(key: Key, listening: SocketAddr, config: &Config, medium: Medium, app: A) -> Self {
        Self {
            station: Station::new(key, medium, app),
            greeting: link::greeting(config),
            directory: Directory::new(key, listening),
            links: BTreeMap::new(),
            links_opened: 0,
            predecessor: None,
            successor: Successor::Nobody,
            joining: None,
            bypasses: 0,
            settled: None,
            actions: VecDeque::new(),
            outcome: None,
        }
    }

    pub fn found(&mut self, now: Duration) {
        self.station.found(now);
    }

    /// Joins through the first of `contacts` that answers.
    pub fn join(&mut self, now: Duration, contacts: Vec<SocketAddr>) {
        self.joining = Joining::new(now, contacts);
        self.choose_successor(now, None);
    }

    pub fn leave(&mut self, now: Duration) {
        self.station.leave(now);
        self.follow_station(now);
    }

    /// Someone has connected. `None` if there are too many connections to take another.
    pub fn accepted(&mut self, now: Duration, peer: SocketAddr) -> Option<LinkId> {
        (self.links.len() < MAX_LINKS).then(|| self.open(peer, Some(now + CALLER_PATIENCE)))
    }

    pub fn received(&mut self, now: Duration, id: LinkId, mut input: &[u8]) {
        let Some(link) = self.links.get_mut(&id) else { return };
        if let Err(error) = link.hear_greeting(&mut input, &self.greeting) {
            self.lose(now, id, error);
        }
        while let Some(frame) = self.links.get_mut(&id).and_then(|l| l.deframer.next(&mut input)) {
            let is_packet = matches!(frame.as_ref().map(Frame::kind), Ok(Kind::Packet { .. }));
            self.on_frame(now, id, frame);
            if !is_packet {
                self.follow_station(now);
            }
        }
        self.follow_station(now);
    }

    /// A connection has ended, or could not be made.
    pub fn closed(&mut self, now: Duration, id: LinkId, why: ErrorKind) {
        let Some(link) = self.links.get(&id) else { return };
        let error = match why {
            ErrorKind::ConnectionRefused => Error::Refused(link.peer),
            _ => Error::Connect(link.peer, why),
        };
        self.lose(now, id, error);
        self.follow_station(now);
    }

    /// Does what is due. To be called at the [`deadline`](Self::deadline); earlier does no harm.
    pub fn tick(&mut self, now: Duration) {
        let expired = |link: &Link| link.expires.is_some_and(|expires| expires <= now);
        while let Some((&id, _)) = self.links.iter().find(|(_, link)| expired(link)) {
            self.close(id);
        }
        self.station.tick(now);
        self.tick_successor(now);
        self.follow_station(now);
    }

    pub fn deadline(&self) -> Duration {
        let callers = self.links.values().filter_map(|link| link.expires);
        callers.chain(self.successor_deadline()).fold(self.station.deadline(), Duration::min)
    }

    /// The next thing to do. All that is waiting for one link comes as one write.
    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front().or_else(|| {
            let (&id, link) = self.links.iter_mut().find(|(_, link)| !link.outbox.is_empty())?;
            Some(Action::Send(id, std::mem::take(&mut link.outbox)))
        })
    }

    /// How it ended, if it has. The last actions are then still to be carried out.
    pub fn take_outcome(&mut self) -> Option<Result<(), Error>> {
        self.outcome.take()
    }

    fn on_frame(&mut self, now: Duration, id: LinkId, frame: Result<Frame, Damaged>) {
        let for_link = frame.as_ref().ok().filter(|frame| frame.kind() == Kind::Link);
        match for_link.and_then(Frame::message) {
            Some(Message::Leaving) => self.on_leaving(now, id),
            Some(message) if self.successor.link() == Some(id) => self.on_answer(now, id, message),
            Some(message) => self.on_call(now, id, message),
            None if self.is_predecessor(id) => self.station.receive(now, frame),
            None => self.closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_leaving(&mut self, now: Duration, id: LinkId) {
        let neighbours = [self.predecessor, self.successor.neighbour()];
        let leaver = neighbours.into_iter().flatten().find(|neighbour| neighbour.link == id);
        let Some(Neighbour { key, .. }) = leaver else {
            return self.closed(now, id, ErrorKind::ConnectionAborted);
        };
        self.directory.set_down(key, true);
        if let Some(predecessor) = self.predecessor.filter(|neighbour| neighbour.key == key) {
            self.close(predecessor.link);
        }
        if self.successor.neighbour().is_some_and(|neighbour| neighbour.key == key) {
            self.choose_successor(now, None);
        }
    }

    /// A link has gone without notice.
    fn lose(&mut self, now: Duration, id: LinkId, error: Error) {
        if self.successor.link() == Some(id) {
            return self.on_successor_lost(now, error);
        }
        if self.is_predecessor(id) {
            self.station.rewired(now, Some(Reason::LinkClosed));
        }
        self.close(id);
    }

    /// Acts on whatever the station has just done.
    fn follow_station(&mut self, now: Duration) {
        self.pass_output_on();
        if let Some(generation) = self.station.generation().filter(|&g| Some(g) != self.settled) {
            (self.settled, self.joining, self.bypasses) = (Some(generation), None, 0);
            let neighbours = [self.predecessor, self.successor.neighbour()];
            let is_neighbour = |key| neighbours.iter().flatten().any(|n| n.key == key);
            self.directory.settle(|key| self.station.has_member(key) || is_neighbour(key));
            self.share_directory();
        }
        self.watch_successor(now);
        match self.station.exit() {
            Some(Exit::Left) => self.finish(Ok(())),
            Some(Exit::NoRoom) => self.finish(Err(Error::Full)),
            None => {}
        }
    }

    /// With no successor to take it the output is lost, which the next round makes good.
    fn pass_output_on(&mut self) {
        let mut output = self.station.take_output();
        if let Some(link) = self.successor.neighbour().and_then(|n| self.links.get_mut(&n.link)) {
            link.outbox.append(&mut output);
        }
    }

    fn finish(&mut self, outcome: Result<(), Error>) {
        while let Some(&id) = self.links.keys().next() {
            self.dismiss(id, &Message::Leaving);
        }
        self.successor = Successor::Nobody;
        self.outcome.get_or_insert(outcome);
    }

    fn open(&mut self, peer: SocketAddr, expires: Option<Duration>) -> LinkId {
        self.links_opened += 1;
        let mut link = Link::new(peer, &self.greeting);
        link.expires = expires;
        self.links.insert(LinkId(self.links_opened), link);
        LinkId(self.links_opened)
    }

    fn peer_ip(&self, id: LinkId) -> Option<IpAddr> {
        self.links.get(&id).map(|link| link.peer.ip().to_canonical())
    }

    fn send(&mut self, id: LinkId, message: &Message) {
        if let Some(link) = self.links.get_mut(&id) {
            link.send(message);
        }
    }

    /// Closes a link with a last word.
    fn dismiss(&mut self, id: LinkId, message: &Message) {
        self.send(id, message);
        self.close(id);
    }

    fn close(&mut self, id: LinkId) {
        self.predecessor.take_if(|predecessor| predecessor.link == id);
        if let Some(link) = self.links.remove(&id) {
            self.actions.extend([Action::Send(id, link.outbox), Action::Close(id)]);
        }
    }
}
