//! Recording real games, and playing them again with no window.

use std::fs;
use std::path::Path;
use std::process::Output;

use tempfile::tempdir;

use crate::support::station::Station;
use crate::support::{assert_refused, bolo, map_info};

const SAMPLE: &[u8] = include_bytes!("../../game/core/src/recording/version-1.bolorec");

fn replay(file: &Path) -> Output {
    bolo("replay --headless").arg(file).output().unwrap()
}

#[test]
fn a_replay_ends_with_the_digest_and_the_map_of_its_game() {
    let folder = tempdir().unwrap();
    let [by_host, by_spectator, played, replayed] =
        ["host.bolorec", "spectator.bolorec", "played.map", "replayed.map"]
            .map(|name| folder.path().join(name));
    let mut host = bolo("host --headless --bots 8 --time-limit 20s --record");
    let mut host = Station::ready(host.arg(&by_host).arg("--save-map").arg(&played));
    let mut spectator = bolo(&format!("watch {} --headless --record", host.addr));
    let mut spectator = Station::ready(spectator.arg(&by_spectator));
    host.finish();
    spectator.finish();
    assert_ne!(map_info(&played)["terrain_sha256"], map_info("kestrel-island")["terrain_sha256"]);

    for recording in [by_host, by_spectator] {
        let mut replay = bolo("replay --headless --save-map");
        let mut replay = Station::alone(replay.arg(&replayed).arg(&recording));
        replay.finish();
        assert!(replay.heard("desync").is_empty());
        assert_eq!(replay.heard("game_over"), host.heard("game_over"));
        assert_eq!(fs::read(&replayed).unwrap(), fs::read(&played).unwrap());
        fs::remove_file(&replayed).unwrap();
    }
}

#[test]
fn a_recording_plays_up_to_the_crash_that_cut_it_off() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("game.bolorec");
    let mut game = Station::ready(bolo("host --headless --bots 4 --record").arg(&file));
    let checkpoint = game.next("checkpoint");
    for _ in 0..4 {
        game.next("status");
    }
    drop(game);

    assert!(String::from_utf8(replay(&file).stderr).unwrap().contains("was cut off"));
    let mut replay = Station::alone(bolo("replay --headless").arg(&file));
    assert_eq!(replay.next("checkpoint"), checkpoint);
    replay.finish();
}

#[test]
fn a_damaged_recording_plays_what_is_sound_and_a_foreign_one_is_refused() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("game.bolorec");
    fs::write(&file, SAMPLE).unwrap();
    assert!(replay(&file).status.success());

    let mut damaged = SAMPLE.to_vec();
    damaged[SAMPLE.len() / 2] ^= 1;
    fs::write(&file, &damaged).unwrap();
    let output = replay(&file);
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("damaged at")
    );
    assert_eq!(fs::read(&file).unwrap(), damaged);

    fs::write(&file, include_bytes!("../../maps/kestrel-island.map")).unwrap();
    assert_refused(&replay(&file), "not a recording");
}

#[test]
fn recording_destroys_nothing() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("game.bolorec");
    let mut record = bolo("play --headless --bots 1 --time-limit 1s --record");
    record.arg(&file);

    fs::write(&file, "A letter").unwrap();
    assert_refused(&record.output().unwrap(), "recording");
    assert_eq!(fs::read(&file).unwrap(), b"A letter");

    fs::write(&file, SAMPLE).unwrap();
    Station::alone(&mut record).finish();
    assert_eq!(fs::read(folder.path().join("game.1.bolorec")).unwrap(), SAMPLE);
    assert!(replay(&file).status.success());
}
