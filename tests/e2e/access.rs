//! Who gets in by default: which networks, a resumed private game, its web page, and those who
//! are banned or locked out. Also the login name, which is sent only once it is accepted.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::browser::Browser;
use crate::support::desktop::Desktop;
use crate::support::lan::Lan;
use crate::support::player::Player;
use crate::support::station::{Station, play_as_one};
use crate::support::{assert_refused, at_home, bolo, http};

const OUTSIDE: &str = "only from its own networks";
const LOGIN: &str = "ada.lovelace";

fn start(lan: &Lan, machine: usize, words: &str) -> Station {
    let command = bolo(&format!("{words} --headless --bots 1"));
    Station::alone(&mut lan.on(machine, &command)).once_ready()
}

#[track_caller]
fn is_refused(lan: &Lan, machine: usize, words: &str) {
    let mut command = lan.on(machine, &bolo(&format!("{words} --headless")));
    let mut caller = Station::alone(command.stderr(Stdio::piped()));
    caller.next("listening");
    let complaint = refusal_of(caller);
    assert!(complaint.contains(OUTSIDE) && complaint.contains("--public"), "{complaint}");
}

/// Checks that it exits with 1 and no further event, and gives its standard error.
#[track_caller]
fn refusal_of(mut station: Station) -> String {
    assert_eq!(station.next_of_any_kind(), None);
    let complaint = std::io::read_to_string(station.process.0.stderr.take().unwrap()).unwrap();
    assert_eq!(station.process.0.wait().unwrap().code(), Some(1), "{complaint}");
    complaint
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_game_with_no_password_takes_newcomers_only_from_its_own_networks() {
    let lan = Lan::routed(&["192.0.2.1/24", "192.0.2.2/24", "100.64.7.1/32", "203.0.113.5/24"]);
    let mut stations = vec![start(&lan, 0, "host"), start(&lan, 1, "join 192.0.2.1 --public")];
    // The host's address is outside this one's networks, and must still be able to call it.
    stations.push(start(&lan, 2, "join 192.0.2.1"));
    for member in ["192.0.2.1", "192.0.2.2", "100.64.7.1"] {
        for command in ["join", "watch", "monitor"] {
            is_refused(&lan, 3, &format!("{command} {member}"));
        }
    }
    play_as_one(&mut stations, 3);
    assert!(stations.iter().all(|station| station.heard("failure").is_empty()));

    drop(stations.remove(0));
    stations[0].next_where("status", |now| now["stations"] == 2);
    is_refused(&lan, 3, "join 192.0.2.2");
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn the_same_holds_over_ipv6() {
    let lan = Lan::routed(&["2001:db8:1::1/64", "2001:db8:1::2/64", "2001:db8:2::1/64"]);
    let mut stations = [start(&lan, 0, "host"), start(&lan, 1, "join 2001:db8:1::1")];
    is_refused(&lan, 2, "join 2001:db8:1::1");
    play_as_one(&mut stations, 2);
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_public_or_private_game_is_joined_from_anywhere_through_any_member() {
    for (hosts, guests) in [("--public", ""), ("--password sesame", "--password sesame")] {
        let lan = Lan::routed(&["192.0.2.1/24", "198.51.100.1/24", "203.0.113.5/24"]);
        let mut host = start(&lan, 0, &format!("host {hosts}"));
        let guest = start(&lan, 1, &format!("join 192.0.2.1 {guests}"));
        host.process.signal("TERM");
        host.finish();
        let mut stations = [guest, start(&lan, 2, &format!("join 198.51.100.1 {guests}"))];
        stations[0].next_where("status", |now| now["stations"] == 2);
    }
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn the_page_of_a_game_with_no_password_is_for_those_who_could_join_it() {
    let test = "access::the_page_of_a_game_with_no_password_is_for_those_who_could_join_it";
    Lan::from_inside(test, 3, |lan| {
        lan.readdress(&["192.0.2.1/24", "192.0.2.2/24", "203.0.113.5/24"]);
        for (machine, ip, option, status) in [
            (1, "192.0.2.2", "", 200),
            (2, "203.0.113.5", "", 403),
            (2, "203.0.113.5", "--public", 200),
        ] {
            let command = bolo(&format!("monitor --http [::]:8080 {option}"));
            let mut monitor = Station::alone(&mut lan.on(machine, &command));
            http::address_of(&mut monitor);
            for path in ["/", "/api/state", "/metrics", "/events"] {
                assert_eq!(http::get(&format!("{ip}:8080"), path).status, status, "{ip} {path}");
            }
        }
    });
}

fn monitor(folder: &TempDir, options: &str) -> Command {
    let mut command = bolo(&format!("monitor --listen 127.0.0.1:0 {options} --state"));
    command.arg(folder.path().join("state"));
    command
}

/// Runs until it has saved, and gives the station after it has exited.
fn run_briefly(mut monitor: Command) -> Station {
    let mut station = Station::alone(&mut monitor);
    station.next("state_saved");
    station.process.signal("TERM");
    station.finish();
    station
}

#[test]
#[cfg(unix)]
fn a_private_game_is_resumed_without_its_password_only_on_purpose() {
    let folder = tempdir().unwrap();
    run_briefly(monitor(&folder, "--password sesame"));
    let state = || fs::read(folder.path().join("state")).unwrap();
    let saved = state();

    let mut on_cables = bolo("monitor --serial no-such-port --state");
    on_cables.arg(folder.path().join("state"));
    let others = ["", "--public", "127.0.0.1:1"].map(|options| monitor(&folder, options));
    for mut command in others.into_iter().chain([on_cables]) {
        // It prints no event, so it never listened.
        let complaint = refusal_of(Station::alone(command.stderr(Stdio::piped())));
        assert!(complaint.contains("BOLO_PASSWORD") && complaint.contains("--no-password"));
        assert!(state() == saved);
    }
    let both = monitor(&folder, "--no-password").env("BOLO_PASSWORD", "sesame").output().unwrap();
    assert_eq!(both.status.code(), Some(2));

    for options in ["--password sesame", "--no-password", ""] {
        assert_eq!(run_briefly(monitor(&folder, options)).heard("resuming").len(), 1, "{options}");
    }
}

/// A monitor of a private game, its page's address, and its `listening` event for that.
fn private_monitor(mut command: Command, page: &str) -> (Station, String, Value) {
    let mut monitor = Station::alone(command.args(["--password", "sesame", "--http", page]));
    let page = http::address_of(&mut monitor);
    let listening = monitor.heard("listening")[1].clone();
    (monitor, page, listening)
}

fn status_with_header(page: &str, path: &str, authorization: &str) -> String {
    let mut stream = TcpStream::connect(page).unwrap();
    let headers = format!("Host: {page}\r\nAuthorization: {authorization}\r\n");
    stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
    let mut start = *b"HTTP/1.1 000";
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

#[test]
fn a_private_games_page_api_and_metrics_need_the_token() {
    let folder = tempdir().unwrap();
    let (_monitor, page, listening) = private_monitor(monitor(&folder, ""), "127.0.0.1:0");
    assert_eq!(http::get(&page, "/api/state").status, 401);
    let token = listening["token"].as_str().unwrap();
    assert_eq!(listening["url"], format!("http://{page}/?token={token}"));

    for path in ["/", "/api/state", "/metrics", "/events"] {
        let wrong = ["", "sesame", &token[1..], &format!("{token}0")];
        for offered in wrong {
            let reply = http::get(&page, &format!("{path}?token={offered}"));
            assert_eq!(reply.status, 401, "{path} {offered}");
            assert!(reply.text().contains("This game is private"));
            assert_eq!(status_with_header(&page, path, &format!("Bearer {offered}")), "401");
        }
        assert_eq!(http::ask(&page, &format!("HEAD {path}"), "").status, 401);
        assert_eq!(http::get(&page, &format!("{path}?a=b&token={token}")).status, 200);
        assert_eq!(status_with_header(&page, path, &format!("bearer {token}")), "200");
        assert_eq!(
            status_with_header(&page, &format!("{path}?token={token}"), "Basic eA=="),
            "200"
        );
    }
}

#[test]
fn the_token_outlasts_a_crash_with_or_without_a_state_file() {
    let (folder, home) = (tempdir().unwrap(), tempdir().unwrap());
    let token = |command| private_monitor(command, "127.0.0.1:0").2["token"].clone();
    let stateless = || at_home(bolo("monitor --listen 127.0.0.1:0"), home.path());
    let first = [token(monitor(&folder, "")), token(stateless())];
    assert!(first[0].is_string() && first[0] != first[1]);
    assert_eq!([token(monitor(&folder, "")), token(stateless())], first);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_browser_follows_a_private_game_over_a_restart_until_its_token_is_withdrawn() {
    let folder = tempdir().unwrap();
    let (first, page, listening) = private_monitor(monitor(&folder, ""), "127.0.0.1:0");
    let browser = Browser::start();
    browser.post("url", json!({"url": listening["url"]}));
    browser.waits_until("$('#map-name').textContent === 'Kestrel Island'");
    browser.photograph("private");
    assert_eq!(browser.complaints(), json!([]));

    drop(first);
    browser.waits_until("$('#link').textContent === 'Reconnecting'");
    let second = private_monitor(monitor(&folder, ""), &page);
    browser.waits_until("$('#link').textContent === 'Live'");

    drop(second);
    fs::remove_file(folder.path().join("state.profile/web-token")).unwrap();
    let _third = private_monitor(monitor(&folder, ""), &page);
    browser.waits_until("document.body?.textContent.startsWith('This game is private')");
}

fn host_with_console() -> Station {
    Station::ready(bolo("host --headless --bots 1 --console").stdin(Stdio::piped()))
}

fn order(host: &mut Station, line: &str) {
    writeln!(host.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
}

/// The name of the member who came last.
fn newest_member(host: &mut Station) -> Value {
    order(host, "who");
    host.next("who")["members"].as_array().unwrap().last().unwrap()["name"].clone()
}

#[test]
fn a_banned_spectator_stays_out_when_it_is_started_again() {
    let (mut host, home) = (host_with_console(), tempdir().unwrap());
    let words = format!("watch {} --headless --name Pest", host.addr);
    let watch = || at_home(bolo(&words), home.path());
    let mut pest = Station::ready(watch().stderr(Stdio::null()));
    host.sees(2, 1);
    order(&mut host, "ban Pest");
    pest.next("put_out");
    drop(pest);

    let mut again = Station::start(watch().stderr(Stdio::null()));
    assert_eq!(again.next("put_out")["reason"], "banned");
    assert!(!home.path().join("bolo/profiles/1").exists(), "a player's profile is left free");
}

#[test]
fn whoever_is_turned_away_keeps_nothing_of_the_game() {
    let (mut host, folder) = (host_with_console(), tempdir().unwrap());
    order(&mut host, "lock");
    host.next("lock");
    for command in ["join", "watch"] {
        let (recording, map) = (folder.path().join(command), folder.path().join("map"));
        let mut refused = bolo(&format!("{command} {} --headless --listen 127.0.0.1:0", host.addr));
        refused.arg("--record").arg(&recording).arg("--save-map").arg(&map);
        assert_refused(&refused.output().unwrap(), "locked");
        let mut replay = bolo("replay --headless --save-map");
        assert!(!replay.arg(&map).arg(&recording).output().unwrap().status.success());
        assert!(!map.exists());
    }
}

#[test]
fn the_command_line_does_not_send_the_login_name() {
    let (mut host, home) = (host_with_console(), tempdir().unwrap());
    let mut watch = at_home(bolo(&format!("watch {} --headless", host.addr)), home.path());
    let _spectator = Station::ready(watch.env("USER", LOGIN).env("USERNAME", LOGIN));
    host.sees(2, 1);
    assert_eq!(newest_member(&mut host), "Spectator");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn the_window_sends_the_login_name_only_once_it_is_accepted() {
    let (mut host, mut desktop) = (host_with_console(), Desktop::start());
    let mut join = desktop.bolo("bo", &format!("join {} --listen 127.0.0.1:0", host.addr));
    join.env("USER", LOGIN);
    let mut bo = Player::runs(&mut desktop, "bo", join);
    host.sees(2, 2);
    assert_eq!(newest_member(&mut host), "Player");
    bo.quits();
    desktop.forget_windows();

    Player::prefers(&desktop, "ada", "tutorial_done = true\n");
    let mut menus = desktop.bolo("ada", "--listen 127.0.0.1:0");
    menus.env("USER", LOGIN);
    let mut ada = Player::opens(&mut desktop, "ada", menus);
    ada.opens_from_title(&desktop, "join");
    ada.types(&desktop, &host.addr).presses(&desktop, "Return").sees_menu("name");
    ada.photographs(&desktop, "name").presses(&desktop, "Escape").sees_menu("join");
    assert!(ada.station.heard("listening").is_empty());

    ada.presses(&desktop, "Return").sees_menu("name").presses(&desktop, "Return").sees("game");
    host.catch_up().sees(2, 2);
    assert_eq!(newest_member(&mut host), LOGIN);
    ada.quits();
    let settings = fs::read_to_string(desktop.home("ada").join("bolo/settings.toml")).unwrap();
    assert!(settings.contains(LOGIN), "{settings}");
}

#[test]
#[ignore = "needs Xvfb, and util-linux for a terminal"]
fn a_terminal_is_asked_for_a_name_once() {
    let (mut host, desktop) = (host_with_console(), Desktop::start());
    for (player, typed, name) in [("ada", "\n", LOGIN), ("bo", "Bo\n", "Bo"), ("bo", "", "Bo")] {
        let join = format!("exec \"$BOLO\" join {} --listen 127.0.0.1:0", host.addr);
        let mut terminal = desktop.tool("script --quiet /dev/null --command");
        terminal.arg(join).env("BOLO", env!("CARGO_BIN_EXE_bolo")).stdin(Stdio::piped());
        for (variable, value) in desktop.bolo(player, "").get_envs() {
            match value {
                Some(value) => terminal.env(variable, value),
                None => terminal.env_remove(variable),
            };
        }
        let mut terminal = crate::support::station::Process::start(terminal.env("USER", LOGIN));
        let keyboard = terminal.0.stdin.as_mut().unwrap();
        keyboard.write_all(typed.as_bytes()).unwrap();
        host.catch_up().sees(2, 2);
        assert_eq!(newest_member(&mut host), name);

        keyboard.write_all(b"\x03").unwrap();
        let shown = std::io::read_to_string(terminal.0.stdout.take().unwrap()).unwrap();
        assert_eq!(shown.contains(&format!("Enter for \"{LOGIN}\"")), !typed.is_empty(), "{shown}");
        host.sees(1, 1);
    }
}

#[test]
#[ignore = "needs root, iproute2, Xvfb, xdotool, ImageMagick and software GL"]
fn the_host_screen_makes_a_game_public_and_a_refused_window_says_why() {
    const OPEN_THE_LOBBY: (u32, u32) = (990, 652);
    let (lan, mut desktop) = (Lan::routed(&["192.0.2.1/24", "203.0.113.5/24"]), Desktop::start());
    for is_public in [false, true] {
        let [mut ada, mut bo] = [(0, "ada"), (1, "bo")].map(|(machine, name)| {
            Player::prefers(&desktop, name, &format!("tutorial_done = true\nname = '{name}'\n"));
            let command = lan.on(machine, &desktop.bolo(name, ""));
            Player::opens(&mut desktop, name, command)
        });
        ada.opens_from_title(&desktop, "host");
        if is_public {
            ada.moves(&desktop, "shift+Tab").presses(&desktop, "Return");
        }
        ada.photographs(&desktop, &format!("host-public-{is_public}"));
        ada.strokes(&desktop, &[OPEN_THE_LOBBY]).sees_menu("lobby");
        ada.photographs(&desktop, &format!("lobby-public-{is_public}"));

        bo.opens_from_title(&desktop, "join");
        bo.types(&desktop, "192.0.2.1").presses(&desktop, "Return");
        match is_public {
            true => bo.sees("lobby"),
            false => bo.sees_menu("trouble").photographs(&desktop, "outside"),
        };
        bo.quits();
        ada.quits();
        desktop.forget_windows();
    }
}
