//! Stations that play through a gateway. `slow_ring` checks the rules for them too.

use std::time::Duration;

use ringnet::LinkMode;
use ringnet::sim::{Access, Wire};

use super::picture::{self, at};
use super::rig::{FAR, LINKS, Links, Rig, TICK, seat};
use crate::event::{GameEvent, LinkKind, RemoteFault};
use crate::input::{Audience, Command, Tool};
use crate::intent::IntentKind;
use crate::news::NewsKind;
use crate::remote::{Batch, Request, Up, frame};
use crate::session::HostAction;
use crate::terrain::Terrain;
use crate::text::Message;
use crate::wire::{Age, Millis, Opcode};
use crate::world::{Builder, Options};

const MS: Duration = Duration::from_millis(1);
const REMOTES: Links = Links::Remotes { round_trip: FAR };
const TICKS_A_SECOND: u32 = 50;

fn away(round_trip: Duration) -> Access {
    Access { delay: round_trip / 2, ..Access::default() }
}

/// A station for each of these, in a row, each left to choose its link.
fn game(accesses: &[Access]) -> Rig {
    let (map, _) = picture::read("0", Terrain::Road);
    let mut rig = Rig::wired(Wire::new(MS / 5), &map, 1);
    rig.arrange(|world| world.set_trees_growing(false));
    for (index, &access) in accesses.iter().enumerate() {
        rig.set_next_link(LinkMode::Auto, access);
        let tank = rig.add("Tank");
        rig.until(|rig| rig.scene(tank).me.is_some());
        rig.put(tank, at(0, 2 * index as i32).centre());
    }
    rig.settle();
    rig
}

impl Rig {
    fn links(&self) -> Vec<LinkKind> {
        self.stations().into_iter().map(|tank| self.session(tank).link()).collect()
    }

    fn take_events(&mut self, tank: usize) -> Vec<GameEvent> {
        self.session_mut(tank).take_events()
    }

    fn everyone_plays(&self) -> bool {
        let all = self.stations();
        let sees_all = |&tank: &usize| {
            self.session(tank).world().is_some_and(|it| it.players_present() == all.len())
        };
        all.iter().all(sees_all) && all.iter().all(|&tank| !self.session(tank).is_rejoining())
    }

    fn batch_of(&self, requests: Vec<Request>) -> Vec<u8> {
        frame(&Up::Batch { batch: Batch { at: self.world().clock(), is_complete: true, requests } })
    }
}

#[test]
fn the_near_join_the_ring_and_the_far_and_the_unreachable_do_not() {
    use LinkKind::{Remote, Ring};
    let behind_nat = Access { is_behind_nat: true, ..Access::default() };
    let mut rig = game(&[away(MS), away(8 * MS), away(200 * MS), behind_nat]);
    assert_eq!(rig.links(), [Ring, Ring, Remote, Remote]);
    assert!(rig.all_agree());
    for tank in 0..4 {
        let status = rig.peer(tank).status(Duration::ZERO);
        assert!(status.lap < 22 * MS, "{status:?}");
        let far = status.station_of(seat(2)).unwrap();
        assert_eq!((far.link, far.delay.unwrap().as_millis() / 10), (Remote, 20));
        assert_eq!((status.order.len(), status.remotes.len()), (2, 2));
    }
}

#[test]
fn the_slowest_station_steps_off_a_slow_ring_with_its_seat_and_the_hosts_role() {
    use LinkKind::{Remote, Ring};
    let mut rig = game(&[Access::default(); 4]);
    rig.set_stocks(2, |stocks| stocks.shells = 7);
    rig.set_access(2, away(200 * MS));
    rig.run(10 * TICKS_A_SECOND);
    assert_eq!(rig.links(), [Ring, Ring, Remote, Ring]);
    assert!(rig.everyone_plays() && rig.tank(2).stocks.shells == 7);
    assert!(rig.peer(0).stats().mean_lap() < 22 * MS && rig.session(0).is_host());
}

#[test]
fn so_does_one_that_is_starved_of_processor() {
    let mut rig = game(&[Access::default(); 4]);
    for _ in 0..70 {
        rig.freeze(1, 130 * MS);
        rig.run(7);
    }
    assert_eq!(rig.links(), [LinkKind::Ring, LinkKind::Remote, LinkKind::Ring, LinkKind::Ring]);
    assert!(rig.everyone_plays());
}

