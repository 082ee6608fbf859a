//! Shells, damage, wrecks, pillboxes and bases.

use super::assert_near;
use super::picture::at;
use super::rig::{Rig, seat};
use crate::scene::EffectKind;
use crate::terrain::Terrain::{self, *};
use crate::units::{Position, Speed, Square, Wu};

impl Rig {
    fn shells_fired(&self) -> u64 {
        self.world().tally().shots
    }

    /// Runs until the next shell that is fired has burst, and says where and after how many ticks.
    fn follow_shell(&mut self) -> (Position, u32) {
        self.until(|rig| !rig.scene(0).shells.is_empty());
        let ticks = self.until(|rig| rig.scene(0).shells.is_empty());
        let effects = self.scene(0).effects;
        (
            effects.iter().rfind(|effect| effect.kind == EffectKind::Explosion).unwrap().position,
            ticks,
        )
    }

    fn is_ever_shot_at(&mut self) -> bool {
        self.run(200);
        self.stocks(0).armour < 9
    }

    pub(super) fn delay_of(&self, pillbox: usize) -> u8 {
        self.pillbox(pillbox).delay_at(self.world().clock(), self.world().rules())
    }

    pub(super) fn give_pillboxes_to(&mut self, tank: usize) {
        self.arrange(|world| world.pillboxes_for_test().for_each(|p| p.owner = Some(seat(tank))));
    }

    pub(super) fn give_bases_to(&mut self, tank: usize) {
        self.arrange(|world| world.bases_for_test().for_each(|b| b.owner = Some(seat(tank))));
    }

    pub(super) fn stop_restocking(&mut self) {
        self.arrange(|world| world.stop_restocking());
    }

    fn count(&self, terrain: Terrain) -> usize {
        Square::all().filter(|&square| self.world().terrain(square) == terrain).count()
    }
}

#[test]
fn check_10_held_fire_repeats_every_13_ticks() {
    let mut rig = Rig::new("0");
    rig.press(0, "fire", 1);
    rig.hold(0, "fire");
    assert_eq!(rig.until(|rig| rig.shells_fired() == 2), 13);
    assert_eq!(rig.until(|rig| rig.shells_fired() == 40), 507 - 13);
    rig.run(50);
    assert_eq!((rig.shells_fired(), rig.stocks(0).shells), (40, 0));
}

#[test]
fn check_11_a_shell_falls_at_the_gunsight() {
    for (drawn_in, wu, ticks) in [(0, 1792, 52), (100, 256, 4)] {
        let mut rig = Rig::new("0");
        rig.press(0, "sight_in", drawn_in);
        rig.press(0, "fire", 1);
        let (fell, flight) = rig.follow_shell();
        assert_near(fell.distance(at(0, 0).centre()).0, wu, 32);
        assert_near(flight, ticks, 1);
    }
}

#[test]
fn check_12_a_wall_takes_five_hits_and_a_tree_one() {
    let mut rig = Rig::new("0=#T");
    for after in ["==+T", "==+T", "==+T", "==+T", "==:T", "==:."] {
        rig.shoot(0);
        rig.assert_map(after);
    }
}

#[test]
fn a_shell_from_a_boat_wears_away_the_bank_and_brings_down_a_bridge() {
    let mut rig = Rig::on(River, "0~=~.");
    rig.body(0).afloat = true;
    for (hits, after) in [(1, "~~~~."), (4, "~~~~."), (1, "~~~~%"), (3, "~~~~%"), (1, "~~~~~")] {
        (0..hits).for_each(|_| rig.shoot(0));
        rig.assert_map(after);
    }
}

#[test]
fn check_13_the_ninth_hit_destroys_a_tank_even_from_an_ally() {
    let mut rig = Rig::new("0==1#");
    rig.arrange(|world| world.ally_for_test(seat(0), seat(1)));
    (0..8).for_each(|_| rig.shoot(0));
    assert!(rig.is_alive(1) && rig.stocks(1).armour == 1);
    rig.shoot(0);
    assert!(!rig.is_alive(1));
    assert_eq!((rig.scene(0).players[0].kills, rig.scene(0).players[1].deaths), (1, 1));
}

#[test]
fn check_14_a_hit_shoves_a_damaged_tank_further() {
    for (armour, wu) in [(9, 112.0), (2, 224.0)] {
        let mut rig = Rig::new("0==1");
        rig.set_stocks(1, |stocks| stocks.armour = armour);
        rig.shoot(0);
        let shoved = |rig: &Rig| (rig.squares_east(1) - 3.0) * Wu::SQUARE.0;
        rig.run(20);
        assert!(shoved(&rig) > 0.9 * wu);
        rig.run(100);
        assert_near(shoved(&rig), wu, 8);
    }
}

