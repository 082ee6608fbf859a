//! A player is a key: where it is kept, and what it gets back.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::station::Station;
use crate::support::{assert_refused, at_home, bolo, island_with_an_owned_base, printed_by};
use bolo_core::map::{Map, NEUTRAL};
use tempfile::tempdir;

const BRIEF_GAME: &str = "host --headless --listen 127.0.0.1:0 --time-limit 1ms";

/// A station with one tank.
fn guest(host: &Station) -> Command {
    host.guest("--bots 1")
}

fn leave(mut station: Station) {
    station.process.signal("TERM");
    station.finish();
}

#[test]
fn a_restart_gets_its_held_seat_back_and_a_second_copy_does_not() {
    let home = tempdir().unwrap();
    let mut host = Station::ready(&mut bolo("host --headless --bots 15 --start-delay 1h"));
    let copy = |host: &Station| at_home(guest(host), home.path());
    let refused = |mut command: Command| {
        let output = command.args(["--listen", "127.0.0.1:0"]).output().unwrap();
        assert_refused(&output, "the game is full");
    };
    let first = Station::ready(&mut copy(&host));
    host.sees(2, 16);
    refused(copy(&host));

    drop(first);
    host.sees(1, 15);
    refused(guest(&host));
    let mut restarted = Station::ready(&mut copy(&host));
    restarted.sees(2, 16);
}

#[test]
fn property_that_turned_neutral_returns_to_its_key_and_to_no_other() {
    let folder = tempdir().unwrap();
    let [island, saved] = ["island", "saved"].map(|name| folder.path().join(name));
    island_with_an_owned_base(&island);
    // Nothing moves, so nobody can take the base by driving to it.
    let host = Station::ready(bolo("host --headless --start-delay 1h --map").arg(&island));
    let visit = |profile: &str| {
        let mut command = guest(&host);
        command.arg("--profile").arg(folder.path().join(profile));
        let mut visitor = Station::ready(&mut command);
        visitor.sees(2, 1);
        visitor
    };
    let owner_of_the_base = || {
        let mut onlooker = host.guest("--save-map");
        leave(Station::ready(onlooker.arg(&saved)));
        Map::read(&fs::read(&saved).unwrap()).unwrap().bases[0].owner
    };

    leave(visit("ada"));
    let stranger = visit("bo");
    assert_eq!(owner_of_the_base(), NEUTRAL);
    leave(stranger);
    let _ada = visit("ada");
    assert_eq!(owner_of_the_base(), 0);
}

fn key_after_a_game(profile: &Path) -> Vec<u8> {
    printed_by(bolo(BRIEF_GAME).arg("--profile").arg(profile));
    fs::read(profile.join("key")).unwrap()
}

#[test]
fn a_key_is_made_once_and_is_for_its_owner_alone() {
    let folder = tempdir().unwrap();
    let [one, other] = ["new/one", "other"].map(|name| folder.path().join(name));
    assert_eq!(key_after_a_game(&one), key_after_a_game(&one));
    assert_ne!(key_after_a_game(&one), key_after_a_game(&other));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(one.join("key")).unwrap().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_key_that_cannot_be_read_is_reported_and_left_as_it_was() {
    let profile = tempdir().unwrap();
    let (key, whole) = (profile.path().join("key"), include_bytes!("../samples/version-1.key"));
    let files: [(&[u8], _); 3] =
        [(&whole[..30], "is damaged"), (b"", "is damaged"), (b"BOLOKEY\x02", "newer release")];
    for (bytes, cause) in files {
        fs::write(&key, bytes).unwrap();
        let output = bolo(BRIEF_GAME).arg("--profile").arg(profile.path()).output().unwrap();
        assert_refused(&output, cause);
        assert_eq!(fs::read(&key).unwrap(), bytes);
    }
}

#[test]
fn a_profile_in_use_is_refused() {
    let profile = tempdir().unwrap();
    let _first = Station::ready(bolo("host --headless --profile").arg(profile.path()));
    let output = bolo(BRIEF_GAME).arg("--profile").arg(profile.path()).output().unwrap();
    assert_refused(&output, "in use by another copy");
}

#[test]
fn with_no_writable_home_one_can_still_play_unless_a_profile_was_asked_for() {
    // Not even root can make a folder in a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = at_home(bolo(BRIEF_GAME), file.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("you will be a new player"));

    let output = bolo(BRIEF_GAME).arg("--profile").arg(file.path()).output().unwrap();
    assert_refused(&output, "cannot use the profile");
}
