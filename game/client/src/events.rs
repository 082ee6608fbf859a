//! Keys, mouse and pads as a list of events, in order, so that nothing between two frames is lost.

use std::collections::HashSet;

use bolo_store::settings::Trigger;
use bolo_view::Point;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods, window};

use crate::controls::{Pads, mouse_trigger};

/// In characters: enough for any path. Each field has its own limit too.
const MOST_PASTED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Pressed(KeyCode),
    /// The system repeats a key that is held.
    Repeated(KeyCode),
    Released(KeyCode),
    /// Or pasted.
    Typed(char),
    /// On a pad, or a mouse button other than the left.
    Down(Trigger),
    Up(Trigger),
    Pointed(Point),
    Clicked(Point),
    Wheel {
        up: bool,
    },
    FocusLost,
    FocusGained,
    /// F11, or Alt with Enter.
    FullScreen,
}

pub struct Events {
    subscriber: usize,
    pads: Pads,
    listener: Listener,
}

impl Events {
    pub fn subscribe() -> Self {
        let subscriber = utils::register_input_subscriber();
        Self { subscriber, pads: Pads::open(), listener: Listener::new(window::clipboard_get) }
    }

    /// Those since the last call.
    pub fn take(&mut self) -> Vec<Event> {
        utils::repeat_all_miniquad_input(&mut self.listener, self.subscriber);
        // macroquad's own queue of typed text would pile up.
        input::clear_input_queue();
        let mut heard = std::mem::take(&mut self.listener.heard);
        // Pads are heard whichever window is in front.
        heard.extend(self.pads.take().into_iter().filter(|_| self.listener.has_focus));
        heard
    }
}

struct Listener {
    heard: Vec<Event>,
    down: HashSet<KeyCode>,
    has_focus: bool,
    clipboard: fn() -> Option<String>,
}

impl Listener {
    fn new(clipboard: fn() -> Option<String>) -> Self {
        Self { heard: Vec::new(), down: HashSet::new(), has_focus: true, clipboard }
    }

    fn paste(&mut self) {
        let text = (self.clipboard)().unwrap_or_default();
        let letters = text.trim_end_matches(['\r', '\n']).chars().filter(|&c| c != '\r');
        let letters = letters.map(|c| if c.is_whitespace() { ' ' } else { c });
        self.heard.extend(letters.take(MOST_PASTED).map(Event::Typed));
    }
}

impl EventHandler for Listener {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, with: KeyMods, is_repeat: bool) {
        // On X11, a key that was let go in another window comes back marked as a repeat.
        let is_repeat = !self.down.insert(key) && is_repeat;
        let is_command = if cfg!(target_os = "macos") { with.logo } else { with.ctrl && !with.alt };
        if key == KeyCode::V && is_command || key == KeyCode::Insert && with.shift {
            self.paste();
        }
        if key == KeyCode::F11 || key == KeyCode::Enter && with.alt {
            self.heard.extend((!is_repeat).then_some(Event::FullScreen));
        } else if !with.alt && !with.logo {
            // The others are meant for the desktop: Alt-Tab must not lay a mine.
            self.heard.push(if is_repeat { Event::Repeated(key) } else { Event::Pressed(key) });
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.down.remove(&key);
        self.heard.push(Event::Released(key));
    }

    fn char_event(&mut self, letter: char, with: KeyMods, _: bool) {
        // Windows gives AltGr as Ctrl with Alt, and macOS gives function keys as private letters.
        let is_shortcut = with.logo || with.ctrl && !with.alt;
        if is_shortcut || ('\u{f700}'..='\u{f8ff}').contains(&letter) {
            return;
        }
        // A letter goes before its key, as on X11, so that a key that opens the chat types nothing.
        let follows_its_key =
            !cfg!(target_os = "linux") && matches!(self.heard.last(), Some(Event::Pressed(_)));
        self.heard.insert(self.heard.len() - usize::from(follows_its_key), Event::Typed(letter));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.heard.push(Event::Pointed(Point { x: x as i32, y: y as i32 }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.heard.push(Event::Clicked(Point { x: x as i32, y: y as i32 }));
        }
        self.heard.extend(mouse_trigger(button).map(Event::Down));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.heard.extend(mouse_trigger(button).map(Event::Up));
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.heard.push(Event::Wheel { up: up > 0.0 });
        }
    }

    /// miniquad calls this whenever the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.has_focus = false;
        self.down.clear();
        self.heard.push(Event::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.has_focus = true;
        self.heard.push(Event::FocusGained);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_let_go_in_another_window_can_be_pressed_again() {
        let mut listener = Listener::new(|| None);
        listener.key_down_event(KeyCode::W, KeyMods::default(), false);
        listener.window_minimized_event();
        listener.key_down_event(KeyCode::W, KeyMods::default(), true);
        listener.key_down_event(KeyCode::W, KeyMods::default(), true);
        assert_eq!(listener.heard[2..], [Event::Pressed(KeyCode::W), Event::Repeated(KeyCode::W)]);
    }

    #[test]
    fn pasted_lines_are_typed_as_one() {
        let mut listener = Listener::new(|| Some("é\r\nЖ\n".to_owned()));
        listener.key_down_event(
            KeyCode::Insert,
            KeyMods { shift: true, ..KeyMods::default() },
            false,
        );
        assert_eq!(listener.heard[..3], ['é', ' ', 'Ж'].map(Event::Typed));
        assert_eq!(listener.heard.len(), 4);
    }

    #[test]
    fn alt_enter_fills_the_screen_and_opens_no_chat() {
        let mut listener = Listener::new(|| None);
        for is_repeat in [false, true] {
            let alt = KeyMods { alt: true, ..KeyMods::default() };
            listener.key_down_event(KeyCode::Enter, alt, is_repeat);
        }
        assert_eq!(listener.heard, [Event::FullScreen]);
    }
}
