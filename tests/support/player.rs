//! Somebody at the keyboard of a window that was opened at the title.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::desktop::{Desktop, eventually};
use super::station::Station;

pub struct Player {
    pub station: Station,
    name: &'static str,
    pub window: String,
    complaints: PathBuf,
}

impl Player {
    /// Gives the player of this name a settings file.
    pub fn prefers(desktop: &Desktop, name: &str, settings: &str) {
        let folder = desktop.home(name).join("bolo");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("settings.toml"), settings).unwrap();
    }

    /// Runs `command` and waits for the title.
    pub fn opens(desktop: &mut Desktop, name: &'static str, command: Command) -> Self {
        let mut player = Self::runs(desktop, name, command);
        player.sees_menu("title");
        player
    }

    /// Runs `command` and waits for its window.
    pub fn runs(desktop: &mut Desktop, name: &'static str, mut command: Command) -> Self {
        let complaints = desktop.home(&format!("{name}.log"));
        let station = Station::alone(command.stderr(File::create(&complaints).unwrap()));
        Self { station, name, window: desktop.next_window(), complaints }
    }

    /// Presses the left button at the first of these pixels, and lets it go at the last.
    pub fn strokes(&mut self, desktop: &Desktop, pixels: &[(u32, u32)]) -> &mut Self {
        let to = |(x, y): &(u32, u32)| format!("mousemove --window {} {x} {y}", self.window);
        let mut steps: Vec<_> = pixels.iter().map(to).collect();
        steps.insert(1, "mousedown 1".to_owned());
        desktop.press(&self.window, &format!("{} mouseup 1", steps.join(" ")));
        self
    }

    /// Presses keys, by their names in xdotool.
    pub fn presses(&mut self, desktop: &Desktop, keys: &str) -> &mut Self {
        desktop.press(&self.window, &format!("key {keys}"));
        self
    }

    pub fn types(&mut self, desktop: &Desktop, word: &str) -> &mut Self {
        desktop.press(&self.window, &format!("type {word}"));
        self
    }

    /// Presses a key that moves the keyboard to another control, and waits until it has.
    #[track_caller]
    pub fn moves(&mut self, desktop: &Desktop, key: &str) -> &mut Self {
        self.presses(desktop, key).station.next("focus");
        self
    }

    /// Opens a screen from the title of a player who has done the tutorial.
    #[track_caller]
    pub fn opens_from_title(&mut self, desktop: &Desktop, screen: &str) -> &mut Self {
        const BUTTONS: [&str; 6] = ["play", "missions", "host", "join", "serial", "replays"];
        for _ in BUTTONS.iter().take_while(|&&button| button != screen) {
            self.moves(desktop, "Tab");
        }
        self.presses(desktop, "Return").sees_menu(screen)
    }

    /// Waits for this screen to open.
    #[track_caller]
    pub fn sees(&mut self, screen: &str) -> &mut Self {
        self.station.next_where("screen", |opened| opened["name"] == screen);
        self
    }

    /// Waits for this screen to open, and for one of its controls to have the keyboard.
    #[track_caller]
    pub fn sees_menu(&mut self, screen: &str) -> &mut Self {
        self.sees(screen).station.next("focus");
        self
    }

    /// Leaves a picture of the window in `target/tmp`, once it is not blank.
    #[track_caller]
    pub fn photographs(&mut self, desktop: &Desktop, what: &str) -> &mut Self {
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}-{}.png", self.name));
        // A screen is reported before its first frame is shown.
        eventually("a picture", || (desktop.photograph(&self.window, &file) > 50).then_some(()));
        self
    }

    /// The lines on standard error so far that mention `word`.
    pub fn was_told(&self, word: &str) -> Vec<String> {
        let all = fs::read_to_string(&self.complaints).unwrap();
        all.lines().filter(|line| line.contains(word)).map(str::to_owned).collect()
    }

    /// Asks the program to end, which it must do without fault.
    #[track_caller]
    pub fn quits(&mut self) {
        self.station.process.signal("TERM");
        self.station.finish();
    }
}
