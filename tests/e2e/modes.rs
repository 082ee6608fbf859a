//! Rules files, modes and missions, in the real binary.

use std::fs;

use bolo_core::bot_match::{BotMatch, Entrant};
use bolo_core::input::Input;
use bolo_core::pilot::Pilot;
use bolo_core::scene::Scene;
use bolo_store::missions::Mission;
use serde_json::Value;
use tempfile::tempdir;

use crate::support::{assert_refused, bolo, printed_by};

fn last_event(command: &mut std::process::Command) -> Value {
    let events: Vec<Value> =
        printed_by(command).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events.iter().find(|it| it["event"] == "mode_failed"), None);
    events.last().unwrap().clone()
}

#[test]
fn the_printed_rules_read_back_as_the_same_game_and_a_changed_figure_as_another() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("rules.toml");
    let play = |rules: &std::ffi::OsStr| {
        let mut command = bolo("match --json --seed 1 --time-limit 20s --rules");
        last_event(command.arg(rules))["digest"].clone()
    };
    fs::write(&file, printed_by(&mut bolo("rules long-range"))).unwrap();
    assert_eq!(play(file.as_ref()), play("long-range".as_ref()));
    assert_ne!(play(file.as_ref()), play("standard".as_ref()));
    fs::write(&file, "[tank]\n\narmour = 41\n").unwrap();
    let output = bolo("match --rules").arg(&file).output().unwrap();
    assert_refused(&output, "line 3");
    assert_refused(&output, "from 2 to 40");
}

#[test]
fn each_bundled_mode_passes_its_check_and_bots_play_it_to_its_own_ending() {
    let names = printed_by(&mut bolo("mode list"));
    assert_eq!(names, "king-of-the-hill\ncapture-the-flag\nsurvival\nhigh-tide\n");
    for name in names.lines() {
        printed_by(&mut bolo(&format!("mode check {name}")));
        let options = "--json --seed 1 --skill hard --map flint-and-steel --time-limit 30m";
        let end = last_event(&mut bolo(&format!("match {options} --mode {name}")));
        assert!(end["mode_ending"].is_string(), "{name}: {end}");
    }
}

#[test]
fn each_bundled_mode_runs_on_a_map_with_nothing_on_it_but_a_start() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("bare.map");
    let (start, grass, end) = ([100, 100, 0], [5, 100, 110, 119, 0xf7], [4, 255, 255, 255]);
    fs::write(&file, [&b"BMAPBOLO\x01\0\0\x01"[..], &start, &grass, &end].concat()).unwrap();
    for name in printed_by(&mut bolo("mode list")).lines() {
        let mut command =
            bolo(&format!("match --json --seed 1 --time-limit 1m --mode {name} --map"));
        assert_eq!(last_event(command.arg(&file))["event"], "game_over");
    }
}

#[test]
fn a_mistake_in_a_mode_is_refused_at_its_line_before_any_play() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mine.rhai");
    fs::write(&file, "\u{feff}fn on_start() {\r\n    sya(\"Hello\");\r\n}\r\n").unwrap();
    for command in ["mode check", "match --mode"] {
        let output = bolo(command).arg(&file).output().unwrap();
        assert_refused(&output, "line 2");
        assert_refused(&output, "there is no function sya");
    }
}

#[test]
fn a_match_prints_what_its_mode_says_and_where_it_fails() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mine.rhai");
    let source = "fn on_start() { say(\"Hello\"); after(1, \"a\"); }\nfn on_timer(it) { loop {} }";
    fs::write(&file, source).unwrap();
    let words = printed_by(bolo("match --time-limit 5s --mode").arg(&file));
    assert!(words.contains("Hello") && words.contains("line 2"), "{words}");
}

#[test]
fn each_mission_but_the_one_in_the_trees_can_be_won_by_a_bot() {
    for (mission, seed) in [
        ("supply-run", 1),
        ("river-crossing", 1),
        ("hit-and-run", 1),
        ("take-cover", 1),
        ("hold-the-line", 1),
        ("starve-them-out", 1),
        ("last-island", 7),
    ] {
        let options = format!("--bots 1 --skill hard --seed {seed} --mode {mission}");
        let end = last_event(&mut bolo(&format!("match --json {options}")));
        assert!(
            end["mode_ending"].is_string() && end["winners"][0] == end["seats"][0]["name"],
            "{end}"
        );
    }
}

/// Drives straight at the mode's marker, as the mission tells a player to. Bots keep away from pillboxes.
struct MarkerFollower;

impl Pilot for MarkerFollower {
    fn steer(&mut self, scene: &Scene) -> Input {
        let marker = scene.mode.as_ref().and_then(|mode| mode.markers.first());
        let Some((me, marker)) = scene.me.as_ref().zip(marker) else { return Input::default() };
        let turn = me.heading.turn_to(me.position.heading_to(marker.area.middle().centre()));
        let is_aimed = turn.abs() < 12.0;
        let (left, right) = (turn < -2.0, turn > 2.0);
        Input { accelerate: is_aimed, brake: !is_aimed, left, right, ..Input::default() }
    }
}

#[test]
fn the_mission_in_the_trees_is_won_within_par_by_following_its_markers() {
    let mission = Mission::named("through-the-trees".as_ref()).unwrap();
    let player = vec![Entrant::Pilot(Default::default(), Box::new(MarkerFollower))];
    let (map, options) = (mission.map().unwrap(), mission.options().unwrap());
    let result = BotMatch::new(&map, options, 1, player, bolo_bots::new_pilot).play_to_end();
    assert!(
        result.seats[0].won && Some(result.played) < mission.script().unwrap().par,
        "{result:?}"
    );
}