#[test]
fn a_station_that_must_stay_on_the_ring_drives_nobody_off_it() {
    let mut rig = game(&[Access::default(); 3]);
    rig.set_next_link(LinkMode::Ring, away(200 * MS));
    rig.add("Far");
    rig.run(15 * TICKS_A_SECOND);
    assert_eq!(rig.links(), [LinkKind::Ring; 4]);
}

#[test]
fn a_frozen_remote_holds_nobody_up_and_comes_back_to_its_seat() {
    let mut rig = game(&[away(MS), away(MS), away(FAR)]);
    let before = rig.world().played();
    rig.freeze(2, Duration::from_secs(10));
    rig.run(10 * TICKS_A_SECOND);
    assert!(rig.world().played() - before > Duration::from_millis(9700));
    assert!((0..2).all(|tank| rig.station_mut(tank).longest_wait < 250 * MS));
    assert_eq!(rig.world().remotes().count(), 0);
    rig.until(Rig::everyone_plays);
    assert!(rig.world().seats().count() == 3 && rig.all_agree());
}

#[test]
fn remotes_play_on_within_a_second_of_losing_their_gateway_and_do_nothing_twice() {
    let mut rig = game(&[away(MS), away(MS), away(60 * MS), away(60 * MS)]);
    rig.hold(2, "fire");
    rig.run(40);
    rig.crash(0);
    rig.until(|rig| rig.world().remotes().count() == 0);
    assert!(rig.until(Rig::everyone_plays) < TICKS_A_SECOND);
    assert_eq!(rig.world().tally().shots, 40 - u64::from(rig.stocks(2).shells));
    assert!(rig.world().tally().shots <= 4 && rig.world().seats().count() == 4 && rig.all_agree());
}

#[test]
fn a_remote_that_has_changed_gateway_unnoticed_has_its_own_seat() {
    let mut rig = game(&[away(MS), away(MS), away(60 * MS)]);
    let old = rig.world().remotes().next();
    // The gateway hears nothing of the hanging up.
    rig.cut(2, 0, Duration::from_secs(5));
    rig.station_mut(0).unfounded = forged_shot(&rig, 2);
    assert!(rig.until(|rig| rig.world().remotes().next() != old && rig.everyone_plays()) < 140);
    assert_eq!(rig.world().seats().count(), 3);
}

#[test]
fn a_remote_that_can_reach_only_its_gateway_goes_back_to_it() {
    let mut rig = game(&[away(MS), away(MS), away(MS), away(60 * MS)]);
    (1..3).for_each(|other| rig.cut(3, other, Duration::from_secs(60)));
    rig.station_mut(3).injected = Some(vec![0; 9]);
    rig.run(8 * TICKS_A_SECOND);
    assert!(rig.everyone_plays() && !rig.take_events(3).contains(&GameEvent::CutOff));
}

#[test]
fn a_remote_host_gets_its_role_back_through_a_slow_wire() {
    let (map, _) = picture::read("0", Terrain::Road);
    let mut rig = Rig::wired(Wire::new(MS).baud(9600), &map, 1);
    rig.add("Ann");
    rig.set_next_link(LinkMode::Remote, Access::default());
    rig.add("Bob");
    rig.set_next_link(LinkMode::Ring, Access::default());
    let mut only_bots = crate::session::Session::join(7, crate::scripted_pilot::scripted_pilot);
    only_bots.bring_bot(crate::bot::Skill::Easy);
    rig.attach(only_bots);
    rig.until(Rig::everyone_plays);
    rig.quit(0);
    rig.until(|rig| rig.session(1).is_host());
    rig.add("Cy");
    rig.until(Rig::everyone_plays);
    rig.station_mut(1).injected = Some(vec![0; 9]);
    rig.run(10 * TICKS_A_SECOND);
    assert!(rig.everyone_plays() && rig.session(1).is_host());
}

#[test]
fn remotes_start_the_ring_again_when_its_last_station_goes() {
    let behind_nat = Access { is_behind_nat: true, ..away(60 * MS) };
    let mut rig = game(&[away(MS), behind_nat, away(60 * MS), behind_nat]);
    let (id, played) = (rig.world().id(), rig.world().played());
    rig.crash(0);
    rig.run(50);
    rig.until(|rig| rig.everyone_plays() && rig.world().remotes().count() == 2);
    assert_eq!(rig.session(2).link(), LinkKind::Ring);
    assert!(rig.world().id() == id && rig.world().played() > played && rig.all_agree());
}

