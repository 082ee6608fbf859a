//! A virtual X display of the test's own, with a keyboard and a camera.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use tempfile::{TempDir, tempdir};

use super::station::{PATIENCE, Process};
use super::{at_home, bolo, printed_by};

/// The width of the game's window. The screen has room for two.
const WIDTH: usize = 1280;

pub struct Desktop {
    server: Process,
    /// The value for `DISPLAY`.
    pub name: String,
    windows: Vec<String>,
    folder: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        Self::of_size(2 * WIDTH, 720)
    }

    pub fn of_size(width: usize, height: usize) -> Self {
        let options = format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset");
        let folder = tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(options.split(' ')).arg("-fbdir").arg(folder.path());
        let mut server = Process::start(&mut command);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let number: u32 = number.trim().parse().expect("Xvfb did not start");
        Self { server, name: format!(":{number}"), windows: Vec::new(), folder }
    }

    /// `bolo` with the words of `arguments`, on this display and in the home of that `player`.
    pub fn bolo(&self, player: &str, arguments: &str) -> Command {
        let mut command = at_home(bolo(arguments), &self.home(player));
        command.env("DISPLAY", &self.name);
        command
    }

    /// It is empty at first, and lasts as long as the display.
    pub fn home(&self, player: &str) -> PathBuf {
        self.folder.path().join(player)
    }

    /// The screen as it is now: a header, and then four bytes for each pixel, row by row.
    pub fn frame_buffer(&self) -> PathBuf {
        self.folder.path().join("Xvfb_screen0")
    }

    /// Waits for one more window to open, puts it beside the others, and gives its id.
    pub fn next_window(&mut self) -> String {
        let window = eventually("a new window", || {
            let found = self.tool("xdotool search --onlyvisible --name Bolo").output().unwrap();
            let ids = String::from_utf8(found.stdout).unwrap();
            ids.lines().map(str::to_owned).find(|id| !self.windows.contains(id))
        });
        let x = self.windows.len() * WIDTH;
        printed_by(&mut self.tool(&format!("xdotool windowmove {window} {x} 0")));
        self.windows.push(window.clone());
        window
    }

    /// For when all have closed: the display gives their ids to new ones.
    pub fn forget_windows(&mut self) {
        self.windows.clear();
    }

    /// Works the keyboard in `window`, with words of xdotool such as `keydown space`.
    pub fn press(&self, window: &str, keys: &str) {
        printed_by(&mut self.tool(&format!("xdotool windowfocus --sync {window} {keys}")));
    }

    /// Saves a picture of `window`, and gives the number of colours in it.
    pub fn photograph(&self, window: &str, file: &Path) -> u32 {
        printed_by(self.tool(&format!("import -silent -window {window}")).arg(file));
        printed_by(self.tool("identify -format %k").arg(file)).trim().parse().unwrap()
    }

    /// Whether a `part` of the window, in ImageMagick's terms, has any pixel of this colour.
    pub fn shows(&self, window: &str, part: &str, colour: &str) -> bool {
        let count = format!("import -silent -window {window} -crop {part} -depth 8 -format %c");
        printed_by(self.tool(&count).arg("histogram:info:-")).contains(colour)
    }

    /// Waits until `window` is so many pixels wide and high.
    #[track_caller]
    pub fn wait_for_size(&self, window: &str, (width, height): (u32, u32)) {
        let (mut ask, size) = (
            self.tool(&format!("xdotool getwindowgeometry {window}")),
            format!(" {width}x{height}\n"),
        );
        eventually(&size, || printed_by(&mut ask).contains(&size).then_some(()));
    }

    /// Starts a window manager, which full screen needs.
    pub fn manage_windows(&self) -> Process {
        let manager = Process::start(self.tool("openbox").env("HOME", self.folder.path()));
        let mut ask = self.tool("xdotool get_num_desktops");
        eventually("the window manager", || ask.output().unwrap().status.success().then_some(()));
        manager
    }

    /// A program and its arguments, to be run on this display.
    pub fn tool(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.name);
        command
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked rather than killed, so that it removes its socket.
        self.server.signal("TERM");
        let _ = self.server.0.wait();
    }
}

/// Tries again and again, for what sends no event. Each try runs a program, which paces them.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
    }
}
