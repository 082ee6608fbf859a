//! Stations that crash, freeze or go wrong, and come back.

use std::time::Duration;

use ringnet::sim::Wire;

use super::picture::{self, at};
use super::rig::{LAPS, Rig, seat};
use crate::event::{GameEvent, LeaveReason};
use crate::input::Tool;
use crate::terrain::Terrain;

impl Rig {
    fn events_of(&mut self, tank: usize, test: fn(&GameEvent) -> bool) -> Vec<GameEvent> {
        self.session_mut(tank).take_events().into_iter().filter(test).collect()
    }

    fn corrupt(&mut self, tank: usize, terrain: Terrain) {
        self.session_mut(tank).world_mut().grid_for_test().set(at(9, 9), terrain);
    }

    /// Long enough for any station to be outvoted and mended, and then says who was.
    fn outvoted(&mut self) -> Vec<usize> {
        self.run(400);
        let is_desync = |event: &GameEvent| matches!(event, GameEvent::Desync { .. });
        let stations = self.stations().into_iter();
        stations.filter(|&tank| !self.events_of(tank, is_desync).is_empty()).collect()
    }

    fn has_whole_world(&self, tank: usize) -> bool {
        self.session(tank).world().is_some() && !self.session(tank).is_rejoining()
    }
}

fn is_ready(event: &GameEvent) -> bool {
    matches!(event, GameEvent::Ready { .. })
}

#[test]
fn a_restarted_player_gets_the_seat_back_as_it_was() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0===== 1==B=p");
        rig.load_pillboxes(1);
        rig.give_bases_to(1);
        rig.press(1, "left fire", 30);
        rig.settle();
        let before = rig.tank(1);
        rig.crash(1);
        rig.run(1000);
        assert!(!rig.scene(0).players[1].connected && rig.scene(0).tanks.len() == 1);

        let back = rig.restart(1);
        let after = rig.tank(back);
        assert_eq!((after.seat, after.stocks, after.pillboxes), (seat(1), before.stocks, 1));
        assert!(after.position.distance(before.position).0 < 8.0);
        assert!(after.heading.turn_to(before.heading).abs() < 4.0);
        assert_eq!((rig.base(0).owner, rig.scene(0).tanks.len()), (Some(seat(1)), 2));
        assert!(rig.all_agree());
    }
}

#[test]
fn reconnecting_does_not_cut_short_the_wait_for_a_new_tank() {
    let mut rig = Rig::ring(LAPS[0], "0=1_");
    rig.put(1, at(3, 0).centre());
    rig.run(5);
    rig.crash(1);
    let back = rig.restart(1);
    assert!(rig.until(|rig| rig.is_alive(back)) > 200);
}

#[test]
fn a_frozen_station_rejoins_by_itself_and_fetches_only_the_rows_that_changed() {
    let mut rig = Rig::ring(LAPS[0], "0==T ==== 1==T ==== 2===");
    rig.events_of(2, is_ready);
    rig.freeze(2, Duration::from_secs(5));
    rig.until(|rig| !rig.scene(0).players[2].connected);
    (0..2).for_each(|tank| rig.shoot(tank));
    rig.until(|rig| rig.session(2).is_rejoining());
    assert!(rig.scene(2).me.is_some(), "meanwhile its player is shown the last picture");
    rig.until(|rig| rig.has_whole_world(2));
    assert_eq!(
        rig.events_of(2, is_ready),
        [GameEvent::Ready { rows_fetched: 2, link: Default::default() }]
    );
    assert_eq!(rig.tank(2).seat, seat(2));
    assert!(rig.all_agree());
}

#[test]
fn a_keeper_that_returns_keeps_its_mines_but_not_one_that_blew_meanwhile() {
    let mut rig = Rig::ring(LAPS[0], "0====== ======= ===1===");
    rig.build(1, Tool::Mine, 3, 0);
    rig.put(0, at(2, 0).centre());
    rig.build(1, Tool::Mine, 6, 2);
    rig.freeze(1, Duration::from_secs(5));
    rig.until(|rig| !rig.scene(0).players[1].connected);
    rig.put(0, at(3, 0).centre());
    rig.until(|rig| rig.session(1).is_rejoining());
    rig.until(|rig| rig.has_whole_world(1));
    assert!(!rig.keeps_mine(1, 3, 0) && rig.keeps_mine(1, 6, 2) && rig.sees_mine(1, 6, 2));
}

