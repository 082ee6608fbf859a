//! A base changes hands only when a tank arrives on it.

use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use crate::input::Command;

/// With no armour, and none to come, a base is open to everyone.
fn with_empty_base(mut rig: Rig) -> Rig {
    rig.arrange(|world| {
        world.stop_restocking();
        world.bases_for_test().for_each(|base| base.stocks.armour = 0);
    });
    rig
}

#[test]
fn two_enemies_pushing_on_to_one_base_take_it_once_each_at_most() {
    let picture = "0==B==1";
    for rig in [Rig::new(picture), Rig::ring(LAPS[0], picture), Rig::ring(LAPS[1], picture)] {
        let mut rig = with_empty_base(rig);
        rig.face(1, 192.0);
        rig.hold(0, "accelerate");
        rig.press(1, "accelerate", 250);
        let captures = rig.world().tally().bases_captured;
        assert!((1..=2).contains(&captures), "it changed hands {captures} times");
    }
}

#[test]
fn a_tank_on_a_base_that_it_has_lost_has_to_drive_clear_and_back_to_take_it() {
    let mut rig = with_empty_base(Rig::new("0=B===1"));
    let mut owner_after = |east: f64, is_lost: bool| {
        if is_lost {
            rig.give_bases_to(1);
        }
        rig.body(0).position = at(2, 0).centre().shifted(east, 0.0);
        rig.run(25);
        rig.base(0).owner
    };
    assert_eq!(owner_after(-100.0, false), Some(seat(0)));
    assert_eq!(owner_after(-100.0, true), Some(seat(1)), "standing on it");
    owner_after(-180.0, false);
    assert_eq!(owner_after(-100.0, false), Some(seat(1)), "its hull never left the square");
    owner_after(-230.0, false);
    assert_eq!(owner_after(-100.0, false), Some(seat(0)));
}

#[test]
fn leaving_an_alliance_while_parked_on_its_base_does_not_take_the_base() {
    let mut rig = with_empty_base(Rig::new("0=B===1"));
    rig.ally(0, 1);
    rig.put(0, at(2, 0).centre());
    rig.settle();
    rig.command(0, Command::LeaveAlliance);
    rig.settle();
    assert_eq!(rig.base(0).owner, Some(seat(1)));
}

#[test]
fn a_tank_that_a_base_has_pushed_off_takes_it_once_it_is_open_again() {
    let mut rig = with_empty_base(Rig::new("0=B===1"));
    rig.put(0, at(2, 0).centre().shifted(-100.0, 0.0));
    rig.settle();
    rig.give_bases_to(1);
    rig.arrange(|world| world.bases_for_test().for_each(|base| base.stocks.armour = 10));
    rig.settle();
    rig.press(0, "accelerate", 50);
    rig.arrange(|world| world.bases_for_test().for_each(|base| base.stocks.armour = 5));
    rig.press(0, "accelerate", 50);
    assert_eq!(rig.base(0).owner, Some(seat(0)));
}
