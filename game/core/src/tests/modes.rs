//! Scripted games: what a mode hears, what it can do, and what it survives.

use std::time::Duration;

use ringnet::sim::Wire;

use super::picture::{self, at};
use super::rig::{LAPS, Rig, seat};
use crate::breach::Breach;
use crate::event::GameEvent;
use crate::ids::Side;
use crate::input::Tool;
use crate::recording;
use crate::rules::Rules;
use crate::save::SavedGame;
use crate::script::Script;
use crate::scripted_pilot::scripted_pilot;
use crate::session::Session;
use crate::terrain::Terrain;
use crate::text::Message;
use crate::units::Square;
use crate::wire::{self, Change, Opcode};
use crate::world::{Options, World};

/// Counts seconds in three places, with a result that is too long for one packet on a slow ring.
pub(super) const LEDGER: &str = r#"
    fn on_start() { state.count = 0; every(2, "count"); }
    fn on_timer(timer) {
        state.count += 1;
        let padding = [];
        for item in 0..200 { padding.push(state.count + item); }
        state.padding = padding;
        add_score(1, 1);
        fill([state.count, 30], "wall");
    }"#;

pub(super) fn scripted(source: &str) -> Options {
    let mut options = Options::default();
    Script::read(source, "Test").unwrap().apply_to(&mut options);
    options
}

/// Gives the count, which must be the clock's in the score and on the map alike.
#[track_caller]
pub(super) fn assert_ledger_balances(world: &World) -> i32 {
    let points = world.points_of(Side(0)).unwrap_or(0);
    let walls = (0..=u8::MAX).filter(|&x| world.terrain(Square::new(x, 30)) == Terrain::Wall);
    let border = (1..=points).filter(|&x| Square::new(x as u8, 30).is_border()).count();
    assert_eq!((world.mode_fault(), walls.count() + border), (None, points as usize));
    let due = world.played().as_secs() as i32 / 2;
    assert!((due - 2..=due).contains(&points), "{points} counted, and {due} due");
    points
}

fn ring_with(source: &str, lap: Duration, picture: &str) -> Rig {
    let (map, tanks) = picture::read(picture, Terrain::Road);
    let wire = Wire::new(lap / tanks.len() as u32);
    Rig::wired_with(scripted(source), wire, &map, 1).with_tanks(&tanks)
}

fn alone_with(source: &str, picture: &str) -> Rig {
    let mut rig = Rig::with(scripted(source), Terrain::Road, picture);
    rig.settle();
    rig
}

impl Rig {
    fn said(&mut self, station: usize) -> Vec<String> {
        let events = self.session_mut(station).take_events().into_iter();
        let texts = events.filter_map(|event| match event {
            GameEvent::ModeSaid { text, .. } => Some(text.as_str().to_owned()),
            _ => None,
        });
        texts.collect()
    }
}

#[test]
fn a_mode_hears_each_kind_of_event_once_with_its_fields() {
    let source = r#"
        fn on_start() { watch("Gate", [103, 90, 104, 110]); after(0.5, "soon"); }
        fn on_timer(timer) { say(timer.name); }
        fn on_join(it) { say(`join ${it.seat}`); }
        fn on_leave(it) { say(`leave ${it.seat}`); }
        fn on_base(it) { say(`base ${it.id} by ${it.seat} from ${it.from_side ?? "nobody"}`); }
        fn on_pillbox(it) { say(`pillbox ${it.id} at ${it.x}`); }
        fn on_enter(it) { say(`${it.area} at ${it.x}`); }
        fn on_build(it) { say(`${it.job} at ${it.x} ${it.y}`); }
        fn on_kill(it) { say(`kill ${it.seat} by ${it.by}`); }"#;
    let mut rig = ring_with(source, LAPS[0], "0Bp===========1 =T");
    assert_eq!(
        rig.said(0).iter().filter(|it| ["join 1", "join 2", "soon"].contains(&&it[..])).count(),
        3
    );
    rig.order(0, Tool::Harvest, 1, 1);
    rig.run(200);
    rig.hold(0, "accelerate");
    rig.until(|rig| rig.squares_east(0) > 6.0);
    rig.press(0, "brake", 100);
    rig.set_stocks(1, |stocks| stocks.armour = 1);
    rig.shoot(0);
    rig.settle();
    rig.quit(1);
    rig.settle();
    let heard =
        ["harvest at 101 101", "base 1 by 1 from nobody", "pillbox 1 at 102", "Gate at 103"];
    assert_eq!(rig.said(0), [&heard[..], &["kill 2 by 1", "leave 2"]].concat());
}

