//! Finding games on a LAN. Each test runs on the first machine of its own, and looks from there.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use crate::support::bolo;
use crate::support::desktop::eventually;
use crate::support::lan::Lan;
use crate::support::station::Station;
use bolo_core::input::Command;
use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_runtime::{LanBrowser, LanGame, LaunchConfig, StartMode};
use mdns_sd::{ServiceDaemon, ServiceInfo};

fn start(lan: &Lan, machine: usize, words: &str) -> Station {
    Station::alone(&mut lan.on(machine, &bolo(&format!("{words} --headless")))).once_ready()
}

fn at(machine: usize, port: u16) -> SocketAddr {
    SocketAddr::new(Lan::address(machine).parse().unwrap(), port)
}

fn island() -> Map {
    Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap()
}

/// Waits until the list of games is as wanted.
#[track_caller]
fn sees(browser: &LanBrowser, what: &str, is_wanted: impl Fn(&[LanGame]) -> bool) -> Vec<LanGame> {
    eventually(what, || {
        std::thread::sleep(Duration::from_millis(20));
        Some(browser.games()).filter(|games| is_wanted(games))
    })
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_game_is_found_until_its_last_member_has_gone() {
    Lan::from_inside("discovery::a_game_is_found_until_its_last_member_has_gone", 4, |lan| {
        let browser = LanBrowser::start().unwrap();
        let mut host = start(&lan, 1, "host --bots 1");
        let found = sees(&browser, "the game", |games| games.len() == 1).remove(0);
        assert!(found.is_compatible && !found.is_in_lobby);
        assert_eq!((found.map.as_str(), found.addresses), ("Kestrel Island", vec![at(1, 50000)]));

        let guest = start(&lan, 2, &format!("join {} --bots 2", at(1, 50000)));
        sees(&browser, "both members", |games| {
            assert_eq!(games.len(), 1);
            games[0].players == 3 && games[0].addresses == [at(1, 50000), at(2, 50000)]
        });

        host.process.signal("TERM");
        host.finish();
        let left = sees(&browser, "the guest alone", |games| games[0].addresses == [at(2, 50000)]);
        assert_eq!(left[0].id, found.id);
        // With the first free profile, it might be the host come back, and bring a bot fewer.
        let profile = tempfile::tempdir().unwrap();
        let (address, folder) = (left[0].addresses[0], profile.path().display());
        let latecomer = start(&lan, 3, &format!("join {address} --bots 2 --profile {folder}"));
        // The host's bot has played on.
        sees(&browser, "the latecomer", |games| games[0].players == 5);

        // Killed, they say no goodbye.
        drop((guest, latecomer));
        sees(&browser, "an empty list", <[_]>::is_empty);
    });
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_game_with_a_password_is_listed_once_and_tells_nothing() {
    Lan::from_inside(
        "discovery::a_game_with_a_password_is_listed_once_and_tells_nothing",
        3,
        |lan| {
            let browser = LanBrowser::start().unwrap();
            let _host = start(&lan, 1, "host --bots 1 --password sesame");
            let _guest = start(&lan, 2, &format!("join {} --password sesame", at(1, 50000)));
            let has_both = |games: &[LanGame]| games.iter().any(|game| game.addresses.len() == 2);
            let found = sees(&browser, "both members", has_both).remove(0);
            assert!(found.needs_password && found.is_compatible);
            assert_eq!(
                (found.name.as_str(), found.map.as_str(), found.players),
                ("Private game", "", 0)
            );
        },
    );
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn the_list_follows_a_game_from_lobby_to_end_to_next_round() {
    Lan::from_inside(
        "discovery::the_list_follows_a_game_from_lobby_to_end_to_next_round",
        1,
        |_lan| {
            let mut plan = LaunchConfig::new(StartMode::Host(island()));
            (plan.announce, plan.player, plan.options.lobby) = (true, Some(Name::new("Zoë")), true);
            plan.options.time_limit = Some(Duration::from_secs(3));
            let mut options = plan.options.clone();
            let (game, _events) = bolo_runtime::start(plan).unwrap();

            let browser = LanBrowser::start().unwrap();
            let is_hers = |game: &LanGame| game.name.as_str() == "Zoë" && game.is_in_lobby;
            sees(&browser, "the lobby", |games| games.iter().any(is_hers));
            game.command(Command::Begin);
            sees(&browser, "play", |games| !games[0].is_in_lobby);
            sees(&browser, "the end", <[_]>::is_empty);
            options.map_name = Name::new("Second");
            game.session_mut(|session| session.propose_round(&island(), options));
            let next = sees(&browser, "the next round", |games| games.iter().any(is_hers));
            assert_eq!((next.len(), next[0].map.as_str()), (1, "Second"));
        },
    );
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_station_announces_only_where_it_listens() {
    Lan::from_inside("discovery::a_station_announces_only_where_it_listens", 2, |lan| {
        lan.ip(1, "address add 192.0.2.99/24 dev eth0");
        lan.ip(1, "link add name other up type veth peer name far");
        lan.ip(1, "link set dev far up");
        lan.ip(1, "address add 198.51.100.1/24 dev other");
        let browser = LanBrowser::start().unwrap();
        let unseen = ["--listen 127.0.0.1:1001", "--listen 198.51.100.1:1002", "--no-discovery"];
        let _unseen = unseen.map(|options| start(&lan, 1, &format!("host {options}")));
        // Two games that differ in nothing but their addresses.
        let seen = [at(1, 1003), at(1, 1004)];
        let mut hosts = seen.map(|address| start(&lan, 1, &format!("host --listen {address}")));

        sees(&browser, "two games", |games| games.len() >= 2);
        // By now the others have had longer than these two needed.
        hosts[1].catch_up().next("status");
        let mut addresses: Vec<_> = browser.games().into_iter().map(|it| it.addresses).collect();
        addresses.sort();
        assert_eq!(addresses, seen.map(|address| [address]));
    });
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn another_version_is_listed_as_incompatible() {
    Lan::from_inside("discovery::another_version_is_listed_as_incompatible", 1, |_lan| {
        let says = [("version", "999"), ("game", "1"), ("name", "From\u{1b}\nlater")];
        let (kind, ip) = ("_bolo-ring._tcp.local.", Lan::address(0));
        let service = ServiceInfo::new(kind, "later", "later.local.", ip, 7, &says[..]).unwrap();
        let daemon = ServiceDaemon::new().unwrap();
        daemon.register(service).unwrap();

        let found = sees(&LanBrowser::start().unwrap(), "the game", |games| games.len() == 1);
        assert_eq!((found[0].name.as_str(), found[0].is_compatible), ("From later", false));
    });
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn a_game_goes_on_when_the_port_for_discovery_is_taken() {
    Lan::from_inside("discovery::a_game_goes_on_when_the_port_for_discovery_is_taken", 2, |lan| {
        let _taken = UdpSocket::bind("[::]:5353").or_else(|_| UdpSocket::bind("0.0.0.0:5353"));
        let complaint = LanBrowser::start().err().expect("the port is free").to_string();
        assert!(complaint.starts_with("cannot look for games on the LAN"), "{complaint}");

        let mut host = start(&lan, 0, "host --bots 1");
        let _guest = start(&lan, 1, &format!("join {} --bots 1", at(0, 50000)));
        host.sees(2, 2);
    });
}
