//! Wrong ports, speeds and cabling, and `bolo cable` itself.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::cable::Cable;
use crate::support::station::Station;
use crate::support::{assert_refused, at_home, bolo};
use tempfile::{TempDir, tempdir};

const BAUD: u32 = 115_200;
const NOBODY: u32 = 65534;

#[track_caller]
fn refuses(mut command: Command, cause: &str) {
    assert_refused(&command.output().unwrap(), cause);
}

/// Runs the game as someone who is not root, since root is never refused a device.
struct OrdinaryUser(TempDir);

impl OrdinaryUser {
    fn new() -> Self {
        let home = tempdir().unwrap();
        fs::set_permissions(&home, Permissions::from_mode(0o777)).unwrap();
        // The build folder may be closed to others. A copy made by this process could still be
        // open for writing in another test's child, and so refuse to run.
        crate::support::printed_by(
            Command::new("cp").arg(env!("CARGO_BIN_EXE_bolo")).arg(home.path()),
        );
        Self(home)
    }

    fn bolo(&self, arguments: &str) -> Command {
        let home = self.0.path();
        let mut command = at_home(Command::new(home.join("bolo")), home);
        command.args(arguments.split_whitespace()).stdin(Stdio::null());
        command.env("BOLO_NO_DISCOVERY", "1").env("TMPDIR", home);
        if home.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

#[test]
fn a_missing_device_and_a_file_that_is_no_port_are_named() {
    let folder = tempdir().unwrap();
    let device = folder.path().join("port");
    let host = || bolo(&format!("host --headless --serial {}", device.display()));
    refuses(host(), "no such device");
    fs::write(&device, "").unwrap();
    refuses(host(), "check that it is a serial port");
}

#[test]
fn a_station_waits_on_silence_and_meanwhile_its_port_is_busy() {
    let cable = Cable::start(2, BAUD, "");
    let mut station = Station::alone(&mut cable.station(1, "join"));
    let paused = station.next("paused");
    assert!(paused["reason"].as_str().unwrap().contains("nothing arrives here"), "{paused}");
    refuses(cable.station(1, "host"), "busy");
    station.process.signal("TERM");
    station.finish();
}

#[test]
fn a_host_that_is_switched_on_first_says_that_it_waits_for_the_others() {
    let cable = Cable::start(2, BAUD, "");
    let paused = Station::alone(&mut cable.station(1, "host")).next("paused");
    assert!(paused["reason"].as_str().unwrap().contains("every other player"), "{paused}");
}

#[test]
fn no_permission_names_the_group_to_join() {
    let user = OrdinaryUser::new();
    let cable = Cable::start_with(user.bolo(""), 2, BAUD, "");
    fs::set_permissions(cable.device(1), Permissions::from_mode(0o000)).unwrap();
    refuses(user.bolo(&format!("host --headless {}", cable.options(1))), "join the group \"");
}

#[test]
fn a_killed_station_does_not_leave_its_port_busy() {
    let user = OrdinaryUser::new();
    let mut cable = Cable::start_with(user.bolo(""), 2, BAUD, "");
    for _ in 0..3 {
        let mut command = user.bolo(&format!("join --headless {}", cable.options(1)));
        Station::alone(&mut command).next("paused");
        // By its reply, the cable has seen the port close.
        cable.order("noise 0");
    }
}

#[test]
fn a_wrong_baud_rate_is_suspected() {
    let cable = Cable::start(2, BAUD, "");
    let _host = Station::alone(&mut cable.station(1, "host"));
    let slow = format!("join --headless --baud 9600 --serial {}", cable.device(2));
    refuses(bolo(&slow), "same baud rate");
}

#[test]
fn a_port_that_only_echoes_is_refused() {
    let cable = Cable::start(1, BAUD, "");
    for role in ["host", "join"] {
        refuses(cable.station(1, role), "only echoes");
    }
}

#[test]
fn a_device_that_talks_text_is_refused() {
    let cable = Cable::start(2, BAUD, "");
    let mut receiver = File::options().write(true).open(cable.device(1)).unwrap();
    std::thread::spawn(move || {
        while receiver.write_all(b"$GPGGA,,,,,,0,00,,,M,,M,,*66\r\n").is_ok() {
            std::thread::sleep(Duration::from_secs(1));
        }
    });
    refuses(cable.station(2, "join"), "text from some other device");
}

#[test]
fn two_hosts_and_no_host_are_refused_at_both_ends() {
    for (role, cause) in [("host", "two hosts"), ("join", "nobody is hosting")] {
        let cable = Cable::start(2, BAUD, "");
        let [first, second] = [1, 2].map(|port| cable.station(port, role));
        std::thread::scope(|scope| {
            scope.spawn(|| refuses(first, cause));
            refuses(second, cause);
        });
    }
}

#[test]
fn the_cable_carries_every_byte_outlives_its_input_and_cleans_up() {
    let mut cable = Cable::start(3, BAUD, "");
    assert!(cable.order("cut 4").contains("no port 4"));
    assert!(cable.order("snip").contains("the commands are"));
    drop(cable.process.0.stdin.take());

    let open = |port| File::options().read(true).write(true).open(cable.device(port)).unwrap();
    let (mut first, mut last) = (open(1), open(3));
    let (sent, mut received) = (Vec::from_iter(0..=u8::MAX), [0; 256]);
    last.write_all(&sent).unwrap();
    first.read_exact(&mut received).unwrap();
    assert_eq!(sent, received);

    assert!(cable.stop().success());
    assert!(!Path::new(cable.device(1)).parent().unwrap().exists());
    refuses(bolo("cable 2 --cut 3@1s+1s"), "no port 3");
}
