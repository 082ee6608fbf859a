//! Alliances, leaving, messages, game types and winning.

use std::time::Duration;

use super::assert_near;
use super::picture::at;
use super::rig::{LAPS, Rig, seat};
use super::told::{headlines, name};
use crate::allegiance::Allegiance;
use crate::event::{GameEvent, LeaveReason};
use crate::ids::{PillboxId, SeatSet};
use crate::input::{Audience, Command, Tool};
use crate::news::{Headline, NewsKind, Property};
use crate::role::Role;
use crate::scene::{Loudness, Phase, SoundKind};
use crate::scripted_pilot::scripted_pilot;
use crate::terrain::Terrain::Road;
use crate::text::{Message, Name};
use crate::world::{GameType, Options};

impl Rig {
    pub(super) fn ally(&mut self, newcomer: usize, with: usize) {
        self.command(newcomer, Command::RequestAlliance(Some(seat(with))));
        self.settle();
        self.command(with, Command::AcceptAlliance(seat(newcomer)));
        self.settle();
    }

    fn are_allied(&self, one: usize, other: usize) -> bool {
        self.world().are_allied(seat(one), seat(other))
    }

    fn winners(&self) -> Option<Vec<&str>> {
        Some(self.world().winners()?.iter().map(Name::as_str).collect())
    }
}

#[test]
fn any_member_may_accept_a_request_which_allies_the_newcomer_with_all() {
    let mut rig = Rig::new("0=1=2=3");
    rig.ally(1, 0);
    rig.command(2, Command::RequestAlliance(Some(seat(0))));
    rig.command(3, Command::AcceptAlliance(seat(2)));
    rig.run(2);
    assert!(!rig.are_allied(2, 3) && !rig.are_allied(2, 0));
    let told = [0, 1, 2, 3].map(|tank| {
        rig.has_headline(tank, Headline::AllianceAsked { by: name("Tank 3"), of: name("Tank") })
    });
    assert_eq!(told, [true, true, true, false]);
    assert_eq!([1, 3].map(|tank| rig.scene(tank).players[2].asks), [Some(seat(0)), None]);

    rig.command(1, Command::AcceptAlliance(seat(2)));
    rig.run(1);
    assert!(rig.are_allied(2, 0) && rig.are_allied(2, 1));
    rig.ally(2, 3);
    assert!(!rig.are_allied(2, 3), "to change sides, it has to leave first");
}

#[test]
fn a_request_that_is_taken_back_cannot_be_accepted() {
    let mut rig = Rig::new("0=1");
    rig.command(1, Command::RequestAlliance(Some(seat(0))));
    rig.command(1, Command::RequestAlliance(None));
    rig.command(0, Command::AcceptAlliance(seat(1)));
    rig.run(2);
    assert!(!rig.are_allied(0, 1));
}

#[test]
fn check_47_leaving_an_alliance_costs_what_is_placed_but_not_what_is_carried() {
    let mut rig = Rig::new("0=1=ppB");
    rig.ally(0, 1);
    rig.give_pillboxes_to(0);
    rig.give_bases_to(0);
    rig.arrange(|world| world.pillboxes_for_test().last().unwrap().square = None);
    rig.command(0, Command::LeaveAlliance);
    rig.run(1);
    assert_eq!((rig.pillbox(0).owner, rig.base(0).owner), (Some(seat(1)), Some(seat(1))));
    assert_eq!(rig.pillbox(1).carrier(), Some(seat(0)));
}

#[test]
fn a_lone_leavers_property_turns_neutral_and_is_returned_within_five_minutes_if_still_so() {
    for (away_ticks, is_returned) in [(500, true), (15_100, false)] {
        let mut rig = Rig::ring(LAPS[0], "0=BB=pp= =======1");
        rig.give_pillboxes_to(1);
        rig.give_bases_to(1);
        rig.arrange(|world| world.pillboxes_for_test().last().unwrap().square = None);
        rig.quit(1);
        rig.settle();
        assert_eq!((rig.base(1).owner, rig.base(1).stocks.armour), (None, 90));
        assert_eq!((rig.pillbox(1).square, rig.pillbox(1).owner), (Some(at(7, 1)), None));
        rig.put(0, at(2, 0).centre());
        rig.run(away_ticks);

        let back = rig.restart(1);
        let back = Some(rig.tank(back).seat).filter(|_| is_returned);
        assert_eq!([rig.base(0).owner, rig.base(1).owner], [Some(seat(0)), back]);
        assert_eq!([rig.pillbox(0).owner, rig.pillbox(1).owner], [back, None]);
    }
}

