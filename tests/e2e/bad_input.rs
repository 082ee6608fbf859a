//! Whatever is wrong, `bolo` says so in one line and exits with status 1.

use std::fs::{self, File};
use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use crate::support::station::Station;
use crate::support::{assert_refused, bolo};
use bolo_core::session::PROTOCOL_VERSION;
use ringnet::{Application, Config, Event, Turn, tcp};
use tempfile::tempdir;

const ISLAND: &[u8] = include_bytes!("../../maps/kestrel-island.map");

/// The time limit ends a game that should never have begun.
fn game(arguments: &str) -> Command {
    let (command, options) = arguments.split_once(' ').unwrap();
    bolo(&format!("{command} --headless --time-limit 1s {options}"))
}

fn join(addr: impl std::fmt::Display) -> Command {
    bolo(&format!("join {addr} --headless --listen 127.0.0.1:0"))
}

#[track_caller]
fn refused(command: &mut Command, cause: &str) {
    assert_refused(&command.output().unwrap(), cause);
}

#[test]
fn a_missing_map() {
    refused(&mut game("play --map atlantis"), "atlantis: no such file");
}

#[test]
fn a_truncated_foreign_or_newer_map() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("bad.map");
    let files: [(&[u8], _); 4] = [
        (&ISLAND[..100], "truncated"),
        (b"", "not a bolo map"),
        (b"GIF89a, a picture of an island", "not a bolo map"),
        (b"BMAPBOLO\x02\0\0\0", "version 2"),
    ];
    for (bytes, cause) in files {
        fs::write(&map, bytes).unwrap();
        refused(game("host --listen 127.0.0.1:0 --map").arg(&map), cause);
        refused(bolo("map info").arg(&map), cause);
    }
}

#[test]
fn a_huge_map() {
    let folder = tempdir().unwrap();
    let map = folder.path().join("huge.map");
    File::create(&map).unwrap().set_len(5 << 20).unwrap();
    refused(bolo("map info").arg(&map), "larger than 4 mib");
}

#[test]
fn nowhere_to_save_the_map() {
    let folder = tempdir().unwrap();
    let output = game("play --save-map").arg(folder.path().join("no/such.map")).output().unwrap();
    assert_refused(&output, "cannot write the map");
    assert!(output.stdout.is_empty(), "the game began");
}

#[test]
fn a_refused_connection() {
    // Bound but not listening, so that no other test can be given the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    refused(&mut join(socket.local_addr().unwrap()), "connection refused");
}

#[test]
fn an_address_with_a_bad_port() {
    refused(&mut join("127.0.0.1:99999"), "port is not a number");
}

#[test]
fn a_port_in_use() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    refused(&mut game(&format!("host --listen {}", taken.local_addr().unwrap())), "in use");
}

#[test]
fn a_full_game() {
    let mut host = Station::ready(&mut bolo("host --headless --bots 16 --time-limit 1m"));
    host.sees(1, 16);
    refused(join(&host.addr).args(["--bots", "1"]), "the game is full");
    host.sees(1, 16);
}

#[test]
fn another_protocol_version() {
    struct Silent;
    impl Application for Silent {
        fn event(&mut self, _: Duration, _: Event<'_>) {}
        fn turn(&mut self, _: Duration, _: &mut Turn) {}
    }
    let config = Config::new(bolo_runtime::PROTOCOL_NAME, PROTOCOL_VERSION + 1);
    let node = tcp::Node::bind(([127, 0, 0, 1], 0).into(), config, Silent).unwrap();
    let (addr, handle) = (node.local_addr(), node.handle());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let future_release = std::thread::spawn(move || runtime.block_on(node.found()));

    refused(&mut join(addr), "protocol version");
    handle.leave();
    future_release.join().unwrap().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn no_display() {
    for arguments in ["", "play", "host --listen 127.0.0.1:0"] {
        refused(&mut bolo(arguments), "display");
    }
}

#[test]
fn a_wrong_command_line_exits_with_status_2_instead() {
    for arguments in ["plya", "play --bots 17", "play --time-limit soon", "map info"] {
        assert_eq!(bolo(arguments).output().unwrap().status.code(), Some(2), "{arguments}");
    }
}
