//! The machines and what joins them: connections, or serial cables.

use std::time::Duration;

use ringnet::sim::{Cables, MachineId, NodeIndex, Sim};
use ringnet::{Application, Error, LinkMode};

use crate::scenario::{LinkProfile, Scenario};

pub enum Machines<A> {
    /// With each machine's latest node.
    Network(Sim<A>, Vec<NodeIndex>),
    Serial(Cables<A>),
}

/// Calls the method of that name on either kind, for the station on a machine.
macro_rules! at {
    ($ring:expr, $machine:expr, $method:ident($($argument:expr),*)) => {
        match $ring {
            Machines::Network(sim, nodes) => sim.$method(nodes[$machine], $($argument),*),
            Machines::Serial(cables) => cables.$method(MachineId($machine), $($argument),*),
        }
    };
}

impl<A: Application> Machines<A> {
    pub fn new(seed: u64, scenario: &Scenario) -> Self {
        match scenario.link {
            LinkProfile::Network(wire) => {
                let mut sim = Sim::new(seed, wire).counting_from(scenario.origin);
                for (machine, &(_, access)) in scenario.reach.iter().enumerate() {
                    sim.set_access(MachineId(machine), access);
                }
                Self::Network(sim, Vec::new())
            }
            LinkProfile::Serial { baud, adapter_delay, has_handshake } => {
                let cables = Cables::new(seed, scenario.machines, baud);
                let cables = cables.adapter_delay(adapter_delay).counting_from(scenario.origin);
                Self::Serial(if has_handshake { cables.with_handshake() } else { cables })
            }
        }
    }

    /// Starts a station that joins through another machine, or else founds a ring. Machines are
    /// first started in order.
    pub fn start(&mut self, machine: usize, via: Option<usize>, mode: LinkMode, app: A) {
        if let Self::Network(sim, _) = self {
            sim.set_link_mode(mode);
        }
        match (self, via) {
            (Self::Network(sim, nodes), _) => match (nodes.get(machine), via.map(|it| nodes[it])) {
                (Some(&old), via) => nodes[machine] = sim.restart(old, via, app),
                (None, Some(via)) => nodes.push(sim.join(via, app)),
                (None, None) => nodes.push(sim.found(app)),
            },
            (Self::Serial(cables), Some(_)) => cables.join(MachineId(machine), app),
            (Self::Serial(cables), None) => cables.found(MachineId(machine), app),
        }
    }

    pub fn now(&self) -> Duration {
        match self {
            Self::Network(sim, _) => sim.now(),
            Self::Serial(cables) => cables.now(),
        }
    }

    pub fn run_for(&mut self, time: Duration) {
        match self {
            Self::Network(sim, _) => sim.run_for(time),
            Self::Serial(cables) => cables.run_for(time),
        }
    }

    pub fn app(&self, machine: usize) -> &A {
        at!(self, machine, app())
    }

    pub fn is_running(&self, machine: usize) -> bool {
        at!(self, machine, is_running())
    }

    pub fn stations(&self, machine: usize) -> usize {
        at!(self, machine, stats()).stations
    }

    pub fn error(&self, machine: usize) -> Option<&Error> {
        at!(self, machine, error())
    }

    pub fn leave(&mut self, machine: usize) {
        at!(self, machine, leave());
    }

    pub fn crash(&mut self, machine: usize) {
        at!(self, machine, crash());
    }

    pub fn freeze(&mut self, machine: usize, length: Duration) {
        at!(self, machine, freeze(length));
    }

    pub fn suspend(&mut self, machine: usize, length: Duration) {
        at!(self, machine, suspend(length));
    }

    pub fn drift(&mut self, machine: usize, parts_per_million: i32) {
        at!(self, machine, drift(parts_per_million));
    }
}
