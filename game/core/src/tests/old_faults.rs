//! Faults that other Bolos have shipped.

use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use crate::input::Tool::{Harvest, Mine, Pillbox, Road, Wall};
use crate::terrain::Terrain;
use crate::units::Square;

#[test]
fn pillboxes_dropped_in_the_border_at_sea_or_among_walls_all_land_on_free_squares() {
    let fort = "##### #bB## ##0## ##### ##### pppppppppppppppp";
    for grave in [Square::new(3, 3), Square::new(255, 128), Square::new(30, 30), at(2, 2)] {
        let mut rig = Rig::new(fort);
        rig.load_pillboxes(0);
        rig.put(0, grave.centre());
        rig.session_mut(0).quit();
        rig.run(2);
        let world = rig.world();
        let sites: std::collections::BTreeSet<_> =
            (0..16).map(|i| rig.pillbox(i).square.unwrap()).collect();
        assert_eq!(sites.len(), 16);
        for site in sites {
            let terrain = world.terrain(site);
            assert!(!site.is_border() && !terrain.is_wall() && terrain != Terrain::Boat);
            assert!(world.base_on(site).is_none());
        }
    }
}

#[test]
fn a_builder_killed_with_a_pillbox_drops_it_where_every_station_agrees() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0===*===1p");
        rig.load_pillboxes(0);
        rig.order(0, Pillbox, 4, 0);
        rig.until(|rig| rig.is_builder_dead(0));
        rig.settle();
        let pillbox = rig.pillbox(0);
        assert_eq!((pillbox.square, pillbox.armour), (Some(at(4, 0)), 0));
        assert_eq!(rig.tank(0).pillboxes, 0);
        assert!(rig.all_agree());
    }
}

#[test]
fn a_pillbox_in_the_builders_hands_is_not_dropped_when_the_tank_sinks() {
    let mut rig = Rig::new("_0=====p");
    rig.load_pillboxes(0);
    rig.order(0, Pillbox, 5, 0);
    rig.run(5);
    rig.put(0, at(0, 0).centre());
    rig.run(100);
    assert_eq!((rig.pillbox(0).square, rig.pillbox(0).armour), (Some(at(5, 0)), 15));
}

#[test]
fn repeated_and_queued_orders_yield_no_free_wood() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0T= .== 1==");
        rig.set_stocks(0, |stocks| stocks.wood = 0);
        for (tool, east, south, wood) in [(Harvest, 1, 0, 4), (Road, 0, 1, 2)] {
            for _ in 0..250 {
                rig.order(0, tool, east, south);
                rig.run(1);
            }
            assert_eq!(rig.stocks(0).wood, wood);
        }
    }
}

#[test]
fn a_queued_order_does_not_outlive_the_builder() {
    let mut rig = Rig::new("0=* .==");
    rig.order(0, Wall, 2, 0);
    rig.run(1);
    rig.order(0, Road, 0, 1);
    rig.until(|rig| rig.is_builder_dead(0));
    rig.run(12_000);
    assert!(rig.is_builder_aboard(0));
    rig.assert_map("==o .==");
}

#[test]
fn a_pillbox_that_stands_on_forest_can_be_repaired() {
    let mut rig = Rig::on(Terrain::Forest, "0p");
    rig.give_pillboxes_to(0);
    rig.build(0, Pillbox, 1, 0);
    assert_eq!((rig.pillbox(0).armour, rig.stocks(0).wood), (15, 36));
}

#[test]
fn a_mine_ordered_twice_on_one_square_is_laid_once() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=====1");
        for _ in 0..250 {
            rig.order(0, Mine, 2, 0);
            rig.run(1);
        }
        assert!(rig.is_builder_aboard(0) && rig.sees_mine(0, 2, 0));
        assert_eq!(rig.stocks(0).mines, 39);
    }
}

#[test]
fn a_tank_that_finds_itself_on_an_enemy_base_gets_nothing_and_is_eased_off() {
    let mut rig = Rig::new("0=B=1");
    rig.give_bases_to(1);
    rig.set_stocks(0, |stocks| stocks.shells = 0);
    rig.body(0).position = at(2, 0).centre();
    rig.run(100);
    assert_eq!((rig.stocks(0).shells, rig.base(0).owner), (0, Some(seat(1))));
    assert_ne!(rig.tank(0).position.square(), at(2, 0));
}

#[test]
fn no_wall_is_built_under_a_tank_and_one_that_appears_there_does_not_trap_it() {
    let mut rig = Rig::new("0==1");
    rig.build(0, Wall, 3, 0);
    rig.assert_map("====");
    assert_eq!(rig.stocks(0).wood, 40);

    let fort = || (0..=1).flat_map(|radius| at(3, 0).ring(radius));
    rig.arrange(|world| fort().for_each(|square| world.grid_for_test().set(square, Terrain::Wall)));
    rig.run(40);
    assert!(fort().all(|square| square != rig.tank(1).position.square()));
}

#[test]
fn a_leavers_property_goes_to_an_ally_who_is_dead_at_that_moment() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=1=2_Bp");
        rig.ally(1, 0);
        rig.give_bases_to(0);
        rig.load_pillboxes(0);
        rig.put(1, at(5, 0).centre());
        rig.settle();
        rig.quit(0);
        rig.settle();
        assert!(!rig.is_alive(1));
        assert_eq!((rig.base(0).owner, rig.pillbox(0).owner), (Some(seat(1)), Some(seat(1))));
    }
}

#[test]
fn two_players_who_join_at_once_with_one_name_are_told_apart() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0");
        let twins = [rig.add("Sam"), rig.add("Sam")];
        rig.until(|rig| twins.iter().all(|&twin| rig.scene(twin).me.is_some()));
        rig.press(twins[0], "fire", 1);
        rig.run(100);
        assert_ne!(rig.tank(twins[0]).seat, rig.tank(twins[1]).seat);
        assert_eq!(twins.map(|twin| rig.tank(twin).stocks.shells), [39, 40]);
        let names: Vec<_> = rig.scene(0).players.into_iter().map(|player| player.name).collect();
        assert_eq!(names, ["Tank", "Sam", "Sam 2"].map(Into::into));
    }
}

#[test]
fn a_builder_who_boards_a_tank_that_the_world_has_just_destroyed_waits_for_the_next() {
    let mut rig = Rig::new("0=T =*=");
    rig.set_stocks(0, |stocks| stocks.armour = 1);
    rig.order(0, Harvest, 2, 0);
    rig.until(|rig| rig.terrain(2, 0) == Terrain::Grass);
    rig.put(0, at(1, 1).centre().shifted(0.0, 100.0));
    rig.run(1);
    // With no token, he walks home and boards before the mine's damage has been round.
    rig.session_mut(0).advance(super::rig::TICK * 100);
    assert!(rig.is_builder_aboard(0));
    rig.until(|rig| !rig.is_alive(0));
    rig.until(|rig| rig.is_alive(0));
    rig.put(0, at(0, 0).centre());
    rig.run(100);
    rig.build(0, Wall, 1, 0);
    assert_eq!(rig.terrain(1, 0), Terrain::Wall);
}
