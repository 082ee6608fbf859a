//! The builder.

use super::assert_near;
use super::picture::{START, at};
use super::rig::{LAPS, Rig, seat};
use crate::input::Tool::{self, *};
use crate::job::JobError;
use crate::news::NewsKind;
use crate::scene::BuilderStatus;
use crate::terrain::Terrain;
use crate::units::Square;

impl Rig {
    pub(super) fn is_builder_aboard(&self, tank: usize) -> bool {
        self.tank(tank).builder == BuilderStatus::Aboard
    }

    pub(super) fn is_builder_dead(&self, tank: usize) -> bool {
        matches!(self.tank(tank).builder, BuilderStatus::Dead(..))
    }

    /// Gives an order, and waits until the builder is back and the world knows it.
    pub(super) fn build(&mut self, tank: usize, tool: Tool, east: i32, south: i32) {
        self.order(tank, tool, east, south);
        self.run(1);
        self.until(|rig| rig.is_builder_aboard(tank));
        self.settle();
    }

    /// Puts every pillbox in this tank.
    pub(super) fn load_pillboxes(&mut self, tank: usize) {
        self.give_pillboxes_to(tank);
        self.arrange(|world| world.pillboxes_for_test().for_each(|pillbox| pillbox.square = None));
    }

    /// Gives an order that must be refused for this reason, at no cost.
    #[track_caller]
    pub(super) fn assert_job_refused(
        &mut self,
        tool: Tool,
        (east, south): (i32, i32),
        why: JobError,
    ) {
        let before = self.stocks(0);
        self.order(0, tool, east, south);
        self.run(1);
        let told = self.scene(0).news.last().cloned().unwrap();
        assert_eq!(told.kind, NewsKind::Refusal(why.into()));
        assert_eq!(self.stocks(0), before);
    }

    /// Has tank 1 shell a point `wu` east of tank 0's builder, while he pauses at his work.
    fn with_builder_shelled(wu: f64) -> Self {
        let mut rig = Rig::new("0==. ==== ===1");
        rig.order(0, Road, 3, 0);
        rig.until(|rig| rig.world().tally().roads_built == 1);
        let BuilderStatus::Out(builder) = rig.tank(0).builder else { panic!("he is not out") };
        rig.put(1, builder.shifted(wu, 256.0));
        rig.face(1, 0.0);
        rig.aim(1, 1.0);
        rig.press(1, "fire", 6);
        rig
    }
}

#[test]
fn check_31_a_pillbox_is_shot_dead_picked_up_and_placed_for_four_wood() {
    let mut rig = Rig::new("0=P= 1===");
    rig.arrange(|world| world.ally_for_test(seat(0), seat(1)));
    rig.give_pillboxes_to(1);
    (0..15).for_each(|_| rig.shoot(0));
    assert_eq!(rig.pillbox(0).armour, 0);

    rig.press(0, "accelerate", 60);
    rig.press(0, "brake", 64);
    assert_eq!((rig.pillbox(0).carrier(), rig.tank(0).pillboxes), (Some(seat(0)), 1));

    rig.build(0, Pillbox, 4, 2);
    assert_eq!((rig.pillbox(0).square, rig.pillbox(0).armour), (Some(at(4, 2)), 15));
    assert_eq!((rig.delay_of(0), rig.stocks(0).wood), (100, 36));
}

#[test]
fn check_32_wood_repairs_any_pillbox_and_never_captures_it() {
    for (wood, armour, left) in [(40, 15, 37), (1, 10, 0)] {
        let mut rig = Rig::new("0P 1=");
        rig.give_pillboxes_to(1);
        rig.arrange(|world| world.pillboxes_for_test().for_each(|pillbox| pillbox.armour = 6));
        rig.set_stocks(0, |stocks| stocks.wood = wood);
        rig.build(0, Pillbox, 1, 0);
        let pillbox = rig.pillbox(0);
        assert_eq!(
            (pillbox.armour, pillbox.owner, rig.stocks(0).wood),
            (armour, Some(seat(1)), left)
        );
    }
}

#[test]
fn check_39_a_tree_three_squares_off_gives_four_wood_in_113_ticks() {
    let mut rig = Rig::new("0==T");
    rig.set_stocks(0, |stocks| stocks.wood = 0);
    rig.order(0, Harvest, 3, 0);
    let felled = rig.until(|rig| rig.terrain(3, 0) == Terrain::Grass);
    assert_near(felled, 54, 3);
    assert_near(felled + rig.until(|rig| rig.stocks(0).wood == 4), 113, 6);
    assert!(rig.is_builder_aboard(0));
}

#[test]
fn check_40_each_job_has_its_price_and_is_refused_for_less() {
    let jobs = [
        ("0.", Road, 2, "=="),
        ("0.", Wall, 2, "=#"),
        ("0+", Wall, 1, "=#"),
        ("0~", Wall, 20, "=b"),
    ];
    for (before, tool, wood, after) in jobs {
        let mut rig = Rig::new(before);
        rig.set_stocks(0, |stocks| stocks.wood = wood - 1);
        rig.assert_job_refused(tool, (1, 0), JobError::TooLittleWood(wood));
        rig.set_stocks(0, |stocks| stocks.wood = wood);
        rig.build(0, tool, 1, 0);
        rig.assert_map(after);
        assert_eq!(rig.stocks(0).wood, 0);
    }
}

#[test]
fn check_41_a_builder_turns_back_at_a_river_with_his_materials() {
    let mut rig = Rig::new("0=~.");
    rig.order(0, Wall, 3, 0);
    rig.run(10);
    assert_eq!(rig.stocks(0).wood, 38);
    rig.until(|rig| rig.is_builder_aboard(0));
    rig.assert_map("==~.");
    assert_eq!(rig.stocks(0).wood, 40);
}

