//! The window and its frame loop.

use std::time::{Duration, Instant};

use bolo_host::Game;
use bolo_store::settings::Settings;
use macroquad::input::prevent_quit;
use macroquad::miniquad::conf::{Conf, Icon, Platform};

use crate::events::Events;
use crate::play::Play;

/// Caps the frame rate at 125 a second, where the display does not.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);

/// Shows `game` in a window until the player leaves or the game ends. Call it once, on the main
/// thread, after [`check_display`](crate::check_display).
pub fn run(game: Game) {
    macroquad::Window::from_config(configuration(), async move {
        prevent_quit();
        let (mut play, mut events) = (Play::new(game), Events::subscribe());
        let mut settings = Settings::default();
        while play.is_open() {
            let began = Instant::now();
            play.frame(&events.take(), &mut settings);
            macroquad::window::next_frame().await;
            std::thread::sleep(SHORTEST_FRAME.saturating_sub(began.elapsed()));
        }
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
