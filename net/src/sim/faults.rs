//! What can be done to nodes and to the links between them.

use std::io::ErrorKind;
use std::time::Duration;

use super::network::Arrival;
use super::{MachineId, Mischief, NodeIndex, Sim};
use crate::Application;
use crate::app::MAGIC;
use crate::station::Rogue;
use crate::wire::{Deframer, FrameKind};

/// Names a fault that may or may not come to [hit](Sim::has_hit) anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultId(usize);

/// Damage to one write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Noise {
    /// One bit changes.
    Flip,
    /// One byte goes missing.
    Lose,
    /// A random byte turns up.
    Add,
}

/// Trouble on the way from one node's address to another's, in that direction only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Everything waits until it is over.
    Stall,
    /// Nothing arrives, nobody is told, and no connection can be made from either side. One that
    /// has lost anything stays silent in that direction for good.
    Cut,
    /// New connections are refused. Those that are open carry on.
    Refusal,
}

struct Obstruction {
    id: FaultId,
    obstacle: Obstacle,
    way: (MachineId, MachineId),
    until: Duration,
}

impl Obstruction {
    fn is(&self, now: Duration, way: (MachineId, MachineId), obstacle: Obstacle) -> bool {
        (self.way, self.obstacle) == (way, obstacle) && now < self.until
    }
}

#[derive(Default)]
pub(super) struct Faults {
    obstructions: Vec<Obstruction>,
    /// Indexed by [`FaultId`].
    hits: Vec<bool>,
}

impl Faults {
    /// If such an obstacle is on that way, marks it as hit and says when it ends.
    pub fn hit(
        &mut self,
        now: Duration,
        from: MachineId,
        to: MachineId,
        obstacle: Obstacle,
    ) -> Option<Duration> {
        let met = self.obstructions.iter().find(|it| it.is(now, (from, to), obstacle))?;
        self.hits[met.id.0] = true;
        Some(met.until)
    }

    pub fn is_cut(&self, now: Duration, from: MachineId, to: MachineId) -> bool {
        self.obstructions.iter().any(|it| it.is(now, (from, to), Obstacle::Cut))
    }

    fn new_id(&mut self) -> FaultId {
        self.hits.push(false);
        FaultId(self.hits.len() - 1)
    }
}

/// Noise that will damage a node's next suitable write.
pub(super) struct PendingNoise {
    id: FaultId,
    noise: Noise,
    spares_link_messages: bool,
}

impl PendingNoise {
    /// Whether it found anything to spoil in `bytes`.
    pub fn spoil(&self, bytes: &mut Vec<u8>, rng: &mut fastrand::Rng, faults: &mut Faults) -> bool {
        let mut range = 0..bytes.len();
        if self.spares_link_messages {
            let frames = || bytes.split_inclusive(|&byte| byte == 0);
            let Some(frame) = frames().find(|frame| is_ring_frame(frame)) else { return false };
            let start = frames().take_while(|frame| !is_ring_frame(frame)).map(<[u8]>::len).sum();
            range = start..start + frame.len() - 1;
        }
        let at = rng.u32(range.start as u32..range.end as u32) as usize;
        match self.noise {
            Noise::Flip => bytes[at] ^= 1 << rng.u8(..8),
            Noise::Lose => drop(bytes.remove(at)),
            Noise::Add => bytes.insert(at, rng.u8(..)),
        }
        faults.hits[self.id.0] = true;
        true
    }
}

/// Whether `bytes` are a frame of the station's, and not part of making a connection.
fn is_ring_frame(mut bytes: &[u8]) -> bool {
    !bytes.starts_with(MAGIC.as_bytes())
        && matches!(Deframer::default().next(&mut bytes), Some(Ok(it)) if it.kind() != FrameKind::Link)
}

impl<A: Application> Sim<A> {
    /// Kills a node. Its connections close, as a killed process's do.
    pub fn crash(&mut self, node: NodeIndex) {
        self.nodes[node.0].wake_at = None;
        for end in std::mem::take(&mut self.nodes[node.0].ends).into_values() {
            self.network.hang_up(self.now, end, ErrorKind::ConnectionReset);
        }
        self.catch_up(node);
    }

