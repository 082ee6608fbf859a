//! Two players in two real windows. Their last pictures are left in `target/tmp`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::desktop::{Desktop, eventually};
use crate::support::station::Station;
use bolo_core::map::{Map, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Square};
use tempfile::{TempDir, tempdir};

const HOST: usize = 0;
const GUEST: usize = 1;
/// Of the two starts. Both face east, and either player may get either.
const ROWS: [u8; 2] = [124, 132];
const START_COLUMN: u8 = 124;

struct Pair {
    name: &'static str,
    players: [(Station, String); 2],
    desktop: Desktop,
    folder: TempDir,
}

impl Pair {
    /// Each tank begins with the squares of `ahead` in a row before it, and a tree behind it. That
    /// touches no other land, so nothing grows.
    fn open(name: &'static str, ahead: &[Terrain]) -> Self {
        let mut map = Map::default();
        for y in ROWS {
            map.starts.push(Start::new(Square::new(START_COLUMN, y), Facing::new(4)));
            map.grid.set(Square::new(START_COLUMN - 1, y), Terrain::Forest);
            for (x, &terrain) in (START_COLUMN + 1..).zip(ahead) {
                map.grid.set(Square::new(x, y), terrain);
            }
        }
        let (folder, mut desktop) = (tempdir().unwrap(), Desktop::start());
        let file = folder.path().join("map");
        fs::write(&file, map.write().unwrap()).unwrap();

        let open = |desktop: &mut Desktop, mut command: Command, player: usize| {
            let save_to = folder.path().join(player.to_string());
            (Station::ready(command.arg("--save-map").arg(save_to)), desktop.next_window())
        };
        let mut command = desktop.bolo("ada", "host --name Ada --map");
        command.arg(&file);
        let host = open(&mut desktop, command, HOST);
        let command = desktop.bolo("bo", &format!("join --name Bo {}", host.0.addr));
        let guest = open(&mut desktop, command, GUEST);
        let mut pair = Self { name, players: [host, guest], desktop, folder };
        for player in [HOST, GUEST] {
            pair.players[player].0.sees(2, 2);
            eventually("the tools", || pair.shows(player, "72x70+12+12", GOLD).then_some(()));
        }
        pair
    }

    fn press(&self, player: usize, keys: &str) {
        self.desktop.press(&self.players[player].1, keys);
    }

    fn click(&self, player: usize, (x, y): (u16, u16)) {
        let window = &self.players[player].1;
        self.press(player, &format!("mousemove --window {window} {x} {y} click 1"));
    }

    /// Waits until both have seen the map change so many times.
    fn changed(&mut self, times: u64) {
        for (station, _) in &mut self.players {
            station.next_where("status", |now| now["map_changes"].as_u64() >= Some(times));
        }
    }

    fn photograph(&self, player: usize) -> PathBuf {
        let file =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{player}.png", self.name));
        self.desktop.photograph(&self.players[player].1, &file);
        file
    }

    fn shows(&self, player: usize, part: &str, colour: &str) -> bool {
        self.desktop.shows(&self.players[player].1, part, colour)
    }

    /// Ends the game. Gives the first squares ahead of each start, on which both must agree.
    fn finish<const SQUARES: usize>(mut self) -> [[Terrain; SQUARES]; 2] {
        for player in [HOST, GUEST] {
            self.photograph(player);
        }
        let [host, guest] = [HOST, GUEST].map(|player| {
            let station = &mut self.players[player].0;
            station.process.signal("TERM");
            station.finish();
            let saved = fs::read(self.folder.path().join(player.to_string())).unwrap();
            let grid = Map::read(&saved).unwrap().grid;
            let ahead = |n: usize, y| grid.terrain(Square::new(START_COLUMN + 1 + n as u8, y));
            ROWS.map(|y| std::array::from_fn(|n| ahead(n, y)))
        });
        assert_eq!(host, guest);
        host
    }
}

/// The colours of the chosen tool, and of the first side.
const GOLD: &str = "#F5C744";
const GREEN: &str = "#2FD673";

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn what_each_player_shoots_sinks_for_both() {
    use Terrain::{Boat, River};
    // However many shots hit a boat, it changes once.
    let mut pair = Pair::open("boats", &[River, River, Boat]);
    for (shooter, changes) in [(HOST, 1), (GUEST, 2)] {
        pair.press(shooter, "keydown space");
        pair.changed(changes);
        pair.press(shooter, "keyup space");
    }
    assert_eq!(pair.finish(), [[River; 3]; 2]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn the_mouse_sends_the_builder_and_a_message_reaches_the_other_window() {
    use Terrain::{Grass, Road, Wall};
    const WALL_TOOL: (u16, u16) = (48, 165);
    const BEHIND: (u16, u16) = (600, 360);
    const TICKER: &str = "200x120+198+590";
    let ahead = |squares: u16| (640 + 40 * squares, 360);
    let built = [Road, Grass, Wall];

    let mut pair = Pair::open("builders", &[Grass; 3]);
    assert!(!pair.shows(GUEST, TICKER, GREEN));
    // If these letters drove the tank or chose a tool, the clicks that follow would go astray.
    pair.press(HOST, "key Return type --delay 40 5wwwaaa");
    pair.press(HOST, "key Return");
    eventually("the message", || pair.shows(GUEST, TICKER, GREEN).then_some(()));

    for (player, so_far) in [(HOST, 0), (GUEST, 3)] {
        pair.click(player, BEHIND);
        pair.changed(so_far + 1);
        pair.click(player, WALL_TOOL);
        pair.click(player, ahead(3));
        pair.changed(so_far + 2);
        pair.press(player, "key 2");
        pair.click(player, ahead(1));
        pair.changed(so_far + 3);
    }
    assert_eq!(pair.finish(), [built; 2]);
}
