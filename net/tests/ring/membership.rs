//! Who is on the ring after deaths, bad links, restarts and splits.

use std::time::Duration;

use ringnet::Reason;
use ringnet::sim::{NodeIndex, Obstacle, Sim, Wire};

use crate::checks::check;
use crate::recorder::{
    MS, Recorder, SECOND, in_ring_order, lives, ring, split, time_to_form, time_until,
};

/// The nodes whose bits are set in `mask`, and the rest.
fn divide(nodes: &[NodeIndex], mask: u32) -> (Vec<NodeIndex>, Vec<NodeIndex>) {
    let is_set =
        |node: &NodeIndex| (0..nodes.len()).any(|i| nodes[i] == *node && mask >> i & 1 == 1);
    nodes.iter().copied().partition(is_set)
}

#[test]
fn the_ring_closes_over_any_stations_that_die_at_once() {
    let crash: fn(&mut Sim<Recorder>, NodeIndex) = Sim::crash;
    let fall_silent = |sim: &mut Sim<Recorder>, node| sim.freeze(node, 600 * SECOND);
    for (die, limit) in [(crash, 250 * MS), (fall_silent, 2 * SECOND)] {
        for mask in 1..0b11_1111 {
            let (mut sim, all) = ring(6, Wire::new(MS));
            let (dead, rest) = divide(&all, mask);
            dead.iter().for_each(|&node| die(&mut sim, node));
            let took = time_to_form(&mut sim, &rest);
            assert!(took < limit, "{mask:06b}: {took:?}");
            assert_eq!(check(&sim, &all, &rest), Ok(()));
            assert_eq!(lives(&sim, &rest), vec![1; rest.len()], "{mask:06b}");
        }
    }
}

/// Cuts each link of a ring of five in turn, for good, in the directions given.
fn nobody_is_dropped_over_one_link(with_the_flow: bool, against_it: bool) {
    for link in 0..5 {
        let (mut sim, nodes) = ring(5, Wire::new(MS));
        let order = in_ring_order(&mut sim, &nodes);
        let (from, to) = (order[link], order[(link + 1) % 5]);
        let rosters = sim.app(nodes[0]).rosters();
        if with_the_flow {
            sim.obstruct(from, to, Obstacle::Cut, Duration::MAX);
        }
        if against_it {
            sim.obstruct(to, from, Obstacle::Cut, Duration::MAX);
            // Nothing goes that way until the ring stops.
            sim.garble(from);
        }
        sim.run_for(10 * SECOND);
        let failures = sim.app(nodes[0]).failures.len();
        sim.run_for(10 * SECOND);
        assert!(time_to_form(&mut sim, &nodes) < 100 * MS, "link {link}");
        assert!(failures > 0, "the cut was never noticed");
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!(sim.app(nodes[0]).failures.len(), failures, "link {link} goes on failing");
        assert_eq!((sim.app(nodes[0]).rosters(), lives(&sim, &nodes)), (rosters, vec![1; 5]));
    }
}

#[test]
fn no_station_is_dropped_on_one_stations_word() {
    nobody_is_dropped_over_one_link(true, true);
}

#[test]
fn a_one_way_cut_drops_nobody() {
    nobody_is_dropped_over_one_link(true, false);
    nobody_is_dropped_over_one_link(false, true);
}

#[test]
fn a_station_that_nobody_can_hear_carries_on_alone_and_comes_back() {
    let (mut sim, nodes) = ring(4, Wire::new(MS));
    for &other in &nodes[1..] {
        sim.obstruct(nodes[0], other, Obstacle::Cut, Duration::MAX);
    }
    time_to_form(&mut sim, &nodes[1..]);
    time_to_form(&mut sim, &nodes[..1]);
    sim.mend();
    time_to_form(&mut sim, &nodes);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    assert_eq!(lives(&sim, &nodes), [2, 1, 1, 1]);
}

