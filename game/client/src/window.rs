//! The window and its frame loop.

use std::time::Instant;

use bolo_store::settings::SettingsFile;
use macroquad::input::prevent_quit;
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use macroquad::window::{next_frame, set_fullscreen};

use crate::app::App;
use crate::events::{Event, Events};
use crate::launch::{Progress, Setup};
use crate::{pace, ui};

/// Shows the menus until the player quits or, given a `game`, that alone until it is left. Call it
/// once, on the main thread, after [`check_display`](crate::check_display).
pub fn run(setup: Setup, game: Option<Progress>) {
    let (mut file, mut settings) = SettingsFile::open();
    let mut is_full_screen = settings.full_screen;
    let configuration = Conf { fullscreen: is_full_screen, ..configuration() };
    macroquad::Window::from_config(configuration, async move {
        prevent_quit();
        egui_macroquad::cfg(ui::install);
        let (mut app, mut source) = (App::new(setup, game), Events::subscribe());
        let (mut stirred, mut is_in_front) = (Instant::now(), true);
        let mut events = Vec::new();
        while app.is_open() {
            let began = Instant::now();
            for event in &events {
                match event {
                    Event::FullScreen => settings.full_screen ^= true,
                    Event::FocusLost => is_in_front = false,
                    Event::FocusGained | Event::Pressed(_) | Event::Clicked(_) => {
                        is_in_front = true
                    }
                    _ => {}
                }
            }
            app.heed(file.problem());
            if app.frame(&events, &mut settings) {
                stirred = Instant::now();
            }
            if is_full_screen != settings.full_screen {
                is_full_screen = settings.full_screen;
                set_fullscreen(is_full_screen);
            }
            file.sync(&mut settings);
            next_frame().await;
            // Taken before resting, so that input cuts the rest short.
            events = source.take();
            if !events.is_empty() {
                stirred = Instant::now();
            }
            let (motion, quiet) = (app.motion(), stirred.elapsed());
            std::thread::sleep(pace::rest(motion, is_in_front, quiet, began.elapsed()));
        }
        file.save(&settings);
        app.close();
    });
}

fn configuration() -> Conf {
    fn icon<const BYTES: usize>() -> [u8; BYTES] {
        let portrait = bolo_view::Icon::Tank.picture((BYTES / 4).isqrt() as u16);
        std::array::from_fn(|byte| portrait.rgba()[byte])
    }
    Conf {
        window_title: "Bolo".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(Icon { small: icon(), medium: icon(), big: icon() }),
        platform: Platform { linux_wm_class: "bolo", ..Platform::default() },
        ..Conf::default()
    }
}
