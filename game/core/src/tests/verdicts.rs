//! Whose word it takes, and honest stations that give no cause.

use std::time::Duration;

use ringnet::sim::{Mischief, Wire};

use super::cheats::{CHEAT, fire_at_every_turn};
use super::onlookers::onlooker;
use super::picture::{self, at};
use super::random_play::{ARENA, act_at_random};
use super::rig::{LAPS, Rig, TICK, seat};
use crate::breach::Breach;
use crate::map::Start;
use crate::news::NewsKind;
use crate::role::Role;
use crate::terrain::Terrain;
use crate::units::{Facing, Square};
use crate::wire::{self, Millis, Opcode, SquareStep};

const THREE: &str = "0====1 = = = 2";

/// Has these stations accuse a tank's at every turn, for longer than it would take to remove it.
fn slander(rig: &mut Rig, liars: &[usize], victim: usize) {
    let station = rig.world().seat(seat(victim)).unwrap().station().unwrap();
    for _ in 0..400 {
        for &liar in liars {
            rig.slip_in(liar, vec![Opcode::Accuse { station, breach: Breach::Speed }; 2]);
        }
        rig.run(1);
    }
}

#[test]
fn one_liar_gets_nobody_warned_even_with_spectators_and_a_second_station() {
    let mut rig = Rig::refereed(LAPS[0], THREE);
    let spectator = rig.add_station(onlooker(Role::Spectator, 9));
    let twin = rig.restart(2);
    slander(&mut rig, &[2, spectator, twin], 0);
    assert_eq!(rig.verdicts(1), []);
    assert!(rig.all_agree());
}

#[test]
fn it_takes_more_than_half_of_the_others() {
    let mut rig = Rig::refereed(LAPS[0], "0==1==2==3==4");
    slander(&mut rig, &[3, 4], 1);
    assert_eq!(rig.verdicts(0).len(), 0);
    slander(&mut rig, &[2, 3, 4], 1);
    assert_eq!(rig.verdicts(0).len(), 2);
}

#[test]
fn of_two_stations_neither_can_remove_the_other_until_a_third_bears_witness() {
    let mut rig = Rig::refereed(LAPS[0], THREE);
    rig.quit(1);
    let pose = wire::Pose { spot: at(15, 5).centre().into(), ..Default::default() };
    let lie = |rig: &mut Rig| rig.slip_in(CHEAT, [Opcode::Pose { seat: seat(CHEAT), pose }]);
    for _ in 0..400 {
        lie(&mut rig);
        rig.run(1);
    }
    assert_eq!((rig.accusations(0), rig.verdicts(0).len()), (vec![Breach::Speed], 0));

    let witness = rig.add("Witness");
    rig.station_mut(witness).is_refereeing = true;
    rig.cheat_until(2, lie);
}

#[test]
fn a_warning_is_not_lost_by_joining_again() {
    let mut rig = Rig::refereed(LAPS[0], THREE);
    rig.cheat_until(1, fire_at_every_turn);
    rig.crash(CHEAT);
    rig.until(|rig| rig.world().players_present() == 2);
    let back = rig.restart(CHEAT);
    rig.cheat_until(2, |rig| rig.slip_in(back, [Opcode::WaterDamage { seat: seat(0) }]));
    assert!(matches!(rig.verdicts(0)[1], NewsKind::Warning { is_removed: true, .. }));
}

#[test]
fn one_packet_moves_the_clock_by_a_minute_at_most() {
    let mut rig = Rig::new("0");
    let mut moved_by = |advances: &[u32]| {
        let before = rig.world().played();
        let clocks = advances.iter().map(|&millis| Opcode::Clock { advance: Millis(millis) });
        rig.session_mut(0).deliver(Default::default(), &wire::encode(&clocks.collect::<Vec<_>>()));
        (rig.world().played() - before).as_secs()
    };
    assert_eq!([moved_by(&[u32::MAX]), moved_by(&[60_000, 60_000])], [0, 60]);
}

