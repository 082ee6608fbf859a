//! No command destroys a file, and no full disk or stalled reader loses one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;

use crate::support::desktop::eventually;
use crate::support::station::{Process, Station};
use crate::support::{assert_refused, at_home, bolo, map_info, printed_by};

const MAP: &[u8] = include_bytes!("../../maps/flint-and-steel.map");
const RECORDING: &[u8] = include_bytes!("../../game/core/src/recording/version-1.bolorec");
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
const GAMES: [&str; 4] = [
    "play --headless --time-limit 1s",
    "host --headless --time-limit 1s --listen 127.0.0.1:0",
    "monitor --time-limit 1s --listen 127.0.0.1:0",
    "match --time-limit 1s",
];

/// Runs each command on a file `out` that holds `bytes`, and expects it to be refused at once.
fn assert_kept(commands: &[String], bytes: &[u8], is_read_only: bool, cause: &str) {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    fs::write(folder.path().join("game.bolorec"), RECORDING).unwrap();
    fs::write(&out, bytes).unwrap();
    let mut permissions = out.metadata().unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(&out, permissions).unwrap();
    for command in commands {
        let output = bolo(command).arg("out").current_dir(&folder).output().unwrap();
        assert!(fs::read(&out).unwrap() == bytes, "`{command}` replaced it");
        assert!(output.stdout.is_empty(), "`{command}` started");
        assert_refused(&output, cause);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "something was left behind");
}

/// Waits for what sends no event.
#[track_caller]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    eventually(what, || {
        std::thread::sleep(Duration::from_millis(20));
        attempt()
    })
}

fn wait_for_play_in(recording: &Path) {
    wait_for("play to be recorded", || recording.metadata().ok().filter(|it| it.len() > 100));
}

fn terminate(process: &mut Process) -> Option<i32> {
    process.signal("TERM");
    wait_for("the exit", || process.0.try_wait().unwrap()).code()
}

/// Keeps a pipe full until its reader closes it.
fn keep_full(mut pipe: impl Write + Send + 'static) {
    std::thread::spawn(move || while pipe.write_all(&[0; 4096]).is_ok() {});
}

#[test]
fn a_map_replaces_only_a_writable_map() {
    let tools = [
        "map convert saltgate",
        "map generate",
        "map check saltgate --mend",
        "replay game.bolorec --headless --save-map",
    ];
    let games = GAMES.map(|game| format!("{game} --save-map"));
    let commands = [tools.map(String::from), games].concat();
    for other in [b"Dear Ada", PNG, RECORDING] {
        assert_kept(&commands, other, false, "not a map");
    }
    assert_kept(&commands, MAP, true, "read-only");
}

#[test]
fn a_picture_replaces_only_a_writable_png() {
    let render = ["map render saltgate".to_owned()];
    assert_kept(&render, MAP, false, "not a png");
    assert_kept(&render, b"Dear Ada", false, "not a png");
    assert_kept(&render, PNG, true, "read-only");
}

#[test]
fn a_recording_takes_the_place_only_of_a_writable_recording() {
    let games = GAMES.map(|game| format!("{game} --record"));
    assert_kept(&games, MAP, false, "not a recording");
    assert_kept(&games, RECORDING, true, "read-only");
}

#[test]
fn extras_replace_their_own_kind_and_write_nothing_if_one_is_refused() {
    let share = tempdir().unwrap();
    let extras = || bolo("extras").arg(share.path()).output().unwrap();
    assert!(extras().status.success() && extras().status.success());
    let [first, last] =
        ["applications/bolo.desktop", "man/man6/bolo-map.6"].map(|it| share.path().join(it));
    fs::remove_file(&first).unwrap();
    fs::write(&last, "Dear Ada").unwrap();
    assert_refused(&extras(), "not a manual page");
    assert_eq!(fs::read(&last).unwrap(), b"Dear Ada");
    assert!(!first.exists());
}

