//! The Windows build under Wine, beside the Linux one. `.ci/windows` builds it, and runs these with
//! `BOLO_TEST_WINDOWS` set to the folder that has `bolo.exe` and `bolo.com`, and a `WINEPREFIX`.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::cable::Cable;
use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use crate::support::station::{Process, Station, play_as_one};
use crate::support::{assert_refused, bolo, printed_by};

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

fn wine(program: &str, arguments: &str) -> Command {
    let mut command = Command::new("wine");
    command.arg(folder("BOLO_TEST_WINDOWS").join(program)).args(arguments.split_whitespace());
    command
        .stdin(Stdio::null())
        .env("BOLO_NO_DISCOVERY", "1")
        .env("BOLO_LINK", "ring")
        .env_remove("DISPLAY");
    command
}

#[cfg(unix)]
fn plug_in(name: &str, device: &str) {
    let link = folder("WINEPREFIX").join("dosdevices").join(name);
    let _ = std::fs::remove_file(&link);
    std::os::unix::fs::symlink(std::fs::canonicalize(device).unwrap(), link).unwrap();
}

fn end_alike(stations: &mut [Station; 2]) {
    play_as_one(stations, 4);
    stations.iter_mut().for_each(Station::finish);
    let [one, other] = stations.each_ref().map(|it| it.heard("game_over")[0]["digest"].clone());
    assert!(one.is_string() && one == other);
    assert!(
        stations.iter().all(|it| it.heard("desync").is_empty() && it.heard("failure").is_empty())
    );
}

#[test]
#[ignore = "needs Wine"]
fn a_game_over_tcp_ends_with_equal_digests() {
    let host = Station::ready(&mut wine("bolo.exe", "host --headless --bots 2 --time-limit 15s"));
    let guest = Station::ready(&mut host.guest("--bots 2"));
    end_alike(&mut [host, guest]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Wine"]
fn so_does_one_over_a_serial_cable() {
    let cable = Cable::start(2, 57_600, "");
    plug_in("com25", cable.device(2));
    let guest = Station::alone(&mut wine(
        "bolo.exe",
        "join --headless --bots 2 --serial COM25 --baud 57600",
    ));
    let host = Station::alone(&mut cable.station(1, "host --bots 2 --time-limit 20s"));
    end_alike(&mut [host, guest]);
}

#[test]
#[ignore = "needs Wine"]
fn a_seed_gives_the_same_match_and_a_terminal_gets_the_output_and_the_status() {
    let arguments = "match --seed 1 --time-limit 20s --json";
    assert_eq!(printed_by(&mut wine("bolo.com", arguments)), printed_by(&mut bolo(arguments)));
    let missing = wine("bolo.com", "join --headless --serial COM29").output().unwrap();
    assert_refused(&missing, "no such device");
}

#[test]
#[ignore = "needs Wine"]
fn a_closed_pipe_is_no_error_and_a_brains_path_keeps_its_backslashes() {
    let mut command = wine("bolo.exe", "play --headless --json --bots 2 --time-limit 2s");
    let mut game = Process::start(&mut command);
    game.0.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert!(game.0.wait().unwrap().success());

    let mut command = wine("bolo.exe", "match --time-limit 1s --brain");
    printed_by(command.arg(r"C:\windows\system32\cmd.exe /c exit"));
}

#[test]
#[ignore = "needs Wine"]
fn extras_are_windows_own() {
    let folder = tempfile::tempdir().unwrap();
    printed_by(wine("bolo.exe", "extras .").current_dir(folder.path()));
    let files: Vec<_> =
        folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(files, ["bolo-completions.ps1"]);
}

#[test]
#[ignore = "needs Wine, Xvfb, xdotool, openbox, setxkbmap, ImageMagick and software GL"]
fn the_window_goes_from_the_title_to_a_battle_on_a_french_keyboard() {
    let mut desktop = Desktop::of_size(1600, 900);
    let _manager = desktop.manage_windows();
    printed_by(&mut desktop.tool("setxkbmap fr"));
    // Wine keeps to the display that it first had, so the window has a prefix of its own.
    let mut command = wine("bolo.exe", "--listen 127.0.0.1:0");
    command.env("DISPLAY", &desktop.name).env("WINEPREFIX", folder("BOLO_TEST_WINDOW_PREFIX"));
    let mut ada = Player::opens(&mut desktop, "wine", command);
    let window = ada.window.clone();
    ada.photographs(&desktop, "title").presses(&desktop, "F11");
    desktop.wait_for_size(&window, (1600, 900));
    ada.presses(&desktop, "F11");
    desktop.wait_for_size(&window, (1280, 720));

    ada.presses(&desktop, "Return").sees("game").presses(&desktop, "12");
    eventually("the third tool", || {
        desktop.shows(&window, "72x30+12+150", "#F5C744").then_some(())
    });
    ada.photographs(&desktop, "battle");
    printed_by(&mut desktop.tool(&format!("xdotool windowactivate --sync {window} key alt+F4")));
    ada.station.finish();
}
