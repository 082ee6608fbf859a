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
//! let newcomer = sim.join(founder, Quiet);
//! sim.run_for(Duration::from_secs(1));
//! assert_eq!(sim.stats(newcomer).stations, 2);
//!
//! sim.crash(founder);
//! sim.run_for(Duration::from_secs(1));
//! assert_eq!(sim.stats(newcomer).stations, 1);
//! ```

mod cables;
mod faults;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod network;
mod node;

use std::net::IpAddr;
use std::time::Duration;

pub use cables::Cables;
pub use faults::{FaultId, Noise, Obstacle};
use network::{Arrival, Network};
use node::Node;

use crate::link_profile::LinkProfile;
use crate::mesh::MeshEndpoint;
pub use crate::station::Mischief;
use crate::station::{NodeId, WrappingCounter};
use crate::{Application, Config, Error, LinkMode, Password, Stats};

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

/// How one machine reaches the network, on top of the [`Wire`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// Added to all that it sends, and all that it is sent.
    pub delay: Duration,
    /// The share of writes that TCP has to send again, which must be under a half.
    pub loss: f32,
    /// Calls to it vanish.
    pub is_behind_nat: bool,
}

/// A simulated computer, which outlives the nodes that run on it. On [`Cables`] they are numbered
/// from 0 in the direction of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(pub usize);

/// Names a node of the [`Sim`] that gave it out, even after the node has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeIndex(usize);

/// Any number of nodes, each running an `A` on a station of its own.
pub struct Sim<A> {
    now: Duration,
    rng: fastrand::Rng,
    origin: WrappingCounter,
    password: Option<Password>,
    /// The addresses that new nodes take for their own networks, and whether they ask to be public.
    own_networks: Option<(Vec<IpAddr>, bool)>,
    link_mode: LinkMode,
    nodes: Vec<Node<A>>,
    /// The latest node to have been started on each machine.
    machines: Vec<NodeIndex>,
    network: Box<Network>,
}