#[test]
fn two_outputs_cannot_share_a_file_under_any_name() {
    let folder = tempdir().unwrap();
    std::os::unix::fs::symlink("out", folder.path().join("link")).unwrap();
    let games = GAMES.map(|game| format!("{game} --record out --save-map"));
    let monitors = ["--record", "--save-map"].map(|it| format!("{} --state out {it}", GAMES[2]));
    for command in games.iter().chain(&monitors) {
        for name in ["out", "./out", "link"] {
            let output = bolo(command).arg(name).current_dir(&folder).output().unwrap();
            assert_refused(&output, "the same file");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "something was written");

    let log = folder.path().join("log");
    let mut game = bolo(GAMES[0]);
    game.arg("--record").arg(&log).stdout(File::create(&log).unwrap());
    assert_refused(&game.output().unwrap(), "standard output");
}

#[test]
fn sigterm_saves_the_map_though_nobody_reads_the_events() {
    let host = "host --headless --bots 1 --listen 127.0.0.1:0";
    for game in [host, "match --bots 1 --time-limit 30days"] {
        let (folder, (_reader, pipe)) = (tempdir().unwrap(), io::pipe().unwrap());
        keep_full(pipe.try_clone().unwrap());
        let mut command = bolo(&format!("{game} --json --record game --save-map end"));
        command.current_dir(&folder).stdout(pipe.try_clone().unwrap()).stderr(pipe);
        let mut process = Process(command.spawn().unwrap());
        wait_for_play_in(&folder.path().join("game"));
        assert_eq!(terminate(&mut process), Some(0), "{game}");
        assert_eq!(map_info(folder.path().join("end"))["starts"], 16);
    }
}

#[test]
fn sigterm_saves_the_map_though_nobody_reads_the_recording() {
    let folder = tempdir().unwrap();
    let (pipe, map) = (folder.path().join("pipe"), folder.path().join("end"));
    printed_by(Command::new("mkfifo").arg(&pipe));
    let unread = File::options().read(true).write(true).open(&pipe).unwrap();
    let mut game = bolo("play --headless --record pipe --save-map end");
    let mut game = Station::alone(game.current_dir(&folder).stderr(Stdio::null()));
    game.next("ready");
    keep_full(File::options().write(true).open(&pipe).unwrap());
    assert_eq!(game.next("recording_stopped")["reason"], "its reader is not keeping up");
    assert_eq!(terminate(&mut game.process), Some(1));
    assert_eq!(map_info(&map)["starts"], 16);
    drop(unread);
}

#[test]
#[ignore = "needs a mount namespace"]
fn a_recording_is_whole_after_its_disk_has_filled_and_been_freed() {
    let folder = tempdir().unwrap();
    let script = "mount -t tmpfs -o size=1m small \"$0\" && exec \"$@\"";
    let mut command = at_home(Command::new("unshare"), folder.path());
    command.args(["--mount", "sh", "-c", script]).arg(folder.path());
    command.arg(env!("CARGO_BIN_EXE_bolo")).args("play --headless --bots 16 --record".split(' '));
    let mut game = Station::alone(command.arg(folder.path().join("game")));
    game.next("ready");
    let disk = format!("/proc/{}/root{}", game.process.0.id(), folder.path().display());
    let (ballast, copy) = (Path::new(&disk).join("ballast"), folder.path().join("copy"));
    // Held open, since the disk goes with the game.
    let mut recording = File::open(Path::new(&disk).join("game")).unwrap();

    assert!(fs::write(&ballast, vec![0; 1 << 20]).is_err());
    assert_eq!(game.next("recording_stopped")["reason"], "the disk is full");
    game.next("checkpoint");
    let while_full = game.next("checkpoint");
    fs::remove_file(&ballast).unwrap();
    game.next("recording_resumed");
    let afterwards = game.next("checkpoint");
    assert_eq!(terminate(&mut game.process), Some(0));

    io::copy(&mut recording, &mut File::create(&copy).unwrap()).unwrap();
    let mut replay = Station::alone(bolo("replay --headless").arg(&copy));
    replay.finish();
    let replayed = replay.heard("checkpoint");
    assert!(replayed.contains(&&while_full) && replayed.contains(&&afterwards));
}

#[test]
fn a_broken_settings_file_is_reported_with_no_window() {
    let home = tempdir().unwrap();
    let complaints = || {
        let output = at_home(bolo(GAMES[0]), home.path()).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(complaints(), "");
    let folder =
        if cfg!(target_os = "macos") { "Library/Application Support/bolo" } else { "bolo" };
    let folder = home.path().join(folder);
    fs::create_dir_all(&folder).unwrap();
    for broken in ["version = 1\nname = \"Ada", "version = 1\nvolume = \"loud\""] {
        fs::write(folder.join("settings.toml"), broken).unwrap();
        let warning = complaints();
        assert!(
            warning.contains("settings.toml, line 2") && warning.lines().count() == 1,
            "{warning}"
        );
    }
}
