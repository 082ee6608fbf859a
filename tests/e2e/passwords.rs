//! `--password`, and strangers at the port of a game with or without one.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Output, Stdio};

use tempfile::tempdir;

use crate::support::station::{PATIENCE, Station, play_as_one};
use crate::support::{assert_refused, bolo};

const PASSWORD: &str = "open-sesame";

fn with_password(mut command: Command) -> Command {
    command.env("BOLO_PASSWORD", PASSWORD);
    command
}

/// Gives all that it printed.
#[track_caller]
fn refused(arguments: &str, cause: &str) -> String {
    let output = bolo(arguments).args(["--json", "--listen", "127.0.0.1:0"]).output().unwrap();
    assert_refused(&output, cause);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn only_those_with_the_password_get_in_whoever_is_dialled() {
    let host = Station::ready(&mut bolo(&format!("host --headless --password {PASSWORD}")));
    let guest = Station::ready(&mut with_password(host.guest("--bots 1")));
    let watch = bolo(&format!("watch {} --headless", guest.addr));
    let mut rest = [Station::ready(&mut with_password(watch)), guest];

    for (command, through) in [("join", &host), ("watch", &rest[1]), ("monitor", &rest[0])] {
        let command = format!("{command} {} --headless", through.addr);
        for (option, cause) in [("", "needs a password"), ("--password barley", "wrong password")] {
            let printed = refused(&format!("{command} {option}"), cause);
            assert_eq!(printed.lines().count(), 2, "its own address and the refusal: {printed}");
        }
    }
    drop(host);
    play_as_one(&mut rest, 1);
}

#[test]
fn a_guesser_is_soon_told_to_wait() {
    let host = Station::ready(with_password(bolo("host --headless")).stderr(Stdio::null()));
    let guess = || host.guest("--password barley --listen 127.0.0.1:0").output().unwrap();
    let is_told_to_wait = |output: &Output| output.stderr != b"bolo: wrong password\n";
    // Each 12 s that this takes allows one more than five.
    let guesses = std::iter::repeat_with(guess).take(20);
    let (taken, refusal) = guesses.enumerate().find(|(_, it)| is_told_to_wait(it)).unwrap();
    assert_refused(&refusal, "too many wrong passwords");
    assert!(taken >= 5);
}

#[test]
fn a_password_is_refused_where_it_would_protect_nothing() {
    let host = Station::ready(&mut bolo("host --headless"));
    refused(&format!("join {} --headless --password x", host.addr), "has no password");
    let on_cables = bolo("host --headless --serial no-such-port --password x").output().unwrap();
    assert_refused(&on_cables, "trusts its cables");
}

#[test]
fn help_and_usage_errors_do_not_show_it() {
    let too_long = PASSWORD.repeat(30);
    for (arguments, value, status) in
        [("host --help", PASSWORD, 0), ("host", &too_long, 2), ("host", "", 2)]
    {
        let output = bolo(arguments).env("BOLO_PASSWORD", value).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("BOLO_PASSWORD") && !printed.contains(PASSWORD), "{printed}");
    }
}

#[test]
#[cfg(unix)]
fn a_monitor_finds_its_ring_again_and_nothing_written_holds_the_password() {
    let folder = tempdir().unwrap();
    let start = |mut command: Command, log: &str| {
        command.current_dir(&folder).stderr(File::create(folder.path().join(log)).unwrap());
        Station::ready(&mut with_password(command))
    };
    let mut monitor = start(bolo("monitor --state state"), "first.log");
    let mut guest = monitor.guest("--record recording --brain");
    guest.arg("sh -c 'env > environment; cat > observations'");
    let guest = start(guest, "guest.log");
    monitor.sees(2, 1);
    let now = monitor.next("checkpoint")["seq"].as_u64();
    monitor.next_where("state_saved", |saved| saved["seq"].as_u64() >= now);
    drop(monitor);

    let mut stations = [start(bolo("monitor --state state"), "second.log"), guest];
    stations[0].sees(2, 1);
    for station in &mut stations {
        station.process.signal("TERM");
        station.finish();
    }
    for name in ["state", "recording", "environment", "first.log", "guest.log", "second.log"] {
        let written = fs::read(folder.path().join(name)).unwrap();
        assert!(!String::from_utf8_lossy(&written).contains(PASSWORD), "{name}");
    }
}

#[test]
fn garbage_silence_and_a_browser_leave_a_game_undisturbed() {
    for option in ["", "--password sesame"] {
        let host = Station::ready(&mut bolo(&format!("host --headless {option}")));
        let guest = Station::ready(&mut host.guest(&format!("--bots 1 {option}")));
        let call = || {
            let stream = TcpStream::connect(&host.addr).unwrap();
            stream.set_read_timeout(Some(PATIENCE)).unwrap();
            stream
        };
        let hung_up_on = |mut stream: &TcpStream| {
            let mut answer = Vec::new();
            // A reset will do as well as a close.
            let _ = stream.read_to_end(&mut answer);
            answer
        };
        let silent: Vec<_> = (0..100).map(|_| call()).collect();
        let greeting = hung_up_on(&silent[0]);
        assert_eq!(greeting.iter().position(|&byte| byte == b'\n'), Some(greeting.len() - 1));

        let mut rng = fastrand::Rng::with_seed(1);
        let noise: Vec<_> = (0..20_000).map(|_| rng.u8(..)).collect();
        let browser = b"GET / HTTP/1.1\r\nHost: localhost\r\nAccept: text/html\r\n\r\n";
        for words in [browser.to_vec(), noise.clone(), [greeting.clone(), noise].concat()] {
            let mut stream = call();
            stream.write_all(&words).unwrap();
            assert_eq!(hung_up_on(&stream), greeting);
        }

        let latecomer = Station::ready(&mut host.guest(option));
        let mut stations = [host, guest, latecomer];
        play_as_one(&mut stations, 1);
        assert!(stations.iter().all(|station| station.heard("failure").is_empty()));
    }
}
