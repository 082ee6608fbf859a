//! Tanks and boats.

use super::assert_near;
use super::picture::{START, at};
use super::rig::Rig;
use crate::terrain::Terrain::{self, *};
use crate::units::{Speed, Square};

fn at_full_speed(mut rig: Rig) -> Rig {
    rig.body(0).speed = Speed(16.0);
    rig
}

fn afloat(picture: &str, speed: f64) -> Rig {
    let mut rig = Rig::on(River, picture);
    (rig.body(0).afloat, rig.body(0).speed) = (true, Speed(speed));
    rig
}

#[test]
fn check_01_a_tank_on_road_reaches_full_speed_in_64_ticks() {
    let mut rig = Rig::new("0");
    rig.hold(0, "accelerate");
    let ticks = rig.until(|rig| rig.tank(0).speed == Speed(16.0));
    assert_near(ticks, 64, 1);
    rig.run(250 - ticks);
    assert_near(rig.squares_east(0), 13.66, 0.1);
}

#[test]
fn check_02_rougher_ground_is_slower() {
    for (ground, squares) in [(Grass, 10.62), (Forest, 5.59), (Swamp, 2.87)] {
        let mut rig = Rig::on(ground, "0");
        rig.press(0, "accelerate", 250);
        assert_near(rig.squares_east(0), squares, 0.1);
    }
}

#[test]
fn check_03_braking_stops_a_tank_in_two_squares_and_never_reverses_it() {
    let mut rig = at_full_speed(Rig::new("0"));
    rig.hold(0, "brake");
    assert_near(rig.until(|rig| rig.tank(0).speed == Speed::ZERO), 64, 1);
    rig.run(100);
    assert_near(rig.squares_east(0), 1.97, 0.07);
}

#[test]
fn check_04_with_no_keys_speed_holds() {
    let mut rig = at_full_speed(Rig::new("0"));
    rig.run(250);
    assert_near(rig.squares_east(0), 15.625, 0.05);
}

#[test]
fn check_05_swamp_slows_a_tank_gradually() {
    let mut rig = at_full_speed(Rig::new("0%%%%"));
    rig.until(|rig| rig.squares_east(0) >= 0.5);
    assert_near(rig.until(|rig| rig.tank(0).speed == Speed(3.0)), 52, 1);
    assert_near(rig.squares_east(0) - 0.5, 1.9, 0.1);
}

#[test]
fn check_06_a_full_circle_takes_longer_on_rough_ground() {
    for (ground, ticks) in [(Road, 131), (Forest, 259), (Swamp, 413)] {
        let mut rig = Rig::on(ground, "0");
        rig.face(0, 0.0);
        rig.hold(0, "right");
        let half = rig.until(|rig| rig.tank(0).heading.bradians() >= 128.0);
        assert_near(half + rig.until(|rig| rig.tank(0).heading.bradians() < 128.0), ticks, 1);
    }
}

#[test]
fn check_07_a_turn_starts_at_half_rate() {
    for (ticks, bradians) in [(1, 1.0), (5, 5.0), (50, 95.0)] {
        let mut rig = Rig::new("0");
        rig.press(0, "right", ticks);
        assert_eq!(rig.tank(0).heading.bradians(), 64.0 + bradians);
    }
}

#[test]
fn check_08_a_tank_travels_along_its_facing_and_fires_along_its_heading() {
    let mut rig = Rig::new("0");
    rig.face(0, 7.0);
    rig.press(0, "accelerate", 100);
    assert_eq!(rig.squares_east(0), 0.0);
    assert!(rig.tank(0).position.y < at(0, -3).centre().y);
    rig.press(0, "fire", 1);
    assert_eq!(rig.scene(0).shells[0].heading.bradians(), 7.0);
}

