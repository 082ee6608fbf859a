//! A simulated process: a station, its clock and its sockets.

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::time::Duration;

use super::faults::PendingNoise;
use super::network::{Arrival, EndId};
use super::{MachineId, NodeIndex, Sim};
use crate::mesh::{Action, LinkId, MeshEndpoint};
use crate::station::Rogue;
use crate::{Application, Error};

pub(super) const MILLION: u32 = 1_000_000;

/// A node's own clock, which read `reading` at the simulation's time `set_at`.
pub(super) struct Clock {
    pub set_at: Duration,
    pub reading: Duration,
    /// How many of its ticks make a [`MILLION`] true ones.
    pub rate: u32,
}

impl Clock {
    pub fn read(&self, now: Duration) -> Duration {
        self.reading + now.saturating_sub(self.set_at) * self.rate / MILLION
    }

    pub fn drift(&mut self, now: Duration, parts_per_million: i32) {
        let rate =
            MILLION.saturating_add_signed(parts_per_million).clamp(MILLION / 2, MILLION * 3 / 2);
        *self = Self { set_at: now.max(self.set_at), reading: self.read(now), rate };
    }

    /// Stops it for a while.
    pub fn suspend(&mut self, now: Duration, duration: Duration) {
        (self.reading, self.set_at) = (self.read(now), now + duration);
    }

    /// When it will read `reading`, or just past it.
    pub fn when(&self, reading: Duration) -> Duration {
        let left = reading.saturating_sub(self.reading) * MILLION;
        self.set_at + (left + Duration::from_nanos(u64::from(self.rate) - 1)) / self.rate
    }
}

pub(super) struct Node<A> {
    pub mesh: MeshEndpoint<A>,
    pub machine: MachineId,
    pub clock: Clock,
    /// `None` once it has stopped.
    pub wake_at: Option<Duration>,
    pub frozen_until: Duration,
    /// Its timers go off only at multiples of this.
    pub timer_tick: Duration,
    /// What arrived while it was frozen.
    unread: VecDeque<(EndId, Arrival)>,
    pub ends: BTreeMap<LinkId, EndId>,
    pub pending_noise: VecDeque<PendingNoise>,
    pub rogue: Option<Rogue>,
    /// Until then what a rogue has written does not leave.
    stalled_until: Duration,
    pub firewalled: bool,
    pub error: Option<Error>,
}

impl<A> Node<A> {
    pub fn new(mesh: MeshEndpoint<A>, machine: MachineId, now: Duration) -> Self {
        Self {
            mesh,
            machine,
            clock: Clock { set_at: now, reading: Duration::ZERO, rate: MILLION },
            wake_at: Some(now),
            frozen_until: Duration::ZERO,
            timer_tick: Duration::from_nanos(1),
            unread: VecDeque::new(),
            ends: BTreeMap::new(),
            pending_noise: VecDeque::new(),
            rogue: None,
            stalled_until: Duration::ZERO,
            firewalled: false,
            error: None,
        }
    }
}

impl<A: Application> Sim<A> {
    /// Gives a running node an input, and carries out what it asks for.
    pub(super) fn drive(
        &mut self,
        index: NodeIndex,
        input: impl FnOnce(&mut MeshEndpoint<A>, Duration),
    ) {
        let node = &mut self.nodes[index.0];
        if node.wake_at.is_none() {
            return;
        }
        let laps = node.mesh.stats().laps;
        input(&mut node.mesh, node.clock.read(self.now));
        let has_spoken = node.mesh.stats().laps > laps;
        if let Some(time) = node.rogue.as_mut().filter(|_| has_spoken).and_then(Rogue::stall) {
            (node.frozen_until, node.stalled_until) = (self.now + time, self.now + time);
        }
        while let Some(action) = self.nodes[index.0].mesh.poll_action() {
            self.perform(index, action);
        }
        let node = &mut self.nodes[index.0];
        let due = node.clock.when(node.mesh.deadline()).as_nanos();
        let deadline = Duration::from_nanos_u128(due.next_multiple_of(node.timer_tick.as_nanos()));
        let deadline = deadline.max(self.now);
        let frozen = node.frozen_until > self.now;
        node.wake_at = Some(if frozen { node.frozen_until } else { deadline });
        if let Some(outcome) = node.mesh.poll_outcome() {
            node.error = outcome.err();
            self.crash(index);
        }
    }

    pub(super) fn arrive(&mut self, end: EndId, arrival: Arrival) {
        let node = self.machines[self.network.ends[end].machine.0];
        self.nodes[node.0].unread.push_back((end, arrival));
        self.catch_up(node);
    }

    /// Has a node read what has arrived, unless it is frozen.
    pub(super) fn catch_up(&mut self, node: NodeIndex) {
        if self.is_running(node) && self.nodes[node.0].frozen_until > self.now {
            return;
        }
        while let Some((end, arrival)) = self.nodes[node.0].unread.pop_front() {
            match (arrival, self.network.ends[end].owner) {
                (Arrival::Call, _) => self.answer(node, end),
                (Arrival::Bytes(bytes), Some((owner, link))) => {
                    self.drive(owner, |mesh, now| mesh.receive(now, link, &bytes));
                }
                (Arrival::Closed(why), Some((owner, link))) => {
                    self.drive(owner, |mesh, now| mesh.on_closed(now, link, why));
                }
                (_, None) => {}
            }
        }
    }

    fn answer(&mut self, index: NodeIndex, end: EndId) {
        let (caller, node) = (self.network.ends[end ^ 1].machine.addr(), &mut self.nodes[index.0]);
        let listens = node.wake_at.is_some() && !node.firewalled;
        match listens.then(|| node.mesh.accept(node.clock.read(self.now), caller)).flatten() {
            Some(link) => self.own(index, link, end),
            None => self.network.hang_up(self.now, end, ErrorKind::ConnectionRefused),
        }
    }

    fn own(&mut self, node: NodeIndex, link: LinkId, end: EndId) {
        self.network.ends[end].owner = Some((node, link));
        self.nodes[node.0].ends.insert(link, end);
    }

    fn perform(&mut self, index: NodeIndex, action: Action) {
        let node = &mut self.nodes[index.0];
        match action {
            Action::Dial(link, addr) => {
                if let Some(to) =
                    (0..self.machines.len()).map(MachineId).find(|machine| machine.addr() == addr)
                {
                    let end = self.network.dial(self.now, node.machine, to);
                    self.own(index, link, end);
                }
            }
            Action::Send(link, mut bytes) => {
                let Some(&end) = node.ends.get(&link).filter(|_| !bytes.is_empty()) else { return };
                let leaves = node.stalled_until.max(self.now);
                let delayed = node.rogue.as_mut().and_then(|rogue| {
                    rogue.tamper(node.clock.read(self.now), node.mesh.station_mut(), &mut bytes)
                });
                if let Some(pending) = node.pending_noise.front().filter(|_| !bytes.is_empty())
                    && self.network.is_clear(self.now, end)
                    && pending.spoil(&mut bytes, &mut self.rng, &mut self.network.faults)
                {
                    node.pending_noise.pop_front();
                }
                self.network.write(leaves, end, bytes);
                if let Some((delay, bytes)) = delayed {
                    self.network.write(leaves + delay, end, bytes);
                }
            }
            Action::Close(link) => {
                if let Some(end) = node.ends.remove(&link) {
                    self.network.hang_up(self.now, end, ErrorKind::UnexpectedEof);
                }
            }
        }
    }
}