#[test]
fn a_station_that_alters_packets_cannot_frame_their_sender() {
    fn add_leap(payload: &mut Vec<u8>) {
        let mut opcodes = wire::decode(payload).unwrap();
        if opcodes.iter().any(|it| matches!(*it, Opcode::Pose { seat: id, .. } if id == seat(0))) {
            opcodes.push(Opcode::Enter {
                seat: seat(0),
                step: SquareStep::Far { square: at(30, 30) },
            });
            *payload = wire::encode(&opcodes);
        }
    }
    for rogue in 1..4 {
        let mut rig = Rig::refereed(LAPS[0], "0==1==2==3");
        rig.misbehave(rogue, Mischief::Alter(add_leap), 1);
        rig.run(300);
        assert_nobody_is_accused(&mut rig);
    }
}

#[track_caller]
fn assert_nobody_is_accused(rig: &mut Rig) {
    for tank in rig.stations() {
        assert_eq!(rig.accusations(tank), [], "by station {tank}");
    }
}

#[test]
fn flat_out_with_a_fast_clock_on_the_slowest_rings_is_within_the_rules() {
    for lap in [20, 300, 800].map(Duration::from_millis) {
        let mut rig = Rig::ring(lap, "0 = = = = 1 = = = = 2");
        rig.run(200);
        rig.call_referees();
        // Along a row, a diagonal and between the two, where squares flatter the distance most.
        for (tank, bradians) in [64.0, 80.0, 96.0].into_iter().enumerate() {
            rig.face(tank, bradians);
            rig.hold(tank, "accelerate fire");
        }
        for _ in 0..1100 {
            rig.session_mut(1).advance(TICK / 5);
            rig.run(1);
        }
        assert!(rig.squares_east(1) > 70.0 && rig.world().tally().shots == 120);
        assert_nobody_is_accused(&mut rig);
    }
}

#[test]
fn so_is_driving_on_from_a_pose_that_came_in_a_full_packet() {
    let mut rig = Rig::refereed(LAPS[0], THREE);
    rig.hold(2, "accelerate");
    for tick in 0..500 {
        if tick % 60 != 0 {
            rig.slip_in(2, vec![Opcode::ChoreDone; 200]);
        }
        rig.run(1);
    }
    assert_nobody_is_accused(&mut rig);
}

#[test]
fn so_is_a_backlog_that_is_told_all_at_once() {
    let mut rig = Rig::refereed(LAPS[0], THREE);
    rig.hold(2, "accelerate fire mine");
    rig.station_mut(2).is_crowded = true;
    rig.run(500);
    assert!(rig.world().tally().shots < 3);
    rig.station_mut(2).is_crowded = false;
    rig.run(50);
    assert!(rig.world().tally().shots > 35);
    assert_nobody_is_accused(&mut rig);
}

/// Tanks come back in the middle of the fight, so that none needs to be carried there.
fn brawl(seed: u64) -> crate::world::Tally {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut map, tanks) = picture::read(ARENA, Terrain::Road);
    let fence = Square::all().filter(|square| (10..=11).contains(&square.axis_distance(at(8, 3))));
    fence.for_each(|square| map.grid.set(square, Terrain::Wall));
    map.starts = vec![Start::new(at(7, 0), Facing::new(8)), Start::new(at(8, 5), Facing::new(0))];
    let lap = Duration::from_millis([20, 100, 300, 800][seed as usize % 4]);
    let mut rig = Rig::wired(Wire::new(lap / 4).jitter(lap / 8), &map, seed).with_tanks(&tanks);
    rig.run(150);
    rig.call_referees();
    for _ in 0..400 {
        let stations = rig.stations();
        stations.iter().for_each(|&tank| act_at_random(&mut rig, tank, &mut rng));
        if rng.u8(..100) == 0 {
            rig.freeze(stations[rng.usize(..stations.len())], TICK * rng.u32(..300));
        }
        rig.run(rng.u32(1..30));
    }
    assert_nobody_is_accused(&mut rig);
    rig.until(|rig| rig.stations().iter().all(|&tank| rig.session(tank).world().is_some()));
    rig.world().tally()
}

#[test]
fn nobody_is_accused_in_a_brawl_with_shoves_boats_builders_and_freezes() {
    let tallies: Vec<_> = (0..4).map(brawl).collect();
    assert!(tallies.iter().all(|it| it.kills > 0 && it.mines_laid > 0), "{tallies:?}");
}