#[test]
fn of_remotes_that_can_be_called_the_one_that_has_applied_most_starts_the_ring() {
    for behind in [1, 2] {
        let mut rig = game(&[away(MS), away(60 * MS), away(60 * MS)]);
        rig.hold(0, "accelerate left");
        rig.cut(0, behind, 10_000 * MS);
        rig.run(TICKS_A_SECOND);
        rig.crash(0);
        rig.run(5 * TICKS_A_SECOND);
        rig.until(|rig| rig.everyone_plays() && rig.world().remotes().count() == 1);
        assert_eq!(rig.session(behind).link(), LinkKind::Remote);
    }
}

#[test]
fn a_gateway_finds_its_remotes_again_when_they_have_played_on_without_it() {
    let behind_nat = Access { is_behind_nat: true, ..away(60 * MS) };
    let mut rig = game(&[away(MS), away(60 * MS), behind_nat, away(60 * MS)]);
    rig.split_off(&[0], 30_000 * MS);
    rig.run(15 * TICKS_A_SECOND);
    let second_gateway = [1, 3].into_iter().find(|&it| rig.session(it).link() == LinkKind::Ring);
    rig.crash(second_gateway.unwrap());
    rig.run(15 * TICKS_A_SECOND);
    rig.until(Rig::everyone_plays);
    // Those were of two worlds.
    rig.stations().into_iter().for_each(|tank| drop(rig.take_events(tank)));
    assert!(rig.all_agree());
}

#[test]
fn remotes_that_take_no_calls_each_say_so_and_play_on_alone() {
    let behind_nat = Access { is_behind_nat: true, ..away(60 * MS) };
    let mut rig = game(&[away(MS), behind_nat, behind_nat]);
    rig.crash(0);
    rig.run(5 * TICKS_A_SECOND);
    for tank in [1, 2] {
        assert!(rig.take_events(tank).contains(&GameEvent::CutOff));
        assert_eq!(rig.session(tank).world().unwrap().players_present(), 1);
    }
}

fn forged_shot(rig: &Rig, tank: usize) -> Vec<Opcode> {
    let station = rig.session(tank).station_for_test();
    let shell = crate::wire::ShellId { seat: seat(tank), serial: Default::default() };
    vec![
        Opcode::Relay { station, age: Age(0), is_complete: false },
        Opcode::Fire { shell, shot: Default::default(), age: Age(0) },
    ]
}

#[test]
fn a_remote_disowns_what_it_never_sent_and_only_its_gateway_can_speak_for_it() {
    let mut rig = game(&[away(MS), away(MS), away(60 * MS)]);
    let is_disowning = |event: &GameEvent| matches!(event, GameEvent::Disowned { .. });
    rig.station_mut(1).unfounded = forged_shot(&rig, 2);
    rig.settle();
    assert!(rig.world().tally().shots == 0 && !rig.take_events(2).iter().any(is_disowning));

    rig.station_mut(0).unfounded = forged_shot(&rig, 2);
    rig.settle();
    assert!(rig.take_events(2).iter().any(is_disowning) && rig.everyone_plays());
    let gateway = rig.world().gateway_of(rig.session(2).station_for_test());
    assert_eq!(gateway, Some(rig.session(1).station_for_test()));
}

#[test]
fn a_remote_that_sends_rubbish_or_floods_is_cut_off_with_the_reason_and_disturbs_nobody() {
    let pose = Request::Opcode { opcode: Opcode::Pose { seat: seat(2), pose: Default::default() } };
    let clock = Request::Opcode { opcode: Opcode::Clock { advance: Millis(9) } };
    let mut rig = game(&[away(MS), away(60 * MS), away(60 * MS)]);
    for (bytes, reason) in [
        (vec![0x82, 0xff, 0xff], RemoteFault::Malformed),
        (rig.batch_of(vec![clock]), RemoteFault::Malformed),
        (rig.batch_of(vec![Request::Opcode { opcode: Opcode::ChoreDone }]), RemoteFault::Malformed),
        (
            rig.batch_of(vec![Request::Opcode { opcode: Opcode::RestoreWorld }]),
            RemoteFault::Malformed,
        ),
        (frame(&Up::Welcomed), RemoteFault::Malformed),
        (vec![0; 9], RemoteFault::Oversized),
        (rig.batch_of(vec![pose]).repeat(3000), RemoteFault::Flooding),
    ] {
        rig.station_mut(2).injected = Some(bytes);
        rig.settle();
        for (tank, here) in [(0, false), (2, true)] {
            let is_drop = |event: &GameEvent| matches!(*event, GameEvent::RemoteDropped { why, is_here, .. } if (why, is_here) == (reason, here));
            assert!(rig.take_events(tank).iter().any(is_drop), "{reason:?}");
        }
        rig.until(Rig::everyone_plays);
    }
    assert_eq!([0, 1].map(|tank| rig.peer(tank).stats().history().failures()), [0, 0]);
}

