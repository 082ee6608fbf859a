//! Serial rings, on simulated cables.

use std::time::Duration;

use ringnet::sim::{Cables, MachineId, Mischief, Noise};
use ringnet::{Error, Offence, Outage, Reason};

use crate::checks::{check_life, check_order};
use crate::recorder::{MS, Recorder, SECOND, spoil_count};

/// A recorder's packet, with its framing.
const PACKET_BYTES: u64 = 20 + 7;

fn places(size: usize) -> Vec<MachineId> {
    (0..size).map(MachineId).collect()
}

fn guest(place: MachineId) -> Recorder {
    Recorder::new(place.0 as u32)
}

/// Switches on every machine, with the first as host, and waits for the ring to run.
fn start(mut cables: Cables<Recorder>, size: usize) -> Cables<Recorder> {
    cables.found(MachineId(0), Recorder::new(0));
    places(size).into_iter().skip(1).for_each(|place| cables.join(place, guest(place)));
    time_to_run(&mut cables, &places(size));
    cables
}

fn ring(size: usize) -> Cables<Recorder> {
    start(Cables::new(1, size, 9600), size)
}

#[track_caller]
fn time_until(cables: &mut Cables<Recorder>, done: impl Fn(&Cables<Recorder>) -> bool) -> Duration {
    let start = cables.now();
    while !done(cables) {
        assert!(cables.now() - start < 120 * SECOND, "it never happened");
        cables.run_for(MS);
    }
    cables.now() - start
}

/// The same as [`time_to_turns`], and checks that nobody has been accused of anything.
#[track_caller]
fn time_to_run(cables: &mut Cables<Recorder>, ring: &[MachineId]) -> Duration {
    let took = time_to_turns(cables, ring);
    assert!(!ring.iter().any(|&place| cables.app(place).has_heard_accusations()));
    took
}

/// Runs until these have all had new turns on a ring of their own, and checks what they heard.
#[track_caller]
fn time_to_turns(cables: &mut Cables<Recorder>, ring: &[MachineId]) -> Duration {
    let before: Vec<_> = ring.iter().map(|&place| (place, cables.stats(place).laps)).collect();
    let took = time_until(cables, |cables| {
        before.iter().all(|&(place, laps)| {
            cables.stats(place).stations == ring.len() && cables.stats(place).laps > laps + 2
        })
    });
    let lives: Vec<_> = ring.iter().map(|&place| cables.app(place).life()).collect();
    assert_eq!(lives.iter().copied().try_for_each(check_life).and(check_order(&lives)), Ok(()));
    took
}

fn outage(cables: &Cables<Recorder>, place: usize) -> Option<Outage> {
    cables.app(MachineId(place)).outages.last().copied()
}

fn gave_up_on(cables: &Cables<Recorder>, place: usize) -> Option<Outage> {
    match cables.error(MachineId(place))? {
        Error::Outage(outage) => Some(*outage),
        other => panic!("{other}"),
    }
}

#[test]
fn stations_may_be_switched_on_in_any_order() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut cables = Cables::new(1, 3, 4800);
        for place in order.map(MachineId) {
            cables.run_for(20 * SECOND);
            match place {
                MachineId(0) => cables.found(place, guest(place)),
                _ => cables.join(place, guest(place)),
            }
        }
        assert!(time_to_run(&mut cables, &places(3)) < 3 * SECOND, "{order:?}");
        assert!(places(3).into_iter().all(|place| cables.app(place).failures.is_empty()));
    }
}

#[test]
fn packets_are_forwarded_as_they_arrive_so_the_wire_stays_busy() {
    for size in [2, 4, 16] {
        let mut cables = ring(size);
        let before = cables.stats(MachineId(1));
        cables.run_for(10 * SECOND);
        let after = cables.stats(MachineId(1));
        let most_laps = 9600 / (PACKET_BYTES * size as u64);
        assert!(after.laps - before.laps >= most_laps * 9 / 10, "{size}: {after:?}");
        assert!(after.bytes_sent - before.bytes_sent >= 9600 * 9 / 10, "{size}: {after:?}");
    }
}

#[test]
fn full_packets_and_slow_adapters_are_no_failure() {
    let mut cables = start(Cables::new(1, 16, 4800).adapter_delay(16 * MS), 16);
    places(16).into_iter().for_each(|place| cables.app_mut(place).fills_packets = true);
    time_to_run(&mut cables, &places(16));
    assert_eq!(cables.app(MachineId(0)).failures, []);
}

#[test]
fn any_one_damaged_byte_costs_a_short_recovery_and_nothing_else() {
    let mut cables = ring(4);
    for (step, noise) in (0..600).zip([Noise::Flip, Noise::Lose, Noise::Add].iter().cycle()) {
        cables.run_for(MS * (step % 113));
        cables.spoil(MachineId(step as usize % 4), *noise);
        assert!(time_to_run(&mut cables, &places(4)) < 2 * SECOND, "step {step}");
    }
    assert!(cables.app(MachineId(0)).failures.len() > 500);
    assert!(places(4).into_iter().all(|place| cables.app(place).lives.len() == 1));
}

