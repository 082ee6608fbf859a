//! Invites over the internet: machines behind home routers, and a relay of our own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::support::lan::Lan;
use crate::support::relay::Relay;
use crate::support::station::{Process, Station, assert_end_alike};
use crate::support::{assert_refused, at_home, bolo};

const HOST: usize = 0;

/// The relay is the first machine, and each of the others is the router of one home.
struct Internet {
    relay: Relay,
    lan: Lan,
    homes: Vec<usize>,
}

impl Internet {
    fn new(are_strict: &[bool]) -> Self {
        let mut lan = Lan::new(are_strict.len() + 1);
        let homes = (1..).zip(are_strict).map(|(router, &it)| lan.add_behind(router, it)).collect();
        Self { relay: Relay::start(&lan, 0), lan, homes }
    }

    fn bolo(&self, home: usize, arguments: &str) -> Command {
        self.relay.bolo(&self.lan, self.homes[home], arguments)
    }

    fn player(&self, home: usize, arguments: &str) -> Command {
        self.bolo(home, &format!("{arguments} --headless --console --bots 1"))
    }

    fn guest(&self, home: usize, code: &str) -> Station {
        let mut guest = Station::alone(&mut self.player(home, &format!("join {code}")));
        assert_eq!(guest.next("ready")["link"], "remote");
        guest
    }

    /// A player in every home. It waits until each guest's way to the host is as in `routes`.
    fn game(&self, seconds: u32, routes: &[&str]) -> Vec<Station> {
        let hosting = format!("host --invite --time-limit {seconds}s");
        let mut stations = vec![Station::alone(&mut self.player(HOST, &hosting))];
        let code = stations[HOST].invite_code();
        stations.extend((1..self.homes.len()).map(|home| self.guest(home, &code)));
        for (guest, &route) in stations[1..].iter_mut().zip(routes) {
            guest
                .next_where("status", |it| it["route"] == route && it["tanks"] == self.homes.len());
        }
        stations
    }

    #[track_caller]
    fn assert_refuses(&self, code: &str, cause: &str) {
        assert_refused(&self.player(1, &format!("join {code}")).output().unwrap(), cause);
    }
}

