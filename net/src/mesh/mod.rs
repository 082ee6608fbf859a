//! A station on a network where anyone can connect to anyone, still with no I/O and no clock.
//!
//! All that this adds to a [`Station`] is its wiring: it dials a [`successor`], and accepts one
//! [`predecessor`]. It can [`probe`] any other, to check an accusation, to look for those that it
//! has [`lost`], or to make an [`entry`] into their ring. The TCP driver and the simulator both run it.

mod access;
mod admission;
mod bookmark;
mod directory;
mod eviction;
mod joiner;
mod link;
mod lost;
mod merge;
mod message;
mod pings;
mod predecessor;
mod probe;
mod successor;
mod traffic;

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use admission::Admission;
pub use bookmark::Bookmark;
use bookmark::Resume;
use directory::{Directory, Reachability};
use eviction::Eviction;
use joiner::{GapSearch, Joining};
use link::Link;
pub use link::LinkId;
use lost::LostStations;
use merge::MergeArbiter;
use message::{Hello, LinkMessage, RingId};
use probe::{Probe, ProbePurpose};
use successor::Successor;

use crate::secure::{GuessLimiter, Password};
use crate::station::{Exit, LinkProfile, NodeId, Station};
use crate::wire::{Damaged, Frame};
use crate::{Application, Config, Error, MAX_STATIONS, Reason, Stats};

const MAX_LINKS: usize = 4 * MAX_STATIONS;
/// Between pings, and before a newcomer asks again.
const PAUSE: Duration = Duration::from_millis(100);
/// A timer this late means that the stall was here, and that the answer may be waiting unread.
const OVERSLEPT: Duration = Duration::from_millis(100);
/// A station whose ring has not formed in this many token timeouts starts over without it.
const MAX_TOKEN_TIMEOUTS: u32 = 10;

/// What the driver is to do.
#[derive(Debug)]
pub enum Action {
    /// Connect. Bytes sent on the link meanwhile wait for the connection.
    Dial(LinkId, SocketAddr),
    /// Write these bytes, of which there may be none.
    Send(LinkId, Vec<u8>),
    /// Close, once what was sent has gone.
    Close(LinkId),
}

/// The station at the other end of a link.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    link: LinkId,
    node: NodeId,
}

/// One stoppage of the ring, from when it stops until it runs again.
#[derive(Debug)]
struct Stoppage {
    next_liveness_check: Duration,
    give_up_at: Duration,
    /// How often this station has changed its place.
    moves: u8,
}

/// A station on a network where any station can connect to any other, as with TCP.
pub struct MeshEndpoint<A> {
    station: Station<A>,
    admission: Admission,
    greeting: String,
    password: Option<Password>,
    guesses: GuessLimiter,
    directory: Directory,
    links: BTreeMap<LinkId, Link>,
    links_opened: u64,
    predecessor: Option<Neighbour>,
    successor: Successor,
    joining: Option<Joining>,
    returning: Option<Resume>,
    ring_id: Option<RingId>,
    /// Those that have said `Hello` and wait for the answer.
    callers: BTreeMap<LinkId, Hello>,
    probes: BTreeMap<LinkId, Probe>,
    lost: LostStations,
    entry: GapSearch,
    arbiter: MergeArbiter,
    stop: Option<Stoppage>,
    eviction: Eviction,
    rng: fastrand::Rng,
    /// The generation that the directory was last tidied for.
    settled: Option<u64>,
    actions: VecDeque<Action>,
    outcome: Option<Result<(), Error>>,
}

impl<A: Application> MeshEndpoint<A> {
    /// A station that has not started. Its driver accepts connections at `listening`.
    pub fn new(node: NodeId, listening: SocketAddr, config: &Config, app: A) -> Self {
        Self::with_profile(node, listening, config, LinkProfile::FAST, app)
    }

