//! Crashes, freezes and noise: singly, and then in schedules drawn from a seed.

use ringnet::sim::{NodeIndex, Sim, Wire};
use ringnet::{Error, Reason};

use crate::checks::check;
use crate::recorder::{MS, Recorder, SECOND, ring, time_until};

fn have_recovered(sim: &Sim<Recorder>, nodes: &[NodeIndex]) -> bool {
    nodes.iter().all(|&node| sim.app(node).recoveries > 0)
}

#[test]
fn the_rest_play_on_whoever_is_killed_and_whenever() {
    for (victim, moment) in (0..4).flat_map(|victim| (0..40).map(move |ms| (victim, ms * MS / 2))) {
        let (mut sim, all) = ring(4, Wire::new(2 * MS));
        sim.run_for(100 * MS + moment);
        let mut rest = all.clone();
        sim.crash(rest.remove(victim));
        assert!(time_until(&mut sim, |sim| have_recovered(sim, &rest)) < 50 * MS);
        sim.run_for(100 * MS);

        assert_eq!(check(&sim, &all, &rest), Ok(()));
        for &node in &rest {
            let app = sim.app(node);
            assert_eq!((&app.failures[..], app.lives.len()), (&[Reason::LinkClosed][..], 1));
            assert_eq!(sim.stats(node).stations, 3);
        }
    }
}

#[test]
fn a_flipped_bit_costs_a_recovery_and_nothing_else() {
    let (mut sim, nodes) = ring(4, Wire::new(MS));
    sim.run_for(100 * MS);
    let rosters = sim.app(nodes[0]).rosters();
    sim.garble(nodes[2]);
    time_until(&mut sim, |sim| have_recovered(sim, &nodes));
    sim.run_for(SECOND);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    assert_eq!(sim.app(nodes[0]).failures, [Reason::Damaged]);
    assert_eq!(sim.app(nodes[0]).rosters(), rosters);
}

#[test]
fn a_frozen_station_is_dropped_and_joins_afresh_on_waking() {
    let (mut sim, nodes) = ring(5, Wire::new(MS));
    sim.freeze(nodes[0], 5 * SECOND);
    assert!(time_until(&mut sim, |sim| have_recovered(sim, &nodes[1..])) < 2 * SECOND);
    assert_eq!(sim.app(nodes[1]).failures, [Reason::Timeout]);
    assert_eq!(sim.app(nodes[1]).rosters().last(), Some(&vec![1, 2, 3, 4]));

    sim.run_for(5 * SECOND);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
    assert_eq!(sim.app(nodes[0]).rosters(), [[1, 2, 3, 4, 0]]);
    assert_eq!(sim.app(nodes[1]).failures.len(), 1, "its return is a join like any other");
    assert_eq!(nodes.iter().map(|&n| sim.app(n).lives.len()).collect::<Vec<_>>(), [2, 1, 1, 1, 1]);
}

#[test]
fn of_two_stations_it_is_the_frozen_one_that_has_to_catch_up() {
    for (sleeper, other) in [(0, 1), (1, 0)] {
        let (mut sim, nodes) = ring(2, Wire::new(MS));
        sim.freeze(nodes[sleeper], 5 * SECOND);
        sim.run_for(15 * SECOND);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!([sleeper, other].map(|index| sim.app(nodes[index]).lives.len()), [2, 1]);
    }
}

#[test]
fn a_newcomer_whose_only_contact_dies_founds_nothing() {
    for moment in 0..6 {
        let (mut sim, nodes) = ring(1, Wire::new(MS));
        let newcomer = sim.join(nodes[0], Recorder::new(1));
        sim.run_for(moment * MS);
        sim.crash(nodes[0]);
        time_until(&mut sim, |sim| !sim.is_running(newcomer));
        assert!(matches!(sim.error(newcomer), Some(Error::Refused(_) | Error::Connect(..))));
        assert!(sim.app(newcomer).lives.is_empty());
    }
}

#[test]
fn a_newcomer_that_cannot_be_called_back_is_told_so() {
    for size in [1, 4] {
        let (mut sim, nodes) = ring(size, Wire::new(MS));
        let newcomer = sim.join(nodes[0], Recorder::new(size));
        sim.firewall(newcomer);
        sim.run_for(SECOND);
        assert!(matches!(sim.error(newcomer), Some(Error::Unreachable(_))));

        let laps = sim.stats(nodes[0]).laps;
        time_until(&mut sim, |sim| sim.stats(nodes[0]).laps > laps);
        assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
        assert_eq!(sim.app(nodes[0]).rosters().len(), size as usize);
    }
}

