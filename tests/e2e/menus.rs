//! The menus in real windows, worked by keyboard. Pictures of them are left in `target/tmp`.

use std::fs;
use std::net::TcpListener;

use crate::support::desktop::Desktop;
use crate::support::lan::Lan;
use crate::support::player::Player;
use crate::support::station::Station;
use bolo_core::map::{Base, Map, Start};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Facing, Square};

const VETERAN: &str = "tutorial_done = true\n";
/// That button, on the screen for playing against bots.
const OPEN_A_FILE: (u32, u32) = (320, 548);

/// Ada at the title, with these settings, on a display of her own and with no LAN.
fn alone(settings: impl FnOnce(&Desktop) -> String) -> (Desktop, Player) {
    let mut desktop = Desktop::start();
    Player::prefers(&desktop, "ada", &settings(&desktop));
    let command = desktop.bolo("ada", "--listen 127.0.0.1:0");
    let player = Player::opens(&mut desktop, "ada", command);
    (desktop, player)
}

/// The first seat owns its only base, which is too far off for anyone to take in time.
fn walkover() -> Map {
    let (mut map, square) = (Map::default(), Square::new(220, 220));
    map.grid.set(square, Terrain::Road);
    map.bases.push(Base { square, owner: 0, armour: 90, shells: 90, mines: 90 });
    map.starts.extend([30, 60].map(|x| Start::new(Square::new(x, 30), Facing::new(4))));
    map
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn from_the_title_to_the_results_and_into_another_round() {
    let (desktop, mut ada) = alone(|desktop| {
        let file = desktop.home("walkover.map");
        fs::write(&file, walkover().write().unwrap()).unwrap();
        format!("{VETERAN}name = 'Ada'\nbots = 1\nmap = '{}'\n", file.display())
    });
    ada.photographs(&desktop, "title").presses(&desktop, "Return").sees_menu("play");
    ada.presses(&desktop, "Return").sees("game").sees_menu("results");
    assert_eq!(ada.station.heard("game_over")[0]["winners"], serde_json::json!(["Ada"]));
    ada.photographs(&desktop, "results").presses(&desktop, "Return").sees("game");
    ada.station.sees(1, 2);
    ada.quits();
    assert!(ada.station.heard("listening").is_empty());
    assert_eq!(ada.was_told("No sound device").len(), 1);
}

#[test]
#[ignore = "needs root, iproute2, Xvfb, xdotool, ImageMagick and software GL"]
fn two_players_find_each_other_and_go_through_the_lobby_to_play() {
    let (lan, mut desktop) = (Lan::new(2), Desktop::start());
    let [mut ada, mut bo] = [(0, "ada"), (1, "bo")].map(|(machine, name)| {
        Player::prefers(&desktop, name, &format!("{VETERAN}name = '{name}'\n"));
        let command = lan.on(machine, &desktop.bolo(name, ""));
        Player::opens(&mut desktop, name, command)
    });
    ada.opens_from_title(&desktop, "host");
    ada.presses(&desktop, "Return").sees_menu("lobby");
    bo.opens_from_title(&desktop, "join");

    if bo.station.heard("games").is_empty() {
        bo.station.next("games");
    }
    bo.photographs(&desktop, "join").moves(&desktop, "Up");
    bo.presses(&desktop, "Return").sees("lobby");
    ada.station.sees(2, 2);
    ada.photographs(&desktop, "lobby").presses(&desktop, "Return").sees("game");
    bo.sees("game").station.sees(2, 2);

    ada.quits();
    bo.station.sees(1, 1);
    bo.quits();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_failure_to_join_is_shown_in_the_window_with_a_way_back() {
    let (desktop, mut ada) = alone(|_| format!("{VETERAN}name = 'Ada'\n"));
    let not_a_game = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = not_a_game.local_addr().unwrap().to_string();
    std::thread::spawn(move || not_a_game.incoming().for_each(drop));

    ada.opens_from_title(&desktop, "join");
    ada.types(&desktop, &address).presses(&desktop, "Return").sees_menu("trouble");
    ada.photographs(&desktop, "trouble").presses(&desktop, "Return").sees_menu("join");
    ada.presses(&desktop, "Escape").sees_menu("title").quits();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_broken_settings_file_is_reported_with_its_line_and_left_as_it_was() {
    const BROKEN: &str = "# Mine.\nvolume = 40\nname = \"Ada\n";
    let (desktop, mut ada) = alone(|_| BROKEN.to_owned());
    // Starting a game under a new name would be worth saving.
    ada.photographs(&desktop, "broken-settings").moves(&desktop, "Tab");
    ada.presses(&desktop, "Return").sees_menu("play").moves(&desktop, "Tab").moves(&desktop, "Tab");
    ada.types(&desktop, "Bo").moves(&desktop, "shift+Tab").moves(&desktop, "shift+Tab");
    ada.presses(&desktop, "Return").sees("game").quits();

    let told = ada.was_told("settings.toml");
    assert!(told.len() == 1 && told[0].contains("line 3"), "{told:?}");
    assert_eq!(fs::read_to_string(desktop.home("ada").join("bolo/settings.toml")).unwrap(), BROKEN);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_game_is_watched_from_the_menus_and_then_replayed() {
    let mut host = Station::ready(&mut crate::support::bolo("host --headless --bots 2"));
    let (desktop, mut ada) =
        alone(|_| format!("{VETERAN}name = 'Ada'\nrecent_addresses = '{}'", host.addr));
    ada.opens_from_title(&desktop, "join");
    ada.moves(&desktop, "Tab").moves(&desktop, "Tab");
    ada.presses(&desktop, "Return").sees("game").photographs(&desktop, "watching");
    // A second station, but no third tank. Each report is a second more of the recording.
    (0..3).for_each(|_| host.sees(2, 2));
    ada.presses(&desktop, "Escape").sees_menu("menu");
    (0..3).for_each(|_| _ = ada.moves(&desktop, "Tab"));
    ada.presses(&desktop, "Return").sees_menu("title");

    ada.opens_from_title(&desktop, "replays").photographs(&desktop, "replays");
    ada.presses(&desktop, "Return").sees("replay").presses(&desktop, "End").sees("replay_end");
    ada.photographs(&desktop, "replay").strokes(&desktop, &[(800, 688), (300, 688)]).sees("replay");
    ada.quits();
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_path_typed_in_open_a_map_chooses_that_map_and_starts_nothing() {
    let (desktop, mut ada) = alone(|_| format!("{VETERAN}name = 'Ada'\nbots = 1\n"));
    let file = desktop.home("walkover.map");
    fs::write(&file, walkover().write().unwrap()).unwrap();
    ada.presses(&desktop, "Return").sees_menu("play");
    ada.strokes(&desktop, &[OPEN_A_FILE])
        .sees("open")
        .presses(&desktop, "Return")
        .types(&desktop, "/");
    ada.station.next("focus");
    ada.types(&desktop, &file.to_str().unwrap()[1..]).photographs(&desktop, "typed-path");
    ada.presses(&desktop, "Return")
        .sees_menu("play")
        .presses(&desktop, "Return")
        .sees("game")
        .quits();
    let settings = fs::read_to_string(desktop.home("ada").join("bolo/settings.toml")).unwrap();
    assert!(settings.contains("walkover.map"), "{settings}");
}