    pub(crate) fn with_profile(
        node: NodeId,
        listening: SocketAddr,
        config: &Config,
        profile: LinkProfile,
        app: A,
    ) -> Self {
        Self {
            station: Station::new(node, profile, app),
            admission: Admission::default(),
            greeting: config.greeting(),
            password: None,
            guesses: GuessLimiter::default(),
            directory: Directory::new(node, listening),
            links: BTreeMap::new(),
            links_opened: 0,
            predecessor: None,
            successor: Successor::Nobody,
            joining: None,
            returning: None,
            ring_id: None,
            callers: BTreeMap::new(),
            probes: BTreeMap::new(),
            lost: LostStations::default(),
            entry: GapSearch::default(),
            arbiter: MergeArbiter::default(),
            stop: None,
            eviction: Eviction::default(),
            rng: fastrand::Rng::with_seed(u32::from_be_bytes(node.0).into()),
            settled: None,
            actions: VecDeque::new(),
            outcome: None,
        }
    }

    /// Says which addresses are on its own networks. With no password, it refuses newcomers from
    /// any other, unless the ring is public.
    pub fn set_own_networks(&mut self, contains: impl Fn(IpAddr) -> bool + Send + Sync + 'static) {
        self.admission.set_own_networks(contains);
    }

    /// Has a ring that it founds take newcomers from outside its own networks too.
    pub fn set_public(&mut self, is_public: bool) {
        self.admission.set_public(is_public);
    }

    /// Whether it takes newcomers from any network.
    pub fn is_public(&self) -> bool {
        self.admission.is_public()
    }

    /// A number that changes each time the ring re-forms; `None` while it is stopped.
    pub fn generation(&self) -> Option<u64> {
        self.station.generation()
    }

    /// Its totals so far.
    pub fn stats(&self) -> Stats {
        self.station.stats()
    }

    /// The application.
    pub fn app(&self) -> &A {
        &self.station.app
    }

    /// The application, to be changed.
    pub fn app_mut(&mut self) -> &mut A {
        &mut self.station.app
    }

    /// For the simulator's faults.
    #[cfg(feature = "sim")]
    pub(crate) fn station_mut(&mut self) -> &mut Station<A> {
        &mut self.station
    }

    /// Starts a new ring.
    pub fn found(&mut self, now: Duration) {
        self.ring_id = Some(RingId::new(self.directory.me.node, self.password.as_ref()));
        self.station.found(now);
    }

    /// Joins through the first of `contacts` that answers.
    pub fn join(&mut self, now: Duration, contacts: Vec<SocketAddr>) {
        self.admission.follow_ring();
        self.joining = Joining::new(now, contacts);
        self.probe_contact(now);
    }

    /// Leaves in place of its next turn.
    pub fn leave(&mut self, now: Duration) {
        self.station.leave(now);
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
        if let Some(joining) = self.joining.take_if(|joining| joining.until <= now) {
            return self.fail_to_join(now, joining.timed_out());
        }
        self.station.tick(now);
        self.tick_successor(now);
        self.tick_probes(now);
        if self.stop.as_ref().is_some_and(|stop| stop.give_up_at <= now) {
            self.withdraw(now, Some(Reason::Timeout));
        }
        self.follow_station(now);
    }

    /// When [`tick`](Self::tick) is next due.
    pub fn deadline(&self) -> Duration {
        let callers = self.links.values().filter_map(|link| link.expires);
        let probes = self.probes.values().map(|probe| probe.until);
        let others = [
            self.successor.deadline(),
            self.lost.deadline(),
            self.joining.as_ref().map(|joining| joining.until),
            self.stop.as_ref().map(|stop| stop.next_liveness_check.min(stop.give_up_at)),
        ];
        let timers = callers.chain(probes).chain(others.into_iter().flatten());
        timers.fold(self.station.deadline(), Duration::min)
    }

    /// How it ended, if it has. The last actions are then still to be carried out.
    pub fn poll_outcome(&mut self) -> Option<Result<(), Error>> {
        self.outcome.take()
    }

    fn on_frame(&mut self, now: Duration, id: LinkId, frame: Result<Frame, Damaged>) {
        match frame.as_ref().ok().and_then(|frame| self.links.get_mut(&id)?.read(frame)) {
            Some(LinkMessage::ProbeReply(report)) if self.probes.contains_key(&id) => {
                self.end_probe(now, id, Ok(report));
            }
            Some(LinkMessage::OutsideNetworks) if let Some(probe) = self.probes.get(&id) => {
                self.end_probe(now, id, Err(Error::OutsideNetworks(probe.addr)));
            }
            _ if self.probes.contains_key(&id) => self.closed(now, id, ErrorKind::InvalidData),
            Some(LinkMessage::Leaving) => self.on_leaving(now, id),
            Some(message) if self.successor.link() == Some(id) => self.on_answer(now, id, message),
            Some(message) => self.on_call(now, id, message),
            None if self.is_predecessor(id) => self.station.receive(now, frame),
            None => self.closed(now, id, ErrorKind::InvalidData),
        }
    }

