//! A modified copy among real processes.

use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::session::{PROTOCOL_VERSION, Session};
use bolo_core::text::Name;
use bolo_runtime::PROTOCOL_NAME;
use ringnet::{Application, Config, Event, Turn, tcp};

use crate::support::bolo;
use crate::support::station::Station;

const HASTE: u32 = 5;

/// It runs the game too fast, and does not leave when it is told to.
struct Hurried(Peer);

impl Application for Hurried {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        self.0.event(now * HASTE, event);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        self.0.turn(now * HASTE, turn);
    }
}

#[test]
fn a_copy_that_runs_too_fast_is_warned_then_removed_and_dropped_from_the_ring() {
    let profiles = tempfile::tempdir().unwrap();
    let start = |mut command: std::process::Command, name| {
        Station::ready(command.arg("--profile").arg(profiles.path().join(name)))
    };
    let mut host = start(bolo("host --headless --bots 1"), "host");
    let guest = start(host.guest("--bots 1"), "guest");
    host.sees(2, 2);

    let mut session = Session::join(1, new_pilot);
    session.add_player(Name::new("Hasty"));
    let (config, via) = (Config::new(PROTOCOL_NAME, PROTOCOL_VERSION), host.addr.parse().unwrap());
    let (_until_done, done) = tokio::sync::oneshot::channel::<()>();
    std::thread::spawn(move || {
        let cheat = Hurried(Peer::new(session, PeerConfig::default()));
        let node = tcp::Node::bind(([127, 0, 0, 1], 0).into(), config, cheat).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            tokio::select! { _ = node.join(vec![via]) => {}, _ = done => {} }
        });
    });

    for station in &mut [host, guest] {
        let warning = station.next("warning");
        assert_eq!([&warning["name"], &warning["breach"]], ["Hasty", "clock"]);
        let removal = station.next("expelled");
        assert_eq!([&removal["name"], &removal["reason"]], ["Hasty", "cheating"]);
        station.sees(2, 2);
        assert_eq!(station.heard("warning").len(), 1);
        assert!(station.heard("accusation").iter().all(|it| it["name"] == "Hasty"));
    }
}