#[test]
fn a_stranger_with_the_same_name_gets_neither_seat_nor_property() {
    let mut rig = Rig::ring(LAPS[0], "0=B=1");
    rig.give_bases_to(1);
    rig.crash(1);
    let stranger = rig.add("Tank 2");
    rig.until(|rig| rig.scene(stranger).me.is_some());
    assert_eq!((rig.tank(stranger).seat, rig.base(0).owner), (seat(2), Some(seat(1))));
}

#[test]
fn a_message_reaches_its_audience_and_its_sender_and_nobody_else() {
    let mut rig = Rig::ring(LAPS[0], "0======1=2=3");
    rig.ally(2, 0);
    let audiences = [
        (Audience::Everyone, [true, true, true, true]),
        (Audience::Allies, [true, false, true, false]),
        (Audience::Nearby, [true, true, false, false]),
        (Audience::Chosen(SeatSet::default().with(seat(3))), [true, false, false, true]),
    ];
    for (audience, reached) in audiences {
        let text = format!("{audience:?}");
        rig.command(0, Command::Say(audience, Message::new(&text)));
        rig.settle();
        assert_eq!([0, 1, 2, 3].map(|tank| rig.has_message(tank, &text)), reached);
    }
    let kind = rig.scene(3).news.last().unwrap().kind.clone();
    assert!(
        matches!(kind, NewsKind::Message { from, allegiance: Allegiance::Enemy, .. } if from == name("Tank"))
    );
}

#[test]
fn the_longest_message_in_the_widest_script_crosses_the_slowest_wire_whole() {
    let (map, _) = super::picture::read("0", Road);
    let wire = ringnet::sim::Wire::new(Duration::ZERO).baud(9600);
    let mut rig = Rig::wired(wire, &map, 1).with_tanks(&[at(0, 0), at(2, 0)]);
    rig.command(0, Command::Say(Audience::Everyone, Message::new(&"𝄞".repeat(200))));
    rig.until(|rig| rig.has_message(1, &"𝄞".repeat(119)));
}

#[test]
fn the_newswire_tells_everyone_of_claims_captures_names_and_departures() {
    let mut rig = Rig::ring(LAPS[0], "0Bp=== =====1");
    rig.give_pillboxes_to(1);
    rig.press(0, "accelerate", 60);
    rig.command(0, Command::Rename(Name::new("Ada")));
    rig.settle();
    rig.quit(0);
    rig.settle();
    let expected = [
        Headline::Joined(name("Tank 2"), Role::Player),
        Headline::Captured {
            property: Property::Base(Some(Default::default())),
            by: name("Tank"),
            from: None,
        },
        Headline::Captured {
            property: Property::Pillbox,
            by: name("Tank"),
            from: Some(name("Tank 2")),
        },
        Headline::Renamed { from: name("Tank"), to: name("Ada") },
        Headline::Left(name("Ada"), Role::Player),
        Headline::NewHost(name("Tank 2")),
    ];
    assert_eq!(headlines(&rig.scene(1).news), expected);
}

#[test]
fn check_48_the_type_of_game_decides_what_a_new_tank_carries() {
    let types =
        [(GameType::Open, [40; 3]), (GameType::Tournament, [20, 0, 0]), (GameType::Strict, [0; 3])];
    for (game_type, carried) in types {
        let rig = Rig::with(Options { game_type, ..Options::default() }, Road, "0=BBBBBBBBBB");
        let stocks = rig.stocks(0);
        assert_eq!(([stocks.shells, stocks.mines, stocks.wood], stocks.armour), (carried, 9));
    }
}

#[test]
fn seats_are_dealt_into_teams_in_turn() {
    let rig = Rig::with(Options { teams: 2, ..Options::default() }, Road, "0=1=2=3");
    let sides: Vec<_> = rig.scene(0).players.iter().map(|player| player.side).collect();
    assert_eq!(sides, [0, 1, 0, 1].map(seat));
}

#[test]
fn a_host_may_bar_bots() {
    let options = Options { bots_allowed: false, ..Options::default() };
    let map = super::picture::read("0", crate::terrain::Terrain::Road).0;
    let mut session = crate::session::Session::found(&map, options, 1, scripted_pilot);
    session.add_pilot(Name::new("Bot"), scripted_pilot(crate::bot::Skill::Normal, 1));
    session.tick_alone();
    assert!(session.take_events().contains(&GameEvent::Leaving(LeaveReason::BotsBarred)));
    assert_eq!(session.world().unwrap().players_present(), 0);
}

