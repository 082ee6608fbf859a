//! Whole games between real processes, over loopback.

use std::collections::BTreeMap;
use std::fs;

use crate::support::station::Station;
use crate::support::{bolo, map_info, printed_by};
use tempfile::tempdir;

/// Checks that nothing went wrong, and gives how many checkpoints every station passed.
#[track_caller]
fn agreed_checkpoints(stations: &[Station]) -> usize {
    let mut digests = BTreeMap::<_, Vec<_>>::new();
    for station in stations {
        for trouble in ["desync", "failure"] {
            assert!(station.heard(trouble).is_empty(), "{:?}", station.heard(trouble));
        }
        for checkpoint in station.heard("checkpoint") {
            let seq = checkpoint["seq"].as_u64().unwrap();
            digests.entry(seq).or_default().push(&checkpoint["digest"]);
        }
    }
    for (seq, digests) in &digests {
        assert!(digests.iter().all(|&it| !it.is_null() && it == digests[0]), "{seq}: {digests:?}");
    }
    digests.values().filter(|digests| digests.len() == stations.len()).count()
}

#[test]
fn three_stations_save_the_same_map_though_one_joins_late() {
    let folder = tempdir().unwrap();
    let maps = ["founder", "second", "late"].map(|name| folder.path().join(name));
    let mut founder =
        Station::ready(bolo("host --headless --bots 6 --time-limit 20s --save-map").arg(&maps[0]));
    let second = Station::ready(founder.guest("--bots 4 --save-map").arg(&maps[1]));
    // By now the bots have landed and begun to fight.
    founder.next_where("status", |status| status["laps"].as_u64() > Some(250));
    let late = Station::ready(founder.guest("--bots 2 --save-map").arg(&maps[2]));
    founder.sees(3, 12);

    let mut stations = [founder, second, late];
    stations.iter_mut().for_each(Station::finish);
    assert!(agreed_checkpoints(&stations) >= 3);
    let [founder, _, late] = &stations;
    for (station, map) in stations.iter().zip(&maps) {
        for field in ["digest", "winners", "seconds", "tally"] {
            assert_eq!(station.heard("game_over")[0][field], founder.heard("game_over")[0][field]);
        }
        assert!(fs::read(map).unwrap() == fs::read(&maps[0]).unwrap(), "{map:?} differs");
    }
    assert_ne!(map_info(&maps[0])["terrain_sha256"], map_info("kestrel-island")["terrain_sha256"]);

    let stages: Vec<_> = late.heard("boot").iter().map(|boot| &boot["stage"]).collect();
    assert_eq!(stages, ["pillboxes", "bases", "header"]);
    assert_eq!(founder.heard("ready")[0]["rows"], 0);
    assert!(late.heard("ready")[0]["rows"].as_u64() > Some(0));
}

#[test]
fn the_game_outlives_its_founder_and_any_member_admits_newcomers() {
    let mut founder = Station::ready(&mut bolo("host --headless --bots 1"));
    let second = Station::ready(&mut founder.guest("--bots 1"));
    let mut third = Station::ready(&mut second.guest("--bots 1"));
    third.sees(3, 3);

    founder.process.signal("TERM");
    founder.finish();
    third.sees(2, 3);

    let profile = tempdir().unwrap();
    let mut fourth = Station::ready(third.guest("--bots 1 --profile").arg(profile.path()));
    fourth.sees(3, 4);
    let seq = fourth.next("checkpoint")["seq"].clone();
    let mut survivors = [second, third, fourth];
    for station in &mut survivors[..2] {
        station.next_where("checkpoint", |checkpoint| checkpoint["seq"] == seq);
    }
    for station in &mut survivors {
        station.process.signal("TERM");
        station.finish();
    }
    assert!(agreed_checkpoints(&survivors) >= 1);
}

#[test]
fn ctrl_c_ends_a_local_game_and_still_saves_the_map() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("interrupted.map");
    let mut game = Station::alone(bolo("play --headless --save-map").arg(&map));
    game.sees(1, 3);
    game.process.signal("INT");
    game.finish();
    assert!(game.heard("listening").is_empty());
    assert_eq!(map_info(&map)["land_squares"], map_info("kestrel-island")["land_squares"]);
}

#[test]
fn a_person_is_told_how_to_join_and_how_it_ended() {
    let printed = printed_by(&mut bolo("host --headless --listen 127.0.0.1:0 --time-limit 1s"));
    assert!(printed.contains("bolo join 127.0.0.1:"), "{printed}");
    assert!(printed.contains("draw"), "{printed}");
}
