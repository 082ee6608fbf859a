//! `bolo match`, and `--skill`, in the real binary.

use std::io::{BufRead, BufReader};
use std::process::Command;

use crate::support::{assert_refused, bolo, map_info, printed_by};
use serde_json::{Value, json};
use tempfile::tempdir;

fn events(command: &mut Command) -> Vec<Value> {
    printed_by(command).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn played(arguments: &str) -> Vec<Value> {
    events(&mut bolo(&format!("match --json {arguments}")))
}

/// One field of each seat in the last event.
fn column(events: &[Value], field: &str) -> Value {
    let seats = events.last().unwrap()["seats"].as_array().unwrap();
    seats.iter().map(|seat| seat[field].clone()).collect()
}

#[test]
fn the_seed_decides_the_match() {
    let with_seed = |seed| played(&format!("--seed {seed} --time-limit 30s --skill hard"));
    let (first, other) = (with_seed(7), with_seed(8));
    assert_eq!(first, with_seed(7));
    assert_ne!(first.last().unwrap()["digest"], other.last().unwrap()["digest"]);
}

#[test]
fn a_seed_that_was_picked_is_printed_and_plays_the_same_again() {
    let first = played("--time-limit 10s");
    assert_eq!(first, played(&format!("--time-limit 10s --seed {}", first[0]["seed"])));
    assert_ne!(first[0], played("--time-limit 1s")[0]);
}

#[test]
fn its_events_are_a_games_and_the_map_is_saved() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("after.map");
    let mut command = bolo("match --json --seed 1 --bots 3 --time-limit 1m --save-map");
    let events = events(command.arg(&file));
    let of_kind = |kind: &'static str| events.iter().filter(move |event| event["event"] == kind);
    assert_eq!(events[1], json!({ "event": "ready", "rows": 0, "link": "ring" }));
    assert!(of_kind("checkpoint").count() > 30);
    assert_eq!(of_kind("status").next_back().unwrap()["tanks"], 3);
    let last = events.last().unwrap();
    assert_eq!(last["event"], "game_over");
    assert_eq!(last["seconds"].as_f64().unwrap().round(), 60.0);
    assert!(last["tally"]["bases_captured"].as_u64().unwrap() > 0, "{last}");
    assert_eq!(map_info(&file)["bases"], map_info("kestrel-island")["bases"]);
}

#[test]
fn skills_go_to_teams_or_else_to_bots() {
    let teams = played("--time-limit 1s --bots 5 --teams 2 --skill hard,easy");
    assert_eq!(column(&teams, "team"), json!([1, 2, 1, 2, 1]));
    assert_eq!(column(&teams, "skill"), json!(["hard", "easy", "hard", "easy", "hard"]));
    let alone = played("--time-limit 1s --skill easy,hard,normal");
    assert_eq!(column(&alone, "skill"), json!(["easy", "hard", "normal"]));
    assert_eq!(column(&alone, "team"), json!([null, null, null]));
    let alike = played("--time-limit 1s --teams 2 --skill easy");
    assert_eq!(column(&alike, "skill"), json!(["easy", "easy", "easy", "easy"]));
}

#[test]
fn the_table_begins_with_the_winner_and_json_gives_places_in_the_order_of_the_seats() {
    let arguments = "--seed 3 --skill easy,hard --time-limit 90s";
    let events = played(arguments);
    assert_eq!(events.last().unwrap()["winners"], json!(["Cogbot"]));
    assert_eq!(column(&events, "place"), json!([2, 1]));
    let text = printed_by(&mut bolo(&format!("match {arguments}")));
    assert!(text.lines().nth(2).unwrap().starts_with("Cogbot    hard       -      1"), "{text}");
}

#[test]
fn in_words_it_prints_the_seed_a_table_and_the_result() {
    let text = printed_by(&mut bolo("match --seed 3 --skill hard,easy --time-limit 90s"));
    let lines: Vec<_> = text.lines().collect();
    assert_eq!((lines[0], lines.len()), ("Kestrel Island, with --seed 3", 6), "{text}");
    let has_row = |start| lines[2..4].iter().any(|line| line.starts_with(start));
    assert!(has_row("Rivetbot  hard") && has_row("Cogbot    easy"), "{text}");
    assert!(lines[5].starts_with("Game over: "), "{text}");
}

#[test]
fn mistakes_are_named() {
    for (arguments, cause) in [
        ("match --teams 2 --skill hard,easy,easy", "one for each team (2)"),
        ("match --bots 3 --skill hard,easy", "one for each bot (3)"),
        ("match --skill hard,", "easy, normal or hard"),
        ("match --bots 0", "1 to 16 tanks"),
        ("play --headless --skill brutal", "easy, normal or hard"),
    ] {
        let output = bolo(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_refused(&bolo("match --map nowhere").output().unwrap(), "nowhere");
    assert_refused(&bolo("match --allow-bots off").output().unwrap(), "--allow-bots");
    assert_refused(&bolo("match --save-map no/such/a.map").output().unwrap(), "no/such");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_it_with_the_figures_so_far_and_the_map() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("stopped.map");
    let mut command = bolo("match --json --bots 1 --time-limit 30days --save-map");
    let mut child = crate::support::station::Process::start(command.arg(&file));
    let mut lines = BufReader::new(child.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("status")).unwrap();
    child.signal("INT");
    let last: Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    assert!(child.0.wait().unwrap().success());
    assert_eq!(last["event"], "stopped");
    assert_eq!(column(&[last], "name"), json!(["Rivetbot"]));
    assert!(map_info(&file)["bases"].as_u64().unwrap() > 0);
}

#[test]
fn a_live_game_takes_a_skill() {
    let events = events(&mut bolo("play --headless --json --skill hard --time-limit 1s"));
    assert_eq!(events.last().unwrap()["event"], "game_over");
}
