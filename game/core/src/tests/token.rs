//! The world changes only by opcodes that have been round the ring.

use super::picture::{self, at};
use super::rig::{LAPS, Rig, TICK, keys, seat};
use crate::ids::StationId;
use crate::terrain::Terrain;
use crate::wire::{self, DeathCause, LEAST_ROOM_BYTES, Opcode, ShellId, Supply};

#[test]
fn a_stations_own_map_changes_only_when_its_packet_returns() {
    let mut rig = Rig::new("0==T");
    rig.set_input(0, keys("fire"));
    let session = rig.session_mut(0);
    let before = session.world().unwrap().digest();

    session.advance(TICK * 50);
    assert_eq!(session.world().unwrap().digest(), before, "with no token, nothing happens");

    let packet = session.next_packet(LEAST_ROOM_BYTES, usize::MAX).payload;
    session.advance(TICK * 50);
    assert_eq!(session.world().unwrap().digest(), before, "nor while the packet is going round");

    session.deliver(StationId::default(), &packet);
    assert_eq!(rig.terrain(3, 0), Terrain::Grass);
}

#[test]
fn on_a_slow_ring_a_tree_stands_for_most_of_a_lap_after_it_is_hit() {
    let mut rig = Rig::ring(LAPS[1], "0==T ==== 1===");
    rig.shoot(0);
    assert_eq!(rig.terrain(3, 0), Terrain::Forest);
    assert!(rig.until(|rig| rig.terrain(3, 0) == Terrain::Grass) >= 14);
}

#[test]
fn what_does_not_fit_in_a_turn_waits_in_order_for_the_next() {
    let mut rig = Rig::new("0");
    rig.hold(0, "fire");
    let session = rig.session_mut(0);
    session.advance(TICK * 130);
    let mut serials = Vec::new();
    let mut turns = 0;
    while serials.len() < 10 {
        let packet = session.next_packet(120, usize::MAX).payload;
        session.deliver(StationId::default(), &packet);
        for opcode in wire::decode(&packet).unwrap() {
            if let Opcode::Fire { shell, .. } = opcode {
                serials.push(shell.serial.index());
            }
        }
        turns += 1;
    }
    assert!(turns > 2);
    assert_eq!(serials, Vec::from_iter(0..10));
}

#[test]
fn of_two_tanks_that_board_one_boat_in_one_lap_one_sails_and_one_wades() {
    let mut rig = Rig::ring(LAPS[1], "~~~ ~b~ 0~1");
    rig.put(0, at(0, 1).centre());
    rig.put(1, at(2, 1).centre());
    rig.settle();
    rig.body(0).position = at(1, 1).centre().shifted(-120.0, -120.0);
    rig.body(1).position = at(1, 1).centre().shifted(120.0, 120.0);
    rig.run(1);
    assert!(rig.tank(0).afloat && rig.tank(1).afloat, "each boards at once, as far as it knows");

    rig.settle();
    assert_ne!(rig.tank(0).afloat, rig.tank(1).afloat);
    rig.assert_map("~~~ ~~~");
    assert!(rig.all_agree());
}

#[test]
fn opcodes_for_anothers_seat_are_refused_and_so_is_a_shell_never_fired() {
    let mut rig = Rig::ring(LAPS[0], "0=1=T");
    let (own, other) = (seat(0), seat(1));
    let shell = ShellId { seat: own, ..ShellId::default() };
    let forged = [
        Opcode::Die { seat: other, fate: DeathCause::Sunk, age: Default::default() },
        Opcode::WaterDamage { seat: other },
        Opcode::Vacate { seat: other },
        Opcode::SetSquare { seat: other, square: at(4, 0), cell: Terrain::Wall.into() },
        Opcode::SetSquare { seat: own, square: at(-95, 0), cell: Terrain::Wall.into() },
        Opcode::SetSquare { seat: own, square: at(4, 0), cell: Terrain::River.into() },
        Opcode::HitGround { shell, square: at(4, 0), cell: Terrain::Grass.into() },
        Opcode::Refuel { seat: own, supply: Supply::Shell },
    ];
    let author = rig.world().seat(own).unwrap().station().unwrap();
    let mut draft = crate::world::Draft::new(rig.world(), author, LEAST_ROOM_BYTES);
    assert!(forged.iter().all(|opcode| !draft.push(opcode.clone())));
    assert_eq!(draft.world().digest(), rig.world().digest());
    assert!(draft.push(Opcode::WaterDamage { seat: own }), "its own seat it may speak for");

    rig.session_mut(1).deliver(author, &wire::encode(&forged));
    assert!(rig.is_alive(1));
    rig.assert_map("====T");
}

#[test]
fn no_packet_of_noise_makes_a_station_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let mut rig = Rig::new("0=P=B=p=1 T~b_#=*=%");
        for _ in 0..2000 {
            let noise: Vec<u8> =
                (0..rng.usize(1..9)).map(|_| rng.u8(..) | rng.u8(..) & 0xe0).collect();
            rig.session_mut(0).deliver(StationId::default(), &noise);
            rig.run(u32::from(rng.u8(..) < 16));
        }
        rig.until(|rig| rig.session(0).world().is_some());
        assert_eq!(rig.world().pillboxes().count(), 2);
    }
}

#[test]
fn one_changed_square_shows_in_the_digest() {
    let mut rig = Rig::ring(LAPS[0], "0=1");
    assert!(rig.all_agree());
    rig.session_mut(1).world_mut().grid_for_test().set(picture::at(9, 9), Terrain::Swamp);
    assert!(!rig.all_agree());
}

#[test]
fn a_tank_on_another_station_glides_close_to_where_it_really_is() {
    for (lap, most_error) in LAPS.into_iter().zip([50.0, 400.0]) {
        let mut rig = Rig::ring(lap, "0===== ====== =====1");
        let seen = |rig: &Rig| rig.scene(1).tanks[0].position;
        for keys in ["accelerate", "right", "", "left", "left", "brake"] {
            rig.hold(0, keys);
            for _ in 0..40 {
                let before = seen(&rig);
                rig.run(1);
                assert!(seen(&rig).distance(before).0 < 48.0, "it jumped");
                let error = seen(&rig).distance(rig.tank(0).position).0;
                assert!(error < most_error, "it is {error} wu out at laps of {lap:?}");
            }
        }
    }
}