#[test]
fn check_09_a_wall_stops_a_tank_without_harming_it() {
    let mut rig = Rig::new("0====#");
    rig.press(0, "accelerate", 150);
    rig.run(1);
    let tank = rig.tank(0);
    assert_near(at(5, 0).centre().x - 128.0 - tank.position.x, 96, 16);
    assert_eq!((tank.speed, tank.stocks.armour), (Speed::ZERO, 9));
}

#[test]
fn a_tank_slides_along_a_wall_and_through_a_gap_of_one_square() {
    let mut rig = Rig::new(
        "=====#====
         0=========
         ##########",
    );
    rig.face(0, 80.0);
    rig.press(0, "accelerate", 200);
    assert!(rig.squares_east(0) > 8.0);
}

#[test]
fn tanks_push_each_other_apart_but_never_into_a_wall() {
    let mut rig = Rig::new("0==1#");
    rig.press(0, "accelerate", 200);
    assert_near(rig.squares_east(1), 3.125, 0.01);
    assert_near(rig.squares_east(0), 2.2, 0.15);
    assert_eq!(rig.stocks(1).armour, 9);
}

#[test]
fn check_16_river_soaks_shells_and_mines_but_not_armour() {
    let mut rig = Rig::on(River, "0");
    rig.run(305);
    let stocks = rig.stocks(0);
    assert_eq!((stocks.shells, stocks.mines, stocks.armour, stocks.wood), (20, 20, 9, 40));
}

#[test]
fn check_17_deep_sea_sinks_a_tank_and_the_next_comes_six_seconds_later() {
    let mut rig = at_full_speed(Rig::new("0_"));
    assert_eq!(rig.until(|rig| !rig.is_alive(0)), 8);
    assert_near(rig.until(|rig| rig.is_alive(0)), 300, 1);
    let tank = rig.tank(0);
    assert!(tank.afloat && tank.position == START.centre() && tank.speed == Speed::ZERO);
    assert_eq!(rig.world().tally().drownings, 1);
}

#[test]
fn check_18_the_border_sinks_even_a_boat() {
    let mut rig = Rig::new("0");
    rig.put(0, Square::new(11, 100).centre());
    (rig.body(0).afloat, rig.body(0).speed) = (true, Speed(16.0));
    rig.face(0, 192.0);
    rig.until(|rig| !rig.is_alive(0));
    assert_eq!(rig.tank(0).position.square().x, 9);
}

#[test]
fn check_21_landing_on_grass_road_or_a_base_takes_full_speed_and_leaves_a_boat() {
    for picture in ["0~..", "0~==", "0~B="] {
        let mut slow = afloat(picture, 8.0);
        slow.run(100);
        assert!(slow.tank(0).afloat && slow.tank(0).speed == Speed(8.0), "{picture}");
        assert_near(slow.squares_east(0), 1.25, 0.01);
        assert_eq!(slow.world().tally().bases_captured, 0);

        let mut fast = afloat(picture, 16.0);
        fast.run(30);
        assert!(!fast.tank(0).afloat, "{picture}");
        fast.assert_map("~b");
    }
}

#[test]
fn holding_accelerate_against_any_bank_gets_a_boat_ashore() {
    for picture in ["0...", "0===", "0B=="] {
        let mut rig = afloat(picture, 2.0);
        rig.press(0, "accelerate", 90);
        assert!(!rig.tank(0).afloat && rig.terrain(0, 0) == Terrain::Boat, "{picture}");
    }
}

#[test]
fn a_slow_boat_stays_afloat_however_near_the_bank_it_is() {
    let mut rig = afloat("0==", 12.0);
    rig.body(0).position = at(0, 0).centre().shifted(125.0, 0.0);
    rig.run(50);
    assert!(rig.tank(0).afloat);
}

#[test]
fn a_tank_boards_the_first_boat_it_meets_and_sinks_the_second() {
    let mut rig = at_full_speed(Rig::new("0b~b~~"));
    rig.run(64);
    assert!(rig.tank(0).afloat);
    rig.assert_map("=~~~~~");
}
