//! Sound through a PulseAudio server of the test's own, which plays into nothing.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::desktop::{Desktop, eventually};
use crate::support::player::Player;
use crate::support::station::Process;

fn start_server(folder: &Path) -> Process {
    let socket = folder.join("socket");
    let mut command = Command::new("pulseaudio");
    command.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
    command.args(["-L", "module-null-sink", "-L"]);
    command
        .arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    Process::start(command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).stderr(Stdio::null()))
}

/// Fires until the server has played something.
#[track_caller]
fn is_heard(ada: &mut Player, desktop: &Desktop, folder: &Path) {
    let mut command = Command::new("parec");
    command.args(["--device=null.monitor", "--format=u8", "--latency-msec=50", "--channels=1"]);
    command.env("PULSE_SERVER", folder.join("socket")).env("HOME", folder).stderr(Stdio::null());
    eventually("a sound", || {
        let mut listener = Process::start(&mut command);
        let mut second = vec![0; 44_100];
        ada.presses(desktop, "space");
        listener.0.stdout.as_mut()?.read_exact(&mut second).ok()?;
        second.iter().any(|sample| sample.abs_diff(128) > 4).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, software GL, PulseAudio and its plugin for ALSA"]
fn sound_starts_when_there_is_a_device_and_comes_back_when_that_does() {
    let mut desktop = Desktop::start();
    let folder = desktop.home("pulse");
    fs::create_dir(&folder).unwrap();
    let config = format!("pcm.default {{ type pulse server \"{}/socket\" }}", folder.display());
    fs::write(folder.join("alsa.conf"), config).unwrap();
    let mut command = desktop.bolo("ada", "play --bots 0 --name Ada");
    command.env("ALSA_CONFIG_PATH", folder.join("alsa.conf"));
    let mut ada = Player::runs(&mut desktop, "ada", command);
    ada.sees("game");
    for times_silent in 1..=2 {
        eventually("the warning", || (ada.was_told("silent").len() == times_silent).then_some(()));
        let _server = start_server(&folder);
        is_heard(&mut ada, &desktop, &folder);
    }
    ada.quits();
}
