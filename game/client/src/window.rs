//! The window and its frame loop.

use std::time::Instant;

use bolo_store::settings::{Settings, SettingsFile};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::window::{next_frame, screen_dpi_scale, set_fullscreen};

use crate::app::App;
use crate::display::{self, Error};
use crate::events::{InputEvent, InputSource};
use crate::launch::WindowOptions;
use crate::station_progress::StationProgress;
use crate::window_watcher::{self, WindowWatcher};
use crate::{graphics, pace, ui};

/// Shows the menus until the player quits or, given a `game`, that alone until it is left. Call it
/// once, on the main thread, after [`check_display`](crate::check_display).
pub fn run(options: WindowOptions, game: Option<StationProgress>) -> Result<(), Error> {
    let (file, settings) = SettingsFile::open();
    let mut is_full_screen = settings.full_screen;
    let configuration = Conf { fullscreen: is_full_screen, ..configuration() };
    tracing::info!(is_full_screen, "opening the window");
    let frames = async move {
        display::has_opened();
        let (size, scale) = (graphics::size(), screen_dpi_scale());
        tracing::info!(size.width, size.height, scale, "opened the window and started OpenGL");
        prevent_quit();
        egui_macroquad::cfg(ui::install);
        let mut window = Window {
            watcher: WindowWatcher::start(),
            app: App::new(options, game),
            source: InputSource::subscribe(),
            events: Vec::new(),
            last_activity: Instant::now(),
            file,
            settings,
        };
        if window.watcher.is_none() {
            tracing::debug!("cannot ask the desktop for input or visibility, so the window polls");
        }
        while window.app.is_open() {
            let began = Instant::now();
            window.step();
            if is_full_screen != window.settings.full_screen {
                is_full_screen = window.settings.full_screen;
                set_fullscreen(is_full_screen);
            }
            next_frame().await;
            window.wait_for_next_frame(began);
        }
        window.file.save(&window.settings);
        window.app.close();
    };
    display::open(|| macroquad::Window::from_config(configuration, frames))
}

/// The frame loop's state.
struct Window {
    app: App,
    file: SettingsFile,
    settings: Settings,
    source: InputSource,
    /// Input that is waiting for the next step.
    events: Vec<InputEvent>,
    watcher: Option<WindowWatcher>,
    /// When there was last any input, or a change to show.
    last_activity: Instant,
}

impl Window {
    fn step(&mut self) {
        let events = std::mem::take(&mut self.events);
        for _ in events.iter().filter(|&&event| event == InputEvent::FullScreen) {
            self.settings.full_screen ^= true;
        }
        self.app.report_problems(self.file.problem());
        if self.app.frame(&events, &mut self.settings) {
            self.last_activity = Instant::now();
        }
    }

    /// Sleeps until the next frame is due. `began` is when the last one started.
    fn wait_for_next_frame(&mut self, began: Instant) {
        let mut stepped = began;
        // A close request lasts for one frame only, and the editor may have to answer it.
        while self.app.is_open() && !is_quit_requested() {
            let status = self.watcher.as_mut().and_then(WindowWatcher::poll);
            let window_watcher::WindowStatus { is_hidden, had_activity } =
                status.unwrap_or_default();
            graphics::set_hidden(is_hidden);
            self.events.extend(self.source.take());
            if self.sync_settings() || had_activity || !self.events.is_empty() {
                self.last_activity = Instant::now();
            }
            let redraw_rate = self.app.redraw_rate();
            let due = if is_hidden && !had_activity {
                if stepped.elapsed() >= pace::hidden_step_interval(redraw_rate)
                    || !self.events.is_empty()
                {
                    stepped = Instant::now();
                    self.step();
                }
                pace::MAX_FRAME_INTERVAL
            } else {
                pace::frame_interval(redraw_rate, self.last_activity.elapsed(), status.is_some())
            };
            let left = due.saturating_sub(began.elapsed());
            std::thread::sleep(left.min(pace::POLL_INTERVAL));
            if left <= pace::POLL_INTERVAL {
                return;
            }
        }
    }

    /// Returns whether an edit to the file has changed anything.
    fn sync_settings(&mut self) -> bool {
        let before = self.settings.clone();
        self.file.sync(&mut self.settings);
        before != self.settings
    }
}

fn configuration() -> Conf {
    fn icon<const BYTES: usize>() -> [u8; BYTES] {
        let picture = bolo_view::Icon::Tank.picture((BYTES / 4).isqrt() as u16);
        std::array::from_fn(|byte| picture.rgba()[byte])
    }
    Conf {
        window_title: window_watcher::opening_title(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_wm_class: "bolo", ..Platform::default() },
        ..Conf::default()
    }
}
