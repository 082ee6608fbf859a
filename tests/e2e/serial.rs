//! Games between real processes on `bolo cable`, and what is done to the cables meanwhile.

use std::fs;

use crate::support::cable::Cable;
use crate::support::station::{Station, play_as_one};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const FAST: u32 = 115_200;

/// A cable, and a folder for the profile and the saved map of whoever is on each port.
struct Bench {
    cable: Cable,
    folder: TempDir,
}

impl Bench {
    fn new(ports: usize, baud: u32, options: &str) -> Self {
        Self { cable: Cable::start(ports, baud, options), folder: tempdir().unwrap() }
    }

    fn switch_on(&self, port: usize, arguments: &str) -> Station {
        let mut command = self.cable.station(port, arguments);
        command.arg("--profile").arg(self.folder.path().join(format!("profile{port}")));
        Station::alone(command.arg("--save-map").arg(self.folder.path().join(port.to_string())))
    }

    /// A game with so many bots on each of the first ports. The host is on port 1.
    fn game(&self, terms: &str, bots: &[u64]) -> Vec<Station> {
        let start = |(port, bots)| match port {
            1 => self.switch_on(port, &format!("host --bots {bots} {terms}")),
            _ => self.switch_on(port, &format!("join --bots {bots}")),
        };
        let mut stations: Vec<_> = (1..).zip(bots).map(start).collect();
        play_as_one(&mut stations, bots.iter().sum());
        stations
    }

    /// Checks that all exit with 0, and with one world.
    #[track_caller]
    fn finish(&self, stations: &mut [Station], ports: &[usize]) {
        stations.iter_mut().for_each(Station::finish);
        let digest = |station: &Station| station.heard("game_over")[0]["digest"].clone();
        let map = |port: usize| fs::read(self.folder.path().join(port.to_string())).unwrap();
        for (station, &port) in stations.iter().zip(ports) {
            assert!(digest(station).is_string() && station.heard("desync").is_empty());
            assert_eq!(digest(station), digest(&stations[0]));
            assert!(map(port) == map(ports[0]), "the map saved on port {port} differs");
        }
    }
}

/// Waits until it says that nothing arrives so many stations back, and gives its words.
#[track_caller]
fn sees_break(station: &mut Station, stations_back: u8) -> String {
    reason(&station.next_where("paused", |paused| paused["stations_back"] == stations_back))
}

