//! Teams: their starts, the countdown, staying in them, and pings.

use std::time::Duration;

use ringnet::LinkMode;
use ringnet::sim::{Access, Wire};

use super::picture::{self, at};
use super::rig::{FAR, LAPS, LINKS, Rig, seat};
use crate::bot::Skill;
use crate::ids::TeamId;
use crate::input::{Command, PingKind};
use crate::map::{Map, Start};
use crate::news::{CommandError, NewsKind};
use crate::rules::chat;
use crate::scene::Phase;
use crate::session::HostAction;
use crate::terrain::Terrain;
use crate::units::{Facing, Square, Ticks};
use crate::world::Options;

/// With two starts in the west and two in the east.
fn map() -> Map {
    let mut map = picture::read("0=B", Terrain::Road).0;
    let starts = [(30, 90), (200, 90), (200, 110), (30, 110)];
    map.starts = starts.map(|(x, y)| Start::new(Square::new(x, y), Facing::new(0))).into();
    map
}

/// The last of them is a remote.
fn four_players(options: Options) -> Rig {
    let mut rig = Rig::wired_with(options, Wire::new(LAPS[0] / 4), &map(), 1);
    for index in 0..4 {
        if index == 3 {
            rig.set_next_link(LinkMode::Remote, Access { delay: FAR / 2, ..Access::default() });
        }
        let tank = rig.add("Tank");
        rig.until(|rig| rig.scene(tank).me.is_some());
    }
    rig.settle();
    rig
}

fn are_in_the_west(rig: &Rig) -> [bool; 4] {
    [0, 1, 2, 3].map(|tank| rig.tank(tank).position.square().x < 100)
}

fn was_refused(rig: &Rig, tank: usize, why: CommandError) -> bool {
    rig.scene(tank).news.iter().any(|it| it.kind == NewsKind::Refusal(why))
}

#[test]
fn teams_start_and_respawn_on_their_own_sides() {
    let mut rig = four_players(Options { teams: 2, ..Options::default() });
    for _ in 0..5 {
        assert_eq!(are_in_the_west(&rig), [true, false, true, false]);
        (0..4).for_each(|tank| rig.put(tank, Square::new(128, 200 + 4 * tank as u8).centre()));
        rig.until(|rig| (0..4).all(|tank| !rig.is_alive(tank)));
        rig.until(|rig| (0..4).all(|tank| rig.is_alive(tank)));
    }
}

#[test]
fn teams_that_were_chosen_in_the_lobby_go_to_their_sides_during_a_countdown() {
    let mut rig = four_players(Options { lobby: true, ..Options::default() });
    rig.audit_every_packet();
    for (tank, team) in [1, 1, 0, 0].into_iter().enumerate() {
        rig.command(0, Command::SetTeam(seat(tank), TeamId::new(team)));
    }
    rig.command(3, Command::Ready(true));
    rig.settle();
    assert!(rig.scene(1).players.iter().map(|it| it.is_ready).eq([false, false, false, true]));
    rig.command(0, Command::Begin);
    rig.settle();
    assert!(matches!(rig.scene(3).phase, Phase::Waiting { left } if left > Ticks::seconds(1.0)));
    assert_eq!(are_in_the_west(&rig), [false, false, true, true]);
    assert_eq!(rig.world().played(), Duration::ZERO);
    assert!(rig.all_agree() && matches!(rig.scene(3).phase, Phase::Playing { .. }));
    assert!(rig.scene(0).players.iter().all(|it| it.alive && !it.is_warned));
}

#[test]
fn nobody_leaves_a_team_unless_the_host_allows_it() {
    for fixed_teams in [true, false] {
        let mut rig = four_players(Options { teams: 3, fixed_teams, ..Options::default() });
        rig.command(3, Command::LeaveAlliance);
        rig.command(1, Command::RequestAlliance(Some(seat(2))));
        rig.settle();
        rig.command(2, Command::AcceptAlliance(seat(1)));
        rig.settle();
        let allied = [(0, 3), (1, 2)].map(|(a, b)| rig.world().are_allied(seat(a), seat(b)));
        assert_eq!(allied, [fixed_teams, !fixed_teams]);
        assert_eq!(was_refused(&rig, 3, CommandError::FixedTeams), fixed_teams);
    }
}

#[test]
fn people_can_be_dealt_against_all_the_bots() {
    let mut rig =
        four_players(Options { teams: 2, people_against_bots: true, ..Options::default() });
    for _ in 0..5 {
        rig.session_mut(0).request(HostAction::AddBot(Skill::Easy)).unwrap();
    }
    rig.until(|rig| rig.scene(0).players.len() == 9);
    assert!(rig.scene(0).players.iter().all(|it| it.team == TeamId::new(it.is_bot.into())));
}

#[test]
fn a_side_keeps_its_colour_whoever_joins_or_leaves_it() {
    let mut rig = four_players(Options::default());
    let colours =
        |rig: &Rig| Vec::from_iter(rig.scene(3).players.iter().map(|it| it.colour.index()));
    assert_eq!(colours(&rig), [0, 1, 2, 3]);
    rig.ally(0, 2);
    rig.settle();
    assert_eq!(colours(&rig), [2, 1, 2, 3]);
    rig.quit(2);
    rig.settle();
    assert_eq!(colours(&rig), [2, 1, 3]);
    let results = rig.session(3).results().unwrap();
    assert!(results.sides.iter().map(|it| it.colour.index()).eq([2, 1, 3]));
}

#[test]
fn a_ping_reaches_only_allies_names_its_base_and_is_limited_like_chat() {
    for links in LINKS {
        let mut rig = Rig::over(links, "0=1=2=====B");
        rig.command(0, Command::Ping(PingKind::Look, at(0, 0)));
        assert!(was_refused(&rig, 0, CommandError::NoAllies));
        rig.ally(1, 0);
        rig.settle();
        rig.command(1, Command::Ping(PingKind::Attack, at(9, 1)));
        rig.settle();
        let heard = |tank| {
            let scene = rig.scene(tank);
            Vec::from_iter(
                scene.pings(Ticks::seconds(5.0)).map(|(it, _)| (it.kind, it.square, it.base)),
            )
        };
        let ping = vec![(PingKind::Attack, at(9, 1), Some(Default::default()))];
        assert_eq!([0, 1, 2].map(heard), [ping.clone(), ping, vec![]], "{links:?}");
        assert!(
            !rig.session(0).public_news().iter().any(|it| matches!(it.kind, NewsKind::Ping(_)))
        );

        let help = |east: u32| Command::Ping(PingKind::Help, at(east as i32, 0));
        (0..=chat::AT_ONCE).for_each(|_| rig.command(1, help(0)));
        assert!(!was_refused(&rig, 1, CommandError::ChatTooOften), "repeats count as one");
        (0..=chat::AT_ONCE).for_each(|east| rig.command(1, help(east)));
        assert!(was_refused(&rig, 1, CommandError::ChatTooOften));
    }
}