#[test]
fn the_referee_names_a_remote_that_cheats_and_not_its_gateway() {
    let mut rig = game(&[away(MS), away(MS), away(60 * MS)]);
    rig.command(2, Command::Rename(crate::text::Name::new("Cheat")));
    (0..3).for_each(|tank| rig.station_mut(tank).is_refereeing = true);
    rig.settle();
    rig.put(2, at(30, 4).centre());
    rig.settle();
    let warned = rig.take_events(1).into_iter().filter_map(|event| match event {
        GameEvent::Warned { name, .. } => Some(name.to_string()),
        _ => None,
    });
    assert_eq!(warned.collect::<Vec<_>>(), ["Cheat"]);
}

#[test]
fn a_burst_after_a_stall_is_not_speeding() {
    let mut rig = game(&[away(MS), away(MS), away(FAR), Access { loss: 0.05, ..away(FAR) }]);
    (0..4).for_each(|tank| rig.station_mut(tank).is_refereeing = true);
    (2..4).for_each(|tank| rig.hold(tank, "accelerate left fire"));
    rig.run(20 * TICKS_A_SECOND);
    let is_accusation = |event: &GameEvent| matches!(event, GameEvent::Accusing { .. });
    assert!((0..4).all(|tank| !rig.take_events(tank).iter().any(is_accusation)));
    assert_eq!(rig.world().tally().shots, 80);
}

#[test]
fn what_a_remote_dates_in_the_future_waits_for_its_time() {
    let mut rig = game(&[away(MS), away(60 * MS)]);
    let kind = IntentKind::Enter { square: at(1, 2) };
    let requests = vec![Request::Intent { seat: seat(1), kind, ago: Millis(0) }];
    let batch =
        Batch { at: rig.world().clock() + (100 * TICK).into(), is_complete: true, requests };
    rig.station_mut(1).injected = Some(frame(&Up::Batch { batch }));
    assert!(rig.until(|rig| rig.world().seat(seat(1)).unwrap().square == at(1, 2)) > 80);
}

#[test]
fn a_remotes_own_tank_and_shell_answer_at_once() {
    let mut rig = Rig::over(REMOTES, "0====== 1======");
    rig.press(1, "accelerate fire", 2);
    assert!(rig.squares_east(1) > 0.0 && rig.scene(1).shells.len() == 1);
    assert!(rig.scene(0).shells.is_empty());
}

#[test]
fn a_remotes_tank_is_drawn_where_it_is_and_not_where_it_was() {
    let mut rig = Rig::over(REMOTES, "0= 1= 2=");
    rig.hold(1, "accelerate");
    rig.run(250);
    for viewer in [0, 2] {
        let drawn = rig.session_mut(viewer).sim_mut().drawn_tanks().find(|(it, _)| *it == seat(1));
        let error = drawn.unwrap().1.position.distance(rig.tank(1).position);
        // It covers 120 in a round trip.
        assert!(error.0 < 32.0, "{error:?}");
    }
}

#[test]
fn a_remotes_builder_is_as_easy_to_kill() {
    let kills = |links, range: f64| {
        let is_killed = |&wait: &u32| {
            let mut rig = Rig::over(
                links,
                &format!(
                    "={0}1 ={0}= ={0}= 0{0}= ={0}= ={0}= ={0}T",
                    "=".repeat(range as usize - 1)
                ),
            );
            rig.aim(0, range);
            rig.order(1, Tool::Harvest, range as i32, 6);
            rig.run(wait);
            rig.press(0, "fire", 1);
            rig.run(80);
            matches!(rig.world().seat(seat(1)).unwrap().builder, Builder::Falling(_))
        };
        (0..60).step_by(3).filter(is_killed).collect::<Vec<_>>()
    };
    for range in [2.0, 4.0] {
        let (near, far) = (kills(LINKS[0], range), kills(REMOTES, range));
        assert!(near.len() >= 4 && near.len().abs_diff(far.len()) <= 1, "{near:?} and {far:?}");
        assert!(near[0].abs_diff(far[0]) <= 3, "{near:?} and {far:?}");
    }
}

