//! Files that are too large or never end, and text that would give orders to a terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use bolo_bots::new_pilot;
use bolo_core::input;
use bolo_core::map::Map;
use bolo_core::peer::{Peer, PeerConfig};
use bolo_core::session::{LocalPlayerId, PROTOCOL_VERSION, Session};
use bolo_core::text::Name;
use bolo_core::world::Options;
use ringnet::{Application, Config, Event, Turn, tcp};
use tempfile::tempdir;

use crate::support::{assert_refused, bolo, island_with_an_owned_base};

/// It clears the screen in two ways, rings the bell, and turns what follows round.
const NASTY: &str = "\u{1b}[2J\u{9b}2J\u{7}\u{202e}evil";
const DECOY: &str = "QQQQQQQQQQQQQQQQ";

#[track_caller]
fn plain_text_of(output: &Output) -> String {
    let text = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{text:?}");
    text
}

#[test]
#[cfg(unix)]
fn a_pipe_is_refused_and_not_waited_on() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("key");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for (command, path) in [
        ("map info", &*pipe),
        ("replay --headless", &pipe),
        ("host --headless --listen 127.0.0.1:0 --time-limit 1s --profile", folder.path()),
    ] {
        assert_refused(&bolo(command).arg(path).output().unwrap(), "not an ordinary file");
    }
}

#[test]
fn a_huge_recording_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge.bolorec");
    let mut file = File::create(&path).unwrap();
    file.write_all(b"BOLOTAPE\0\x01").unwrap();
    file.set_len(256_000_001).unwrap();
    assert_refused(&bolo("replay --headless").arg(&path).output().unwrap(), "at most 256 mb");
}

#[test]
#[cfg(unix)]
fn a_files_name_reaches_no_terminal() {
    let folder = tempdir().unwrap();
    let path = folder.path().join(format!("{NASTY}.map"));
    let printed = |command| plain_text_of(&bolo(command).arg(&path).output().unwrap());
    assert!(printed("map info").contains("evil"));
    fs::write(&path, include_bytes!("../../maps/flint-and-steel.map")).unwrap();
    assert!(printed("map check").contains("evil"));
    let checked: serde_json::Value = serde_json::from_str(&printed("map check --json")).unwrap();
    assert!(checked.to_string().contains("\u{202e}evil"), "a script gets the name whole");

    fs::write(&path, [&b"BOLOTAPE"[..], &[1; 99]].concat()).unwrap();
    assert!(printed("play --headless --time-limit 1s --record").contains("evil.1.map"));
}

#[test]
fn a_strangers_greeting_reaches_no_terminal() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = bolo(&format!("join {} --headless", listener.local_addr().unwrap()));
    let stranger = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        writeln!(stream, "ringnet/{NASTY}").unwrap();
        let _ = stream.read_to_end(&mut Vec::new());
    });
    let output = guest.args(["--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(plain_text_of(&output).contains("evil"));
    stranger.join().unwrap();
}

/// A host that takes a name which no honest copy would send, and wins.
struct Rogue {
    peer: Peer,
    player: LocalPlayerId,
}

impl Application for Rogue {
    fn event(&mut self, now: Duration, event: Event<'_>) {
        self.peer.event(now, event);
    }

    fn turn(&mut self, now: Duration, turn: &mut Turn) {
        let session = self.peer.session_mut();
        let world = session.world().unwrap();
        if world.players_present() == 3 && world.played().is_zero() {
            session.command(self.player, input::Command::Rename(Name::new(DECOY)));
            session.command(self.player, input::Command::Begin);
        }
        let speech = self.peer.next_packet(now, turn.room(), turn.spare_per_lap());
        turn.send(&with_nasty_for_decoy(&speech.payload));
    }
}

/// Opcodes are packed bit to bit, so the name can start anywhere.
fn with_nasty_for_decoy(payload: &[u8]) -> Vec<u8> {
    let bits = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:08b}")).collect::<String>();
    let forged = bits(payload).replace(&bits(DECOY.as_bytes()), &bits(NASTY.as_bytes()));
    let bytes = (0..forged.len()).step_by(8);
    bytes.map(|at| u8::from_str_radix(&forged[at..at + 8], 2).unwrap()).collect()
}

#[test]
fn a_peers_name_reaches_no_terminal() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("won.map");
    island_with_an_owned_base(&map);
    let mut options = Options::default();
    (options.lobby, options.time_limit) = (true, Some(Duration::from_millis(300)));
    let mut session =
        Session::found(&Map::read(&fs::read(map).unwrap()).unwrap(), options, 1, new_pilot);
    let player = session.add_player(Name::new("Rogue"));
    let rogue = Rogue { peer: Peer::new(session, PeerConfig::default()), player };

    let config = Config::new(bolo_runtime::PROTOCOL_NAME, PROTOCOL_VERSION);
    let node = tcp::Node::bind(([127, 0, 0, 1], 0).into(), config, rogue).unwrap();
    let (addr, handle) = (node.local_addr(), node.handle());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let host = std::thread::spawn(move || runtime.block_on(node.found()).map(drop));

    let guests = ["", "--json"].map(|format| {
        let mut guest =
            bolo(&format!("join {addr} --headless --bots 1 --listen 127.0.0.1:0 {format}"));
        guest.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for guest in guests {
        let printed = plain_text_of(&guest.wait_with_output().unwrap());
        assert!(printed.contains("[2J2Jevil"), "{printed}");
    }
    handle.leave();
    host.join().unwrap().unwrap();
}
