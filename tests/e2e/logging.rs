//! `RUST_LOG`, and the log file of a command with a window.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use crate::support::station::Station;
use crate::support::{assert_refused, at_home, bolo, http};

const PASSWORD: &str = "opensesame";
const CHAT: &str = "meetatthebridge";

fn stderr_of(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

fn log_in(home: &Path) -> String {
    let read = |name| fs::read_to_string(home.join("bolo/logs").join(name)).unwrap_or_default();
    ["bolo.2.log", "bolo.1.log", "bolo.log"].map(read).concat()
}

/// The address and the token of a private monitor's web page.
fn page_of(monitor: &mut Station) -> [String; 2] {
    let is_page = |event: &serde_json::Value| event["http"].is_string();
    let heard = monitor.heard("listening").into_iter().find(|event| is_page(event)).cloned();
    let page = heard.unwrap_or_else(|| monitor.next_where("listening", is_page));
    ["http", "token"].map(|field| page[field].as_str().unwrap().to_owned())
}

fn wait_for_chat([address, token]: &[String; 2]) {
    let state = || http::get(address, &format!("/api/state?token={token}")).text();
    eventually("the message", || state().contains(CHAT).then_some(()));
}

/// Looks for `secret` as text, and as a list of bytes.
#[track_caller]
fn assert_absent(log: &str, secret: &str) {
    let bytes = format!("{:?}", secret.as_bytes());
    for form in [secret, bytes.trim_matches(['[', ']'])] {
        assert_eq!(log.lines().find(|line| line.contains(form)), None);
    }
}

#[test]
fn rust_log_chooses_what_a_command_prints_and_one_with_no_window_keeps_no_file() {
    let home = tempdir().unwrap();
    let info = || at_home(bolo("map info kestrel-island"), home.path());
    let with = |filter| stderr_of(info().env("RUST_LOG", filter));
    assert_eq!(stderr_of(&mut info()), "");
    assert_eq!(with(""), "");
    assert!(with("info").contains(concat!("bolo ", env!("CARGO_PKG_VERSION"), " started")));
    let store = with("bolo_store=debug");
    assert!(store.contains("reading a map") && !store.contains("started"), "{store}");
    assert!(with("bolo=loud").starts_with("bolo: warning: RUST_LOG is ignored"));
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn a_failure_is_logged_as_one_line_of_plain_text() {
    let home = tempdir().unwrap();
    let play = || at_home(bolo("play"), home.path());
    assert_refused(&play().output().unwrap(), "no display");
    assert_refused(&play().args(["--map", "a\nforged\x1b[2J"]).output().unwrap(), "forged");
    let log = log_in(home.path());
    assert_eq!(log.matches(" started os=linux").count(), 2, "{log}");
    assert!(log.contains("no display") && log.contains("a\u{fffd}forged\u{fffd}[2J"), "{log}");
    assert!(log.lines().all(|line| line.starts_with('[')), "{log}");
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn a_log_that_cannot_be_kept_changes_nothing() {
    let home = tempdir().unwrap();
    fs::create_dir_all(home.path().join("bolo/logs/bolo.log")).unwrap();
    let play = || at_home(bolo("play"), home.path());
    assert_refused(&play().output().unwrap(), "no display");
    assert!(stderr_of(play().env("RUST_LOG", "info")).contains("cannot keep a log"));
}

#[test]
#[cfg(unix)]
fn a_monitor_logs_no_password_token_or_chat_at_any_level() {
    let home = tempdir().unwrap();
    let traced = |mut command: Command, name: &str| {
        command.env("RUST_LOG", "trace").stderr(File::create(home.path().join(name)).unwrap());
        command.args(["--password", PASSWORD]);
        at_home(command, home.path())
    };
    let mut monitor = Station::ready(&mut traced(bolo("monitor --http 127.0.0.1:0"), "monitor"));
    let page = page_of(&mut monitor);

    let brain = home.path().join("brain.sh");
    let script = r#"while read -r line; do
        case $line in '{"type":"observation"'*)
            turn=${line#*\"turn\":}; turn=${turn%%,*}
            echo "{\"turn\":$turn,\"command\":{\"do\":\"say\",\"text\":\"CHAT\"}}";;
        esac
    done"#;
    fs::write(&brain, script.replace("CHAT", CHAT)).unwrap();
    let mut guest = traced(monitor.guest(""), "guest");
    let mut guest = Station::ready(guest.arg("--brain").arg(format!("sh '{}'", brain.display())));
    wait_for_chat(&page);
    let [address, token] = &page;
    assert_eq!(http::get(address, &format!("/?token={token}0")).status, 401);
    for station in [&mut guest, &mut monitor] {
        station.process.signal("TERM");
        station.finish();
    }

    let log = ["monitor", "guest"].map(|it| fs::read_to_string(home.path().join(it)).unwrap());
    let log = log.concat();
    assert!(log.contains("serving the web page") && log.contains("refused a web request"));
    for secret in [PASSWORD, token, CHAT] {
        assert_absent(&log, secret);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn two_windows_share_a_log_that_holds_no_password_or_chat() {
    let mut desktop = Desktop::start();
    let traced = |desktop: &Desktop, words: &str| {
        let words = format!("{words} --listen 127.0.0.1:0 --password {PASSWORD}");
        let mut command = desktop.bolo("shared", &words);
        command.env("RUST_LOG", "trace");
        command
    };
    let command = traced(&desktop, "host --name Ada --monitors on");
    let mut ada = Player::runs(&mut desktop, "ada", command);
    let address = ada.station.next("listening")["addr"].as_str().unwrap().to_owned();
    let command = traced(&desktop, &format!("join {address} --name Bo"));
    let mut bo = Player::runs(&mut desktop, "bo", command);
    // Its web page shows when the message has gone round.
    let witness = format!("monitor {address} --http 127.0.0.1:0 --password {PASSWORD}");
    let mut witness = Station::ready(&mut desktop.bolo("monitor", &witness));
    let page = page_of(&mut witness);
    bo.sees("game");
    ada.sees("game").station.sees(3, 2);
    ada.presses(&desktop, "Return").types(&desktop, CHAT).presses(&desktop, "Return");
    wait_for_chat(&page);
    bo.quits();
    ada.quits();

    let log = log_in(&desktop.home("shared"));
    for player in [&ada, &bo] {
        let prefix = format!("[{}] ", player.station.process.0.id());
        let own = Vec::from_iter(log.lines().filter(|line| line.starts_with(&prefix))).join("\n");
        for expected in ["opened the window", "sound device", "screen=\"game\"", "finished"] {
            assert!(own.contains(expected), "no `{expected}` in: {own}");
        }
        assert!(player.was_told(PASSWORD).is_empty() && player.was_told(CHAT).is_empty());
    }
    assert_absent(&log, PASSWORD);
    assert_absent(&log, CHAT);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_brain_that_cannot_start_is_logged_without_its_command_line() {
    let desktop = Desktop::start();
    let mut play = desktop.bolo("ada", "play --brain");
    let output = play.arg(format!("no-such-brain --key {PASSWORD}")).output().unwrap();
    assert_refused(&output, "no-such-brain");
    let log = log_in(&desktop.home("ada"));
    assert!(log.contains("cannot start a brain"), "{log}");
    assert_absent(&log, PASSWORD);
}

#[test]
#[cfg(all(debug_assertions, target_os = "linux"))]
fn a_panic_leaves_a_report_and_says_where() {
    let home = tempdir().unwrap();
    let output = at_home(bolo("ports"), home.path()).env("BOLO_TEST_PANIC", "1").output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    let path = told.lines().last().and_then(|line| line.split_once("There is a report in "));
    let report = std::fs::read_to_string(path.unwrap().1).unwrap();
    assert!(report.contains("PANIC in bolo") && report.contains("asked to panic"), "{report}");
    assert!(report.contains("report_panics") && !output.status.success(), "{report}");
}

#[test]
#[cfg(debug_assertions)]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn the_title_tells_of_a_crash_once() {
    let mut desktop = Desktop::start();
    desktop.bolo("ada", "").env("BOLO_TEST_PANIC", "1").output().unwrap();
    for (picture, times) in [("after-crash", 1), ("after-that", 0)] {
        let command = desktop.bolo("ada", "--listen 127.0.0.1:0");
        let mut ada = Player::opens(&mut desktop, "ada", command);
        ada.photographs(&desktop, picture).quits();
        assert_eq!(ada.was_told("bolo.log").len(), times);
        desktop.forget_windows();
    }
}
