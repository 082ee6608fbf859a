//! The faults that strike a link and not a station.

use std::time::Duration;

use fastrand::Rng;
use ringnet::Application;
use ringnet::sim::{Cables, FaultId, MachineId, NodeIndex, Noise, Obstacle, Sim};

use crate::faults::Fault;
use crate::history::PacketHistory;
use crate::ring::Machines;
use crate::scenario::pick;

/// Whether a fault hit anything.
pub enum Evidence {
    Known(bool),
    /// Any one of these will do.
    Traffic(Vec<FaultId>),
}

#[derive(Clone, Copy, Debug)]
pub struct FaultTarget {
    pub fault: Fault,
    pub machine: usize,
    /// The far end, for a fault that has one.
    pub other: usize,
    pub length: Duration,
}

/// Injects faults into links, and ends those on cables when their time is up.
#[derive(Default)]
pub struct LinkFaults {
    /// The faults on cables that are in force, and until when.
    repairs: Vec<(Duration, FaultTarget)>,
}

impl LinkFaults {
    pub fn inject<A: Application>(
        &mut self,
        ring: &mut Machines<A>,
        target: FaultTarget,
        rng: &mut Rng,
    ) -> Evidence {
        let cables = match ring {
            Machines::Network(sim, nodes) => {
                return inject_network_fault(sim, nodes, target, rng);
            }
            Machines::Serial(cables) => cables,
        };
        // Noise waits for a byte to spoil, and a run ends only when bytes get round again.
        if let Some(noise) = noise_of(target.fault) {
            cables.spoil(MachineId(target.machine), noise);
            return Evidence::Known(true);
        }
        let is_same = |old: &FaultTarget| {
            old.fault == target.fault
                && (old.machine == target.machine || target.fault == Fault::Storm)
        };
        let is_new = !self.repairs.iter().any(|(_, old)| is_same(old));
        if is_new {
            set_cable_fault(cables, target, true, rng);
            self.repairs.push((cables.now() + target.length, target));
        }
        Evidence::Known(is_new)
    }

    /// Ends the faults on cables that are to be over by then.
    pub fn repair_cables<A: Application>(
        &mut self,
        ring: &mut Machines<A>,
        by: Duration,
        rng: &mut Rng,
        history: &PacketHistory,
    ) {
        let Machines::Serial(cables) = ring else { return };
        for (_, target) in self.repairs.extract_if(.., |(at, _)| *at <= by) {
            history.trace(cables.now(), target.machine, ("mended", target.fault));
            set_cable_fault(cables, target, false, rng);
        }
    }

    pub fn mend_all<A: Application>(
        &mut self,
        ring: &mut Machines<A>,
        rng: &mut Rng,
        history: &PacketHistory,
    ) {
        match ring {
            Machines::Network(sim, _) => sim.mend(),
            Machines::Serial(_) => self.repair_cables(ring, Duration::MAX, rng, history),
        }
    }
}

impl Evidence {
    pub fn has_hit<A: Application>(&self, ring: &Machines<A>) -> bool {
        match (self, ring) {
            (Self::Known(has_hit), _) => *has_hit,
            (Self::Traffic(keys), Machines::Network(sim, _)) => {
                keys.iter().any(|&it| sim.has_hit(it))
            }
            (Self::Traffic(_), Machines::Serial(_)) => false,
        }
    }
}

fn noise_of(fault: Fault) -> Option<Noise> {
    match fault {
        Fault::FlippedBit => Some(Noise::Flip),
        Fault::LostByte => Some(Noise::Lose),
        Fault::AddedByte => Some(Noise::Add),
        _ => None,
    }
}

fn set_cable_fault<A: Application>(
    cables: &mut Cables<A>,
    target: FaultTarget,
    is_on: bool,
    rng: &mut Rng,
) {
    let place = MachineId(target.machine);
    match target.fault {
        Fault::Storm if is_on => {
            // However short and mild it is, it does some harm.
            cables.spoil(place, Noise::Flip);
            cables.set_bit_error_rate(pick(rng, &[1e-4, 1e-3, 1e-2, 0.1]));
        }
        Fault::Storm => cables.set_bit_error_rate(0.0),
        Fault::Cut => cables.set_cut(place, is_on),
        Fault::Unplugging => cables.set_plugged_in(place, !is_on),
        Fault::Recabling => cables.set_bypassed(place, is_on),
        other => unreachable!("{other:?} does not happen to cables"),
    }
}

fn inject_network_fault<A: Application>(
    sim: &mut Sim<A>,
    nodes: &[NodeIndex],
    target: FaultTarget,
    rng: &mut Rng,
) -> Evidence {
    let (node, other) = (nodes[target.machine], nodes[target.other]);
    if let Some(noise) = noise_of(target.fault) {
        return Evidence::Traffic(vec![sim.spoil(node, noise)]);
    }
    let (ways, obstacle) = match target.fault {
        Fault::Reset => return Evidence::Known(sim.reset_connection(node)),
        Fault::Stall => (vec![(node, other)], Obstacle::Stall),
        Fault::OneWayCut => (vec![(node, other)], Obstacle::Cut),
        Fault::Cut => (vec![(node, other), (other, node)], Obstacle::Cut),
        Fault::Refusal => (vec![(node, other)], Obstacle::Refusal),
        Fault::Split => (ways_across_a_split(nodes, node, rng), Obstacle::Cut),
        other => unreachable!("{other:?} does not happen to connections"),
    };
    let keys = ways.iter().map(|&(from, to)| sim.obstruct(from, to, obstacle, target.length));
    Evidence::Traffic(keys.collect())
}

fn ways_across_a_split(
    nodes: &[NodeIndex],
    node: NodeIndex,
    rng: &mut Rng,
) -> Vec<(NodeIndex, NodeIndex)> {
    let (near, far): (Vec<_>, Vec<_>) = nodes.iter().partition(|&&it| it == node || rng.bool());
    let pairs = near.iter().flat_map(|&a| far.iter().map(move |&b| (a, b)));
    pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect()
}
