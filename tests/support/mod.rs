//! Runs the real `bolo` program.

// Each benchmark uses only part of this.
#![allow(dead_code)]

pub mod browser;
pub mod cable;
pub mod desktop;
pub mod http;
pub mod lan;
pub mod player;
pub mod relay;
pub mod station;
pub mod web_client;
pub mod web_socket;

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use bolo_core::map::Map;

/// `bolo` with the words of `arguments`, and with no display, LAN, speaker or real home to find.
pub fn bolo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bolo"));
    command.args(arguments.split_whitespace()).stdin(Stdio::null());
    command.env("BOLO_NO_DISCOVERY", "1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("ALSA_CONFIG_PATH", "/dev/null").env_remove("BOLO_PASSWORD");
    // A busy machine looks like a slow network, on which stations would become remotes.
    command.env_remove("RUST_LOG").env("BOLO_LINK", "ring");
    at_home(command, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"))
}

/// Has the command keep its profiles and settings in `home`.
pub fn at_home(mut command: Command, home: &Path) -> Command {
    command.env("HOME", home).env("XDG_DATA_HOME", home).env("XDG_CONFIG_HOME", home);
    command
}

/// Runs a command that must succeed, and gives its standard output.
#[track_caller]
pub fn printed_by(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks for exit status 1 and one line on standard error, which mentions `cause`.
#[track_caller]
pub fn assert_refused(output: &Output, cause: &str) {
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{complaint}");
    assert_eq!(complaint.lines().count(), 1, "{complaint}");
    assert!(complaint.to_lowercase().contains(cause), "no `{cause}` in: {complaint}");
}

/// What `bolo map info --json` says of a map.
pub fn map_info(map: impl AsRef<OsStr>) -> serde_json::Value {
    serde_json::from_str(&printed_by(bolo("map info --json").arg(map))).unwrap()
}

/// Writes the bundled island to `file` with its first base owned by the first seat.
pub fn island_with_an_owned_base(file: &Path) {
    let mut map = Map::read(include_bytes!("../../maps/kestrel-island.map")).unwrap();
    map.bases[0].owner = 0;
    std::fs::write(file, map.write().unwrap()).unwrap();
}
