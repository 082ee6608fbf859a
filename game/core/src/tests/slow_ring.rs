//! The rules are the same with laps of 20 ms and of 300 ms, and for remotes that are 150 ms away.

use super::assert_near;
use super::picture::at;
use super::rig::{LAPS, LINKS, Links, Rig, seat};
use crate::input::Tool;
use crate::terrain::Terrain::{Crater, Forest};

/// For tests in which the first station goes, which would take a game of remotes a second to mend.
const RINGS: [Links; 2] = [LINKS[0], LINKS[1]];

/// Sets two tanks on opposite corners of one square in the same instant.
fn race_to(rig: &mut Rig, east: i32) {
    rig.body(0).position = at(east, 0).centre().shifted(-100.0, -100.0);
    rig.body(1).position = at(east, 0).centre().shifted(100.0, 100.0);
    rig.run(100);
}

#[test]
fn of_two_tanks_that_reach_a_dead_pillbox_in_one_lap_exactly_one_gets_it() {
    for links in LINKS {
        let mut rig = Rig::over(links, "0=p=1");
        race_to(&mut rig, 2);
        assert_eq!(rig.tank(0).pillboxes + rig.tank(1).pillboxes, 1);
        assert_eq!(rig.world().tally().pillboxes_taken, 1);
        assert!(rig.all_agree());
    }
}

#[test]
fn of_two_tanks_that_reach_a_base_in_one_lap_exactly_one_gets_it() {
    for (links, owner) in
        LINKS.into_iter().flat_map(|links| [(links, None), (links, Some(seat(2)))])
    {
        let mut rig = Rig::over(links, "0=B=1===2");
        rig.arrange(|world| {
            world.bases_for_test().for_each(|b| (b.owner, b.stocks.armour) = (owner, 0))
        });
        race_to(&mut rig, 2);
        assert!([Some(seat(0)), Some(seat(1))].contains(&rig.base(0).owner));
        assert_eq!(rig.world().tally().bases_captured, 1);
        assert!(rig.all_agree());
    }
}

#[test]
fn a_shell_does_damage_once_though_shooter_and_victim_saw_it_differently() {
    let mut outcomes = std::collections::BTreeSet::new();
    for (links, phase) in
        LINKS.into_iter().flat_map(|links| (0..15).map(move |phase| (links, phase)))
    {
        let mut rig = Rig::over(links, "0=====T =====1=");
        rig.run(phase);
        rig.press(0, "fire", 1);
        rig.until(|rig| {
            rig.scene(1).shells.iter().any(|shell| shell.position.square() == at(4, 0))
        });
        // The victim is in the way, but the shooter goes on thinking that it is not.
        rig.session_mut(1)
            .sim_mut()
            .teleport_unseen(seat(1), at(5, 0).centre().shifted(100.0, 0.0));
        rig.run(100);
        let outcome = (rig.stocks(1).armour < 9, rig.terrain(6, 0) != Forest);
        assert!(outcome.0 != outcome.1, "{outcome:?} with {links:?}");
        outcomes.insert(outcome);
    }
    assert_eq!(outcomes.len(), 2, "each should sometimes be the first to report");
}

#[test]
fn refuelling_takes_as_long_on_any_ring() {
    for links in LINKS {
        let mut rig = Rig::over(links, "B0=1");
        rig.give_bases_to(0);
        rig.set_stocks(0, |stocks| (stocks.armour, stocks.shells, stocks.mines) = (1, 0, 0));
        rig.put(0, at(0, 0).centre());
        assert_near(rig.until(|rig| rig.tank(0).stocks.mines == 40), 1040, 3);
        rig.settle();
        assert_eq!(rig.stocks(0), rig.tank(0).stocks);
    }
}

#[test]
fn tanks_and_pillboxes_fire_as_fast_on_any_ring() {
    for links in LINKS {
        let mut rig = Rig::over(links, "0= == 1=");
        rig.press(0, "fire", 260);
        rig.settle();
        assert_eq!(rig.world().tally().shots, 20);

        let mut rig = Rig::over(links, "P==0#===========1");
        rig.until(|rig| rig.tank(0).stocks.armour == 8);
        assert_near(rig.until(|rig| rig.tank(0).stocks.armour == 3), 500, 3);
        rig.settle();
        assert_eq!(rig.stocks(0).armour, 3);
    }
}

#[test]
fn a_chain_and_a_flood_finish_on_time_though_the_station_that_began_them_dies() {
    for links in RINGS {
        let mut rig = Rig::over(links, "0~********** ============ 1=2=========");
        rig.aim(0, 2.0);
        rig.press(0, "fire", 1);
        let begun = rig.until(|rig| rig.terrain(6, 0) == Crater);
        rig.crash(0);
        rig.run(300 + 45 - begun);
        rig.assert_map("=~~~~~~~~~~~");
        assert!(rig.all_agree());
    }
}

