//! Passwords and the host's powers in real windows. Pictures of them are left in `target/tmp`.

use std::fs;

use crate::support::desktop::{Desktop, eventually};
use crate::support::lan::Lan;
use crate::support::player::Player;
use crate::support::station::Station;
use crate::support::{assert_refused, bolo};

#[test]
#[ignore = "needs root, iproute2, Xvfb, xdotool, ImageMagick and software GL"]
fn a_listed_game_asks_for_its_password_until_it_is_right() {
    let (lan, mut desktop) = (Lan::new(2), Desktop::start());
    let host = bolo("host --headless --bots 2 --password sesame");
    let mut host = Station::alone(&mut lan.on(0, &host)).once_ready();
    Player::prefers(&desktop, "ada", "tutorial_done = true\nname = 'Ada'\n");
    let command = lan.on(1, &desktop.bolo("ada", ""));
    let mut ada = Player::opens(&mut desktop, "ada", command);
    ada.opens_from_title(&desktop, "join");
    if ada.station.heard("games").is_empty() {
        ada.station.next("games");
    }
    ada.photographs(&desktop, "padlock").moves(&desktop, "Up");
    ada.presses(&desktop, "Return").sees_menu("password");
    ada.types(&desktop, "barley").presses(&desktop, "Return").sees_menu("password_refused");
    ada.types(&desktop, "sesame").presses(&desktop, "Return").sees("game");
    host.next_where("status", |now| now["stations"] == 2);
    ada.quits();

    let settings = fs::read_to_string(desktop.home("ada").join("bolo/settings.toml")).unwrap();
    assert!(!settings.contains("sesame") && ada.was_told("sesame").is_empty());
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn the_host_bans_a_player_from_the_lobby_who_is_told_so() {
    const BESIDE_SECOND_PLAYER: (u32, u32) = (640, 226);
    let mut desktop = Desktop::start();
    let command = desktop.bolo("ada", "host --lobby --listen 127.0.0.1:0");
    let mut ada = Player::runs(&mut desktop, "ada", command);
    let address = ada.station.next("listening")["addr"].as_str().unwrap().to_owned();
    let join = format!("join {address} --listen 127.0.0.1:0");
    let command = desktop.bolo("bo", &join);
    let mut bo = Player::runs(&mut desktop, "bo", command);
    ada.station.sees(2, 2);

    ada.photographs(&desktop, "powers").strokes(&desktop, &[BESIDE_SECOND_PLAYER]);
    ada.sees_menu("expel").moves(&desktop, "Tab").presses(&desktop, "Return");
    bo.sees_menu("put_out").photographs(&desktop, "banned").presses(&desktop, "Return");
    assert_eq!(bo.station.process.0.wait().unwrap().code(), Some(1));
    assert_refused(&desktop.bolo("bo", &join).output().unwrap(), "banned");
    ada.quits();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_graphics_library_that_will_not_load_is_explained_in_one_line() {
    let desktop = Desktop::start();
    let libraries = desktop.home("libraries");
    fs::create_dir(&libraries).unwrap();
    for name in ["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"] {
        fs::write(libraries.join(name), "not a library").unwrap();
    }
    let output = desktop.bolo("ada", "play").env("LD_LIBRARY_PATH", libraries).output().unwrap();
    assert_refused(&output, "it needs opengl");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_person_takes_a_bots_seat_is_cut_off_and_runs_the_round_alone() {
    let mut desktop = Desktop::start();
    let mut host = Station::ready(&mut bolo("host --headless --bots 15"));
    let mut crowd = Station::ready(&mut host.guest("--bots 1"));
    host.sees(2, 16);
    let command =
        desktop.bolo("ada", &format!("join {} --listen 127.0.0.1:0 --name Ada", host.addr));
    let mut ada = Player::runs(&mut desktop, "ada", command);
    crowd.next("bot_unseated");
    ada.sees("game").station.sees(2, 16);

    host.process.signal("KILL");
    ada.station.next("cut_off");
    ada.station.sees(1, 16);
    ada.photographs(&desktop, "cut-off").presses(&desktop, "Escape").sees_menu("menu");
    ada.moves(&desktop, "Down").moves(&desktop, "Down").moves(&desktop, "Down");
    ada.photographs(&desktop, "host-menu")
        .moves(&desktop, "Return")
        .photographs(&desktop, "host-panel");
    ada.moves(&desktop, "Left").moves(&desktop, "Return").moves(&desktop, "Left");
    ada.photographs(&desktop, "end-round").presses(&desktop, "Return").sees_menu("results");
    ada.photographs(&desktop, "result-alone").quits();
    assert_eq!(ada.station.heard("game_over")[0]["alone"], true);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and software GL"]
fn a_host_that_crashed_is_offered_its_game_again_and_one_that_left_is_not() {
    let mut desktop = Desktop::start();
    Player::prefers(&desktop, "ada", "tutorial_done = true\nname = 'Ada'\n");
    let command = desktop.bolo("ada", "host --listen 127.0.0.1:0");
    let mut ada = Player::runs(&mut desktop, "ada", command);
    ada.station = ada.station.once_ready();
    let mut guest = Station::ready(&mut ada.station.guest("--bots 1"));
    let file = desktop.home("ada").join("bolo/profiles/1/last-game");
    eventually("the note of the game", || file.exists().then_some(()));
    ada.station.process.0.kill().unwrap();
    ada.station.process.0.wait().unwrap();
    guest.sees(1, 1);

    desktop.forget_windows();
    let command = desktop.bolo("ada", "--listen 127.0.0.1:0");
    let mut ada = Player::opens(&mut desktop, "ada", command);
    ada.photographs(&desktop, "rejoin").presses(&desktop, "Return").sees("game");
    guest.sees(2, 2);
    eventually("the note of the game", || file.exists().then_some(()));
    ada.quits();
    assert!(!file.exists());
}
