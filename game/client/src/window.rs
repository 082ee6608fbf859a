//! The window and its frame loop.

use std::time::Instant;

use bolo_store::settings::{Settings, SettingsFile};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::window::{next_frame, set_fullscreen};

use crate::app::App;
use crate::display::{self, Error};
use crate::events::{Event, Events};
use crate::launch::Setup;
use crate::progress::Progress;
use crate::watch::{self, Watch};
use crate::{pace, screen, ui};

/// Shows the menus until the player quits or, given a `game`, that alone until it is left. Call it
/// once, on the main thread, after [`check_display`](crate::check_display).
pub fn run(setup: Setup, game: Option<Progress>) -> Result<(), Error> {
    let (file, settings) = SettingsFile::open();
    let mut is_full_screen = settings.full_screen;
    let configuration = Conf { fullscreen: is_full_screen, ..configuration() };
    let frames = async move {
        display::has_opened();
        prevent_quit();
        egui_macroquad::cfg(ui::install);
        let mut window = Window {
            watch: Watch::start(),
            app: App::new(setup, game),
            source: Events::subscribe(),
            events: Vec::new(),
            stirred: Instant::now(),
            file,
            settings,
        };
        while window.app.is_open() {
            let began = Instant::now();
            window.step();
            if is_full_screen != window.settings.full_screen {
                is_full_screen = window.settings.full_screen;
                set_fullscreen(is_full_screen);
            }
            next_frame().await;
            window.rest(began);
        }
        window.file.save(&window.settings);
        window.app.close();
    };
    display::open(|| macroquad::Window::from_config(configuration, frames))
}

struct Window {
    app: App,
    file: SettingsFile,
    settings: Settings,
    source: Events,
    /// Those that the next step will hear.
    events: Vec<Event>,
    watch: Option<Watch>,
    /// When there was last any input, or a change to show.
    stirred: Instant,
}

impl Window {
    fn step(&mut self) {
        let events = std::mem::take(&mut self.events);
        for _ in events.iter().filter(|&&event| event == Event::FullScreen) {
            self.settings.full_screen ^= true;
        }
        self.app.heed(self.file.problem());
        if self.app.frame(&events, &mut self.settings) {
            self.stirred = Instant::now();
        }
    }

    /// Returns when the frame after the one that `began` is due.
    fn rest(&mut self, began: Instant) {
        let mut stepped = began;
        // A request to close is told for one frame only, and the editor may have to answer it.
        while self.app.is_open() && !is_quit_requested() {
            let news = self.watch.as_mut().and_then(Watch::look);
            let watch::News { is_hidden, is_stirred } = news.unwrap_or_default();
            screen::set_hidden(is_hidden);
            self.events.extend(self.source.take());
            if self.sync_settings() || is_stirred || !self.events.is_empty() {
                self.stirred = Instant::now();
            }
            let motion = self.app.motion();
            let due = if is_hidden && !is_stirred {
                if stepped.elapsed() >= pace::hidden_time(motion) || !self.events.is_empty() {
                    stepped = Instant::now();
                    self.step();
                }
                pace::HEARTBEAT
            } else {
                pace::frame_time(motion, self.stirred.elapsed(), news.is_some())
            };
            let left = due.saturating_sub(began.elapsed());
            std::thread::sleep(left.min(pace::GLANCE));
            if left <= pace::GLANCE {
                return;
            }
        }
    }

    /// Says whether an edit to the file has changed anything.
    fn sync_settings(&mut self) -> bool {
        let before = self.settings.clone();
        self.file.sync(&mut self.settings);
        before != self.settings
    }
}

fn configuration() -> Conf {
    fn icon<const BYTES: usize>() -> [u8; BYTES] {
        let portrait = bolo_view::Icon::Tank.picture((BYTES / 4).isqrt() as u16);
        std::array::from_fn(|byte| portrait.rgba()[byte])
    }
    Conf {
        window_title: watch::opening_title(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_wm_class: "bolo", ..Platform::default() },
        ..Conf::default()
    }
}
