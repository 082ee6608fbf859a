//! Real processes on loopback that are killed, frozen and restarted, or that come all at once.

use crate::support::bolo;
use crate::support::station::{Station, play_as_one, signal_all};
use tempfile::tempdir;

/// A game in which each station has so many bots. The first is the founder.
fn game(options: &str, bots: &[u64]) -> Vec<Station> {
    let host = format!("host --headless --bots {} {options}", bots[0]);
    let mut stations = vec![Station::ready(&mut bolo(&host))];
    for bots in &bots[1..] {
        stations.push(Station::ready(&mut stations[0].guest(&format!("--bots {bots}"))));
    }
    play_as_one(&mut stations, bots.iter().sum());
    stations
}

/// Checks that each reports the failure, and that they go on without having to fetch anything.
#[track_caller]
fn survive(stations: &mut [Station], tanks: u64) {
    for station in stations.iter_mut() {
        assert!(station.next("failure")["reason"].is_string());
        station.next("recovered");
    }
    play_as_one(stations, tanks);
    assert!(stations.iter().all(|station| station.heard("ready").len() == 1));
}

fn rows_fetched(station: &Station) -> Vec<u64> {
    station.heard("ready").iter().map(|ready| ready["rows"].as_u64().unwrap()).collect()
}

fn map_changes(station: &mut Station) -> u64 {
    station.catch_up().next("status")["map_changes"].as_u64().unwrap()
}

#[test]
fn the_game_survives_the_killing_of_its_founder_and_still_admits_newcomers() {
    let mut stations = game("", &[2, 2, 2]);
    stations.remove(0).process.signal("KILL");
    // The founder's bots are the game's, and play on.
    survive(&mut stations, 6);
    assert_eq!(stations[0].heard("recovered").last().unwrap()["stations"], 2);

    let profile = tempdir().unwrap();
    stations.push(Station::ready(stations[1].guest("--bots 1 --profile").arg(profile.path())));
    play_as_one(&mut stations, 7);
}

#[test]
fn the_game_survives_several_killed_at_once_down_to_the_last_station() {
    let mut stations = game("", &[1; 7]);
    for (victims, survivors) in [(4, 3), (2, 1)] {
        signal_all(&stations[..victims], "KILL");
        stations.drain(..victims);
        survive(&mut stations, survivors + 1);
    }
}

#[test]
fn a_frozen_station_wakes_to_its_own_seats_and_fetches_only_the_rows_that_changed() {
    // Every seat is taken, so the sleeper can get none but those that are held for it.
    let mut stations = game("", &[7, 7, 2]);
    stations[0].next_where("status", |now| now["map_changes"].as_u64() > Some(0));
    stations[2].process.signal("STOP");
    survive(&mut stations[..2], 14);
    let before = map_changes(&mut stations[0]);
    stations[0].next_where("status", |now| now["map_changes"].as_u64() > Some(before + 2));

    let sleeper = stations[2].catch_up();
    sleeper.process.signal("CONT");
    for event in ["failure", "recovered", "ready"] {
        sleeper.next(event);
    }
    play_as_one(&mut stations, 16);
    let rows = rows_fetched(&stations[2]);
    assert!(matches!(rows[..], [all, changed] if 0 < changed && changed < all), "{rows:?}");
}

#[test]
fn a_frozen_founder_fetches_no_rows_if_none_changed() {
    let mut stations = game("--start-delay 1h", &[8, 4, 4]);
    stations[0].process.signal("STOP");
    survive(&mut stations[1..], 16);
    stations[0].process.signal("CONT");
    stations[0].next("ready");
    play_as_one(&mut stations, 16);
    assert_eq!(rows_fetched(&stations[0]), [0, 0]);
}

#[test]
fn a_station_that_restarts_at_once_on_the_same_port_gets_its_seats_back() {
    let profile = tempdir().unwrap();
    let mut stations = game("", &[7, 7]);
    let mut addr = "127.0.0.1:0".to_owned();
    for _ in 0..3 {
        let mut command = stations[0].guest(&format!("--bots 2 --listen {addr} --profile"));
        command.arg(profile.path());
        // This kills the previous run, if there is one.
        stations.truncate(2);
        stations.push(Station::alone(&mut command).once_ready());
        addr.clone_from(&stations[2].addr);
        play_as_one(&mut stations, 16);
    }
    assert!(stations.iter().all(|station| station.heard("ready").len() == 1));
}

#[test]
fn eight_join_at_once() {
    let mut stations = game("", &[4, 4]);
    let start = |index: usize| Station::start(&mut stations[index % 2].guest("--bots 1"));
    let newcomers: Vec<_> = (0..8).map(start).collect();
    stations.extend(newcomers.into_iter().map(Station::once_ready));
    play_as_one(&mut stations, 16);

    let rows: Vec<_> = stations[2..].iter().map(rows_fetched).collect();
    assert!(rows.iter().all(|rows| matches!(rows[..], [rows] if rows > 0)), "{rows:?}");
}

#[test]
fn a_machine_that_sleeps_with_the_host_and_a_spectator_does_not_roll_back_the_one_who_played_on() {
    let mut host = Station::ready(&mut bolo("host --headless --bots 1"));
    let mut stayer = Station::ready(&mut host.guest("--bots 1"));
    let spectator = Station::ready(&mut bolo(&format!("watch {} --headless", host.addr)));
    host.sees(3, 2);
    let mut sleepers = [host, spectator];
    signal_all(&sleepers, "STOP");
    stayer.next("cut_off");
    (0..8).for_each(|_| drop(stayer.next("checkpoint")));
    signal_all(&sleepers, "CONT");
    sleepers.iter_mut().for_each(|sleeper| drop(sleeper.next("rejoined")));
    stayer.sees(3, 2);
    assert!(stayer.heard("rejoined").is_empty() && stayer.heard("reunited").len() == 1);
}
