//! Real stations on a simulated network and a simulated clock. A seed decides everything.
//!
//! ```
//! # use std::time::Duration;
//! # use ringnet::{Application, Event, Turn};
//! use ringnet::sim::{Sim, Wire};
//! # struct Quiet;
//! # impl Application for Quiet {
//! #     fn event(&mut self, _: Duration, _: Event<'_>) {}
//! #     fn turn(&mut self, _: Duration, _: &mut Turn) {}
//! # }
//!
//! let mut sim = Sim::new(7, Wire::new(Duration::from_millis(1)));
//! let founder = sim.found(Quiet);
//! let guest = sim.join(founder, Quiet);
//! sim.run_for(Duration::from_secs(1));
//! assert_eq!(sim.stats(guest).stations, 2);
//!
//! sim.crash(founder);
//! sim.run_for(Duration::from_secs(1));
//! assert_eq!(sim.stats(guest).stations, 1);
//! ```

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::mesh::{Action, LinkId, MAGIC, Mesh};
use crate::station::{Key, Medium};
use crate::wire::{Deframer, Kind};
use crate::{Application, Config, Error, Stats};

/// Simulated stations are numbered upwards from this address.
const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);

/// What every link is like. A lap takes the latency once for each station, and 20 ms at least.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    latency: Duration,
    jitter: Duration,
    baud: Option<u32>,
}

impl Wire {
    /// Links with this one-way delay and no limit on their speed.
    pub fn new(latency: Duration) -> Self {
        Self { latency, jitter: Duration::ZERO, baud: None }
    }

    /// Delays each write by up to this much more, at random. Bytes still arrive in order.
    #[must_use]
    pub fn jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// Limits links to this many bits a second, ten to the byte, and packets to 336 bytes.
    #[must_use]
    pub fn baud(self, baud: u32) -> Self {
        Self { baud: Some(baud), ..self }
    }
}

/// Names a node of the [`Sim`] that gave it out, even after the node has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeKey(usize);

impl NodeKey {
    fn addr(self) -> SocketAddr {
        (Ipv4Addr::from_bits(FIRST_IP.to_bits() + self.0 as u32), 1).into()
    }
}

/// One end of a connection, as an index into [`Sim::ends`]. The two ends are 2n and 2n + 1.
type EndId = usize;

struct End {
    node: NodeKey,
    /// `None` until accepted, and again once closed.
    link: Option<LinkId>,
    /// When the last byte written will have left, and when it will have arrived.
    sent_by: Duration,
    arrived_by: Duration,
}

enum Arrival {
    Call,
    Bytes(Vec<u8>),
    Closed(ErrorKind),
}

struct Node<A> {
    mesh: Mesh<A>,
    started: Duration,
    /// `None` once it has stopped.
    wake_at: Option<Duration>,
    frozen_until: Duration,
    /// What arrived while it was frozen.
    unread: VecDeque<(EndId, Arrival)>,
    ends: BTreeMap<LinkId, EndId>,
    garble: bool,
    firewalled: bool,
    error: Option<Error>,
}

/// Any number of nodes, each running an `A` on a station of its own.
pub struct Sim<A> {
    now: Duration,
    wire: Wire,
    rng: fastrand::Rng,
    nodes: Vec<Node<A>>,
    ends: Vec<End>,
    /// By time of arrival, then in order of posting.
    in_flight: BTreeMap<(Duration, u64), (EndId, Arrival)>,
    posted: u64,
}

impl<A: Application> Sim<A> {
    /// An empty network at time zero.
    pub fn new(seed: u64, wire: Wire) -> Self {
        Self {
            now: Duration::ZERO,
            wire,
            rng: fastrand::Rng::with_seed(seed),
            nodes: Vec::new(),
            ends: Vec::new(),
            in_flight: BTreeMap::new(),
            posted: 0,
        }
    }

    /// Starts a new ring.
    pub fn found(&mut self, app: A) -> NodeKey {
        let node = self.add(app);
        self.drive(node, Mesh::found);
        node
    }

    /// Starts a node that joins through `via`, as time passes.
    pub fn join(&mut self, via: NodeKey, app: A) -> NodeKey {
        let node = self.add(app);
        self.drive(node, |mesh, now| mesh.join(now, vec![via.addr()]));
        node
    }