#[test]
fn nothing_moves_during_the_start_delay_or_after_the_time_limit() {
    let (start_delay, time_limit) = (Duration::from_secs(2), Some(Duration::from_secs(3)));
    let mut rig = Rig::with(Options { start_delay, time_limit, ..Options::default() }, Road, "0");
    rig.hold(0, "accelerate");
    rig.until(|rig| matches!(rig.scene(0).phase, Phase::Playing { .. }));
    assert_eq!(rig.squares_east(0), 0.0);
    assert_near(rig.until(|rig| rig.world().is_over()), 150, 1);
    let (end, digest) = (rig.squares_east(0), rig.world().digest());
    rig.press(0, "accelerate fire", 100);
    assert_eq!((rig.squares_east(0), rig.world().digest()), (end, digest));
    assert_eq!(rig.world().played(), Duration::from_secs(3));
}

#[test]
fn a_side_wins_by_holding_every_base_for_30_seconds_but_not_unopposed() {
    let mut alone = Rig::new("0=B");
    alone.give_bases_to(0);
    alone.run(2000);
    assert_eq!(alone.winners(), None);

    let mut rig = Rig::new("0B=1=2");
    rig.ally(2, 0);
    rig.put(0, at(1, 0).centre());
    assert_near(rig.until(|rig| rig.world().is_over()), 1500, 2);
    assert_eq!(rig.winners(), Some(vec!["Tank", "Tank 3"]));
}

#[test]
fn at_the_time_limit_most_bases_win_then_most_pillboxes_or_it_is_a_draw() {
    let cases: [(_, _, &[&str]); 3] = [
        ([Some(0), None], Some(1), &["Tank"]),
        ([Some(0), Some(1)], Some(1), &["Tank 2"]),
        ([Some(0), Some(1)], None, &[]),
    ];
    for (bases, pillbox, winners) in cases {
        let options = Options { time_limit: Some(Duration::from_secs(1)), ..Options::default() };
        let mut rig = Rig::with(options, Road, "0=1=BBp");
        rig.arrange(|world| {
            world.bases_for_test().zip(bases).for_each(|(base, tank)| base.owner = tank.map(seat));
            world.pillboxes_for_test().for_each(|only| only.owner = pillbox.map(seat));
        });
        rig.run(51);
        assert_eq!(rig.winners().unwrap(), winners);
    }
}

#[test]
fn a_pillbox_view_shows_enemies_near_it_and_ends_when_the_pillbox_is_lost() {
    let mut rig = Rig::new("0===================P===1");
    let pillbox = PillboxId::new(0);
    rig.command(0, Command::View(pillbox));
    assert_eq!((rig.tank(0).viewing, rig.scene(0).tanks.len()), (None, 1), "it is not friendly");
    rig.give_pillboxes_to(0);
    rig.command(0, Command::View(pillbox));
    assert_eq!((rig.tank(0).viewing, rig.scene(0).tanks.len()), (pillbox, 2));
    rig.arrange(|world| world.pillboxes_for_test().for_each(|pillbox| pillbox.armour = 0));
    assert_eq!((rig.tank(0).viewing, rig.scene(0).tanks.len()), (None, 1));
}

#[test]
fn check_50_a_sound_is_near_to_15_squares_far_to_39_and_then_silent() {
    for (squares, earshot) in [(15, Some(Loudness::Near)), (16, Some(Loudness::Far)), (40, None)] {
        let mut rig = Rig::new("1=# 0==");
        rig.put(0, at(2 - squares, 1).centre());
        rig.shoot(1);
        let hit =
            rig.scene(0).sounds.into_iter().find(|sound| sound.kind == SoundKind::StructureHit);
        assert_eq!(hit.map(|sound| sound.earshot), earshot);
    }
}

#[test]
fn the_tally_counts_the_builders_work() {
    let mut rig = Rig::new("0T...p");
    rig.load_pillboxes(0);
    let jobs =
        [(Tool::Harvest, 1), (Tool::Road, 2), (Tool::Mine, 1), (Tool::Pillbox, 4), (Tool::Wall, 3)];
    jobs.into_iter().for_each(|(tool, east)| rig.build(0, tool, east, 0));
    let tally = rig.world().tally();
    let built = [tally.roads_built, tally.walls_built, tally.pillboxes_placed];
    assert_eq!((tally.trees_harvested, tally.mines_laid, built), (1, 1, [1; 3]));
}