#[test]
fn a_builder_waits_for_a_remote_keeper_before_he_builds_on_its_mine() {
    let mut rig = Rig::over(REMOTES, "0=====.== ======1==");
    rig.build(1, Tool::Mine, 6, 0);
    rig.put(1, at(6, 9).centre());
    rig.set_stocks(0, |stocks| stocks.wood = 20);
    rig.order(0, Tool::Road, 6, 0);
    rig.run(300);
    assert_eq!((rig.terrain(6, 0), rig.world().tally().roads_built), (Terrain::Crater, 0));
}

#[test]
fn a_remote_is_not_blown_up_by_the_mines_that_it_drops_and_its_ally_is_told_of_them() {
    let mut rig = Rig::over(
        REMOTES,
        "1======== ========= ========= ========= ========= ========= ========= ========= 0=======2",
    );
    rig.ally(2, 1);
    rig.press(1, "accelerate mine", 100);
    rig.settle();
    assert_eq!(rig.stocks(1).armour, 9);
    assert!(
        (0..4)
            .all(|east| [0, 1, 2].map(|tank| rig.keeps_mine(tank, east, 0)) == [false, true, true])
    );
}

#[test]
fn private_chat_between_remotes_is_not_for_their_gateway() {
    let mut rig = Rig::over(REMOTES, "0=1=2");
    let to = Audience::Chosen([seat(2)].into_iter().collect());
    rig.command(1, Command::Say(to, Message::new("left flank")));
    rig.settle();
    let has_read =
        |tank| rig.scene(tank).news.iter().any(|it| matches!(it.kind, NewsKind::Message { .. }));
    assert_eq!([0, 1, 2].map(has_read), [false, true, true]);
}

#[test]
fn a_remote_can_be_host_start_a_round_and_ban_another_remote() {
    let mut rig = game(&[away(MS), away(MS), away(60 * MS), away(60 * MS)]);
    rig.quit(0);
    rig.until(|rig| rig.everyone_plays() && rig.session(1).is_host());
    rig.set_access(1, away(200 * MS));
    rig.set_next_link(LinkMode::Ring, Access::default());
    rig.add("Near");
    rig.until(|rig| rig.session(1).link() == LinkKind::Remote && rig.everyone_plays());
    assert!(rig.session(1).is_host());

    let (round, (map, _)) = (rig.world().id(), picture::read("0=T", Terrain::Grass));
    rig.session_mut(1).restart_round(&map).unwrap();
    rig.until(|rig| {
        rig.everyone_plays()
            && rig.stations().iter().all(|&it| rig.session(it).world().unwrap().id() != round)
    });
    assert!(rig.terrain(2, 0) == Terrain::Forest && rig.all_agree());

    let victim = rig.session(2).members().members.into_iter().find(|it| it.is_here).unwrap().id;
    rig.session_mut(1).request(HostAction::Ban(victim)).unwrap();
    rig.until(|rig| rig.session(2).has_quit());
    assert!(rig.session(4).is_admitted() && !rig.session(2).is_admitted());
}

#[test]
fn a_lock_that_was_on_its_way_to_a_lost_gateway_is_sent_again() {
    let mut rig = game(&[away(MS); 4]);
    rig.quit(0);
    rig.until(|rig| rig.everyone_plays() && rig.session(1).is_host());
    rig.set_access(1, away(200 * MS));
    rig.until(|rig| rig.session(1).link() == LinkKind::Remote && rig.everyone_plays());
    rig.settle();
    let gateway = rig.world().remotes().find_map(|it| rig.world().gateway_of(it)).unwrap();
    let [gateway, other] = if rig.peer(2).stats().me() == gateway { [2, 3] } else { [3, 2] };
    rig.session_mut(1).request(HostAction::Lock(true)).unwrap();
    rig.run(2);
    rig.crash(gateway);
    rig.until(|rig| rig.session(other).world().is_some_and(|it| it.is_locked()));
}

#[test]
fn a_remote_whose_world_goes_wrong_fetches_it_again() {
    let mut rig = Rig::over(REMOTES, "0=1=2");
    rig.session_mut(1).world_mut().seat_for_test(seat(0)).kills = 5;
    rig.run(4 * TICKS_A_SECOND);
    let is_desync = |event: &GameEvent| matches!(event, GameEvent::Desync { .. });
    assert_eq!(
        [0, 1, 2].map(|tank| rig.take_events(tank).iter().any(is_desync)),
        [false, true, false]
    );
    assert!(rig.everyone_plays() && rig.all_agree());
}

