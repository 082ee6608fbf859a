//! Two players in two real windows. Their last pictures are left in `target/tmp`.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use bolo_core::map::{Map, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Square};
use support::bolo;
use support::desktop::{Desktop, eventually};
use support::station::Station;
use tempfile::tempdir;

/// Two starts side by side, each facing a moored boat. However many shots hit it, it changes once.
fn two_boats() -> Map {
    let mut map = Map::default();
    for y in [126, 130] {
        map.starts.push(Start::new(Square::new(124, y), Facing::new(4)));
        map.grid.set(Square::new(127, y), Terrain::Boat);
    }
    map
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn what_each_player_shoots_sinks_for_both() {
    let folder = tempdir().unwrap();
    let [map, saved @ ..] = ["boats", "host", "guest"].map(|name| folder.path().join(name));
    fs::write(&map, two_boats().write().unwrap()).unwrap();

    let mut desktop = Desktop::start();
    let mut open = |command: &mut Command, save_to| {
        command.env("DISPLAY", &desktop.name).arg("--save-map").arg(save_to);
        (Station::ready(command), desktop.next_window())
    };
    let host = open(bolo("host --name Ada --map").arg(&map), &saved[0]);
    let guest = open(bolo("join --name Bo").arg(&host.0.addr), &saved[1]);
    let mut players = [host, guest];

    let picture =
        |index| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("window-{index}.png"));
    for (index, (station, window)) in players.iter_mut().enumerate() {
        station.sees(2, 2);
        eventually("a picture", || {
            (desktop.photograph(window, &picture(index)) > 100).then_some(())
        });
    }
    for shooter in 0..2 {
        desktop.press(&players[shooter].1, "keydown space");
        for (station, _) in &mut players {
            station.next_where("status", |now| now["map_changes"].as_u64() > Some(shooter as u64));
        }
        desktop.press(&players[shooter].1, "keyup space");
    }
    for (index, (_, window)) in players.iter().enumerate() {
        desktop.photograph(window, &picture(index));
    }

    for (station, _) in &mut players {
        station.process.signal("TERM");
        station.finish();
    }
    for file in saved {
        let grid = Map::read(&fs::read(file).unwrap()).unwrap().grid;
        assert!([126, 130].iter().all(|&y| grid.terrain(Square::new(127, y)) == Terrain::River));
    }
}