const ONE_STRICT: [bool; 4] = [false, false, false, true];
const ONE_RELAYED: [&str; 3] = ["direct", "direct", "relayed"];

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn four_players_behind_four_routers_play_to_the_end() {
    let internet = Internet::new(&ONE_STRICT);
    let mut stations = internet.game(15, &ONE_RELAYED);
    assert_end_alike(&mut stations);
    assert!(stations.iter().all(|it| it.heard("ready").len() == 1));
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn the_game_outlives_its_inviter() {
    let internet = Internet::new(&ONE_STRICT);
    let mut guests = internet.game(35, &ONE_RELAYED);
    drop(guests.remove(HOST));
    for guest in &mut guests {
        guest.next_where("status", |it| it["stations"] == 1 && it["remotes"] == 2);
    }
    assert_end_alike(&mut guests);
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn direct_paths_outlive_the_relay() {
    let mut internet = Internet::new(&[false; 4]);
    let mut stations = internet.game(25, &["direct"; 3]);
    internet.relay.kill();
    assert_end_alike(&mut stations);
    assert!(stations.iter().all(|it| it.heard("ready").len() == 1));
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn a_guest_whose_address_changes_plays_on() {
    let internet = Internet::new(&[false; 2]);
    let mut stations = internet.game(35, &["direct"]);
    let (router, home) = (2, internet.homes[1]);
    internet.lan.ip(router, "-4 address flush dev eth0");
    internet.lan.ip(router, "address add 192.0.2.99/24 dev eth0");
    internet.lan.ip(home, "-4 address flush dev eth0");
    internet.lan.ip(home, "address add 192.168.2.77/24 dev eth0");
    internet.lan.ip(home, "route add default via 192.168.2.1");
    assert_end_alike(&mut stations);
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn each_code_that_does_not_work_has_its_own_message() {
    let mut internet = Internet::new(&[false; 2]);
    let mut host = Station::alone(&mut internet.player(HOST, "host --invite"));
    let first = host.invite_code();
    let mut early = internet.guest(1, &format!("'{} {}'", &first[..50], &first[50..]));
    host.command("uninvite");
    host.next("invite_withdrawn");
    internet.assert_refuses(&first, "withdrawn");

    host.command("invite");
    let second = host.invite_code();
    internet.assert_refuses(&first, "withdrawn");
    let late = internet.guest(1, &second);
    early.sees(1, 3);

    let mut remote = internet.player(HOST, "join localhost --link remote");
    let mut remote = Station::alone(remote.stderr(Stdio::piped())).once_ready();
    remote.command("invite");
    let mut complaints = BufReader::new(remote.process.0.stderr.take().unwrap()).lines();
    assert!(complaints.any(|line| line.unwrap().contains("cannot take guests")));

    drop((host, early, late, remote));
    internet.assert_refuses(&second, "does not answer");
    internet.relay.kill();
    let mut host = Station::alone(&mut internet.player(HOST, "host --invite"));
    internet.assert_refuses(&second, "relay https://192.0.2.1 cannot be reached");
    assert!(host.next("invite_failed")["reason"].as_str().unwrap().contains("cannot be reached"));
    host.command("invite");
    host.command("uninvite");
    host.next("invite_withdrawn");
    assert!(host.heard("invite").is_empty());
}

#[test]
fn a_mistyped_code_is_refused_before_anything_is_sent() {
    let join = bolo("join boloinviteaeaqcaibaeaq --headless --relay http://127.0.0.1:9").output();
    assert_refused(&join.unwrap(), "mistyped");
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl and iroh-relay"]
fn a_monitors_code_survives_a_restart_and_is_in_no_log_or_recording() {
    let (internet, folder) = (Internet::new(&[false; 2]), tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name);
    let start = |home, name: &str, arguments: &str| {
        let arguments =
            format!("{arguments} --record {}", path(&format!("{name}.bolorec")).display());
        let mut command = at_home(internet.bolo(home, &arguments), folder.path());
        command
            .env("RUST_LOG", "trace")
            .stderr(fs::File::create(path(&format!("{name}.log"))).unwrap());
        Station::alone(&mut command)
    };
    let monitor = format!("monitor --invite --state {}", path("game.state").display());
    let code = start(HOST, "first", &monitor).invite_code();
    let mut monitor = start(HOST, "second", &monitor);
    assert_eq!(monitor.invite_code(), code);
    let mut guest = start(1, "guest", &format!("join {code} --headless --bots 1"));
    guest.next("ready");
    for station in [&mut guest, &mut monitor] {
        station.process.signal("TERM");
        station.finish();
    }
    // These letters spell part of the secret.
    let secret = &code[66..86];
    for name in ["guest.log", "guest.bolorec", "second.log", "second.bolorec", "game.state"] {
        let written = fs::read(path(name)).unwrap();
        assert!(
            !written.is_empty() && !String::from_utf8_lossy(&written).contains(secret),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs root, network namespaces, nftables, openssl, tcpdump and iroh-relay"]
fn nothing_is_sent_until_the_host_invites_and_then_only_to_its_relay() {
    let internet = Internet::new(&[false]);
    // Discovery is multicast, and stays on the LAN. Loopback is watched too, for a name server there.
    let sent = "(ip and not dst net 224.0.0.0/4 and not dst host 192.168.1.2) or (ip6 and not dst net ff00::/8 and not icmp6)";
    let mut tcpdump = Command::new("tcpdump");
    tcpdump.args(["-i", "any", "-ttnlq", "--immediate-mode", "-Z", "root", sent]);
    let mut capture =
        Process::start(internet.lan.on(internet.homes[HOST], &tcpdump).stderr(Stdio::piped()));
    let mut notes = BufReader::new(capture.0.stderr.take().unwrap()).lines();
    assert!(notes.any(|line| line.unwrap().contains("listening on")));

    let mut host = Station::alone(&mut internet.player(HOST, "host"));
    host.next("checkpoint");
    let invited_at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64();
    host.command("invite");
    assert_eq!(host.next("relay")["url"], internet.relay.url);
    host.invite_code();
    host.next("checkpoint");

    capture.signal("TERM");
    let packets = BufReader::new(capture.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let packets: Vec<_> = packets.filter(|line| !line.is_empty()).collect();
    assert!(!packets.is_empty());
    for packet in packets {
        let time: f64 = packet.split(' ').next().unwrap().parse().unwrap();
        assert!(time >= invited_at && packet.contains("> 192.0.2.1."), "{packet}");
    }
}