#[test]
fn a_mode_changes_the_world_for_everyone_and_ends_the_round() {
    let source = r#"
        fn on_join(player) {
            if player.seat != 2 { return; }
            set_team(2, 3);
            fill([100, 101, 102, 101], "forest");
            give_base(1, 3);
            stock_base(1, #{ shells: 7 });
            place_pillbox(1, [120, 120], 3, 4);
            set_rule("tank.armour", 20);
            add_bot("easy", 3);
            mark("Here", [1, 2, 3, 4]);
            show(2, "Hello");
            say_to(2, "Only you");
            after(8, "end");
        }
        fn on_timer(timer) { win(3, "Done"); }"#;
    let mut rig = ring_with(source, LAPS[1], "0=B===1 ===");
    rig.settle();
    rig.assert_map("======= TTT");
    assert_eq!((rig.base(0).owner, rig.base(0).stocks.shells), (Some(seat(1)), 7));
    assert_eq!((rig.pillbox(0).square, rig.pillbox(0).armour), (Some(at(20, 20)), 4));
    let scene = rig.scene(0);
    let mode = scene.mode.unwrap();
    assert_eq!((scene.rules.tank.armour, scene.players.len()), (20, 3));
    assert_eq!((mode.markers[0].label.as_str(), mode.panel[0].0.as_str()), ("Here", "Hello"));
    assert_eq!((rig.said(0), rig.said(1)), (vec![], vec!["Only you".to_owned()]));
    rig.until(|rig| rig.world().is_over());
    assert!(rig.all_agree() && rig.world().mode_ending() == Some(&Message::new("Done")));
}

#[test]
fn nothing_is_lost_or_doubled_whenever_the_host_is_killed_and_whoever_comes_late() {
    for (lap, phase) in
        LAPS.into_iter().flat_map(|lap| (0..100).step_by(7).map(move |it| (lap, it)))
    {
        let mut rig = ring_with(LEDGER, lap, "0=1=2");
        rig.run(phase);
        rig.crash(0);
        let late = rig.add("Late");
        rig.until(|rig| rig.scene(late).me.is_some());
        rig.crash(1);
        rig.run(1000);
        assert!(rig.all_agree() && assert_ledger_balances(rig.session(late).world().unwrap()) > 5);
    }
}

#[test]
fn a_mode_goes_on_from_a_save_and_replays_to_the_same_world() {
    let (map, _) = picture::read("0", Terrain::Road);
    let mut session = Session::found(&map, scripted(LEDGER), 1, scripted_pilot);
    session.add_player(Default::default());
    session.record();
    (0..1540).for_each(|_| session.tick_alone());
    let saved = SavedGame::from_bytes(&session.save().unwrap().to_bytes()).unwrap();
    let (replay, _) = recording::tests::run(&session.finish_recording()).unwrap();
    assert_eq!(replay.world().digest(), session.world().unwrap().digest());

    let mut rig = Rig::hosted_by(Session::resume(saved, 9, scripted_pilot));
    rig.seat_new_player();
    rig.run(1000);
    assert!(assert_ledger_balances(rig.world()) >= 24);
}

#[test]
fn a_forged_result_is_not_applied_and_its_sender_is_accused() {
    let source = r#"fn on_start() { every(0.25, "a"); } fn on_timer(timer) { add_score(1, 1); }"#;
    let mut rig = ring_with(source, LAPS[0], "0=1=2");
    rig.call_referees();
    rig.session_mut(1).script_mut().run_instead(r#"fn on_timer(timer) { win(2, "Mine"); }"#);
    rig.cheat_until(1, |rig| rig.slip_in(1, [Opcode::Confirm]));
    assert!(rig.accusations(0).contains(&Breach::Script) && !rig.world().is_over());
    rig.run(200);
    let world = rig.world();
    let due = (4.0 * world.played().as_secs_f64()) as i32;
    assert!((due * 9 / 10..=due).contains(&world.points_of(Side(0)).unwrap()));
}

#[test]
fn a_station_that_keeps_beginning_a_result_again_is_accused() {
    let source = r#"fn on_start() { for name in ["a", "b", "c"] { every(0.25, name); } }
        fn on_timer(timer) { say("Hello"); }"#;
    let mut rig = ring_with(source, LAPS[0], "0=1=2");
    rig.call_referees();
    let right = wire::pack(&vec![Change::Say { to: None, text: Message::new("Hello") }]);
    let begin = Opcode::Propose { is_first: true, is_last: false, bytes: right[..1].to_vec() };
    rig.cheat_until(1, |rig| rig.slip_in(1, [begin.clone()]));
    assert!(rig.accusations(0).contains(&Breach::Script));
}

#[test]
fn a_score_is_there_for_on_leave_and_passes_to_nobody() {
    let source = r#"
        fn on_join(it) { say(`has ${score(it.side)}`); set_score(it.side, 7); }
        fn on_leave(it) { say(`had ${score(it.side)} ${lay_mine(base(1))}`); }"#;
    let mut rig = ring_with(source, LAPS[0], "0=B=1");
    rig.said(0);
    rig.quit(1);
    rig.settle();
    rig.add("Late");
    rig.run(500);
    assert_eq!(rig.said(0), ["had 7 false", "has 0"]);
}

#[test]
fn a_failure_names_its_line_and_undoes_its_event_and_the_game_goes_on() {
    for (code, words) in [
        ("loop {}", "steps"),
        ("bases()[7].x", "out of bounds"),
        ("set_rule(\"tank.armour\", 9 * time() + 900)", "from 2 to 40"),
        ("for x in 0..256 { for y in 0..9 { fill([x, y], \"road\"); } }", "too many changes"),
        ("for i in 0..9 { fill([0, 0, 255, 255], \"road\"); }", "fill at most"),
        ("for i in 0..99 { after(9, `${i}`); }", "at most 16 timers"),
        ("for i in 0..99 { land_near([255, 255]); }", "search at most"),
        ("for i in 0..999 { say(\"Once more\"); }", "too many changes"),
    ] {
        let start = "fn on_start() { set_rule(\"tank.armour\", 20); after(0.25, \"a\"); }";
        let source =
            format!("{start}\nfn on_timer(timer) {{ fill([101, 100], \"wall\");\n{code}; }}");
        let mut rig = ring_with(&source, LAPS[0], "0==1");
        let fault = rig.scene(1).mode.unwrap().fault.expect(code);
        assert!(fault.line == Some(3) && fault.message.as_str().contains(words), "{fault:?}");
        assert_eq!((rig.terrain(1, 0), *rig.world().rules()), (Terrain::Road, Rules::STANDARD));
        assert!(rig.had_event(0, &GameEvent::ModeFailed(fault)) && rig.all_agree());
    }
}

#[test]
fn a_steady_flood_or_a_state_that_keeps_growing_is_stopped_too() {
    for (code, words) in [
        ("for i in 0..9 { say(\"Twenty letters long.\"); }", "too many changes"),
        ("state[`${random(0, 99999)}`] = \"Twenty letters long.\"", "state can hold"),
    ] {
        let source =
            format!("fn on_start() {{ every(0.25, \"a\"); }}\nfn on_timer(timer) {{ {code}; }}");
        let mut rig = alone_with(&source, "0");
        assert_eq!(rig.world().mode_fault(), None);
        rig.until(|rig| rig.world().mode_fault().is_some());
        let fault = rig.world().mode_fault().unwrap();
        assert!(fault.line == Some(2) && fault.message.as_str().contains(words), "{fault:?}");
    }
}

#[test]
fn a_new_round_starts_the_mode_afresh_under_the_hosts_rules() {
    let source = r#"fn on_start() {
        say(`${state.was_here == ()} ${rule("tank.armour")}`);
        state.was_here = true;
        set_rule("tank.armour", 20);
    }"#;
    let mut rig = alone_with(source, "0");
    rig.session_mut(0).restart_round(&picture::read("0", Terrain::Road).0).unwrap();
    rig.run(400);
    assert_eq!(rig.said(0), ["true 9", "true 9"]);
}

#[test]
fn a_guest_that_is_left_alone_knows_the_maps_named_areas_and_a_wrong_name_is_a_fault() {
    let source = r#"fn on_leave(it) { say(`${areas()[0]} ${middle(area("Gate")).x}`); after(1, "a"); }
        fn on_timer(it) { area("Gaet"); }"#;
    let (mut options, (map, tanks)) = (Options::default(), picture::read("0=1", Terrain::Road));
    let areas = [("Gate".to_owned().into(), [10, 20, 30, 40].into())];
    Script::read(source, "Test").unwrap().with_areas(areas.into()).apply_to(&mut options);
    let mut rig = Rig::wired_with(options, Wire::new(LAPS[0]), &map, 1).with_tanks(&tanks);
    rig.quit(0);
    rig.until(|rig| rig.scene(1).mode.unwrap().fault.is_some());
    assert_eq!(rig.said(1), ["Gate 20"]);
    let fault = rig.scene(1).mode.unwrap().fault.unwrap();
    assert!(fault.line == Some(2) && fault.message.as_str().contains("no area named \"Gaet\""));
}
