//! The window and its frame loop.

use bolo_store::settings::{Settings, SettingsFile};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::window::{next_frame, screen_dpi_scale};
use web_time::Instant;

use crate::app::App;
use crate::desktop::{self, Desktop, WindowStatus};
use crate::display::{self, Error};
use crate::events::{InputEvent, InputSource};
use crate::launch::WindowOptions;
use crate::pace::{Pace, RedrawRate};
use crate::station_progress::StationProgress;
use crate::window_size::{self, WindowSize};
use crate::{graphics, pace, ui};

/// Shows the menus until the player quits or, given a `game`, that alone until it is left. Call it
/// once, on the main thread, after [`check_display`](crate::check_display).
pub fn run(options: WindowOptions, game: Option<StationProgress>) -> Result<(), Error> {
    let (file, settings) = SettingsFile::open_on(desktop::old_key_names());
    tracing::info!(settings.full_screen, "opening the window");
    let frames = async move {
        display::has_opened();
        let (size, scale) = (graphics::size(), screen_dpi_scale());
        tracing::info!(size.width, size.height, scale, "opened the window and started OpenGL");
        prevent_quit();
        egui_macroquad::cfg(ui::install);
        let mut desktop = desktop::attach();
        let mut window = Window {
            size: WindowSize::new(&mut *desktop),
            pace: Pace::new(desktop.refresh_interval()),
            desktop,
            app: App::new(options, game),
            source: InputSource::subscribe(),
            events: Vec::new(),
            last_activity: Instant::now(),
            file,
            settings,
        };
        window.take_input();
        while window.app.is_open() {
            let began = Instant::now();
            window.step();
            #[cfg(target_arch = "wasm32")]
            window.ask_for_next_frame();
            next_frame().await;
            window.take_input();
            if crate::IN_BROWSER {
                continue;
            }
            window.wait_for_next_frame(began);
        }
        window.file.save(&window.settings);
        window.app.close();
    };
    display::open(|| macroquad::Window::from_config(configuration(), frames))
}

/// The frame loop's state.
struct Window {
    app: App,
    file: SettingsFile,
    settings: Settings,
    source: InputSource,
    /// Input that is waiting for the next step.
    events: Vec<InputEvent>,
    desktop: Box<dyn Desktop>,
    size: WindowSize,
    pace: Pace,
    /// When there was last any input, or a change to show.
    last_activity: Instant,
}

impl Window {
    fn take_input(&mut self) {
        self.events.extend(self.source.take(&mut *self.desktop));
        self.settings.layout.clone_from(self.source.layout());
    }

    fn step(&mut self) {
        let events = std::mem::take(&mut self.events);
        for _ in events.iter().filter(|&&event| event == InputEvent::FullScreen) {
            self.settings.full_screen ^= true;
        }
        if crate::IN_BROWSER && !events.is_empty() {
            self.last_activity = Instant::now();
        }
        self.app.report_problems(self.file.problem());
        self.app.on_files_dropped(self.desktop.take_dropped_files(), &mut self.settings);
        if self.app.frame(&events, &mut self.settings) {
            self.last_activity = Instant::now();
        }
        self.desktop.set_typing(self.app.is_typing(), self.app.is_typing_secret());
        self.size.update(&mut *self.desktop, self.settings.full_screen);
    }

    /// A page cannot sleep, so it skips frames until this one is due or there is input.
    #[cfg(target_arch = "wasm32")]
    fn ask_for_next_frame(&mut self) {
        if self.sync_settings() {
            self.last_activity = Instant::now();
        }
        crate::page::set_unsaved(self.app.has_unsaved_work());
        let idle_for = self.last_activity.elapsed();
        let interval = self.pace.frame_interval(self.app.redraw_rate(), idle_for, false);
        crate::page::set_frame_interval(interval.as_secs_f64() * 1000.0);
    }

    /// Sleeps until the next frame is due. `began` is when the last one started.
    fn wait_for_next_frame(&mut self, began: Instant) {
        let mut stepped = began;
        // A close request lasts for one frame only, and the editor may have to answer it.
        while self.app.is_open() && !is_quit_requested() {
            let status = self.desktop.poll();
            let WindowStatus { is_hidden, had_activity } = status.unwrap_or_default();
            graphics::set_hidden(is_hidden);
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
                self.pace.frame_interval(
                    redraw_rate,
                    self.last_activity.elapsed(),
                    status.is_some(),
                )
            };
            let left = due.saturating_sub(began.elapsed());
            std::thread::sleep(left.min(pace::POLL_INTERVAL));
            if left <= pace::POLL_INTERVAL {
                // A battle takes the very latest keys. Menus wait for egui to have them too.
                if redraw_rate == RedrawRate::Continuous && !left.is_zero() && !is_hidden {
                    self.take_input();
                }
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
        window_title: desktop::opening_title(),
        window_width: window_size::USUAL.width.into(),
        window_height: window_size::USUAL.height.into(),
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_wm_class: "bolo", ..Platform::default() },
        ..Conf::default()
    }
}
