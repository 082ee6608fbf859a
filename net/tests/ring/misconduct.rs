//! Rings with one station that misbehaves.

use std::time::Duration;

use ringnet::sim::{Mischief, NodeIndex, Obstacle, Sim, Wire};
use ringnet::{Offence, Reason, StationId};

use crate::checks::check;
use crate::recorder::{
    MS, Recorder, SECOND, in_ring_order, lives, ring, spoil_count, time_to_form, time_until,
};

const ALWAYS: u32 = u32::MAX;

/// A ring in the order of the token, which starts with the rogue.
struct Ring {
    sim: Sim<Recorder>,
    nodes: Vec<NodeIndex>,
    ids: Vec<StationId>,
}

impl Ring {
    /// The rogue is station number `rogue`.
    fn new(size: u32, rogue: usize) -> Self {
        let (mut sim, by_number) = ring(size, Wire::new(MS));
        let mut nodes = in_ring_order(&mut sim, &by_number);
        let first = nodes.iter().position(|&node| node == by_number[rogue]).unwrap();
        nodes.rotate_left(first);
        let ids = nodes.iter().map(|&node| sim.app(node).life().me).collect();
        Self { sim, nodes, ids }
    }

    fn misbehave(&mut self, mischief: Mischief, times: u32) {
        self.sim.misbehave(self.nodes[0], mischief, times);
    }

    fn honest(&self) -> impl Iterator<Item = &Recorder> {
        self.nodes[1..].iter().map(|&node| self.sim.app(node))
    }

    /// Waits for all the others to drop the rogue and nobody else, and says how long that took.
    #[track_caller]
    fn time_to_drop(&mut self, offence: Offence) -> Duration {
        let honest = self.nodes[1..].to_vec();
        let has_dropped = |sim: &Sim<Recorder>, node| !sim.app(node).dropped.is_empty();
        let took = time_until(&mut self.sim, |sim| honest.iter().all(|&it| has_dropped(sim, it)));
        time_to_form(&mut self.sim, &honest);

        // It looks for the ring, as any lost station does, and is kept out.
        let failures = self.sim.app(honest[0]).failures.len();
        self.sim.run_for(2 * SECOND);
        assert_eq!(self.sim.app(honest[0]).failures.len(), failures);
        assert!(honest.iter().all(|&node| self.sim.stats(node).stations == honest.len()));
        for app in self.honest() {
            assert_eq!(app.dropped, [(self.ids[0], offence)]);
            assert!(app.suspected.iter().all(|(_, suspects)| suspects.contains(&self.ids[0])));
        }
        took
    }

    #[track_caller]
    fn assert_whole(&mut self) {
        time_to_form(&mut self.sim, &self.nodes);
        assert!(self.honest().all(|app| app.dropped.is_empty()));
    }
}

/// Rings of each size that has a way of its own, with a rogue that sets the pace and one that does not.
fn rings() -> impl Iterator<Item = Ring> {
    [(2, 0), (2, 1), (3, 0), (4, 2), (6, 3)].into_iter().map(|(size, rogue)| Ring::new(size, rogue))
}

#[test]
fn the_senders_version_wins_and_only_the_misled_start_afresh() {
    for (rogue, moment) in (0..5).flat_map(|rogue| (0..8).map(move |ms| (rogue, ms))) {
        let mut ring = Ring::new(5, rogue);
        ring.sim.run_for(10 * MS + moment * MS);
        ring.misbehave(Mischief::Alter(spoil_count), 1);
        ring.sim.run_for(200 * MS);

        // Those between the rogue and the sender were misled.
        let lives = lives(&ring.sim, &ring.nodes);
        for (&node, &lives) in ring.nodes.iter().zip(&lives) {
            let app = ring.sim.app(node);
            assert_eq!(app.false_packets, lives - 1);
            assert_eq!((&app.failures[..], app.recoveries), (&[Reason::Altered][..], 1));
            assert_eq!(app.suspected, [(Offence::Altering, ring.ids[..2].to_vec())]);
        }
        assert!(lives[0] == 1 && lives[1..].is_sorted_by(|a, b| a >= b) && lives[4] == 1);
        let sound: Vec<_> =
            ring.nodes.iter().copied().filter(|&it| ring.sim.app(it).lives.len() == 1).collect();
        assert_eq!(check(&ring.sim, &sound, &ring.nodes), Ok(()));
    }
}

