//! A ring on which nothing goes wrong.

use std::time::Duration;

use ringnet::sim::{Sim, Wire};
use ringnet::{Application, Error, Event, MAX_STATIONS, Turn};

use crate::checks::check;
use crate::recorder::{Heard, MS, Recorder, SECOND, ring, time_until};

fn laps_in_ten_seconds(size: u32, latency: Duration) -> u64 {
    let (mut sim, nodes) = ring(size, Wire::new(latency));
    let before = sim.stats(nodes[0]).laps;
    sim.run_for(10 * SECOND);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    sim.stats(nodes[0]).laps - before
}

#[test]
fn the_token_makes_fifty_laps_a_second_or_as_many_as_the_wire_allows() {
    assert_eq!(laps_in_ten_seconds(1, MS), 500);
    assert_eq!(laps_in_ten_seconds(16, MS), 500);
    assert_eq!(laps_in_ten_seconds(4, 125 * MS), 20);
    assert_eq!(laps_in_ten_seconds(10, 250 * MS), 4);
}

#[test]
fn a_timer_as_coarse_as_windows_still_gives_fifty_laps_a_second() {
    for stations in [1, 2, 16] {
        let (mut sim, nodes) = ring(stations, Wire::new(MS / 4));
        nodes.iter().for_each(|&node| sim.coarsen_timers(node, SECOND / 64));
        sim.run_for(SECOND);
        let before = sim.stats(nodes[0]).laps;
        sim.run_for(10 * SECOND);
        assert_eq!(sim.stats(nodes[0]).laps - before, 500, "{stations} stations");
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    }
}

#[test]
fn a_packet_is_delivered_to_its_sender_when_it_is_back_and_is_never_held_up() {
    let (mut sim, nodes) = ring(4, Wire::new(2 * MS));
    sim.run_for(SECOND);
    for node in nodes {
        let trips = &sim.app(node).round_trips;
        assert_eq!(trips[trips.len() - 40..], [8 * MS; 40]);
    }
}

#[test]
fn without_the_token_nothing_is_sent() {
    let (mut sim, nodes) = ring(3, Wire::new(MS));
    sim.freeze(nodes[0], 900 * MS);
    sim.run_for(30 * MS);
    let progress = |sim: &Sim<Recorder>| (sim.app(nodes[1]).life().turns, sim.stats(nodes[1]));
    let before = progress(&sim);
    sim.run_for(850 * MS);
    assert_eq!(progress(&sim), before);
    sim.run_for(100 * MS);
    assert!(progress(&sim).0 > before.0);
    assert_eq!(sim.app(nodes[1]).failures, []);
}

#[test]
fn a_holder_can_keep_the_token_but_not_for_ever() {
    for (wanted, granted) in [(3, 3), (1000, 16)] {
        let (mut sim, nodes) = ring(3, Wire::new(MS));
        sim.app_mut(nodes[1]).extra_packets = wanted - 1;
        sim.run_for(SECOND);
        let from_it =
            |heard: &Heard| matches!(heard, Heard::Packet { from, .. } if from.index() == 1);
        let runs = sim.app(nodes[0]).life().heard.split(|heard| !from_it(heard));
        assert_eq!(runs.map(<[_]>::len).max(), Some(granted));
    }
}

#[test]
fn empty_packets_are_delivered_and_cost_seven_bytes() {
    struct Counter(u64);
    impl Application for Counter {
        fn event(&mut self, _: Duration, event: Event<'_>) {
            self.0 += u64::from(matches!(event, Event::Packet { payload: [], .. }));
        }
        fn turn(&mut self, _: Duration, _: &mut Turn) {}
    }
    let mut sim = Sim::new(0, Wire::new(MS));
    let founder = sim.found(Counter(0));
    sim.join(founder, Counter(0));
    sim.run_for(SECOND);
    let (packets, bytes) = (sim.app(founder).0, sim.stats(founder).bytes_sent);
    sim.run_for(SECOND);
    assert_eq!(sim.app(founder).0 - packets, 100);
    assert_eq!(sim.stats(founder).bytes_sent - bytes, 700);
}

#[test]
fn full_packets_get_round_fast_and_slow_wires() {
    for (wire, room) in [(Wire::new(MS), 4000), (Wire::new(MS).baud(4800), 336)] {
        let (mut sim, nodes) = ring(4, wire);
        nodes.iter().for_each(|&node| sim.app_mut(node).fills_packets = true);
        time_until(&mut sim, |sim| sim.stats(nodes[3]).laps > 6);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!((sim.app(nodes[0]).room, &sim.app(nodes[0]).failures), (room, &vec![]));
    }
}

#[test]
fn rosters_list_the_longest_standing_first_and_planned_changes_are_not_failures() {
    let (mut sim, mut nodes) = ring(3, Wire::new(MS));
    sim.leave(nodes[0]);
    time_until(&mut sim, |sim| !sim.is_running(nodes[0]));
    sim.run_for(SECOND);
    nodes.push(sim.join(nodes[2], Recorder::new(3)));
    sim.run_for(SECOND);

    assert_eq!(sim.app(nodes[1]).rosters(), [vec![0, 1], vec![0, 1, 2], vec![1, 2], vec![1, 2, 0]]);
    assert_eq!(sim.app(nodes[3]).rosters(), [[1, 2, 0]]);
    assert_eq!(check(&sim, &nodes, &nodes[..3]), Ok(()));
    for &node in &nodes {
        let app = sim.app(node);
        assert_eq!((app.failures.len(), app.recoveries, app.lives.len()), (0, 0, 1));
        assert_eq!(app.life().founder, node == nodes[0]);
    }
    let leaver = sim.app(nodes[0]);
    assert_eq!(leaver.round_trips.len(), leaver.life().turns as usize);
}

#[test]
fn all_can_leave_at_once_without_a_failure() {
    let (mut sim, nodes) = ring(8, Wire::new(MS));
    nodes.iter().for_each(|&node| sim.leave(node));
    let took = time_until(&mut sim, |sim| nodes.iter().all(|&node| !sim.is_running(node)));
    assert!(took < SECOND, "{took:?}");
    assert!(nodes.iter().all(|&node| sim.app(node).failures.is_empty()));
}

#[test]
fn a_crowd_joins_at_once_until_the_ring_is_full() {
    let (mut sim, mut nodes) = ring(3, Wire::new(MS).jitter(MS));
    for name in 3..70 {
        nodes.push(sim.join(nodes[name as usize % 4 % nodes.len()], Recorder::new(name)));
    }
    sim.run_for(5 * SECOND);
    nodes.push(sim.join(nodes[0], Recorder::new(70)));
    sim.run_for(SECOND);

    let (members, refused): (Vec<_>, Vec<_>) = nodes.iter().partition(|&&n| sim.is_running(n));
    assert_eq!(members.len(), MAX_STATIONS);
    assert!(members.iter().all(|&node| sim.stats(node).stations == MAX_STATIONS));
    assert!(refused.iter().all(|&node| matches!(sim.error(node), Some(Error::Full))));
    assert_eq!(check(&sim, &nodes, &members), Ok(()));
    assert_eq!(sim.app(nodes[0]).failures, []);
}