#[test]
fn a_storm_of_noise_never_locks_the_ring() {
    for (seed, rate) in (0..12).zip([1e-4, 1e-3, 1e-2, 0.1].iter().cycle()) {
        let mut cables = start(Cables::new(seed, 3, 19_200).with_handshake(), 3);
        cables.set_bit_error_rate(*rate);
        cables.run_for(30 * SECOND);
        cables.set_bit_error_rate(0.0);
        assert!(time_to_run(&mut cables, &places(3)) < 10 * SECOND, "seed {seed}");
        assert!(places(3).into_iter().all(|place| cables.app(place).lives.len() == 1));
    }
}

#[test]
fn every_station_is_told_where_a_cable_is_out_and_play_goes_on_when_it_is_back() {
    let mut cables = ring(4);
    let [from, to] = [1, 2].map(|place| Some(cables.app(MachineId(place)).life().me));
    cables.set_cut(MachineId(1), true);
    cables.run_for(2 * SECOND);
    for (place, hops) in [(2, 0), (3, 1), (0, 2), (1, 3)] {
        let told = &cables.app(MachineId(place)).outages;
        assert_eq!(told[told.len() - 2..], [Outage::Checking, Outage::Break { hops, from, to }]);
    }

    cables.run_for(300 * SECOND);
    cables.set_cut(MachineId(1), false);
    assert!(time_to_run(&mut cables, &places(4)) < 2 * SECOND);
    for app in places(4).into_iter().map(|place| cables.app(place)) {
        assert_eq!(
            (app.lives.len(), &app.failures[..], app.recoveries),
            (1, &[Reason::Break][..], 1)
        );
    }
}

#[test]
fn handshake_wires_carry_a_failure_back_round_a_break_at_once() {
    let time_to_notice = |cables| {
        let mut cables = start(cables, 4);
        cables.run_for(SECOND);
        cables.set_cut(MachineId(3), true);
        let all_know = |cables: &Cables<Recorder>| {
            places(4).into_iter().all(|place| !cables.app(place).failures.is_empty())
        };
        let took = time_until(&mut cables, all_know);
        cables.set_cut(MachineId(3), false);
        time_to_run(&mut cables, &places(4));
        cables.run_for(10 * SECOND);
        (took, cables.app(MachineId(2)).failures.clone())
    };
    let (took, failures) = time_to_notice(Cables::new(1, 4, 9600).with_handshake());
    assert!(took < 250 * MS && failures == [Reason::Signalled], "{took:?} {failures:?}");
    let (took, failures) = time_to_notice(Cables::new(1, 4, 9600));
    assert!(took > 500 * MS && failures == [Reason::Break], "{took:?} {failures:?}");
}

#[test]
fn an_unplugged_adapter_and_a_long_freeze_lose_nobody_their_place() {
    let mut cables = ring(3);
    cables.set_plugged_in(MachineId(1), false);
    cables.run_for(5 * SECOND);
    assert_eq!(outage(&cables, 1), Some(Outage::Unplugged));
    assert!(matches!(outage(&cables, 2), Some(Outage::Break { hops: 0, .. })));
    cables.set_plugged_in(MachineId(1), true);
    time_to_run(&mut cables, &places(3));

    cables.freeze(MachineId(2), 60 * SECOND);
    time_to_run(&mut cables, &places(3));
    assert!(places(3).into_iter().all(|place| cables.app(place).lives.len() == 1));
}

#[test]
fn a_restarted_station_joins_afresh_even_if_it_asks_to_found() {
    for pause in [0, 100, 5000].map(Duration::from_millis) {
        let mut cables = ring(3);
        cables.crash(MachineId(0));
        cables.run_for(pause);
        cables.found(MachineId(0), Recorder::new(9));
        time_to_run(&mut cables, &places(3));
        assert!(!cables.app(MachineId(0)).life().founder);
        assert_eq!(cables.app(MachineId(1)).lives.len(), 1);
    }
}

#[test]
fn a_ring_carries_on_with_whoever_is_cabled_into_it() {
    let mut cables = Cables::new(1, 4, 9600);
    cables.set_bypassed(MachineId(3), true);
    let mut cables = start(cables, 3);
    cables.join(MachineId(3), Recorder::new(3));
    cables.set_bypassed(MachineId(3), false);
    time_to_run(&mut cables, &places(4));

    for gone in 0..3 {
        cables.leave(MachineId(gone));
        cables.run_for(3 * SECOND);
        assert!(!cables.is_running(MachineId(gone)));
        cables.set_bypassed(MachineId(gone), true);
        time_to_run(&mut cables, &places(4)[gone + 1..]);
    }
    assert_eq!(cables.app(MachineId(3)).lives.len(), 1);
}

#[test]
fn a_station_can_leave_while_the_ring_is_broken() {
    let mut cables = ring(2);
    cables.set_cut(MachineId(0), true);
    cables.run_for(2 * SECOND);
    cables.leave(MachineId(1));
    assert!(!cables.is_running(MachineId(1)) && cables.error(MachineId(1)).is_none());
}

