//! The lobby, and one round after another.

use std::time::Duration;

use ringnet::sim::Wire;

use super::picture;
use super::rig::{LAPS, Rig, seat};
use super::told::messages;
use crate::allegiance::Allegiance;
use crate::bot::Skill;
use crate::ids::TeamId;
use crate::input::{Audience, Command};
use crate::map::Map;
use crate::scene::Phase;
use crate::scripted_pilot::scripted_pilot;
use crate::session::HostAction;
use crate::terrain::Terrain;
use crate::text::{Message, Name};
use crate::world::Options;

fn map(fill: Terrain) -> Map {
    picture::read("0=B", fill).0
}

fn options() -> Options {
    Options { lobby: true, time_limit: Some(Duration::from_secs(4)), ..Options::default() }
}

/// Three players in a lobby, of whom the first is host.
fn lobby(lap: Duration) -> Rig {
    let mut rig = Rig::wired_with(options(), Wire::new(lap / 3), &map(Terrain::Road), 1);
    for _ in 0..3 {
        let tank = rig.add("Tank");
        rig.until(|rig| rig.scene(tank).me.is_some());
    }
    rig.settle();
    rig
}

fn until_all(rig: &mut Rig, is_wanted: impl Fn(&Phase) -> bool) {
    rig.until(|rig| rig.stations().into_iter().all(|tank| is_wanted(&rig.scene(tank).phase)));
}

fn play_to_the_end(rig: &mut Rig, host: usize) {
    rig.command(host, Command::Begin);
    until_all(rig, |phase| matches!(phase, Phase::Over { .. }));
}

fn teams(rig: &Rig) -> Vec<Option<u8>> {
    rig.scene(2).players.iter().map(|player| player.team.map(u8::from)).collect()
}

fn add_bot(rig: &mut Rig, station: usize) {
    rig.session_mut(station).add_pilot(Name::new("Bot"), scripted_pilot(Skill::Normal, 1));
}

#[test]
fn nothing_moves_and_no_time_runs_until_the_host_begins() {
    let mut rig = lobby(LAPS[0]);
    let start = rig.tank(1).position;
    rig.command(1, Command::Begin);
    rig.press(1, "accelerate", 500);
    assert_eq!((rig.scene(1).phase, rig.tank(1).position), (Phase::Lobby, start));
    assert_eq!(rig.scene(1).played, Duration::ZERO);

    play_to_the_end(&mut rig, 0);
    assert_eq!([rig.world().played(), rig.scene(1).played], [Duration::from_secs(4); 2]);
}

#[test]
fn players_choose_their_own_teams_and_the_host_anyones() {
    let mut rig = lobby(LAPS[1]);
    for (who, whom, team) in [(0, 2, 1), (1, 1, 1), (1, 0, 3)] {
        rig.command(who, Command::SetTeam(seat(whom), TeamId::new(team)));
    }
    rig.settle();
    assert_eq!(teams(&rig), [None, Some(1), Some(1)]);
    assert_eq!(rig.scene(2).players[1].allegiance, Allegiance::Ally);

    rig.command(0, Command::Begin);
    rig.settle();
    rig.command(0, Command::SetTeam(seat(0), TeamId::new(1)));
    rig.settle();
    assert_eq!(teams(&rig), [None, Some(1), Some(1)]);
}

#[test]
fn the_next_player_is_host_when_the_host_goes_and_bots_alone_do_not_wait() {
    let mut rig = lobby(LAPS[0]);
    rig.crash(0);
    rig.settle();
    assert!(rig.session(1).is_lobby_leader() && !rig.session(2).is_lobby_leader());
    play_to_the_end(&mut rig, 1);

    let mut session =
        crate::session::Session::found(&map(Terrain::Road), options(), 1, scripted_pilot);
    session.add_pilot(Name::new("Bot"), scripted_pilot(Skill::Normal, 1));
    session.tick_alone();
    assert!(!session.world().unwrap().is_in_lobby());
}

#[test]
fn bots_come_and_go_and_one_too_many_costs_nobody_their_seat() {
    let mut rig = lobby(LAPS[1]);
    (0..7).for_each(|_| (0..2).for_each(|station| add_bot(&mut rig, station)));
    rig.run(300);
    assert_eq!((rig.world().players_present(), rig.scene(1).me.is_some()), (16, true));

    let bot = rig.scene(1).players.into_iter().find(|it| it.is_bot && it.is_here).unwrap().seat;
    for (station, seat, is_allowed) in [(2, bot, false), (1, seat(1), false), (1, bot, true)] {
        assert_eq!(rig.world().players_present(), 16);
        assert_eq!(
            rig.session_mut(station).request(HostAction::DismissBot(seat)).is_ok(),
            is_allowed
        );
        rig.settle();
    }
    assert!(rig.world().seat(bot).is_none() && rig.all_agree());
}

#[test]
fn another_round_has_a_new_map_and_the_same_seats_teams_and_talk() {
    for lap in LAPS {
        let mut rig = lobby(lap);
        add_bot(&mut rig, 1);
        rig.command(2, Command::SetTeam(seat(2), TeamId::new(4)));
        rig.settle();
        play_to_the_end(&mut rig, 0);
        rig.command(1, Command::Say(Audience::Everyone, Message::new("again?")));
        rig.settle();
        rig.quit(0);
        rig.settle();

        assert!(rig.session(1).is_lobby_leader());
        rig.session_mut(1).propose_round(&map(Terrain::Swamp), options());
        until_all(&mut rig, |phase| *phase == Phase::Lobby);
        assert_eq!(teams(&rig), [None, Some(4), None]);
        assert_eq!((rig.tank(2).seat, rig.terrain(0, 1)), (seat(2), Terrain::Swamp));
        assert_eq!(messages(&rig.scene(2).news[..1]), ["again?"]);
        assert!(!rig.session(2).is_rejoining() && rig.all_agree());
        play_to_the_end(&mut rig, 1);
    }
}

#[test]
fn only_the_host_changes_the_map_in_the_lobby_and_nobody_in_play() {
    let mut rig = lobby(LAPS[0]);
    let try_map = |rig: &mut Rig, station, fill| {
        rig.session_mut(station).propose_round(&map(fill), options());
        rig.settle();
        rig.terrain(0, 1)
    };
    assert_eq!(try_map(&mut rig, 1, Terrain::Swamp), Terrain::Road);
    assert_eq!(try_map(&mut rig, 0, Terrain::Grass), Terrain::Grass);
    rig.command(0, Command::Begin);
    rig.settle();
    assert_eq!(try_map(&mut rig, 0, Terrain::Swamp), Terrain::Grass);
}

#[test]
fn if_the_maker_of_a_round_dies_with_it_the_others_can_make_another() {
    let mut rig = lobby(LAPS[1]);
    play_to_the_end(&mut rig, 0);
    rig.session_mut(0).propose_round(&map(Terrain::Swamp), options());
    rig.until(|rig| rig.session(1).world().is_none());
    rig.crash(0);
    rig.until(|rig| (1..3).all(|tank| rig.session(tank).world().is_some()));
    assert!(rig.session(1).is_lobby_leader());
    rig.session_mut(1).propose_round(&map(Terrain::Grass), options());
    until_all(&mut rig, |phase| *phase == Phase::Lobby);
}