#[test]
fn a_restarted_player_is_reminded_of_the_mines_that_an_ally_keeps() {
    let mut rig = Rig::ring(LAPS[0], "0===1===");
    rig.ally(1, 0);
    rig.build(1, Tool::Mine, 7, 0);
    rig.crash(1);
    let back = rig.restart(1);
    assert!(rig.sees_mine(back, 7, 0));
}

#[test]
fn a_station_whose_digest_differs_from_the_majoritys_says_so_and_mends_itself() {
    for (lap, wrong) in LAPS.into_iter().flat_map(|lap| (0..3).map(move |tank| (lap, tank))) {
        let mut rig = Rig::ring(lap, "0=1=2");
        assert_eq!(rig.outvoted(), []);
        rig.corrupt(wrong, Terrain::Swamp);
        assert_eq!(rig.outvoted(), [wrong]);
        assert_eq!(rig.session(wrong).world().unwrap().terrain(at(9, 9)), Terrain::Road);
        assert!(rig.all_agree());
        rig.shoot(wrong);
        rig.settle();
        assert_eq!(rig.stocks(wrong).shells, 39, "it plays on in the same seat");
    }
}

#[test]
fn on_a_tie_the_longest_standing_station_is_right() {
    let mut rig = Rig::ring(LAPS[0], "0=1=2");
    rig.corrupt(0, Terrain::Swamp);
    rig.corrupt(1, Terrain::Forest);
    assert_eq!(rig.outvoted(), [1, 2]);
    assert_eq!(rig.terrain(9, 9), Terrain::Swamp);
    assert!(rig.all_agree());
}

/// Two stations, on a wire so slow that each stage of joining takes several ticks.
fn slow_pair() -> Rig {
    let (map, tanks) = picture::read("0=1=P=B", Terrain::Road);
    Rig::wired(Wire::new(Duration::from_millis(20)).baud(19_200), &map, 5).with_tanks(&tanks)
}

/// Runs until the newcomer has had so many stages of boot data; with 4, some rows too.
fn run_into_join(rig: &mut Rig, newcomer: usize, stages: usize) {
    let mut come = 0;
    while come < stages.min(3) {
        rig.run(1);
        come += rig.events_of(newcomer, |event| matches!(event, GameEvent::Boot(_))).len();
    }
    if stages == 4 {
        rig.until(|rig| rig.session(newcomer).missing_rows().unwrap().iter().count() < 141);
    }
    assert!(rig.session(newcomer).world().is_none());
}

#[test]
fn whoever_dies_in_whichever_stage_of_a_join_the_rest_end_with_one_world() {
    for (stages, victim) in (0..=4).flat_map(|stages| (0..3).map(move |tank| (stages, tank))) {
        let mut rig = slow_pair();
        let newcomer = rig.add("Late");
        rig.until(|rig| rig.session(newcomer).is_on_ring());
        run_into_join(&mut rig, newcomer, stages);
        rig.crash(victim);
        rig.until(|rig| rig.stations().iter().all(|&tank| rig.scene(tank).me.is_some()));
        assert!(rig.all_agree(), "station {victim} died after {stages} stages");
    }
}

#[test]
fn a_newcomer_whose_only_source_dies_is_told_that_it_is_stranded() {
    for stages in 1..=4 {
        let mut rig = slow_pair();
        let newcomer = rig.add("Late");
        run_into_join(&mut rig, newcomer, stages);
        (0..2).for_each(|tank| rig.crash(tank));
        rig.until(|rig| rig.session(newcomer).has_quit());
        assert_eq!(
            rig.events_of(newcomer, |event| *event == GameEvent::Leaving(LeaveReason::Stranded))
                .len(),
            1
        );
    }
}

#[test]
fn a_returning_station_whose_only_source_dies_plays_on_in_the_world_that_it_had() {
    let mut rig = slow_pair();
    rig.shoot(1);
    rig.settle();
    rig.freeze(1, Duration::from_secs(8));
    rig.until(|rig| rig.session(1).is_rejoining());
    rig.crash(0);
    rig.until(|rig| rig.has_whole_world(1));
    assert_eq!((rig.tank(1).seat, rig.stocks(1).shells), (seat(1), 39));
}

#[test]
fn eight_who_join_at_once_all_get_seats() {
    for lap in LAPS {
        let mut rig = Rig::ring(lap, "0=1=P=B");
        let newcomers: Vec<_> = (0..8).map(|_| rig.add("Late")).collect();
        rig.until(|rig| newcomers.iter().all(|&tank| rig.scene(tank).me.is_some()));
        rig.run(300);
        assert_eq!(rig.world().players_present(), 10);
        assert!(rig.all_agree());
    }
}