#[test]
fn a_newcomer_that_cannot_reach_a_member_goes_in_elsewhere() {
    let (mut sim, nodes) = ring(3, Wire::new(MS));
    sim.firewall(nodes[1]);
    for name in 3..13 {
        let newcomer = sim.join(nodes[0], Recorder::new(name));
        time_until(&mut sim, |sim| sim.stats(newcomer).laps > 0);
    }
    assert_eq!(sim.app(nodes[1]).failures, []);
    assert_eq!(check(&sim, &nodes, &nodes), Ok(()));
}

/// Those of `nodes` that have heard a packet which `node` heard a lap or more ago.
fn ring_of(sim: &Sim<Recorder>, node: NodeIndex, nodes: &[NodeIndex]) -> Vec<NodeIndex> {
    let heard = |node| sim.app(node).life().heard.iter().rev();
    let recent = heard(node).take(40).next_back();
    nodes.iter().copied().filter(|&other| heard(other).any(|it| Some(it) == recent)).collect()
}

/// Runs the schedule that `seed` draws, lets the ring settle, and checks it.
fn run_schedule(seed: u64) -> Result<Vec<u64>, String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let latency = MS * [1, 1, 5, 20][rng.usize(..4)];
    let wire = Wire::new(latency).jitter(latency * rng.u32(..2));
    let wire = if rng.u32(..5) == 0 { wire.baud(38_400) } else { wire };
    let freezes = rng.u32(..3) == 0;
    let (mut sim, mut all) = ring(rng.u32(1..7), wire);
    let mut staying = all.clone();

    for _ in 0..30 {
        // Mostly so soon that it lands in the middle of the last recovery.
        let span = [4, 20, 100][rng.usize(..3)];
        sim.run_for(latency * rng.u32(..span));
        staying.retain(|&node| sim.is_running(node));
        let node = staying[rng.usize(..staying.len())];
        let others_carry_on = staying.iter().any(|&n| n != node && sim.stats(n).laps > 0);
        match rng.u32(..8) {
            0..3 if staying.len() < 10 => {
                let mut app = Recorder::new(all.len() as u32);
                app.extra_packets = rng.u32(..3);
                all.push(sim.join(node, app));
                staying.extend(all.last());
            }
            fate @ 3..6 if others_carry_on => {
                if fate == 3 {
                    sim.leave(node)
                } else {
                    sim.crash(node)
                }
                staying.retain(|&other| other != node);
            }
            6 if freezes => sim.freeze(node, MS * rng.u32(..4000)),
            _ => sim.garble(node),
        }
    }

    sim.run_for(25 * SECOND);
    // On an encrypted link, noise waits for bytes that happen to look like a frame.
    sim.mend();
    if let Some(node) = all.iter().find(|&&node| sim.app(node).has_heard_accusations()) {
        return Err(format!("{node:?} heard an honest station accused"));
    }
    staying.retain(|&node| sim.is_running(node));
    let laps: Vec<_> = staying.iter().map(|&node| sim.stats(node).laps).collect();
    sim.run_for(2 * SECOND + latency * 500);
    for (&node, laps) in staying.iter().zip(laps) {
        let (stats, app) = (sim.stats(node), sim.app(node));
        if stats.laps == laps || app.failures.len() != app.recoveries {
            return Err(format!("{node:?} has not resumed"));
        }
        if !freezes && app.lives.len() > 1 {
            return Err(format!("{node:?} was dropped though it could be reached"));
        }
        // One that wakes to find all its acquaintance gone carries on in a ring of its own.
        let ring = if freezes { ring_of(&sim, node, &staying) } else { staying.clone() };
        if stats.stations != ring.len() {
            return Err(format!("{node:?} counts {} stations of {}", stats.stations, ring.len()));
        }
        if ring[0] == node {
            check(&sim, &all, &ring).map_err(|violation| format!("{violation:?}"))?;
        }
    }
    Ok(all.iter().map(|&node| sim.stats(node).bytes_sent).collect())
}

/// `RINGNET_SEEDS=5000..6000` runs other seeds than the usual ones.
#[test]
fn random_schedules_keep_every_invariant() {
    let seeds = std::env::var("RINGNET_SEEDS").unwrap_or("0..200".into());
    let (first, end) = seeds.split_once("..").expect("RINGNET_SEEDS is FIRST..END");
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    let describe = |seed| run_schedule(seed).err().map(|error| format!("seed {seed}: {error}"));
    let failures: Vec<_> = seeds.filter_map(describe).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_seed_replays_exactly() {
    assert_eq!(run_schedule(1), run_schedule(1));
    assert_ne!(run_schedule(1), run_schedule(2));
}
