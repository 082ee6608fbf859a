//! The keyboard and mouse as a list of events, in order, so that nothing between two frames is lost.

use bolo_view::Point;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Pressed(KeyCode),
    /// The system repeats a key that is held.
    Repeated(KeyCode),
    Released(KeyCode),
    Typed(char),
    Pointed(Point),
    Clicked(Point),
    Wheel {
        up: bool,
    },
    FocusLost,
}

pub struct Events {
    subscriber: usize,
    heard: Vec<Event>,
}

impl Events {
    pub fn subscribe() -> Self {
        Self { subscriber: utils::register_input_subscriber(), heard: Vec::new() }
    }

    /// Those since the last call.
    pub fn take(&mut self) -> Vec<Event> {
        utils::repeat_all_miniquad_input(self, self.subscriber);
        // macroquad's own queue of typed text would pile up.
        input::clear_input_queue();
        std::mem::take(&mut self.heard)
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, with: KeyMods, is_repeat: bool) {
        // Such keys are meant for the desktop: Alt-Tab must not lay a mine.
        if !with.alt && !with.logo {
            self.heard.push(if is_repeat { Event::Repeated(key) } else { Event::Pressed(key) });
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.heard.push(Event::Released(key));
    }

    fn char_event(&mut self, letter: char, with: KeyMods, _: bool) {
        // Windows gives AltGr as Ctrl with Alt, and macOS gives function keys as private letters.
        let is_shortcut = with.logo || with.ctrl && !with.alt;
        if !is_shortcut && !('\u{f700}'..='\u{f8ff}').contains(&letter) {
            self.heard.push(Event::Typed(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.heard.push(Event::Pointed(Point { x: x as i32, y: y as i32 }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.heard.push(Event::Clicked(Point { x: x as i32, y: y as i32 }));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.heard.push(Event::Wheel { up: up > 0.0 });
        }
    }

    fn window_minimized_event(&mut self) {
        self.heard.push(Event::FocusLost);
    }
}