#[test]
fn check_19_a_wrecks_last_blast_grows_with_its_load() {
    for (load, craters) in [(0u8, 0), (1, 1), (60, 1), (61, 4)] {
        let mut rig = Rig::new("0==1");
        rig.set_stocks(1, |s| (s.armour, s.shells, s.mines) = (1, load / 2, load.div_ceil(2)));
        rig.shoot(0);
        rig.run(47);
        assert_eq!(rig.count(Crater), 0);
        rig.run(5);
        assert_eq!(rig.count(Crater), craters);
    }
}

#[test]
fn a_wreck_fells_the_forest_it_slides_through_and_sinks_with_no_blast() {
    let mut rig = Rig::new("0=1TT_T");
    rig.set_stocks(1, |stocks| stocks.armour = 1);
    rig.shoot(0);
    rig.run(60);
    rig.assert_map("===.._T");
}

#[test]
fn check_20_carried_pillboxes_drop_round_the_wreck_clockwise_from_north() {
    let mut rig = Rig::new("0==1 ==== pppp");
    rig.load_pillboxes(0);
    rig.set_stocks(0, |stocks| stocks.armour = 1);
    rig.face(1, 192.0);
    rig.shoot(1);
    for (index, (x, y)) in [(100, 100), (100, 99), (101, 99), (101, 100)].into_iter().enumerate() {
        let pillbox = rig.pillbox(index);
        let dropped = (Some(Square::new(x, y)), 0, Some(seat(0)));
        assert_eq!((pillbox.square, pillbox.armour, pillbox.owner), dropped);
    }
}

#[test]
fn check_22_one_hit_sinks_a_boat() {
    for (water, survives) in [("0=~~~ ====1", true), ("0=___ ====1", false)] {
        let mut rig = Rig::new(water);
        rig.put(1, at(3, 0).centre());
        rig.body(1).afloat = true;
        rig.shoot(0);
        rig.run(1);
        assert_eq!(rig.is_alive(1), survives);
        assert!(!survives || !rig.tank(1).afloat && rig.stocks(1).armour == 8);
    }
}

#[test]
fn check_23_a_pillbox_sees_eight_squares_in_a_circle() {
    for (east, south, is_seen) in [(7.9, 0.0, true), (8.1, 0.0, false), (6.0, 6.0, false)] {
        let mut rig = Rig::new("P0");
        rig.put(0, at(0, 0).centre().shifted(east * 256.0, south * 256.0));
        assert_eq!(rig.is_ever_shot_at(), is_seen);
    }
}

#[test]
fn check_24_a_calm_pillbox_fires_every_100_ticks() {
    let mut rig = Rig::new("P===0#");
    assert_near(rig.until(|rig| !rig.scene(0).shells.is_empty()), 100, 1);
    let flight = rig.until(|rig| rig.scene(0).shells.is_empty());
    assert_eq!(flight + rig.until(|rig| !rig.scene(0).shells.is_empty()), 100);
}

#[test]
fn check_25_and_26_each_hit_halves_a_pillboxs_delay_and_it_cools_in_a_minute() {
    let mut rig = Rig::new("0=P");
    rig.give_pillboxes_to(0);
    for delay in [50, 25, 12, 6, 6] {
        rig.shoot(0);
        assert_eq!(rig.delay_of(0), delay);
    }
    assert_eq!(rig.pillbox(0).armour, 10);
    assert_near(rig.until(|rig| rig.delay_of(0) == 100), 3008, 32);
}

#[test]
fn check_27_a_pillboxs_miss_falls_at_eight_and_a_half_squares() {
    let mut rig = Rig::new("P===0");
    rig.until(|rig| !rig.scene(0).shells.is_empty());
    rig.put(0, at(4, 3).centre());
    let (fell, flight) = rig.follow_shell();
    assert_near(fell.distance(at(0, 0).centre()).0, 2176, 32);
    assert_near(flight, 64, 1);
}

#[test]
fn check_28_a_pillbox_leads_a_moving_tank() {
    let mut rig = Rig::new("P0");
    rig.put(0, at(0, -6).centre());
    rig.run(99);
    rig.put(0, at(0, -6).centre().shifted(-16.0, 0.0));
    rig.body(0).speed = Speed(16.0);
    rig.run(1);
    assert_near(rig.scene(0).shells[0].heading.bradians(), 16, 1);
}

#[test]
fn check_29_it_takes_more_than_one_tree_to_hide_a_tank() {
    let mut grove = Rig::new("P====TT0 =====TT=");
    grove.put(0, at(5, 0).centre().shifted(128.0, 128.0));
    grove.run(200);
    grove.assert_map("=====TT =====TT");

    let mut lone_tree = Rig::new("P====T0");
    lone_tree.put(0, at(5, 0).centre());
    assert_near(lone_tree.until(|rig| !rig.scene(0).shells.is_empty()), 100, 1);
}

