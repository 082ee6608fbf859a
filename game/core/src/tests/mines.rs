//! Mines, floods and growth.

use super::assert_near;
use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use crate::input::{Command, Tool};
use crate::terrain::Terrain::{self, *};
use crate::units::{Speed, Square};
use crate::world::Options;

impl Rig {
    pub(super) fn sees_mine(&self, tank: usize, east: i32, south: i32) -> bool {
        self.scene(tank).known_map.has_mine(at(east, south))
    }

    pub(super) fn keeps_mine(&self, tank: usize, east: i32, south: i32) -> bool {
        self.session(tank).keeps_mine(at(east, south))
    }

    /// Has a tank's shells fall this many squares off.
    pub(super) fn aim(&mut self, tank: usize, squares: f64) {
        self.session_mut(tank).sim_mut().set_gunsight(seat(tank), squares);
    }
}

fn open_mines() -> Options {
    Options { hidden_mines: false, ..Options::default() }
}

#[test]
fn check_15_a_mine_costs_three_armour_or_two_if_three_would_kill() {
    for (before, after) in [(9, 6), (4, 1), (3, 1), (2, 0)] {
        let mut rig = Rig::new("0*");
        rig.set_stocks(0, |stocks| stocks.armour = before);
        rig.press(0, "accelerate", 40);
        assert_eq!((rig.stocks(0).armour, rig.is_alive(0)), (after, after > 0));
        rig.assert_map("=o");
    }
}

#[test]
fn a_blast_hurts_every_tank_within_a_square_and_sinks_its_boat() {
    let mut rig = Rig::new("0==*~ ===1= ====2");
    rig.put(1, at(3, 0).centre().shifted(200.0, 0.0));
    rig.body(1).afloat = true;
    rig.put(2, at(3, 1).centre().shifted(0.0, 8.0));
    rig.put(0, at(3, -3).centre().shifted(-100.0, 0.0));
    rig.face(0, 128.0);
    rig.aim(0, 3.0);
    rig.shoot(0);
    rig.run(3);
    assert_eq!((rig.stocks(1).armour, rig.tank(1).afloat, rig.stocks(2).armour), (6, false, 9));
}

#[test]
fn holding_the_mine_key_lays_a_trail_that_is_safe_until_it_is_entered_again() {
    for options in [Options::default(), open_mines()] {
        let mut rig = Rig::with(options, Grass, "0");
        rig.press(0, "mine", 50);
        assert_eq!((rig.stocks(0).mines, rig.stocks(0).armour), (39, 9));
        rig.body(0).speed = Speed(12.0);
        rig.press(0, "mine", 64);
        assert_eq!((rig.stocks(0).mines, rig.stocks(0).armour), (36, 9));
        assert!((0..4).all(|east| rig.sees_mine(0, east, 0)));

        rig.face(0, 192.0);
        rig.until(|rig| rig.stocks(0).armour < 9);
        rig.run(30);
        rig.assert_map("oooo.");
    }
}

#[test]
fn check_44_a_row_of_mines_goes_off_8_ticks_apart_but_not_diagonally() {
    let mut rig = Rig::new("0=**********= ============*");
    rig.aim(0, 2.0);
    rig.press(0, "fire", 1);
    rig.until(|rig| rig.terrain(2, 0) == Crater);
    assert_near(rig.until(|rig| rig.terrain(11, 0) == Crater), 72, 2);
    rig.run(100);
    rig.assert_map("==oooooooooo= ============*");
}

#[test]
fn check_45_water_runs_along_a_trench_a_square_every_30_ticks() {
    let mut rig = Rig::new("0~**********=");
    rig.aim(0, 2.0);
    rig.press(0, "fire", 1);
    rig.until(|rig| rig.terrain(2, 0) == Crater);
    assert_near(rig.until(|rig| rig.terrain(11, 0) == River), 300, 10);
    rig.assert_map("=~~~~~~~~~~~=");
}

