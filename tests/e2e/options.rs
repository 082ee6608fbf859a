//! What the host chooses on the command line is what everyone plays.

use std::fs;
use std::process::Command;

use crate::support::station::{PATIENCE, Station};
use crate::support::{assert_refused, bolo, island_with_an_owned_base};
use bolo_core::input::Input;
use bolo_core::map::Map;
use bolo_core::scene::{Phase, Scene};
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::text::Name;
use bolo_core::units::Square;
use bolo_runtime::{Event, LaunchConfig, StartMode};
use tempfile::tempdir;

/// Starts `host`, and gives what a player who joins it sees from a new tank.
fn first_sight_of(host: &mut Command) -> Scene {
    let host = Station::ready(host.arg("--headless"));
    let mut plan = LaunchConfig::new(StartMode::Join(vec![host.addr.parse().unwrap()]));
    plan.listen = Some(([127, 0, 0, 1], 0).into());
    plan.player = Some(Name::new("Guest"));
    let (game, events) = bolo_runtime::start(plan).unwrap();
    let heard = std::iter::from_fn(|| events.recv_timeout(PATIENCE).ok());
    let seconds = heard.filter(|event| matches!(event, Event::Status(_)));
    let mut scenes =
        seconds.take(PATIENCE.as_secs() as usize).map(|_| game.frame(Input::default()));
    let scene = scenes.find(|scene| scene.me.is_some()).expect("no tank came");
    game.leave();
    game.wait().unwrap();
    scene
}

#[test]
fn the_type_decides_what_a_new_tank_carries() {
    for (flag, expected) in [("", [40; 3]), ("--type strict", [0; 3])] {
        let stocks = first_sight_of(&mut bolo(&format!("host {flag}"))).me.unwrap().stocks;
        assert_eq!([stocks.shells, stocks.mines, stocks.wood], expected, "{flag}");
    }
    let scene = first_sight_of(&mut bolo("host --type tournament"));
    let stocks = scene.me.unwrap().stocks;
    assert_eq!((usize::from(stocks.shells), stocks.mines), (2 * scene.bases.len(), 0));
}

#[test]
fn a_far_mine_shows_only_with_hidden_mines_off() {
    let folder = tempdir().unwrap();
    let (file, far) = (folder.path().join("mined.map"), Square::new(20, 20));
    let mut map = Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap();
    map.grid.set(far, Cell::new(Terrain::Grass).with_mine(true));
    fs::write(&file, map.write().unwrap()).unwrap();
    for (flag, shows) in [("", false), ("--hidden-mines on", false), ("--hidden-mines off", true)] {
        let scene = first_sight_of(bolo(&format!("host {flag} --map")).arg(&file));
        assert_eq!(scene.known_map.has_mine(far), shows, "{flag}");
    }
}

#[test]
fn a_guest_is_seated_during_the_start_delay_and_waits() {
    let Phase::Waiting { left } = first_sight_of(&mut bolo("host --start-delay 1h")).phase else {
        panic!("the game has begun");
    };
    assert!((3000.0..=3600.0).contains(&left.as_seconds()), "{left:?}");
}

#[test]
fn the_time_limit_counts_from_the_end_of_the_start_delay() {
    let mut game = Station::alone(&mut bolo("play --headless --start-delay 1s --time-limit 500ms"));
    assert_eq!(game.next("game_over")["seconds"], 0.5);
}

#[test]
fn a_whole_team_wins_with_the_base_that_one_of_them_holds() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("owned.map");
    island_with_an_owned_base(&file);
    for (flag, winners) in [("", 1), ("--teams 3", 2), ("--teams 2", 3)] {
        let line = format!("play --headless --bots 6 --time-limit 500ms {flag} --map");
        let over = Station::alone(bolo(&line).arg(&file)).next("game_over");
        assert_eq!(over["winners"].as_array().unwrap().len(), winners, "{flag}");
    }
}

#[test]
fn a_host_can_bar_bots() {
    let host = Station::ready(&mut bolo("host --headless --allow-bots off"));
    let join = format!("join {} --headless --listen 127.0.0.1:0 --bots 1", host.addr);
    assert_refused(&bolo(&join).output().unwrap(), "allows no bots");
    let own_bots = bolo("play --headless --time-limit 1s --allow-bots off --bots 2").output();
    assert_refused(&own_bots.unwrap(), "leave out --bots");
    Station::alone(&mut bolo("play --headless --allow-bots off")).sees(1, 0);
}

#[test]
fn one_who_joins_is_warned_of_each_option_that_is_the_hosts() {
    let mut host = Station::ready(&mut bolo("host --headless --time-limit 5s"));
    let options = "--map missing.map --teams 2 --type strict --hidden-mines off --allow-bots off \
                   --start-delay 1m --time-limit 1h";
    let join = format!("join {} --headless --listen 127.0.0.1:0 --bots 1 {options}", host.addr);
    let output = bolo(&join).output().unwrap();
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{warnings}");
    for flag in options.split_whitespace().step_by(2) {
        assert!(warnings.contains(&format!("{flag} is ignored")), "{flag}: {warnings}");
    }
    host.sees(2, 1);
}

#[test]
fn a_value_out_of_range_is_refused_with_what_would_do() {
    for (option, advice) in [
        ("--teams 17", "16"),
        ("--type casual", "open, tournament, strict"),
        ("--hidden-mines maybe", "on|off"),
        ("--start-delay 61m", "the longest is 1h"),
        ("--time-limit 1year", "the longest is 30days"),
        ("--time-limit 0s", "leave the option out"),
    ] {
        let output = bolo(&format!("play {option}")).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{option}");
        assert!(complaint.contains(advice), "{complaint}");
    }
}