#[test]
fn an_echo_no_founder_and_two_founders_are_each_named() {
    let outcome = |size: usize, hosts: usize| {
        let mut cables = Cables::new(1, size, 9600);
        for place in places(size) {
            match place.0 < hosts {
                true => cables.found(place, guest(place)),
                false => cables.join(place, guest(place)),
            }
        }
        cables.run_for(1500 * MS);
        (0..size).map(|place| gave_up_on(&cables, place)).collect::<Vec<_>>()
    };
    assert_eq!(outcome(1, 0), [Some(Outage::Echo)]);
    assert_eq!(outcome(1, 1), [Some(Outage::Echo)]);
    assert_eq!(outcome(3, 0), [Some(Outage::NoFounder); 3]);
    assert_eq!(outcome(3, 2), [Some(Outage::TwoFounders), Some(Outage::TwoFounders), None]);
}

#[test]
fn two_games_that_are_cabled_together_both_wait_and_neither_is_lost() {
    let mut cables = Cables::new(1, 4, 9600);
    let cable_in = |cables: &mut Cables<Recorder>, ring: &[MachineId]| {
        places(4).into_iter().for_each(|place| cables.set_bypassed(place, true));
        cables.run_for(SECOND);
        places(4).into_iter().for_each(|place| cables.set_bypassed(place, !ring.contains(&place)));
    };
    let games = [[0, 1], [2, 3]].map(|game| game.map(MachineId));
    for [host, other] in games {
        cable_in(&mut cables, &[host, other]);
        cables.found(host, guest(host));
        cables.join(other, guest(other));
        time_to_run(&mut cables, &[host, other]);
    }
    cable_in(&mut cables, &places(4));
    cables.run_for(60 * SECOND);
    assert!((0..4).all(|place| outage(&cables, place) == Some(Outage::TwoFounders)));
    for game in games {
        cable_in(&mut cables, &game);
        time_to_run(&mut cables, &game);
        assert_eq!(cables.app(game[1]).lives.len(), 1);
    }
}

#[test]
fn endless_noise_makes_a_newcomer_give_up_and_a_player_wait() {
    let mut cables = ring(3);
    cables.set_bit_error_rate(0.1);
    cables.join(MachineId(2), Recorder::new(9));
    time_until(&mut cables, |cables| !cables.is_running(MachineId(2)));
    assert_eq!(gave_up_on(&cables, 2), Some(Outage::Noise));
    cables.run_for(60 * SECOND);
    assert_eq!((outage(&cables, 1), cables.is_running(MachineId(1))), (Some(Outage::Noise), true));
}

#[test]
fn an_altered_packet_is_traced_to_its_cable_and_the_misled_start_afresh() {
    let mut misled = 0;
    for moment in 0..4 {
        let mut cables = ring(4);
        cables.misbehave(MachineId(1), Mischief::Alter(spoil_count), 0);
        cables.run_for(2 * SECOND + moment * 30 * MS);
        cables.misbehave(MachineId(1), Mischief::Alter(spoil_count), 1);
        time_until(&mut cables, |cables| !cables.app(MachineId(0)).suspected.is_empty());
        time_to_turns(&mut cables, &places(4));
        let cable = [1, 2].map(|place| cables.app(MachineId(place)).lives[0].me).to_vec();
        for app in places(4).into_iter().map(|place| cables.app(place)) {
            assert_eq!(app.suspected, [(Offence::Altering, cable.clone())]);
            assert_eq!(app.lives.len(), 1 + app.false_packets);
            misled += app.false_packets;
        }
    }
    assert!(misled > 0);
}

#[test]
fn a_sitter_or_a_flooder_on_cables_is_named_to_all() {
    for (mischief, offence) in
        [(Mischief::Sit(1500 * MS), Offence::Sitting), (Mischief::Overfill, Offence::Flooding)]
    {
        let mut cables = ring(3);
        cables.misbehave(MachineId(1), mischief, u32::MAX);
        time_until(&mut cables, |cables| !cables.app(MachineId(0)).suspected.is_empty());
        let named = [(offence, vec![cables.app(MachineId(1)).life().me])];
        assert!([0, 2].iter().all(|&place| cables.app(MachineId(place)).suspected == named));
    }
}

#[test]
fn it_takes_two_votes_to_drop_an_unwelcome_station_from_cables() {
    let mut cables = ring(3);
    let unwelcome = cables.app(MachineId(1)).life().me;
    cables.app_mut(MachineId(0)).unwelcome = Some(unwelcome);
    cables.run_for(8 * SECOND);
    time_to_run(&mut cables, &places(3));

    cables.app_mut(MachineId(2)).unwelcome = Some(unwelcome);
    time_until(&mut cables, |cables| !cables.is_running(MachineId(1)));
    assert!(matches!(cables.error(MachineId(1)), Some(Error::Dropped)));
    cables.run_for(SECOND);
    cables.set_bypassed(MachineId(1), true);
    time_to_turns(&mut cables, &[MachineId(0), MachineId(2)]);
    assert_eq!(cables.app(MachineId(0)).dropped, [(unwelcome, Offence::Unwelcome)]);
}