impl<A: Application> Sim<A> {
    /// An empty network at time zero.
    pub fn new(seed: u64, wire: Wire) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self {
            now: Duration::ZERO,
            network: Box::new(Network::new(wire, rng.fork())),
            rng,
            origin: WrappingCounter::default(),
            password: None,
            own_networks: None,
            link_mode: LinkMode::default(),
            nodes: Vec::new(),
            machines: Vec::new(),
        }
    }

    /// Has stations count rounds and packets from `origin`, to try them where counters wrap.
    #[must_use]
    pub fn counting_from(self, origin: u64) -> Self {
        Self { origin: WrappingCounter(origin), ..self }
    }

    /// Gives this password, or none, to the nodes that are started from now on. Their keys are
    /// the one thing that the seed does not decide.
    pub fn set_password(&mut self, password: Option<Password>) {
        self.password = password;
    }

    /// Gives the nodes that are started from now on their
    /// [own networks](crate::tcp::Node::with_own_networks), and has them ask to be
    /// [public](crate::tcp::Node::public) or not. `machines` count from 0, in order of first use.
    pub fn set_own_networks(&mut self, machines: &[usize], is_public: bool) {
        let addresses = machines.iter().map(|&machine| MachineId(machine).addr().ip());
        self.own_networks = Some((addresses.collect(), is_public));
    }

    /// Gives this mode to the nodes that are started from now on.
    pub fn set_link_mode(&mut self, mode: LinkMode) {
        self.link_mode = mode;
    }

    /// Sets how a machine reaches the network. They count from 0, in order of first use.
    pub fn set_access(&mut self, machine: MachineId, access: Access) {
        self.network.access.insert(machine, Access { loss: access.loss.min(0.4), ..access });
    }

    /// Starts a new ring.
    pub fn found(&mut self, app: A) -> NodeIndex {
        self.start(MachineId(self.machines.len()), None, app)
    }

    /// Starts a node that joins through `via`, as time passes.
    pub fn join(&mut self, via: NodeIndex, app: A) -> NodeIndex {
        self.start(MachineId(self.machines.len()), Some(via), app)
    }

    /// Kills whatever runs at `node`'s address and starts a new node there, which joins through
    /// `via` or else founds a ring.
    pub fn restart(&mut self, node: NodeIndex, via: Option<NodeIndex>, app: A) -> NodeIndex {
        let machine = self.nodes[node.0].machine;
        self.crash(self.machines[machine.0]);
        self.start(machine, via, app)
    }

    /// Kills whatever runs at `node`'s address and starts a new node there, which resumes that
    /// one's ring as `tcp::Node::resume` does.
    pub fn resume(&mut self, node: NodeIndex, app: A) -> NodeIndex {
        let old = &self.nodes[node.0];
        let (machine, bookmark) = (old.machine, old.mesh.bookmark().unwrap_or_default());
        self.crash(self.machines[machine.0]);
        let node = self.add_node(machine, app);
        self.drive(node, |mesh, now| mesh.resume(now, bookmark, Vec::new()));
        node
    }

    /// Has a node leave politely, as time passes.
    pub fn leave(&mut self, node: NodeIndex) {
        self.drive(node, MeshEndpoint::leave);
    }

    /// Lets time pass.
    pub fn run_for(&mut self, duration: Duration) {
        self.run_tapped(duration, |_| {});
    }

    /// Lets time pass, and gives all that arrived meanwhile on any connection.
    pub fn capture(&mut self, duration: Duration) -> Vec<u8> {
        let mut traffic = Vec::new();
        self.run_tapped(duration, |bytes| traffic.extend_from_slice(bytes));
        traffic
    }

    /// `tap` has each write just before it arrives.
    fn run_tapped(&mut self, duration: Duration, mut tap: impl FnMut(&mut Vec<u8>)) {
        let until = self.now + duration;
        loop {
            let wakes =
                self.machines.iter().filter_map(|&node| Some((self.nodes[node.0].wake_at?, node)));
            let wake = wakes.min().filter(|&(at, _)| at <= until);
            let limit = wake.map_or(until, |(at, _)| at);
            if let Some((at, end, mut arrival)) = self.network.next_arrival(limit) {
                if let Arrival::Bytes(bytes) = &mut arrival {
                    tap(bytes);
                }
                self.now = at;
                self.arrive(end, arrival);
            } else if let Some((at, node)) = wake {
                self.now = at;
                self.catch_up(node);
                self.drive(node, MeshEndpoint::tick);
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
    pub fn app(&self, node: NodeIndex) -> &A {
        self.nodes[node.0].mesh.app()
    }

    /// A node's application, to be changed.
    pub fn app_mut(&mut self, node: NodeIndex) -> &mut A {
        self.nodes[node.0].mesh.app_mut()
    }

    /// A node's totals.
    pub fn stats(&self, node: NodeIndex) -> Stats {
        self.nodes[node.0].mesh.stats()
    }

    /// Whether a node has yet to leave, crash or fail to join.
    pub fn is_running(&self, node: NodeIndex) -> bool {
        self.nodes[node.0].wake_at.is_some()
    }

    /// Why a node failed to join, if it did.
    pub fn error(&self, node: NodeIndex) -> Option<&Error> {
        self.nodes[node.0].error.as_ref()
    }

    fn start(&mut self, machine: MachineId, via: Option<NodeIndex>, app: A) -> NodeIndex {
        let node = self.add_node(machine, app);
        match via.map(|via| self.nodes[via.0].machine.addr()) {
            Some(contact) => self.drive(node, |mesh, now| mesh.join(now, vec![contact])),
            None => self.drive(node, MeshEndpoint::found),
        }
        node
    }

    fn add_node(&mut self, machine: MachineId, app: A) -> NodeIndex {
        let profile = self.network.wire.baud.map_or(LinkProfile::FAST, LinkProfile::serial);
        let (node_id, config) = (NodeId::from_bits(self.rng.u32(..)), Config::new("sim", 0));
        let mut mesh = MeshEndpoint::with_profile(node_id, machine.addr(), &config, profile, app);
        mesh.station_mut().count_from(self.origin);
        mesh.set_password(self.password.clone());
        mesh.set_link_mode(self.link_mode);
        if let Some((addresses, is_public)) = self.own_networks.clone() {
            mesh.set_own_networks(move |ip| addresses.contains(&ip));
            mesh.set_public(is_public);
        }

        let node = NodeIndex(self.nodes.len());
        self.nodes.push(Node::new(mesh, machine, self.now));
        self.machines.resize(self.machines.len().max(machine.0 + 1), node);
        self.machines[machine.0] = node;
        node
    }
}