    fn on_leaving(&mut self, now: Duration, id: LinkId) {
        let leaver = self.neighbours().find(|neighbour| neighbour.link == id);
        let Some(Neighbour { node, .. }) = leaver else {
            return self.closed(now, id, ErrorKind::ConnectionAborted);
        };
        self.directory.set_reachability(node, Reachability::Left);
        if let Some(predecessor) = self.predecessor.filter(|neighbour| neighbour.node == node) {
            self.close(predecessor.link);
        }
        if self.successor.neighbour().is_some_and(|neighbour| neighbour.node == node) {
            self.choose_successor(now, None);
        }
    }

    /// A link has gone without notice.
    fn lose(&mut self, now: Duration, id: LinkId, error: Error) {
        let neighbour = self.neighbours().find(|neighbour| neighbour.link == id);
        neighbour.into_iter().for_each(|it| self.station.note_hang_up(now, it.node));
        if self.successor.link() == Some(id) {
            return self.on_successor_lost(now);
        }
        self.end_probe(now, id, Err(error));
        if self.is_predecessor(id) {
            self.station.rewired(now, Some(Reason::LinkClosed));
        }
        self.close(id);
    }

    /// Acts on whatever the station has just done.
    fn follow_station(&mut self, now: Duration) {
        self.answer_handshakes(now);
        self.answer_callers(now);
        self.pass_output_on();
        if let Some(generation) = self.station.generation().filter(|&g| Some(g) != self.settled) {
            (self.settled, self.joining, self.stop) = (Some(generation), None, None);
            self.settle(now);
        }
        self.evict(now);
        let has_place = self.station.has_joined() && !self.successor.is_detached();
        if has_place && self.station.generation().is_none() && self.stop.is_none() {
            let give_up_at = now + MAX_TOKEN_TIMEOUTS * self.station.token_timeout();
            self.stop = Some(Stoppage {
                next_liveness_check: self.first_liveness_check(now),
                give_up_at,
                moves: 0,
            });
        }
        self.watch_successor(now);
        match self.station.exit() {
            Some(Exit::Left) => self.finish(Ok(())),
            Some(Exit::NoRoom) => self.finish(Err(Error::Full)),
            Some(Exit::Dropped) => self.finish(Err(Error::Dropped)),
            None => {}
        }
    }

    /// The ring has formed. Nothing that was held against a station outlasts this.
    fn settle(&mut self, now: Duration) {
        self.cancel_probes(|purpose| matches!(purpose, ProbePurpose::Liveness(_)));
        let neighbours = self.neighbours().map(|neighbour| neighbour.node);
        let present: Vec<_> = self.station.members().chain(neighbours).collect();
        let gone = self.directory.settle(|node| present.contains(&node));
        self.lost.remember(now, gone);
        self.directory.stations().iter().for_each(|info| self.lost.forget(info.addr));
        self.share_directory();
    }

    fn neighbours(&self) -> impl Iterator<Item = Neighbour> {
        self.predecessor.into_iter().chain(self.successor.neighbour())
    }

    fn is_neighbour(&self, node: NodeId) -> bool {
        self.neighbours().any(|neighbour| neighbour.node == node)
    }

    /// What the distances on this ring add to any wait for an answer.
    fn slack(&self) -> Duration {
        match self.successor {
            Successor::Linked { round_trip, .. } => self.station.slack().max(round_trip),
            _ => self.station.slack(),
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
            self.close_with(id, LinkMessage::Leaving);
        }
        self.successor = Successor::Nobody;
        self.outcome.get_or_insert(outcome);
    }
}

/// Whether `timer` has run out. One that is found long overdue is given a moment more.
fn is_due(timer: &mut Duration, now: Duration) -> bool {
    if now > *timer + OVERSLEPT {
        *timer = now + OVERSLEPT;
    }
    *timer <= now
}