#[test]
fn a_chain_of_hidden_mines_finishes_while_a_keeper_remains() {
    for links in RINGS {
        let mut rig = Rig::over(links, "2==.......... ============= =======0===== =======1=====");
        rig.ally(1, 0);
        (3..13).for_each(|east| rig.build(0, Tool::Mine, east, 0));
        rig.aim(2, 3.0);
        rig.press(2, "fire", 1);
        rig.until(|rig| rig.terrain(4, 0) == Crater);
        rig.crash(0);
        rig.crash(2);
        rig.run(100);
        rig.assert_map("===oooooooooo");
    }
}

#[test]
fn a_buried_mine_is_in_no_enemy_station_until_that_enemy_comes_alongside() {
    for links in LINKS {
        let mut rig = Rig::over(links, "1======= =====.== =====0== ======== 2=======");
        rig.build(0, Tool::Mine, 5, 1);
        let is_in_world = |rig: &Rig| rig.world().grid().cell(at(5, 1)).is_mined();
        assert_eq!([0, 1, 2].map(|tank| rig.keeps_mine(tank, 5, 1)), [true, false, false]);
        assert!(!is_in_world(&rig));

        rig.put(1, at(3, 0).centre());
        rig.settle();
        assert!(!rig.keeps_mine(1, 5, 1));
        rig.put(1, at(4, 0).centre());
        rig.settle();
        assert!(rig.sees_mine(1, 5, 1) && !rig.keeps_mine(2, 5, 1) && !is_in_world(&rig));
    }
}

#[test]
fn a_buried_mine_blows_up_the_enemy_who_drives_over_it_once_however_many_keep_it() {
    for links in LINKS {
        let mut rig = Rig::over(links, "1======= ======== =====0=2");
        rig.ally(2, 0);
        rig.build(0, Tool::Mine, 5, 0);
        rig.press(1, "accelerate", 200);
        rig.assert_map("=====o==");
        assert_eq!(rig.stocks(1).armour, 6);
        assert!([0, 1, 2].iter().all(|&tank| !rig.keeps_mine(tank, 5, 0)));
    }
}

#[test]
fn a_buried_mine_vanishes_with_its_last_keeper_and_not_before() {
    for (links, leavers) in RINGS.into_iter().flat_map(|links| [(links, 1), (links, 2)]) {
        let mut rig = Rig::over(links, "2======= ======== =====0=1");
        rig.ally(1, 0);
        rig.build(0, Tool::Mine, 5, 0);
        (0..leavers).for_each(|tank| rig.quit(tank));
        rig.press(2, "accelerate", 250);
        assert_eq!(rig.stocks(2).armour, if leavers == 1 { 6 } else { 9 });
    }
}

#[test]
fn a_short_shot_sets_off_a_mine_though_it_falls_before_it_is_announced() {
    for phase in 0..15 {
        let mut rig = Rig::ring(LAPS[1], "0*===1");
        rig.aim(0, 1.0);
        rig.run(phase);
        rig.shoot(0);
        rig.settle();
        rig.assert_map("=o====");
    }
}

#[test]
fn no_shell_is_wasted_on_a_tree_or_wall_that_is_already_falling() {
    for links in LINKS {
        let mut rig = Rig::over(links, "0=TT#TT ======= 1======");
        rig.press(0, "fire", 8 * 13);
        rig.run(100);
        rig.assert_map("==..:.T");
    }
}

#[test]
fn a_boat_survives_a_shell_that_was_spent_elsewhere_first() {
    let survivals = (0..15).map(|phase| {
        let mut rig = Rig::ring(LAPS[1], "0====_T =====1=");
        rig.run(phase);
        rig.press(0, "fire", 1);
        rig.until(|rig| {
            rig.scene(1).shells.iter().any(|shell| shell.position.square() == at(4, 0))
        });
        rig.session_mut(1).sim_mut().teleport_unseen(seat(1), at(5, 0).centre());
        rig.body(1).afloat = true;
        rig.run(100);
        assert_eq!(rig.is_alive(1), rig.terrain(6, 0) != Forest);
        rig.is_alive(1)
    });
    assert!(survivals.filter(|&survived| survived).count() > 0);
}

#[test]
fn a_chain_of_hidden_mines_goes_off_to_its_end() {
    for links in LINKS {
        let mut rig = Rig::over(links, "0==.......... ============= =======1===== =======2=====");
        rig.ally(2, 1);
        (3..13).for_each(|east| rig.build(1, Tool::Mine, east, 0));
        rig.aim(0, 3.0);
        rig.press(0, "fire", 1);
        rig.run(200);
        rig.assert_map("===oooooooooo");
    }
}
