//! Connections between machines, and what is in flight on them.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use super::faults::{Faults, Obstacle};
use super::{Access, MachineId, NodeIndex, Wire};
use crate::link_profile::LinkProfile;
use crate::mesh::LinkId;

/// Machines are numbered upwards from this address.
const FIRST_IP: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 1);

const LEAST_RETRANSMISSION: Duration = Duration::from_millis(200);

impl MachineId {
    pub(super) fn addr(self) -> SocketAddr {
        (Ipv4Addr::from_bits(FIRST_IP.to_bits() + self.0 as u32), 1).into()
    }
}

/// One end of a connection, as an index into [`Network::ends`]. The two ends are 2n and 2n + 1.
pub(super) type EndId = usize;

pub(super) struct End {
    pub machine: MachineId,
    /// Who reads here: `None` until accepted, and again once closed.
    pub owner: Option<(NodeIndex, LinkId)>,
    /// A cut has swallowed something sent from here, so nothing after it arrives either.
    severed: bool,
    /// When the last byte written will have left, and when it will have arrived.
    sent_by: Duration,
    arrived_by: Duration,
}

pub(super) enum Arrival {
    Call,
    Bytes(Vec<u8>),
    Closed(ErrorKind),
}

pub(super) struct Network {
    pub wire: Wire,
    pub ends: Vec<End>,
    pub faults: Faults,
    pub access: BTreeMap<MachineId, Access>,
    rng: fastrand::Rng,
    /// By time of arrival, then in order of posting.
    in_flight: BTreeMap<(Duration, u64), (EndId, Arrival)>,
    posted: u64,
}

impl Network {
    pub fn new(wire: Wire, rng: fastrand::Rng) -> Self {
        let (faults, in_flight) = (Faults::default(), BTreeMap::new());
        Self { wire, ends: Vec::new(), faults, access: BTreeMap::new(), rng, in_flight, posted: 0 }
    }

    fn access_of(&self, machine: MachineId) -> Access {
        self.access.get(&machine).copied().unwrap_or_default()
    }

    /// Opens a connection, and gives the caller's end of it.
    pub fn dial(&mut self, now: Duration, from: MachineId, to: MachineId) -> EndId {
        let end = self.ends.len();
        let new =
            |machine| End { machine, owner: None, severed: false, sent_by: now, arrived_by: now };
        self.ends.extend([new(from), new(to)]);
        // A handshake needs both directions.
        self.ends[end].severed = self.faults.hit(now, to, from, Obstacle::Cut).is_some();
        if self.faults.hit(now, from, to, Obstacle::Refusal).is_some() {
            self.ends[end].severed = true;
            self.ends[end ^ 1].sent_by = now + self.wire.latency;
            self.hang_up(now, end ^ 1, ErrorKind::ConnectionRefused);
        }
        self.ends[end].severed |= self.access_of(to).is_behind_nat;
        // The caller waits for TCP's handshake before it sends. Only long links allow for that.
        let handshake = 2 * (self.access_of(from).delay + self.access_of(to).delay);
        self.ends[end].sent_by += handshake;
        self.post(now, end, Arrival::Call);
        end
    }

    pub fn write(&mut self, now: Duration, end: EndId, bytes: Vec<u8>) {
        let Some(baud) = self.wire.baud else { return self.post(now, end, Arrival::Bytes(bytes)) };
        // On a slow wire the first frame of a write arrives well before the last.
        for frame in bytes.split_inclusive(|&byte| byte == 0) {
            let sent_by = &mut self.ends[end].sent_by;
            *sent_by = now.max(*sent_by) + LinkProfile::time_to_send(frame.len(), baud);
            self.post(now, end, Arrival::Bytes(frame.to_vec()));
        }
    }

    pub fn hang_up(&mut self, now: Duration, end: EndId, why: ErrorKind) {
        self.ends[end].owner = None;
        self.post(now, end, Arrival::Closed(why));
    }

    /// Whether what is written at `end` now will get to an open end.
    pub fn is_clear(&self, now: Duration, end: EndId) -> bool {
        let (from, to) = (&self.ends[end], &self.ends[end ^ 1]);
        !from.severed && to.owner.is_some() && !self.faults.is_cut(now, from.machine, to.machine)
    }

    /// The next thing to arrive, if it does by `limit`.
    pub fn next_arrival(&mut self, limit: Duration) -> Option<(Duration, EndId, Arrival)> {
        let next = self.in_flight.first_entry().filter(|next| next.key().0 <= limit)?;
        let ((at, _), (end, arrival)) = next.remove_entry();
        Some((at, end, arrival))
    }

    /// Sends something from one end of a connection to the other.
    pub fn post(&mut self, now: Duration, from: EndId, arrival: Arrival) {
        let to = self.ends[from ^ 1].machine;
        let mut delay = self.wire.latency;
        for access in [self.ends[from].machine, to].map(|machine| self.access_of(machine)) {
            delay += access.delay;
            // TCP sends what is lost again, each time after twice as long.
            let mut timeout = LEAST_RETRANSMISSION + 2 * access.delay;
            while access.loss > 0.0 && self.rng.f32() < access.loss {
                (delay, timeout) = (delay + timeout, 2 * timeout);
            }
        }
        let end = &mut self.ends[from];
        end.severed = end.severed || self.faults.hit(now, end.machine, to, Obstacle::Cut).is_some();
        if end.severed {
            return;
        }
        let leaves = self.faults.hit(now, end.machine, to, Obstacle::Stall).unwrap_or(now);
        let jitter = Duration::from_micros(self.rng.u64(..=self.wire.jitter.as_micros() as u64));
        end.arrived_by = end.arrived_by.max(leaves.max(end.sent_by) + delay + jitter);
        self.posted += 1;
        self.in_flight.insert((end.arrived_by, self.posted), (from ^ 1, arrival));
    }
}
