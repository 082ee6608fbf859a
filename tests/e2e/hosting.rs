//! Kicks, bans and the lock between real processes, typed at `--console`.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::support::cable::Cable;
use crate::support::station::Station;
use crate::support::{assert_refused, bolo};

/// Keeps a profile for each name.
struct Club(TempDir);

impl Club {
    fn member<'a>(&self, command: &'a mut Command, name: &str) -> &'a mut Command {
        command.args(["--console", "--profile"]).arg(self.0.path().join(name));
        command.stdin(Stdio::piped()).stderr(Stdio::piped())
    }

    #[track_caller]
    fn refuses(&self, via: &Station, name: &str, cause: &str) {
        let mut command = via.guest("--bots 1 --listen 127.0.0.1:0");
        let output = self.member(&mut command, name).output().unwrap();
        assert_refused(&output, cause);
        assert!(!String::from_utf8_lossy(&output.stdout).contains("The game is on"));
    }
}

fn order(station: &mut Station, line: &str) {
    writeln!(station.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
}

/// The name of the player who came last.
fn last_player(host: &mut Station) -> String {
    order(host, "who");
    let who = host.next("who");
    let player = who["members"].as_array().unwrap().iter().rfind(|it| it["role"] == "player");
    player.unwrap()["name"].as_str().unwrap().to_owned()
}

/// Waits for exit status 1, and gives standard error.
#[track_caller]
fn complaints_of(station: &mut Station) -> String {
    let mut complaints = String::new();
    station.process.0.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
    assert_eq!(station.process.0.wait().unwrap().code(), Some(1), "{complaints}");
    complaints
}

#[test]
fn a_ban_and_a_lock_are_explained_to_those_kept_out_and_outlast_the_host() {
    let club = Club(tempdir().unwrap());
    let mut host = Station::ready(club.member(&mut bolo("host --headless --bots 1"), "host"));
    let mut heir = Station::ready(club.member(&mut host.guest("--bots 1"), "heir"));
    let mut pest = Station::ready(club.member(&mut host.guest("--bots 1"), "pest"));
    host.sees(3, 3);
    let name = last_player(&mut host);

    let long = "x".repeat(5000);
    for line in ["lock", "kick nobody", "dance", &long, "who"] {
        order(&mut pest, line);
    }
    assert_eq!(pest.next("who")["locked"], false);
    order(&mut host, &format!("ban {name}"));
    assert_eq!(heir.next("expelled")["name"], name);
    assert_eq!(pest.next("put_out")["reason"], "banned");
    let complaints = complaints_of(&mut pest);
    let causes = ["only the host", "is called", "not a command", "under 256 bytes", "banned you"];
    assert_eq!(complaints.lines().count(), causes.len(), "{complaints}");
    assert!(complaints.lines().zip(causes).all(|(line, it)| line.contains(it)), "{complaints}");

    order(&mut host, "lock");
    assert_eq!(heir.next("lock")["locked"], true);
    host.process.signal("TERM");
    assert_eq!(heir.next("host")["here"], true);
    club.refuses(&heir, "pest", "banned you");
    club.refuses(&heir, "stranger", "locked the game");

    order(&mut heir, &format!("unban {name}\nunlock"));
    heir.next("lock");
    Station::ready(club.member(&mut heir.guest("--bots 1"), "pest"));
}

#[test]
fn on_cables_those_put_out_pass_the_game_on_until_they_are_stopped() {
    let (club, cable) = (Club(tempdir().unwrap()), Cable::start(3, 115_200, ""));
    let switch_on = |port, arguments, name| {
        Station::alone(club.member(&mut cable.station(port, arguments), name))
    };
    let mut host = switch_on(1, "host --bots 1", "host");
    let mut pest = switch_on(2, "join --bots 1", "pest");
    let mut spectator = switch_on(3, "watch", "spectator");
    spectator.next("ready");
    host.sees(3, 2);
    let name = last_player(&mut host);
    order(&mut host, &format!("kick {name}\nspectators off"));
    assert_eq!(pest.next("put_out")["relaying"], true);
    assert_eq!(spectator.next("put_out")["reason"], "unwanted");
    host.sees(3, 1);
    host.next("checkpoint");
    pest.process.signal("TERM");
    assert!(complaints_of(&mut pest).contains("kicked you"));
}

#[test]
fn the_host_adds_and_dismisses_bots_restarts_the_round_and_ends_it() {
    let club = Club(tempdir().unwrap());
    let mut host = Station::ready(club.member(&mut bolo("host --headless --bots 1"), "host"));
    let mut guest = Station::ready(club.member(&mut host.guest("--bots 1"), "guest"));
    host.sees(2, 2);
    order(&mut host, "bot hard");
    host.sees(2, 3);
    order(&mut host, "dismiss Rivetbot");
    host.sees(2, 2);
    order(&mut host, "restart");
    guest.next("ready");
    order(&mut host, "end");
    let ends = [&mut host, &mut guest].map(|station| station.next("game_over"));
    assert!(ends[0] == ends[1] && ends[0]["alone"] == false && guest.heard("game_over").len() == 1);
}
