//! Stations that play through a gateway.

use crate::support::bolo;
use crate::support::station::{self, Station};

fn host(options: &str) -> Station {
    Station::ready(&mut bolo(&format!("host --headless --bots 1 {options}")))
}

fn remote_of(gateway: &Station, options: &str) -> Station {
    let remote = Station::ready(&mut gateway.guest(&format!("--link remote --bots 1 {options}")));
    assert_eq!(remote.heard("ready")[0]["link"], "remote");
    remote
}

fn assert_all_stay_to_the_end(stations: &mut [Station]) {
    station::assert_end_alike(stations);
    assert!(stations.iter().all(|it| it.heard("remote_dropped").is_empty()));
}

#[test]
fn remotes_play_a_private_game_to_its_end_and_are_counted_apart_from_the_ring() {
    let mut host = host("--time-limit 8s --password hedgerow");
    let mut remote = remote_of(&host, "--password hedgerow");
    // It is given the address of a remote, which names its ring.
    let other = remote_of(&remote, "--password hedgerow");
    let status = host.next_where("status", |it| it["tanks"] == 3);
    assert_eq!(host.heard("ready")[0]["link"], "ring");
    assert!(
        status["stations"] == 1 && status["remotes"] == 2 && status.get("round_trip_ms").is_none()
    );
    let status = remote.next_where("status", |it| it["tanks"] == 3);
    assert!(status["stations"] == 1 && status["round_trip_ms"].is_u64() && status["laps"] != 0);
    assert_all_stay_to_the_end(&mut [host, remote, other]);
}

#[test]
fn a_remote_outlives_its_gateway_and_then_the_whole_ring() {
    let first = host("");
    let mut second = Station::ready(&mut first.guest("--bots 1"));
    let mut remote = remote_of(&first, "");
    second.sees(2, 3);
    drop(first);
    assert_eq!(remote.next("ready")["link"], "remote");
    // The founder's bot is the game's, and plays on.
    remote.sees(1, 3);
    drop(second);
    remote.next("cut_off");
    remote.next_where("status", |it| it["remotes"] == 0 && it["tanks"] == 2);
}

#[test]
#[cfg(target_os = "linux")]
fn one_game_spans_cables_and_tcp() {
    let cable = crate::support::cable::Cable::start(2, 57_600, "");
    let wired = Station::alone(&mut cable.station(2, "join --bots 1"));
    let gateway =
        Station::ready(&mut cable.station(1, "host --bots 1 --time-limit 10s --password hedgerow"));
    let stranger = gateway.guest("--link auto --listen 127.0.0.1:0").output().unwrap();
    crate::support::assert_refused(&stranger, "needs a password");
    let insistent = gateway.guest("--password hedgerow --listen 127.0.0.1:0").output().unwrap();
    crate::support::assert_refused(&insistent, "takes only remotes");
    let mut remote = Station::ready(&mut gateway.guest("--link auto --bots 1 --password hedgerow"));
    remote.sees(2, 3);
    assert_all_stay_to_the_end(&mut [wired, gateway, remote]);
}