    /// Stops a node for a while. Its connections stay open, and its clock runs on.
    pub fn freeze(&mut self, node: NodeIndex, duration: Duration) {
        let node = &mut self.nodes[node.0];
        node.frozen_until = self.now + duration;
        node.wake_at = node.wake_at.map(|_| node.frozen_until);
    }

    /// Whether a node is frozen or suspended now.
    pub fn is_frozen(&self, node: NodeIndex) -> bool {
        self.now < self.nodes[node.0].frozen_until
    }

    /// Freezes a node and stops its clock, as closing a laptop does on Linux and macOS.
    pub fn suspend(&mut self, node: NodeIndex, duration: Duration) {
        self.freeze(node, duration);
        self.nodes[node.0].clock.suspend(self.now, duration);
    }

    /// Has a node's clock gain this many parts in a million from now on, up to half its speed.
    pub fn drift(&mut self, node: NodeIndex, parts_per_million: i32) {
        self.nodes[node.0].clock.drift(self.now, parts_per_million);
        self.drive(node, |_, _| {});
    }

    /// Has a node's timers go off only at multiples of `tick`, as Windows' do at 15.625 ms.
    pub fn coarsen_timers(&mut self, node: NodeIndex, tick: Duration) {
        self.nodes[node.0].timer_tick = tick.max(Duration::from_nanos(1));
    }

    /// Flips one bit in the next frame that a node sends round the ring.
    pub fn garble(&mut self, node: NodeIndex) {
        self.add_noise(node, Noise::Flip, true);
    }

    /// Damages a node's next write that has a reader, whatever is in it.
    pub fn spoil(&mut self, node: NodeIndex, noise: Noise) -> FaultId {
        self.add_noise(node, noise, false)
    }

    /// Has a node do this on its next so many occasions, in place of any mischief before.
    pub fn misbehave(&mut self, node: NodeIndex, mischief: Mischief, times: u32) {
        self.nodes[node.0].rogue = Some(Rogue::new(mischief, times));
    }

    /// Resets one of a node's connections, at both ends. It says whether there was one.
    pub fn reset_connection(&mut self, node: NodeIndex) -> bool {
        let ends = self.nodes[node.0].ends.values().copied();
        let open: Vec<_> = ends.filter(|&end| self.network.is_clear(self.now, end)).collect();
        let Some(end) = self.rng.choice(open) else { return false };
        for end in [end, end ^ 1] {
            self.network.post(self.now, end, Arrival::Closed(ErrorKind::ConnectionReset));
        }
        true
    }

    /// Has all new connections to a node refused. It can still make its own.
    pub fn firewall(&mut self, node: NodeIndex) {
        self.nodes[node.0].firewalled = true;
    }

    /// Puts an obstacle on the way from one node's address to another's, for a while.
    pub fn obstruct(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        obstacle: Obstacle,
        duration: Duration,
    ) -> FaultId {
        let way = (self.nodes[from.0].machine, self.nodes[to.0].machine);
        let (faults, until) = (&mut self.network.faults, self.now.saturating_add(duration));
        let id = faults.new_id();
        faults.obstructions.retain(|it| self.now < it.until);
        faults.obstructions.push(Obstruction { id, obstacle, way, until });
        id
    }

    /// Takes away every obstacle, and all noise that has yet to hit.
    pub fn mend(&mut self) {
        self.network.faults.obstructions.clear();
        for node in &mut self.nodes {
            node.pending_noise.clear();
        }
    }

    /// Whether a fault has damaged, delayed, swallowed or refused anything so far.
    pub fn has_hit(&self, fault: FaultId) -> bool {
        self.network.faults.hits[fault.0]
    }

    fn add_noise(&mut self, node: NodeIndex, noise: Noise, spares_link_messages: bool) -> FaultId {
        let id = self.network.faults.new_id();
        self.nodes[node.0].pending_noise.push_back(PendingNoise {
            id,
            noise,
            spares_link_messages,
        });
        id
    }
}
