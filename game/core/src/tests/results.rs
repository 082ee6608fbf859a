//! The ranking, the results screen's history, and when the count to a win begins.

use std::time::Duration;

use super::assert_near;
use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use crate::input::{Audience, Command};
use crate::news::{CommandError, NewsKind};
use crate::replay::Replay;
use crate::results::{PlayerStatus, Results};
use crate::scene::Phase;
use crate::terrain::Terrain::Road;
use crate::text::{Message, Name};
use crate::world::Options;

impl Rig {
    fn results(&self) -> Results {
        self.session(0).results().unwrap()
    }

    /// Each side as its players, with leavers in brackets, and then each count of its bases.
    fn known_map(&self) -> Vec<String> {
        let lines = self.results().sides.into_iter().map(|side| {
            let names = side.players.iter().map(|player| match player.status {
                PlayerStatus::Seated(_) => player.name.to_string(),
                PlayerStatus::Left(_) => format!("({})", player.name),
            });
            let mut counts: Vec<_> = side.bases.iter().map(|held| held.count).collect();
            counts.dedup();
            format!("{} {counts:?}", Vec::from_iter(names).join(", "))
        });
        lines.collect()
    }

    fn seat_newcomer(&mut self, name: &str) -> usize {
        let tank = self.add(name);
        self.until(|rig| rig.scene(tank).me.is_some());
        self.settle();
        tank
    }
}

#[test]
fn each_change_in_the_bases_held_is_noted_with_its_time() {
    let mut rig = Rig::new("0=B");
    rig.hold(0, "accelerate");
    rig.until(|rig| rig.base(0).owner.is_some());
    let taken = rig.world().played();
    rig.run(50);
    let held = Vec::from_iter(rig.results().sides[0].bases.iter().map(|it| (it.from, it.count)));
    assert_eq!(held[1..], [(taken, 1), (rig.world().played(), 1)]);
}

#[test]
fn a_leaver_keeps_their_row_and_their_bases_when_another_takes_the_seat() {
    let mut rig = Rig::ring(LAPS[0], "0=BB=1");
    rig.give_bases_to(1);
    rig.arrange(|world| world.seat_for_test(seat(1)).kills = 3);
    rig.run(100);
    rig.quit(1);
    let left_at = rig.world().played();
    rig.settle();
    let newcomer = rig.seat_newcomer("Cy");
    assert_eq!(rig.tank(newcomer).seat, seat(1));
    assert_eq!(rig.known_map(), ["Tank [0]", "Cy [0]", "(Tank 2) [0, 2, 0]"]);

    let sides = rig.results().sides;
    let (leaver, line_ends) = (&sides[2].players[0], sides[2].bases.last().unwrap().from);
    assert_eq!((leaver.score.kills, leaver.status), (3, PlayerStatus::Left(line_ends)));
    assert_near(line_ends.as_secs_f64(), left_at.as_secs_f64(), 0.1);
    assert!(sides[1].bases[0].from > line_ends);
}

#[test]
fn a_leaver_stays_with_the_allies_who_inherited_their_bases() {
    let mut rig = Rig::ring(LAPS[0], "0=BB=1=2");
    rig.ally(1, 2);
    rig.give_bases_to(1);
    rig.run(100);
    rig.quit(1);
    rig.settle();
    rig.seat_newcomer("Di");
    assert_eq!(rig.known_map(), ["Tank 3, (Tank 2) [0, 2]", "Tank [0]", "Di [0]"]);
}

#[test]
fn a_leaver_who_comes_back_to_another_seat_has_one_row() {
    let mut rig = Rig::ring(LAPS[0], "0=BB=1");
    rig.give_bases_to(1);
    rig.run(100);
    rig.quit(1);
    rig.settle();
    rig.seat_newcomer("Cy");
    let back = rig.restart(1);
    assert_eq!(rig.tank(back).seat, seat(2));
    assert_eq!(rig.known_map(), ["Back [0, 2, 0, 2]", "Tank [0]", "Cy [0]"]);
}

#[test]
fn whoever_leaves_before_play_begins_is_not_in_the_results() {
    let options = Options { start_delay: Duration::from_secs(20), ..Options::default() };
    let map = super::picture::read("0", Road).0;
    let wire = ringnet::sim::Wire::new(LAPS[0]);
    let mut rig = Rig::wired_with(options, wire, &map, 1).with_tanks(&[at(0, 0), at(2, 0)]);
    rig.quit(1);
    rig.until(|rig| rig.world().played() > Duration::from_secs(1));
    assert_eq!(rig.known_map(), ["Tank [0]"]);
}

#[test]
fn the_winner_is_first_in_the_scene_and_the_results_whatever_the_kills() {
    let options = Options { time_limit: Some(Duration::from_secs(1)), ..Options::default() };
    let mut rig = Rig::with(options, Road, "0=1=BBp");
    rig.arrange(|world| {
        world.bases_for_test().zip(0..).for_each(|(base, tank)| base.owner = Some(seat(tank)));
        world.seat_for_test(seat(0)).kills = 5;
    });
    rig.give_pillboxes_to(1);
    rig.until(|rig| rig.world().is_over());
    assert_eq!(rig.world().winners().unwrap(), [Name::new("Tank 2")]);
    assert_eq!(&*rig.scene(0).ranking()[0].players[0].0.name, "Tank 2");
    assert_eq!(&*rig.results().sides[0].players[0].name, "Tank 2");
}

#[test]
fn the_start_delay_does_not_count_towards_holding_every_base() {
    for seconds in [10, 60] {
        let options = Options { start_delay: Duration::from_secs(seconds), ..Options::default() };
        let mut rig = Rig::with(options, Road, "0=B=1");
        rig.give_bases_to(0);
        rig.run(50);
        assert_eq!(rig.scene(0).holding, None, "no countdown shows before play");
        rig.until(|rig| !matches!(rig.scene(0).phase, Phase::Waiting { .. }));
        rig.run(1);
        assert_near(rig.scene(0).holding.unwrap().1.as_seconds(), 30, 0.1);
        rig.until(|rig| rig.world().is_over());
        assert_near(rig.world().played().as_secs_f64(), 30, 0.1);
    }
}

#[test]
fn a_recording_in_which_the_start_delay_counted_ends_as_its_game_did() {
    let sample = include_bytes!("samples/version-1-start-delay.bolorec");
    let mut replay = Replay::open(sample.to_vec()).unwrap();
    while replay.next_event().unwrap().is_some() {}
    assert_eq!(replay.world().digest().to_string(), "2fb2780eeb320d8a");
    assert_eq!(replay.world().played().as_secs(), 2);
}

#[test]
fn a_message_to_allies_is_refused_while_there_are_none() {
    let mut rig = Rig::new("0=1");
    rig.command(0, Command::Say(Audience::Allies, Message::new("North")));
    rig.settle();
    let last = rig.scene(0).news.last().cloned().unwrap();
    assert_eq!(last.kind, NewsKind::Refusal(CommandError::NoAllies));
}

#[test]
fn a_players_story_counts_captures_and_the_shots_that_hit() {
    let mut rig = Rig::new("0==1 B");
    (0..2).for_each(|_| rig.shoot(0));
    rig.face(0, 0.0);
    rig.shoot(0);
    rig.put(0, super::picture::at(0, 1).centre());
    rig.settle();
    let stats = rig.results().sides[0].players[0].stats;
    assert_eq!((stats.bases_taken, stats.shots, stats.hits, stats.accuracy()), (1, 3, 2, Some(66)));
}
