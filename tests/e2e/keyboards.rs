//! Keyboard layouts, in a real window. Keys are given by their X11 codes, which name places.

use std::fs;

use bolo_core::map::{Map, Start};
use bolo_core::terrain::{Cell, Terrain};
use bolo_core::units::{Facing, Square};

use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use crate::support::printed_by;

/// The places of W and of 1 on a US keyboard.
const FORWARD: u8 = 25;
const FIRST_DIGIT: u8 = 10;
const GOLD: &str = "#F5C744";

fn use_layout(desktop: &Desktop, layout: &str) {
    printed_by(&mut desktop.tool(&format!("setxkbmap {layout}")));
}

/// A game in which driving forward sets off a mine.
fn play(desktop: &mut Desktop) -> Player {
    let mut map = Map::default();
    map.starts.push(Start::new(Square::new(124, 124), Facing::new(4)));
    map.grid.set(Square::new(127, 124), Terrain::Road);
    map.grid.set(Square::new(128, 124), Cell::new(Terrain::Road).with_mine(true));
    let file = desktop.home("mined.map");
    fs::write(&file, map.write().unwrap()).unwrap();
    let mut command = desktop.bolo("ada", "play --bots 0 --name Ada --map");
    command.arg(file);
    let mut ada = Player::runs(desktop, "ada", command);
    ada.sees("game");
    ada
}

#[track_caller]
fn chooses_tool(ada: &mut Player, desktop: &Desktop, index: u8) {
    ada.presses(desktop, &(FIRST_DIGIT + index).to_string());
    let button = format!("72x30+12+{}", 30 + 60 * u32::from(index));
    eventually("the tool", || desktop.shows(&ada.window, &button, GOLD).then_some(()));
}

#[track_caller]
fn drives_with(ada: &mut Player, desktop: &Desktop, key: u8) {
    desktop.press(&ada.window, &format!("keydown {key}"));
    ada.station.next_where("status", |now| now["map_changes"].as_u64() > Some(0));
    desktop.press(&ada.window, &format!("keyup {key}"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, ImageMagick and software GL"]
fn driving_and_tools_go_by_place_on_every_layout() {
    let mut desktop = Desktop::start();
    for layout in ["us", "fr", "de", "ru", "dvorak"] {
        use_layout(&desktop, layout);
        let mut ada = play(&mut desktop);
        chooses_tool(&mut ada, &desktop, 2);
        drives_with(&mut ada, &desktop, FORWARD);
        ada.presses(&desktop, "F1").station.catch_up().next("status");
        ada.photographs(&desktop, &format!("keys-{layout}")).quits();
        desktop.forget_windows();
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, ImageMagick and software GL"]
fn the_layout_can_change_in_mid_game() {
    let mut desktop = Desktop::start();
    let mut ada = play(&mut desktop);
    chooses_tool(&mut ada, &desktop, 1);
    use_layout(&desktop, "fr");
    chooses_tool(&mut ada, &desktop, 3);
    // Caps Lock goes from one of these to the other.
    use_layout(&desktop, "us,ru -option grp:caps_toggle");
    chooses_tool(ada.presses(&desktop, "66"), &desktop, 4);
    drives_with(&mut ada, &desktop, FORWARD);
    ada.quits();
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, ImageMagick and software GL"]
fn a_key_in_a_released_settings_file_is_still_the_one_with_that_letter() {
    let mut desktop = Desktop::start();
    use_layout(&desktop, "dvorak");
    Player::prefers(&desktop, "ada", "version = 1\n[keys]\naccelerate = [\"X\"]\n");
    let mut ada = play(&mut desktop);
    drives_with(&mut ada, &desktop, 56);
    ada.quits();
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, ImageMagick and software GL"]
fn shortcuts_go_by_letter_and_accents_are_composed_on_every_layout() {
    let mut desktop = Desktop::start();
    // The layout, the places of S and Z, and some keys with what they type.
    for (layout, s, z, keys, name) in [
        ("us -option compose:menu", 39, 52, "135 48 26", "é"),
        ("fr", 39, 25, "34 26 24", "êa"),
        ("de", 39, 29, "21 26 34", "éü"),
        ("ru", 39, 52, "25 26", "цу"),
        ("dvorak", 47, 61, "39 40", "oe"),
    ] {
        use_layout(&desktop, layout);
        let command = desktop.bolo(name, "edit kestrel-island --listen 127.0.0.1:0");
        let mut ada = Player::runs(&mut desktop, "ada", command);
        ada.sees("editor").presses(&desktop, &format!("ctrl+{s}")).sees_menu("save_as");
        ada.presses(&desktop, &format!("{keys} Return"));
        let path = ada.station.next("saved")["path"].as_str().unwrap().to_owned();
        assert!(path.ends_with(&format!("/{name}.map")), "{layout}: {path}");

        let saved = fs::read(&path).unwrap();
        let save = |ada: &mut Player| {
            ada.presses(&desktop, &format!("ctrl+{s}")).station.next("saved");
            fs::read(&path).unwrap()
        };
        ada.sees("editor").strokes(&desktop, &[(280, 80), (300, 80)]);
        eventually("the stroke", || (save(&mut ada) != saved).then_some(()));
        assert!(save(ada.presses(&desktop, &format!("ctrl+{z}"))) == saved, "{layout}");
        ada.quits();
        desktop.forget_windows();
    }
}