#[test]
fn check_42_a_shell_kills_a_builder_within_half_a_square() {
    assert!(Rig::with_builder_shelled(100.0).is_builder_dead(0));
    assert!(!Rig::with_builder_shelled(140.0).is_builder_dead(0));
}

#[test]
fn check_43_the_next_builder_drifts_in_from_a_start_and_takes_no_orders_until_he_lands() {
    let mut rig = Rig::new("0");
    let tank = Square::new(START.x + 30, START.y);
    rig.put(0, tank.centre());
    rig.arrange(|world| world.grid_for_test().set(at(-48, 0), mined_grass()));
    rig.order(0, Road, -48, 0);
    rig.until(|rig| rig.is_builder_dead(0));
    rig.assert_job_refused(Wall, (-49, 0), JobError::NoBuilder);
    assert_near(rig.until(|rig| !rig.is_builder_dead(0)), 4000, 20);
    rig.build(0, Wall, -49, 0);
    assert_eq!(rig.terrain(-49, 0), Terrain::Wall);
    assert_eq!((rig.stocks(0).wood, rig.world().tally().builders_lost), (36, 1));
}

fn mined_grass() -> crate::terrain::Cell {
    crate::terrain::Cell::new(Terrain::Grass).with_mine(true)
}

#[test]
fn orders_that_make_no_sense_are_refused_with_a_reason() {
    let mut rig = Rig::new("0*_BP =====");
    rig.give_pillboxes_to(0);
    rig.assert_job_refused(Harvest, (0, 1), JobError::NoTrees);
    rig.assert_job_refused(Road, (0, 1), JobError::WrongGround);
    rig.assert_job_refused(Wall, (2, 0), JobError::WrongGround);
    rig.assert_job_refused(Mine, (2, 0), JobError::NoGroundForMine);
    rig.assert_job_refused(Wall, (3, 0), JobError::Base);
    rig.assert_job_refused(Mine, (4, 0), JobError::Pillbox);
    rig.assert_job_refused(Pillbox, (4, 0), JobError::Undamaged);
    rig.assert_job_refused(Pillbox, (0, 1), JobError::NoPillbox);
    rig.assert_job_refused(Wall, (1, 0), JobError::Mined);
    rig.assert_job_refused(Wall, (0, 0), JobError::OwnTank);
    rig.set_stocks(0, |stocks| stocks.mines = 0);
    rig.assert_job_refused(Mine, (0, 1), JobError::NoMine);

    let mut afloat = Rig::on(Terrain::River, "0");
    afloat.body(0).afloat = true;
    afloat.assert_job_refused(Road, (0, 0), JobError::OwnBoat);
}

#[test]
fn the_building_tools_harvest_when_aimed_at_forest_and_wood_over_40_is_lost() {
    let mut rig = Rig::new("0TTT");
    rig.set_stocks(0, |stocks| stocks.wood = 30);
    for (tool, east, wood) in [(Road, 1, 34), (Wall, 2, 38), (Pillbox, 3, 40)] {
        rig.build(0, tool, east, 0);
        assert_eq!(rig.stocks(0).wood, wood);
    }
    rig.assert_map("=...");
}

#[test]
fn one_order_is_remembered_and_a_newer_one_replaces_it() {
    let mut rig = Rig::new("0...");
    for east in 1..=3 {
        rig.order(0, Road, east, 0);
        rig.run(1);
    }
    rig.run(300);
    rig.assert_map("==.=");
}

#[test]
fn a_builder_bridges_a_river_square_by_square_and_works_from_a_boat() {
    let mut rig = Rig::new("0~~.");
    (1..=3).for_each(|east| rig.build(0, Road, east, 0));
    rig.assert_map("====");

    let mut afloat = Rig::on(Terrain::River, "0T");
    afloat.body(0).afloat = true;
    afloat.build(0, Harvest, 1, 0);
    afloat.assert_map("~.");
}

#[test]
fn a_builder_whose_tank_dies_finishes_the_job_and_waits() {
    let mut rig = Rig::new("_0====.");
    rig.order(0, Road, 6, 0);
    rig.run(5);
    rig.order(0, Wall, 5, 0);
    rig.put(0, at(0, 0).centre());
    rig.run(200);
    rig.assert_map("_======");
    let BuilderStatus::Out(waiting) = rig.tank(0).builder else { panic!("he is not out") };
    assert_eq!(waiting.square(), at(6, 0));

    rig.until(|rig| rig.is_alive(0));
    rig.put(0, at(1, 0).centre());
    rig.run(300);
    assert!(rig.is_builder_aboard(0));
    rig.assert_map("_======");
}

#[test]
fn of_two_builders_on_one_square_in_one_lap_one_builds_and_one_brings_his_wood_back() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=.=1");
        rig.order(0, Wall, 2, 0);
        rig.order(1, Wall, 2, 0);
        rig.run(10);
        assert_eq!([0, 1].map(|tank| rig.tank(tank).stocks.wood), [38, 38]);
        rig.run(200);
        rig.assert_map("==#==");
        let mut wood = [0, 1].map(|tank| rig.tank(tank).stocks.wood);
        wood.sort();
        assert_eq!(wood, [38, 40]);
        assert!(rig.all_agree());
    }
}

#[test]
fn another_station_sees_the_builder_walk_out_and_back() {
    let mut rig = Rig::ring(LAPS[0], "0====T ====== 1=====");
    rig.order(0, Harvest, 5, 0);
    rig.run(5);
    rig.until(|rig| {
        let BuilderStatus::Out(real) = rig.tank(0).builder else { return true };
        assert!(rig.scene(1).builders[0].position.distance(real).0 < 64.0);
        false
    });
    rig.run(3);
    assert!(rig.scene(1).builders.is_empty());
}