#[test]
fn water_does_not_pass_under_a_pillbox_until_it_is_picked_up() {
    let mut rig = Rig::new("0=*~ ==p= ==o=");
    rig.arrange(|world| world.grid_for_test().set(at(2, 1), Crater));
    rig.aim(0, 2.0);
    rig.shoot(0);
    rig.run(200);
    rig.assert_map("==~~ ==o= ==o=");
    rig.put(0, at(2, 1).centre());
    rig.run(70);
    rig.assert_map("==~~ ==~= ==~=");
}

#[test]
fn a_shell_that_fells_a_tree_sets_off_the_mine_in_it_and_so_does_a_wreck() {
    let mut rig = Rig::new("0=T==1==*=");
    rig.build(0, Tool::Mine, 2, 0);
    rig.shoot(0);
    rig.run(3);
    rig.assert_map("==o=====*=");
    rig.set_stocks(1, |s| (s.armour, s.shells, s.mines) = (1, 0, 0));
    rig.shoot(0);
    rig.run(60);
    rig.assert_map("==o=====o=");
}

#[test]
fn check_46_a_buried_mine_is_known_to_its_layer_and_the_allies_of_that_moment() {
    let mut rig = Rig::new("0= == 1= == 2= == 3=");
    rig.ally(1, 0);
    rig.build(0, Tool::Mine, 1, -1);
    rig.ally(3, 0);
    assert_eq!([0, 1, 2, 3].map(|tank| rig.sees_mine(tank, 1, -1)), [true, true, false, false]);
    rig.command(1, Command::LeaveAlliance);
    rig.run(2);
    assert!(rig.sees_mine(1, 1, -1), "knowledge outlasts an alliance");
}

#[test]
fn a_dropped_mine_is_seen_from_seven_squares_and_with_hidden_mines_off_from_anywhere() {
    for (options, seen) in [(Options::default(), [true, false]), (open_mines(), [true, true])] {
        let mut rig = Rig::with(options, Road, "0======12");
        rig.press(0, "mine", 2);
        assert_eq!([1, 2].map(|tank| rig.sees_mine(tank, 0, 0)), seen);
    }
}

#[test]
fn the_maps_own_mines_show_only_to_a_tank_that_has_come_alongside() {
    let mut rig = Rig::new("0=== ==*= ==== 1===");
    assert!(!rig.sees_mine(0, 2, 1));
    rig.press(0, "accelerate", 40);
    assert!(rig.sees_mine(0, 2, 1) && !rig.sees_mine(1, 2, 1));
}

#[test]
fn a_builder_who_works_on_a_hidden_mine_sets_it_off_and_builds_nothing() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0==.===1");
        rig.build(0, Tool::Mine, 3, 0);
        rig.order(1, Tool::Wall, 3, 0);
        rig.until(|rig| rig.is_builder_dead(1));
        rig.settle();
        rig.assert_map("===o====");
        assert_eq!(rig.stocks(1).wood, 38);
        assert!(rig.all_agree());
    }
}

#[test]
fn check_49_a_tree_grows_beside_forest_every_40_seconds_for_each_player() {
    for (picture, players) in [("T=0", 1), ("T=0=1=2=3", 4)] {
        let mut rig = Rig::on(Grass, picture);
        rig.arrange(|world| world.set_trees_growing(true));
        rig.run(180_000);
        let is_forest = |square: &Square| rig.world().terrain(*square) == Terrain::Forest;
        let trees: Vec<_> = Square::all().filter(is_forest).collect();
        assert_near(trees.len() as u32 - 1, 90 * players, players);
        assert!(trees.iter().all(|tree| tree.ring(1).any(|beside| is_forest(&beside))));
    }
}

#[test]
fn a_tree_prefers_grass_and_grows_over_a_mine_without_harming_it() {
    let mut rig = Rig::new("T*==0");
    rig.arrange(|world| world.set_trees_growing(true));
    rig.run(2001);
    let cell = rig.world().grid().cell(at(1, 0));
    assert!(cell.terrain() == Forest && cell.is_mined());
}
