//! `bolo watch` and `bolo monitor`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::station::{Station, play_as_one};
use crate::support::{assert_refused, bolo, island_with_an_owned_base, map_info};
use bolo_core::map::{Map, NEUTRAL};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// Drives ashore, and lays mines as it goes.
const SAPPER: &str = r#"sh -c 'while read -r line; do case $line in *\"observation\"*)
    turn=${line#*\"turn\":}; echo "{\"turn\":${turn%%,*},\"accelerate\":true,\"drop_mine\":true}"
esac; done'"#;

/// Where a monitor keeps its state, and its players their keys.
struct Server(TempDir);

impl Server {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn monitor(&self, arguments: &str) -> Command {
        let mut command = bolo("monitor --state");
        command.arg(self.path("state")).args(arguments.split_whitespace());
        command
    }

    fn player(&self, name: &str, through: &Station, options: &str) -> Command {
        let mut command = through.guest("--profile");
        command.arg(self.path(name)).args(options.split_whitespace());
        command
    }
}

fn stop(mut station: Station) {
    station.process.signal("TERM");
    station.finish();
}

#[track_caller]
fn refused(command: &mut Command, cause: &str) {
    assert_refused(&command.args(["--listen", "127.0.0.1:0"]).output().unwrap(), cause);
}

/// Waits for a save that was begun after now.
fn next_save(monitor: &mut Station) -> Value {
    let now = monitor.catch_up().next("checkpoint")["seq"].as_u64();
    monitor.next_where("state_saved", |saved| saved["seq"].as_u64() >= now)
}

#[track_caller]
fn end_alike(stations: &mut [Station]) {
    stations.iter_mut().for_each(Station::finish);
    let digest = |station: &Station| station.heard("game_over")[0]["digest"].clone();
    assert!(stations.iter().all(|it| digest(it).is_string() && digest(it) == digest(&stations[0])));
}

fn terrain(map: impl AsRef<Path>) -> Value {
    map_info(map.as_ref())["terrain_sha256"].clone()
}

#[test]
fn onlookers_take_no_seat_and_end_with_the_players_world() {
    let server = Server::new();
    let start = |arguments: &str, map| Station::ready(bolo(arguments).arg(server.path(map)));
    let host = start("host --headless --bots 2 --monitors on --time-limit 8s --save-map", "host");
    let spectator = start(&format!("watch {} --headless --save-map", host.addr), "spectator");
    let monitor = start(&format!("monitor {} --headless --save-map", host.addr), "monitor");
    let mut stations = [host, spectator, monitor];
    stations[0].sees(3, 2);
    end_alike(&mut stations);
    let map = |name| fs::read(server.path(name)).unwrap();
    assert!(map("host") == map("spectator") && map("host") == map("monitor"));
}

#[test]
fn one_that_is_not_admitted_is_told_what_the_host_needs() {
    for (starter, tanks) in [("host --headless --bots 1", 1), ("monitor", 0)] {
        let mut host = Station::ready(&mut bolo(&format!("{starter} --spectators off")));
        refused(&mut bolo(&format!("watch {} --headless", host.addr)), "--spectators on");
        let server = Server::new();
        refused(&mut server.monitor(&host.addr), "--monitors on");
        assert!(!server.path("state").exists());
        host.catch_up().sees(1, tanks);
    }
}

#[test]
fn a_killed_monitor_resumes_with_its_players_property() {
    let server = Server::new();
    let [island, after] = ["island", "after"].map(|name| server.path(name));
    island_with_an_owned_base(&island);
    // Nothing moves, so nobody can take the base by driving to it.
    let mut monitor = Station::ready(server.monitor("--start-delay 1h --map").arg(&island));
    let visit = |monitor: &Station, name| {
        let mut command = server.player(name, monitor, "--bots 1");
        let mut visitor = Station::ready(&mut command);
        visitor.sees(2, 1);
        visitor
    };
    let owner_of_the_base = |monitor: &Station| {
        let mut command = bolo(&format!("watch {} --headless --save-map", monitor.addr));
        stop(Station::ready(command.arg(&after)));
        Map::read(&fs::read(&after).unwrap()).unwrap().bases[0].owner
    };
    stop(visit(&monitor, "ada"));
    next_save(&mut monitor);
    drop(monitor);

    let monitor = Station::ready(&mut server.monitor(""));
    assert_eq!(monitor.heard("resuming").len(), 1);
    let stranger = visit(&monitor, "bo");
    assert_eq!(owner_of_the_base(&monitor), NEUTRAL);
    stop(stranger);
    let _ada = visit(&monitor, "ada");
    assert_eq!(owner_of_the_base(&monitor), 0);
}

#[cfg(unix)]
#[test]
fn a_killed_monitor_finds_those_who_carried_on_and_keeps_an_absent_players_mines() {
    let server = Server::new();
    let mut monitor = Station::ready(&mut server.monitor(""));
    let sapper = Station::ready(server.player("ada", &monitor, "--brain").arg(SAPPER));
    monitor.next_where("state_saved", |saved| saved["mines"].as_u64() > Some(1));
    stop(sapper);
    let mut bystander = Station::ready(&mut server.player("bo", &monitor, ""));
    let mines = next_save(&mut monitor)["mines"].clone();
    assert!(mines.as_u64() > Some(0));
    drop(monitor);
    bystander.catch_up().sees(1, 0);

    // It is on another port, where the bystander would never look, and monitors are not admitted.
    let mut stations = [Station::ready(&mut server.monitor("")), bystander];
    play_as_one(&mut stations, 0);
    assert_eq!(next_save(&mut stations[0])["mines"], mines);

    let gone = stations[1].addr.clone();
    drop(stations);
    let mut alone = Station::ready(&mut server.monitor(&gone));
    assert_eq!(alone.next("state_saved")["mines"], mines);
}

#[test]
fn a_list_of_maps_goes_round_and_keeps_its_place_over_a_restart() {
    let server = Server::new();
    let [one, other] = [0, 1].map(|index| bolo_store::maps::BUNDLED[index].0);
    let list = format!("--map {one} --map {other} --time-limit 1s");
    let start = |pause| {
        Station::ready(
            server
                .monitor(&format!("--pause {pause} {list}"))
                .arg("--save-map")
                .arg(server.path("last")),
        )
    };
    let mut monitor = start("1h");
    monitor.next("game_over");
    stop(monitor);
    assert_eq!(terrain(server.path("last")), terrain(one));

    let mut monitor = start("1s");
    monitor.next("game_over");
    let next = [(); 2].map(|()| monitor.next("next_map")["map"].clone());
    assert_eq!(next, [one, other].map(|name| bolo_store::maps::title(name.as_ref())));
}

#[test]
fn a_single_timed_game_ends_the_monitor_and_the_next_start_is_a_new_game() {
    let server = Server::new();
    for _ in 0..2 {
        let mut monitor = Station::ready(&mut server.monitor("--time-limit 1500ms"));
        monitor.next("state_saved");
        monitor.finish();
        assert_eq!((monitor.heard("game_over").len(), monitor.heard("resuming").len()), (1, 0));
    }
}

#[test]
fn what_cannot_be_used_is_refused_at_the_start_and_left_as_it_is() {
    let server = Server::new();
    let mut monitor = Station::ready(&mut server.monitor(""));
    monitor.next("state_saved");
    refused(&mut server.monitor(""), "in use by another monitor");
    stop(monitor);
    let whole = fs::read(server.path("state")).unwrap();
    for (bytes, cause) in [(&whole[..whole.len() / 2], "damaged"), (b"Dear diary", "not a bolo")] {
        fs::write(server.path("state"), bytes).unwrap();
        refused(&mut server.monitor(""), cause);
        assert_eq!(fs::read(server.path("state")).unwrap(), bytes);
    }
    refused(bolo("monitor --state").arg(server.path("no/state")), "cannot be written");
    refused(&mut bolo("monitor --map kestrel-island --map atlantis"), "atlantis");
    refused(&mut bolo("monitor --http 8080"), "host:port");
    assert_eq!(bolo("host --map a --map b").output().unwrap().status.code(), Some(2));
}

#[test]
fn play_goes_on_while_the_state_cannot_be_saved() {
    let server = Server::new();
    let mut monitor = Station::ready(&mut server.monitor(""));
    monitor.next("state_saved");
    fs::create_dir(server.path("state.draft")).unwrap();
    monitor.next("save_failed");
    monitor.next("checkpoint");
    fs::remove_dir(server.path("state.draft")).unwrap();
    monitor.next("state_saved");
    stop(monitor);
}

#[cfg(unix)]
#[test]
fn on_cables_a_monitor_starts_the_game_unless_another_station_does() {
    for (first, monitor) in [
        ("host --bots 2 --monitors on --time-limit 3s", "monitor --pause 1s"),
        ("join --bots 2", "monitor --time-limit 3s"),
    ] {
        let cable = crate::support::cable::Cable::start(3, 115_200, "");
        let start = |(port, arguments)| Station::alone(&mut cable.station(port, arguments));
        end_alike(&mut [(1, first), (2, "watch"), (3, monitor)].map(start));
    }
}

#[test]
fn the_newer_of_two_saves_wins_though_it_is_started_last() {
    let [north, south] = [(); 2].map(|()| Server::new());
    let stale = Station::ready(&mut north.monitor("--monitors on"));
    let mut newer = Station::ready(&mut south.monitor(&stale.addr));
    let player = Station::ready(&mut north.player("player", &stale, "--bots 1"));
    newer.sees(3, 1);
    stop(stale);
    next_save(&mut newer);
    let saved = next_save(&mut newer)["seq"].as_u64();
    stop(newer);
    drop(player);

    let mut stale = Station::ready(&mut north.monitor("--monitors on"));
    let mut newer = Station::ready(&mut south.monitor(&stale.addr));
    stale.next("rejoined");
    assert!(stale.next("checkpoint")["seq"].as_u64() >= saved);
    newer.sees(2, 0);
    assert!(newer.heard("rejoined").is_empty() && newer.heard("boot").is_empty());
}

#[test]
fn a_state_that_another_game_replaces_is_kept_beside_the_new_one() {
    let server = Server::new();
    let mut monitor = Station::ready(&mut server.monitor(""));
    let player = Station::ready(&mut server.player("player", &monitor, "--bots 1"));
    monitor.sees(2, 1);
    next_save(&mut monitor);
    stop(player);
    stop(monitor);
    let before = fs::read(server.path("state")).unwrap();

    let other = Station::ready(&mut bolo("host --headless --bots 1 --monitors on"));
    let mut monitor = Station::ready(&mut server.monitor(&other.addr));
    let kept = monitor.next("state_kept")["path"].as_str().unwrap().to_owned();
    next_save(&mut monitor);
    assert!(kept.ends_with("state.replaced-1") && monitor.heard("state_kept").len() == 1);
    assert!(fs::read(kept).unwrap() == before && fs::read(server.path("state")).unwrap() != before);
}