fn reason(event: &Value) -> String {
    event["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_null_modem_pair_plays_to_the_time_limit_at_9600_baud() {
    let bench = Bench::new(2, 9600, "");
    let host = bench.switch_on(1, "host --bots 2 --time-limit 10s");
    bench.finish(&mut [host, bench.switch_on(2, "join --bots 2")], &[1, 2]);
}

#[test]
fn four_may_be_switched_on_in_any_order() {
    std::thread::scope(|scope| {
        for order in [[1, 2, 3, 4], [4, 3, 2, 1], [3, 1, 4, 2]] {
            scope.spawn(move || {
                let (bench, mut stations) = (Bench::new(4, FAST, ""), Vec::<Station>::new());
                for port in order {
                    if let Some(latest) = stations.last_mut() {
                        latest.next("paused");
                    }
                    let role = if port == 1 { "host --time-limit 5s" } else { "join" };
                    stations.push(bench.switch_on(port, &format!("{role} --bots 1")));
                }
                stations[0].sees(4, 4);
                bench.finish(&mut stations, &order);
            });
        }
    });
}

#[test]
fn three_play_with_two_ports_each() {
    let bench = Bench::new(6, FAST, "");
    let mut stations =
        [(1, "host --time-limit 5s"), (3, "join"), (5, "join")].map(|(port, role)| {
            let output = bench.cable.device(port + 1);
            bench.switch_on(port, &format!("{role} --bots 1 --serial-out {output}"))
        });
    stations[0].sees(3, 3);
    bench.finish(&mut stations, &[1, 3, 5]);
}

#[test]
fn a_newcomer_is_cabled_in_while_the_game_waits() {
    let mut bench = Bench::new(3, FAST, "");
    bench.cable.order("bypass 3");
    let mut stations = bench.game("", &[1, 1]);
    bench.cable.order("insert 3");
    sees_break(&mut stations[0], 0);
    stations.push(bench.switch_on(3, "join --bots 1"));
    assert!(stations[2].next("ready")["rows"].as_u64() > Some(0));
    play_as_one(&mut stations, 3);
}

#[test]
fn noise_costs_recoveries_and_never_a_wrong_world() {
    let mut bench = Bench::new(3, FAST, "--bit-errors 1e-5 --seed 1");
    let mut stations = bench.game("--time-limit 12s", &[2, 2, 2]);
    bench.cable.order("noise 3e-4");
    for _ in 0..3 {
        stations[0].catch_up().next("recovered");
    }
    bench.cable.order("noise 0");
    bench.finish(&mut stations, &[1, 2, 3]);
}

#[test]
fn a_cut_is_located_and_stops_the_clock() {
    const LIMIT: usize = 8;
    let mut bench = Bench::new(3, FAST, "");
    let mut stations = bench.game(&format!("--time-limit {LIMIT}s"), &[1, 1, 1]);
    bench.cable.order("cut 2");
    assert!(sees_break(&mut stations[2], 0).contains("and this station"));
    let words = sees_break(&mut stations[0], 1);
    assert!(words.contains("broken between") && !words.contains("this station"), "{words}");
    sees_break(&mut stations[1], 2);

    // One comes every second.
    (0..LIMIT).for_each(|_| drop(stations[0].next("status")));
    bench.cable.order("mend 2");
    play_as_one(&mut stations, 3);
    bench.finish(&mut stations, &[1, 2, 3]);
}

#[test]
fn a_planned_cut_mends_itself() {
    let bench = Bench::new(2, FAST, "--cut 1@3s+4s");
    let mut stations = [bench.switch_on(1, "host --bots 1"), bench.switch_on(2, "join --bots 1")];
    stations[1].next("ready");
    sees_break(&mut stations[1], 0);
    stations[1].next("recovered");
    play_as_one(&mut stations, 2);
}

#[test]
fn an_unplugged_adapter_is_opened_again_when_it_is_back() {
    let mut bench = Bench::new(2, FAST, "");
    let mut stations = bench.game("", &[1, 1]);
    bench.cable.order("unplug 2");
    stations[1].next_where("paused", |paused| reason(paused).contains("plug its adapter back in"));
    sees_break(&mut stations[0], 0);
    bench.cable.order("plug 2");
    stations[1].next("recovered");
    play_as_one(&mut stations, 2);
    assert!(stations.iter().all(|station| station.heard("ready").len() == 1));
}

#[test]
fn a_station_that_is_killed_and_restarted_gets_its_seats_back() {
    // Every seat is taken, so it can get none but those that are held for it.
    let bench = Bench::new(3, FAST, "");
    let mut stations = bench.game("--start-delay 1h", &[6, 6, 4]);
    for (port, command) in [(3, "join --bots 4"), (1, "host --bots 6 --start-delay 1h")] {
        drop(stations.remove(port - 1));
        sees_break(&mut stations[(port - 1) % 2], 0);
        stations.insert(port - 1, bench.switch_on(port, command));
        stations[port - 1].next("boot");
        stations[port - 1].next("ready");
        play_as_one(&mut stations, 16);
    }
    assert_eq!(stations[0].heard("game_found").len(), 1);
    assert_eq!(stations[1].heard("ready").len(), 1);
}

#[test]
fn a_ring_that_is_cabled_without_its_host_carries_on() {
    let mut bench = Bench::new(3, FAST, "");
    let mut stations = bench.game("", &[1, 1, 1]);
    drop(stations.remove(0));
    sees_break(&mut stations[0], 0);
    bench.cable.order("bypass 1");
    play_as_one(&mut stations, 3);
}