#[test]
fn a_remote_hears_how_the_game_ended_from_a_gateway_that_goes_at_once() {
    for millis in (3000..3100).step_by(10) {
        let options = Options { time_limit: Some(millis * MS), ..Options::default() };
        let (map, _) = picture::read("0", Terrain::Road);
        let mut rig = Rig::wired_with(options, Wire::new(MS), &map, 1);
        rig.add("Ann");
        rig.set_next_link(LinkMode::Remote, away(60 * MS));
        rig.add("Bob");
        rig.until(|rig| rig.world().is_over());
        let digest = rig.world().digest();
        rig.crash(0);
        rig.run(100);
        assert_eq!(rig.world().digest(), digest);
    }
}

#[test]
fn a_remotes_recording_plays_to_the_same_end() {
    let options = Options { time_limit: Some(Duration::from_secs(8)), ..Options::default() };
    let (map, _) = picture::read("0=TT=B=P", Terrain::Grass);
    let mut rig = Rig::wired_with(options, Wire::new(MS), &map, 1);
    rig.set_next_link(LinkMode::Remote, away(60 * MS));
    let tanks = ["Ann", "Bob", "Cy"].map(|name| rig.add(name));
    rig.session_mut(1).record();
    rig.until(Rig::everyone_plays);
    rig.session_mut(0).request(HostAction::AddBot(crate::bot::Skill::Hard)).unwrap();
    tanks.into_iter().for_each(|tank| rig.hold(tank, "accelerate left fire"));
    rig.until(|rig| rig.session(1).world().is_some_and(|it| it.is_over()));
    let bytes =
        [rig.session_mut(1).take_recorded(), rig.session_mut(1).finish_recording()].concat();
    let (replay, _) = crate::recording::tests::run(&bytes).unwrap();
    assert!(replay.world().digest() == rig.world().digest() && replay.world().tally().shots > 0);
}

#[test]
fn a_join_stops_nobodys_play_on_a_ring_with_laps_of_over_a_second() {
    let mut rig = Rig::ring(Duration::from_millis(1200), "0=1=2=3=4=5");
    rig.run(10 * TICKS_A_SECOND);
    let before = rig.session_mut(1).sim_mut().now();
    let late = rig.add("Late");
    let ticks = rig.until(|rig| rig.scene(late).me.is_some());
    let played = rig.session_mut(1).sim_mut().now().since(before);
    assert!(played.0 > f64::from(ticks) * 0.95, "{played:?} of {ticks}");
}

#[test]
fn a_polite_quit_on_a_ring_with_laps_of_over_two_seconds_is_given_time_to_free_the_seat() {
    let mut rig = Rig::ring(Duration::from_millis(2500), "0=1=2=3=4=5");
    rig.run(20 * TICKS_A_SECOND);
    let allowed = rig.session(1).ring_timeout();
    rig.session_mut(1).quit();
    let took = TICK * rig.until(|rig| rig.session(1).has_quit());
    assert!(took > Duration::from_secs(2) && took < allowed, "{took:?} of {allowed:?}");
    assert_eq!(rig.world().seats().count(), 5);
}

#[test]
fn a_remote_that_has_been_here_longest_follows_a_host_that_was_its_gateway_and_is_told() {
    let mut rig = game(&[away(MS), away(FAR), away(MS)]);
    rig.quit(0);
    rig.until(|rig| {
        assert_ne!(rig.scene(1).phase, crate::scene::Phase::Joining);
        rig.session(1).is_host()
    });
    rig.run(2 * TICKS_A_SECOND);
    assert!(rig.session(1).is_host() && rig.session(1).link() == LinkKind::Remote);
    assert!(format!("{:?}", rig.scene(1).news).contains("Host"));
}

#[test]
fn a_remote_is_not_cut_off_when_the_only_other_player_quits() {
    let mut rig = game(&[away(MS), away(FAR)]);
    rig.quit(0);
    rig.run(6 * TICKS_A_SECOND);
    assert!(rig.session(1).is_host() && !rig.take_events(1).contains(&GameEvent::CutOff));
    assert!(format!("{:?}", rig.scene(1).news).contains("NewHost"));
}