#[test]
fn a_quick_restart_on_the_same_address_is_a_new_station() {
    for pause in 0..30 {
        let (mut sim, mut nodes) = ring(4, Wire::new(MS));
        sim.crash(nodes[1]);
        sim.run_for(pause * MS);
        nodes[1] = sim.restart(nodes[1], Some(nodes[2]), Recorder::new(4));
        assert!(time_to_form(&mut sim, &nodes) < 500 * MS, "after {pause} ms");
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!(sim.app(nodes[0]).rosters()[4..], [vec![0, 2, 3], vec![0, 2, 3, 1]]);
        assert_eq!(lives(&sim, &nodes), [1; 4]);
    }
}

/// Splits a ring and mends it. Gives how many lives each has had, on one side and on the other.
fn split_and_heal(size: u32, mask: u32) -> [Vec<usize>; 2] {
    let (mut sim, nodes) = ring(size, Wire::new(MS));
    let (near, far) = divide(&nodes, mask);
    split(&mut sim, &near, &far);
    sim.run_for(5 * SECOND);
    assert_eq!((check(&sim, &nodes, &near), check(&sim, &nodes, &far)), (Ok(()), Ok(())));

    sim.mend();
    assert!(time_to_form(&mut sim, &nodes) < 10 * SECOND, "{mask:b}");
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    for app in nodes.iter().map(|&node| sim.app(node)) {
        assert_eq!(app.failures.contains(&Reason::Split), app.lives.len() > 1, "{mask:b}");
    }
    [lives(&sim, &near), lives(&sim, &far)]
}

#[test]
fn when_a_split_heals_the_smaller_part_joins_the_larger() {
    for mask in (0..1u32 << 5).filter(|mask| mask.count_ones() == 2) {
        assert_eq!(split_and_heal(5, mask), [vec![2; 2], vec![1; 3]], "{mask:05b}");
    }
}

#[test]
fn of_two_equal_parts_exactly_one_gives_way() {
    for mask in (0..1u32 << 5).filter(|mask| mask.count_ones() == 3) {
        let mut sides = split_and_heal(6, mask);
        sides.sort();
        assert_eq!(sides, [[1; 3], [2; 3]], "{mask:06b}");
    }
}

#[test]
fn latecomers_go_to_the_only_copy_however_many_they_are() {
    let (mut sim, nodes) = ring(4, Wire::new(MS));
    nodes[1..].iter().for_each(|&node| sim.app_mut(node).lacks_state = true);
    split(&mut sim, &nodes[..1], &nodes[1..]);
    sim.mend();
    time_to_form(&mut sim, &nodes);
    assert_eq!(lives(&sim, &nodes), [1, 2, 2, 2]);
}

#[test]
fn eight_join_at_once_through_one_member_without_a_failure() {
    for size in 1..5 {
        let (mut sim, mut nodes) = ring(size, Wire::new(MS).jitter(MS));
        for name in size..size + 8 {
            nodes.push(sim.join(nodes[0], Recorder::new(name)));
        }
        let took = time_until(&mut sim, |sim| nodes.iter().all(|&node| sim.stats(node).laps > 1));
        assert!(took < SECOND, "{took:?}");
        time_to_form(&mut sim, &nodes);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!(lives(&sim, &nodes), vec![1; nodes.len()]);
        assert_eq!(sim.app(nodes[0]).failures, []);
    }
}

#[test]
fn a_newcomer_gets_on_to_a_ring_with_laps_of_several_seconds() {
    let mut sim = Sim::new(1, Wire::new(420 * MS));
    let first = sim.found(Recorder::new(0));
    for name in 1..8 {
        let node = sim.join(first, Recorder::new(name));
        sim.run_for(60 * SECOND);
        assert_eq!(sim.stats(node).stations, name as usize + 1, "{:?}", sim.error(node));
        assert_eq!(sim.app(first).failures, []);
    }
}