#[test]
fn a_forged_packet_or_token_is_traced_to_its_link() {
    for (mischief, rogue) in [Mischief::Forge(&[0xFF; 20]), Mischief::FlipToken]
        .into_iter()
        .flat_map(|mischief| (0..4).map(move |rogue| (mischief, rogue)))
    {
        let mut ring = Ring::new(4, rogue);
        ring.misbehave(mischief, 1);
        ring.sim.run_for(200 * MS);
        ring.assert_whole();
        for app in ring.honest() {
            assert_eq!(
                app.suspected,
                [(Offence::Altering, ring.ids[..2].to_vec())],
                "{mischief:?}"
            );
            assert!(app.false_packets < app.lives.len());
        }
    }
}

#[test]
fn one_that_lies_about_what_it_got_is_still_a_suspect() {
    let mut ring = Ring::new(4, 1);
    ring.misbehave(Mischief::AlterAndBlame(spoil_count), 1);
    ring.sim.run_for(200 * MS);
    let link = vec![ring.ids[3], ring.ids[0]];
    assert!(ring.honest().all(|app| app.suspected == [(Offence::Altering, link.clone())]));
}

#[test]
fn one_that_keeps_altering_is_dropped_whomever_it_blames() {
    for mischief in [Mischief::Alter(spoil_count), Mischief::AlterAndBlame(spoil_count)] {
        for mut ring in rings() {
            ring.misbehave(mischief, ALWAYS);
            assert!(ring.time_to_drop(Offence::Altering) < 2 * SECOND);
        }
    }
}

#[test]
fn a_flooder_is_dropped_and_its_excess_never_delivered() {
    for mischief in [Mischief::Hog, Mischief::Overfill, Mischief::Interrupt] {
        for mut ring in rings() {
            if let Mischief::Hog = mischief {
                ring.sim.app_mut(ring.nodes[0]).extra_packets = 1000;
            }
            ring.misbehave(mischief, ALWAYS);
            assert!(ring.time_to_drop(Offence::Flooding) < 2 * SECOND);
            assert_eq!(ring.sim.app(ring.nodes[1]).failures[0], Reason::Flood);
            assert_eq!(check(&ring.sim, &ring.nodes[1..], &ring.nodes[1..]), Ok(()));
        }
    }
}

#[test]
fn one_that_sits_on_the_token_or_swallows_it_is_dropped() {
    for mischief in [Mischief::Sit(900 * MS), Mischief::Stall(900 * MS), Mischief::Swallow] {
        for mut ring in rings() {
            ring.misbehave(mischief, ALWAYS);
            assert!(ring.time_to_drop(Offence::Sitting) > 10 * SECOND);
            assert_eq!(check(&ring.sim, &ring.nodes[1..], &ring.nodes[1..]), Ok(()));
        }
    }
}

#[test]
fn one_that_is_merely_slow_or_stalls_a_few_times_is_not_suspected() {
    for (delay, times) in [(190 * MS, ALWAYS), (900 * MS, 10)] {
        let mut ring = Ring::new(3, 1);
        ring.misbehave(Mischief::Sit(delay), times);
        ring.sim.run_for(20 * SECOND);
        assert!(ring.honest().all(|app| app.suspected.is_empty() && app.failures.is_empty()));
    }
}

#[test]
fn one_that_keeps_stopping_the_ring_is_dropped() {
    for (mischief, size) in [(Mischief::Garble, 4), (Mischief::Bid, 3)] {
        let mut ring = Ring::new(size, 1);
        ring.misbehave(mischief, ALWAYS);
        ring.time_to_drop(Offence::Disrupting);
    }
}