    /// Has a node leave politely, as time passes.
    pub fn leave(&mut self, node: NodeKey) {
        self.drive(node, Mesh::leave);
    }

    /// Kills a node. Its connections close, as a killed process's do.
    pub fn crash(&mut self, node: NodeKey) {
        self.nodes[node.0].wake_at = None;
        for end in std::mem::take(&mut self.nodes[node.0].ends).into_values() {
            self.hang_up(end, ErrorKind::ConnectionReset);
        }
        self.catch_up(node);
    }

    /// Suspends a node for a while. Its connections stay open.
    pub fn freeze(&mut self, node: NodeKey, duration: Duration) {
        let node = &mut self.nodes[node.0];
        node.frozen_until = self.now + duration;
        node.wake_at = node.wake_at.map(|_| node.frozen_until);
    }

    /// Flips one bit in the next frame that a node sends round the ring.
    pub fn garble(&mut self, node: NodeKey) {
        self.nodes[node.0].garble = true;
    }

    /// Has all new connections to a node refused. It can still make its own.
    pub fn firewall(&mut self, node: NodeKey) {
        self.nodes[node.0].firewalled = true;
    }

    /// Lets time pass.
    pub fn run_for(&mut self, duration: Duration) {
        let until = self.now + duration;
        loop {
            let wakes = self.nodes.iter().enumerate();
            let wake = wakes.filter_map(|(index, node)| Some((node.wake_at?, index))).min();
            let wake = wake.filter(|&(at, _)| at <= until);
            let limit = wake.map_or(until, |(at, _)| at);
            if let Some(next) = self.in_flight.first_entry().filter(|next| next.key().0 <= limit) {
                self.now = next.key().0;
                let (end, arrival) = next.remove();
                let node = self.ends[end].node;
                self.nodes[node.0].unread.push_back((end, arrival));
                self.catch_up(node);
            } else if let Some((at, index)) = wake {
                self.now = at;
                self.catch_up(NodeKey(index));
                self.drive(NodeKey(index), Mesh::tick);
            } else {
                self.now = until;
                return;
            }
        }
    }

    /// The time since the simulation began. Each node's own clock starts when the node does.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// A node's application.
    pub fn app(&self, node: NodeKey) -> &A {
        &self.nodes[node.0].mesh.station.app
    }

    /// A node's application, to be changed.
    pub fn app_mut(&mut self, node: NodeKey) -> &mut A {
        &mut self.nodes[node.0].mesh.station.app
    }

    /// A node's totals.
    pub fn stats(&self, node: NodeKey) -> Stats {
        self.nodes[node.0].mesh.station.stats()
    }

    /// Whether a node has yet to leave, crash or fail to join.
    pub fn is_running(&self, node: NodeKey) -> bool {
        self.nodes[node.0].wake_at.is_some()
    }

    /// Why a node failed to join, if it did.
    pub fn error(&self, node: NodeKey) -> Option<&Error> {
        self.nodes[node.0].error.as_ref()
    }

    fn add(&mut self, app: A) -> NodeKey {
        let node = NodeKey(self.nodes.len());
        let medium = self.wire.baud.map_or(Medium::FAST, Medium::serial);
        let key = Key::random(&mut self.rng);
        self.nodes.push(Node {
            mesh: Mesh::new(key, node.addr(), &Config::new("sim", 0), medium, app),
            started: self.now,
            wake_at: Some(self.now),
            frozen_until: Duration::ZERO,
            unread: VecDeque::new(),
            ends: BTreeMap::new(),
            garble: false,
            firewalled: false,
            error: None,
        });
        node
    }

    /// Gives a running node an input, and carries out what it asks for.
    fn drive(&mut self, key: NodeKey, input: impl FnOnce(&mut Mesh<A>, Duration)) {
        let node = &mut self.nodes[key.0];
        if node.wake_at.is_none() {
            return;
        }
        input(&mut node.mesh, self.now - node.started);
        while let Some(action) = self.nodes[key.0].mesh.next_action() {
            self.perform(key, action);
        }
        let node = &mut self.nodes[key.0];
        let deadline = (node.started + node.mesh.deadline()).max(self.now);
        let frozen = node.frozen_until > self.now;
        node.wake_at = Some(if frozen { node.frozen_until } else { deadline });
        if let Some(outcome) = node.mesh.take_outcome() {
            node.error = outcome.err();
            self.crash(key);
        }
    }