#[test]
fn an_enemy_sees_a_hidden_tank_only_from_under_three_squares() {
    let mut rig = Rig::on(Forest, "0==1");
    rig.put(1, at(4, 0).centre());
    rig.arrange(|world| (0..4).for_each(|east| world.grid_for_test().set(at(east, 0), Forest)));
    assert_eq!(rig.scene(0).tanks.len(), 1);
    rig.put(1, at(2, 0).centre());
    assert_eq!(rig.scene(0).tanks.len(), 2);
}

#[test]
fn check_30_a_tank_loses_a_standing_duel_with_a_pillbox() {
    let mut rig = Rig::new("0==P");
    rig.hold(0, "fire");
    assert!(rig.until(|rig| !rig.is_alive(0)) < 200);
    rig.run(60);
    assert!(rig.pillbox(0).armour > 0);
}

#[test]
fn check_33_a_hit_on_a_base_angers_its_pillboxes_within_seven_squares() {
    let mut rig = Rig::new(
        "B======P
         ========
         ========
         ======P=
         ========
         =====P01",
    );
    rig.give_pillboxes_to(1);
    rig.give_bases_to(1);
    rig.put(0, at(-3, 0).centre());
    rig.shoot(0);
    assert_eq!([1, 0, 2].map(|pillbox| rig.delay_of(pillbox)), [50, 100, 100]);
}

#[test]
fn check_34_an_enemy_base_opens_after_17_hits_and_lets_the_19th_pass() {
    let mut rig = Rig::new("0=BT 1===");
    rig.give_bases_to(1);
    rig.stop_restocking();
    (0..16).for_each(|_| rig.shoot(0));
    assert!(rig.scene(0).bases[0].solid);
    rig.shoot(0);
    assert!(!rig.scene(0).bases[0].solid);
    rig.shoot(0);
    assert_eq!((rig.base(0).stocks.armour, rig.terrain(3, 0)), (0, Forest));
    rig.shoot(0);
    assert_eq!(rig.terrain(3, 0), Grass);
}

#[test]
fn check_35_a_captured_base_is_emptied_and_a_claimed_one_is_not() {
    let mut rig = Rig::new("0BB= 1===");
    rig.arrange(|world| {
        let first = world.bases_for_test().next().unwrap();
        (first.owner, first.stocks.armour) = (Some(seat(1)), 9);
    });
    rig.press(0, "accelerate", 80);
    for (base, each) in [(0, 0), (1, 90)] {
        let (owner, left) = (rig.base(base).owner, rig.base(base).stocks);
        assert_eq!((owner, [left.armour, left.shells, left.mines]), (Some(seat(0)), [each; 3]));
    }
}

#[test]
fn check_36_a_base_gives_armour_then_shells_then_mines() {
    let mut rig = Rig::new("B0");
    rig.stop_restocking();
    rig.set_stocks(0, |stocks| (stocks.armour, stocks.shells, stocks.mines) = (1, 0, 0));
    rig.put(0, at(0, 0).centre());
    let armour = rig.until(|rig| rig.stocks(0).armour == 9);
    let shells = armour + rig.until(|rig| rig.stocks(0).shells == 40);
    let mines = shells + rig.until(|rig| rig.stocks(0).mines == 40);
    for (ticks, expected) in [(armour, 400), (shells, 720), (mines, 1040)] {
        assert_near(ticks, expected, 3);
    }
    let left = rig.base(0).stocks;
    assert_eq!([left.armour, left.shells, left.mines], [50; 3]);
}

#[test]
fn check_37_a_base_keeps_enough_armour_to_stay_solid() {
    for (held, gained) in [(14, 0), (15, 1)] {
        let mut rig = Rig::new("B0");
        rig.stop_restocking();
        rig.arrange(|world| world.bases_for_test().for_each(|base| base.stocks.armour = held));
        rig.set_stocks(0, |stocks| stocks.armour = 5);
        rig.put(0, at(0, 0).centre());
        rig.run(200);
        assert_eq!(rig.stocks(0).armour, 5 + gained);
    }
}

#[test]
fn check_38_bases_restock_faster_with_more_players() {
    for (picture, players) in [("B=0", 1), ("B=0=1=2=3", 4)] {
        let mut rig = Rig::new(picture);
        rig.arrange(|world| world.bases_for_test().for_each(|b| b.stocks = Default::default()));
        rig.run(10_000);
        let stocks = rig.base(0).stocks;
        for stock in [stocks.armour, stocks.shells, stocks.mines] {
            assert_near(stock, 10 * players, players);
        }
    }
}