#[test]
fn made_up_findings_and_complaints_drop_nobody() {
    for (size, rogue) in [(3, 1), (3, 2), (6, 1), (6, 3), (6, 5)] {
        let mut ring = Ring::new(size, rogue);
        ring.misbehave(Mischief::Slander, ALWAYS);
        for _ in 0..12 {
            ring.sim.garble(ring.nodes[0]);
            ring.sim.run_for(150 * MS);
        }
        ring.assert_whole();
        assert!(ring.honest().any(|app| !app.suspected.is_empty()));
        assert!(ring.honest().all(|app| app.lives.len() == 1));
    }
}

#[test]
fn an_unwelcome_station_has_time_to_leave_and_is_then_dropped_and_told() {
    for mut ring in rings() {
        for &node in &ring.nodes {
            ring.sim.app_mut(node).unwelcome = Some(ring.ids[0]);
        }
        let took = ring.time_to_drop(Offence::Unwelcome);
        assert!((2 * SECOND..4 * SECOND).contains(&took), "{took:?}");
        assert_eq!(check(&ring.sim, &ring.nodes, &ring.nodes[1..]), Ok(()));
        assert_eq!(ring.sim.app(ring.nodes[0]).dropped, [(ring.ids[0], Offence::Unwelcome)]);

        // Its number is free for another, who is not held to account for it.
        ring.nodes.iter().for_each(|&node| ring.sim.app_mut(node).unwelcome = None);
        ring.nodes[0] = ring.sim.join(ring.nodes[1], Recorder::new(9));
        time_to_form(&mut ring.sim, &ring.nodes);
    }
}

#[test]
fn one_station_alone_finding_another_unwelcome_drops_nobody() {
    for victim in 1..4 {
        let mut ring = Ring::new(4, 1);
        ring.sim.app_mut(ring.nodes[0]).unwelcome = Some(ring.ids[victim]);
        ring.sim.run_for(6 * SECOND);
        ring.assert_whole();
        assert_eq!(lives(&ring.sim, &ring.nodes), [1; 4]);
    }
}

#[test]
fn a_station_that_keeps_falling_asleep_blames_nobody_for_it() {
    let mut ring = Ring::new(3, 0);
    for _ in 0..20 {
        ring.sim.freeze(ring.nodes[1], 900 * MS);
        ring.sim.run_for(930 * MS);
    }
    let suspects = || ring.honest().flat_map(|app| &app.suspected);
    assert!(suspects().all(|(_, suspects)| suspects == &[ring.ids[1]]));
}

#[test]
fn distance_and_full_turns_on_a_slow_wire_are_no_offence() {
    for wire in [Wire::new(250 * MS).jitter(100 * MS), Wire::new(MS).baud(4800)] {
        let (mut sim, nodes) = ring(3, wire);
        for &node in &nodes {
            let app = sim.app_mut(node);
            (app.fills_packets, app.extra_packets) = (true, node.eq(&nodes[1]).into());
        }
        sim.run_for(200 * SECOND);
        assert!(!nodes.iter().any(|&node| sim.app(node).has_heard_accusations()));
    }
}

#[test]
fn a_long_stall_on_the_way_back_of_a_slow_link_is_no_offence() {
    let (mut sim, by_number) = ring(3, Wire::new(100 * MS));
    let nodes = in_ring_order(&mut sim, &by_number);
    sim.obstruct(nodes[1], nodes[0], Obstacle::Stall, 15 * SECOND);
    sim.run_for(20 * SECOND);
    assert!(!nodes.iter().any(|&node| sim.app(node).has_heard_accusations()));
}

#[test]
fn a_newcomer_that_keeps_the_ring_from_forming_is_shut_out() {
    let mut ring = Ring::new(2, 0);
    let newcomer = ring.sim.join(ring.nodes[0], Recorder::new(2));
    ring.sim.misbehave(newcomer, Mischief::Garble, ALWAYS);
    time_until(&mut ring.sim, |sim| !sim.is_running(newcomer));
    ring.assert_whole();
    assert_eq!(check(&ring.sim, &ring.nodes, &ring.nodes), Ok(()));
}
