//! Rings with no password that take newcomers only from their stations' own networks.

use ringnet::Error;
use ringnet::sim::{NodeIndex, Sim, Wire};

use crate::recorder::{MS, Recorder, SECOND, split, time_to_form, time_until};

/// Machines are numbered from 0 in the order that their nodes are started.
fn ring_of_one(is_public: bool, own_machines: &[usize]) -> (Sim<Recorder>, Vec<NodeIndex>) {
    let mut sim = Sim::new(1, Wire::new(MS));
    sim.set_own_networks(own_machines, is_public);
    let founder = sim.found(Recorder::new(0));
    (sim, vec![founder])
}

/// Adds a node that takes no other machine for its own.
fn join(sim: &mut Sim<Recorder>, nodes: &mut Vec<NodeIndex>, via: usize, asks_for_public: bool) {
    sim.set_own_networks(&[], asks_for_public);
    nodes.push(sim.join(nodes[via], Recorder::new(nodes.len() as u32 + 100)));
    time_to_form(sim, nodes);
}

#[track_caller]
fn assert_refused(sim: &mut Sim<Recorder>, via: NodeIndex) {
    let stranger = sim.join(via, Recorder::new(99));
    time_until(sim, |sim| !sim.is_running(stranger));
    assert!(matches!(sim.error(stranger), Some(Error::OutsideNetworks(_))));
    assert!(sim.app(stranger).lives.is_empty());
}

#[test]
fn every_member_refuses_an_outsider_even_a_guest_that_asked_to_be_public() {
    let (mut sim, mut nodes) = ring_of_one(false, &[1, 2]);
    join(&mut sim, &mut nodes, 0, false);
    join(&mut sim, &mut nodes, 0, true);
    for &via in &nodes {
        assert_refused(&mut sim, via);
    }
    assert!(nodes.iter().all(|&node| sim.app(node).failures.is_empty()));
}

#[test]
fn members_that_are_outside_each_others_networks_mend_and_heal_however_many_outsiders_call() {
    let (mut sim, mut nodes) = ring_of_one(false, &[1, 2, 3, 4]);
    (0..4).for_each(|_| join(&mut sim, &mut nodes, 0, false));
    let use_up_guesses = |sim: &mut Sim<Recorder>, nodes: &[NodeIndex]| {
        nodes.iter().for_each(|&via| (0..40).for_each(|_| assert_refused(sim, via)));
    };
    use_up_guesses(&mut sim, &nodes);
    sim.crash(nodes.remove(0));
    assert!(time_to_form(&mut sim, &nodes) < SECOND / 4);

    split(&mut sim, &nodes[..2], &nodes[2..]);
    sim.mend();
    time_to_form(&mut sim, &nodes);
}

#[test]
fn a_public_ring_stays_public_at_every_guest_after_its_founder_has_gone() {
    let (mut sim, mut nodes) = ring_of_one(true, &[]);
    join(&mut sim, &mut nodes, 0, false);
    sim.crash(nodes.remove(0));
    time_to_form(&mut sim, &nodes);
    (0..3).for_each(|via| join(&mut sim, &mut nodes, via, false));
}