    /// Has a node read what has arrived, unless it is frozen.
    fn catch_up(&mut self, node: NodeKey) {
        if self.is_running(node) && self.nodes[node.0].frozen_until > self.now {
            return;
        }
        while let Some((end, arrival)) = self.nodes[node.0].unread.pop_front() {
            match (arrival, self.ends[end].link) {
                (Arrival::Call, _) => self.answer(node, end),
                (Arrival::Bytes(bytes), Some(link)) => {
                    self.drive(node, |mesh, now| mesh.received(now, link, &bytes));
                }
                (Arrival::Closed(why), Some(link)) => {
                    self.drive(node, |mesh, now| mesh.closed(now, link, why));
                }
                (_, None) => {}
            }
        }
    }

    fn answer(&mut self, key: NodeKey, end: EndId) {
        let (caller, node) = (self.ends[end ^ 1].node.addr(), &mut self.nodes[key.0]);
        let listens = node.wake_at.is_some() && !node.firewalled;
        match listens.then(|| node.mesh.accepted(self.now - node.started, caller)).flatten() {
            Some(link) => {
                self.ends[end].link = Some(link);
                node.ends.insert(link, end);
            }
            None => self.hang_up(end, ErrorKind::ConnectionRefused),
        }
    }

    fn perform(&mut self, node: NodeKey, action: Action) {
        match action {
            Action::Dial(link, addr) => {
                let callee = (0..self.nodes.len()).map(NodeKey).find(|key| key.addr() == addr);
                let Some(callee) = callee else { return };
                let end = self.ends.len();
                let new = |node, link| End { node, link, sent_by: self.now, arrived_by: self.now };
                self.ends.extend([new(node, Some(link)), new(callee, None)]);
                self.nodes[node.0].ends.insert(link, end);
                self.post(end, Arrival::Call);
            }
            Action::Send(link, bytes) => self.write(node, link, bytes),
            Action::Close(link) => {
                if let Some(end) = self.nodes[node.0].ends.remove(&link) {
                    self.hang_up(end, ErrorKind::UnexpectedEof);
                }
            }
        }
    }

    fn write(&mut self, node: NodeKey, link: LinkId, mut bytes: Vec<u8>) {
        let node = &mut self.nodes[node.0];
        let Some(&end) = node.ends.get(&link).filter(|_| !bytes.is_empty()) else { return };
        if node.garble
            && let Some([frame @ .., _]) =
                bytes.split_inclusive_mut(|&b| b == 0).find(|f| goes_round(f))
        {
            let bit = self.rng.u32(..8 * frame.len() as u32);
            frame[bit as usize / 8] ^= 1 << (bit % 8);
            node.garble = false;
        }
        let Some(baud) = self.wire.baud else { return self.post(end, Arrival::Bytes(bytes)) };
        // On a slow wire the first frame of a write arrives well before the last.
        for frame in bytes.split_inclusive(|&byte| byte == 0) {
            let sent_by = &mut self.ends[end].sent_by;
            *sent_by = self.now.max(*sent_by) + Medium::time_to_send(frame.len(), baud);
            self.post(end, Arrival::Bytes(frame.to_vec()));
        }
    }

    fn hang_up(&mut self, end: EndId, why: ErrorKind) {
        self.ends[end].link = None;
        self.post(end, Arrival::Closed(why));
    }

    /// Sends something from one end of a connection to the other.
    fn post(&mut self, from: EndId, arrival: Arrival) {
        let jitter = Duration::from_micros(self.rng.u64(..=self.wire.jitter.as_micros() as u64));
        let end = &mut self.ends[from];
        end.arrived_by = end.arrived_by.max(self.now.max(end.sent_by) + self.wire.latency + jitter);
        self.posted += 1;
        self.in_flight.insert((end.arrived_by, self.posted), (from ^ 1, arrival));
    }
}

/// Whether `bytes` are a frame of the station's, and not part of making a connection.
fn goes_round(mut bytes: &[u8]) -> bool {
    !bytes.starts_with(MAGIC.as_bytes())
        && matches!(Deframer::default().next(&mut bytes), Some(Ok(it)) if it.kind() != Kind::Link)
}
