//! Joining while the others fight on.

use std::time::Duration;

use ringnet::sim::Wire;

use super::picture::{self, at};
use super::rig::{LAPS, Rig};
use crate::event::{BootStage, GameEvent, LeaveReason};
use crate::terrain::Terrain;
use crate::units::Square;

#[test]
fn a_newcomer_gets_rows_that_change_before_and_after_they_are_sent() {
    // Ragged rows, on a wire so slow that they take many laps to send from north to south.
    let (mut map, _) = picture::read("P=B", Terrain::Forest);
    let mut rng = fastrand::Rng::with_seed(3);
    for square in Square::all().filter(|square| square.axis_distance(at(60, 0)) < 25) {
        map.grid.set(square, [Terrain::Swamp, Terrain::Grass][rng.usize(..2)]);
    }
    let (north, south) = (at(0, -60), at(0, 60));
    let wire = Wire::new(Duration::from_millis(2)).baud(38_400);
    let mut rig = Rig::wired(wire, &map, 3).with_tanks(&[north, south]);
    rig.hold(0, "fire right");
    rig.hold(1, "fire right");

    let newcomer = rig.add("Late");
    let (mut changed_after_sending, mut changed_before_sending) = (false, false);
    let mut last = rig.world().grid().clone();
    rig.until(|rig| {
        if let Some(missing) = rig.session(newcomer).missing_rows() {
            for square in rig.world().grid().changes_since(&last) {
                changed_before_sending |= missing.contains(square.y);
                changed_after_sending |= !missing.contains(square.y);
            }
        }
        last = rig.world().grid().clone();
        rig.session(newcomer).world().is_some()
    });
    assert!(changed_before_sending && changed_after_sending);
    assert!(rig.all_agree());
    assert_eq!(rig.scene(newcomer).players.len(), 3);
}

#[test]
fn boot_data_comes_in_three_stages_and_then_only_the_rows_that_hold_land() {
    let mut rig = Rig::ring(LAPS[0], "0=P=B");
    let newcomer = rig.add("Late");
    rig.until(|rig| rig.scene(newcomer).me.is_some());
    let stages = [BootStage::Pillboxes, BootStage::Bases, BootStage::Header].map(GameEvent::Boot);
    let events = rig.session_mut(newcomer).take_events();
    assert_eq!(events[..3], stages);
    assert_eq!(events[3], GameEvent::Ready { rows_fetched: 141, link: Default::default() });
}

#[test]
fn the_game_outlives_the_station_that_started_it() {
    let mut rig = Rig::ring(LAPS[0], "0==== 1===T");
    rig.quit(0);
    rig.shoot(1);
    let newcomer = rig.add("Late");
    rig.until(|rig| rig.scene(newcomer).me.is_some());
    rig.assert_map("===== ====.");
    assert!(rig.all_agree());
}

#[test]
fn a_crashed_stations_seat_is_held_for_30_seconds_and_then_given_up() {
    let mut rig = Rig::ring(LAPS[0], "0===1");
    rig.crash(0);
    rig.until(|rig| rig.scene(1).tanks.len() == 1);
    super::assert_near(rig.until(|rig| rig.scene(1).players.len() == 1), 1500, 15);
}

#[test]
fn a_seventeenth_tank_is_told_that_the_game_is_full() {
    let mut rig = Rig::ring(LAPS[0], "0");
    for _ in 0..15 {
        rig.session_mut(0).add_player("Crew".to_owned().into());
    }
    let late = rig.add("Late");
    rig.until(|rig| rig.session(late).has_quit());
    let events = rig.session_mut(late).take_events();
    assert!(events.contains(&GameEvent::Leaving(LeaveReason::GameFull { free: 0, wanted: 1 })));
}
