//! Keys, mouse and pads as a list of events, in order, so that nothing between two frames is lost.

mod devices;
pub mod gamepads;

use std::collections::HashSet;

use bolo_store::settings::Trigger;
use bolo_view::Point;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods, window};

pub use self::devices::{key_trigger, mouse_trigger};
use self::gamepads::Gamepads;

/// In characters: enough for any path. Each field has its own limit too.
const MAX_PASTED_CHARS: usize = 4096;

/// One input from the keyboard, the mouse, a gamepad or the desktop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    Pressed(KeyCode),
    /// The system repeats a key that is held.
    Repeated(KeyCode),
    Released(KeyCode),
    /// A character that was typed or pasted.
    Typed(char),
    /// A gamepad button, or a mouse button other than the left, was pressed.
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

/// Collects the window's input and the gamepads' between frames.
pub struct InputSource {
    subscriber: usize,
    pads: Gamepads,
    collector: EventCollector,
}

impl InputSource {
    pub fn subscribe() -> Self {
        let subscriber = utils::register_input_subscriber();
        Self {
            subscriber,
            pads: Gamepads::open(),
            collector: EventCollector::new(window::clipboard_get),
        }
    }

    /// Returns the events since the last call.
    pub fn take(&mut self) -> Vec<InputEvent> {
        utils::repeat_all_miniquad_input(&mut self.collector, self.subscriber);
        // macroquad's own queue of typed text would pile up.
        input::clear_input_queue();
        let mut events = std::mem::take(&mut self.collector.events);
        // Gamepads report input even when another window has the focus.
        events.extend(self.pads.take().into_iter().filter(|_| self.collector.has_focus));
        events
    }
}

struct EventCollector {
    events: Vec<InputEvent>,
    down: HashSet<KeyCode>,
    has_focus: bool,
    clipboard: fn() -> Option<String>,
}

impl EventCollector {
    fn new(clipboard: fn() -> Option<String>) -> Self {
        Self { events: Vec::new(), down: HashSet::new(), has_focus: true, clipboard }
    }

    fn paste(&mut self) {
        let text = (self.clipboard)().unwrap_or_default();
        let letters = text.trim_end_matches(['\r', '\n']).chars().filter(|&c| c != '\r');
        let letters = letters.map(|c| if c.is_whitespace() { ' ' } else { c });
        self.events.extend(letters.take(MAX_PASTED_CHARS).map(InputEvent::Typed));
    }
}

impl EventHandler for EventCollector {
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
            self.events.extend((!is_repeat).then_some(InputEvent::FullScreen));
        } else if !with.alt && !with.logo {
            // Keys with Alt or the logo key are for the desktop: Alt-Tab must not lay a mine.
            self.events.push(if is_repeat {
                InputEvent::Repeated(key)
            } else {
                InputEvent::Pressed(key)
            });
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.down.remove(&key);
        self.events.push(InputEvent::Released(key));
    }

    fn char_event(&mut self, letter: char, with: KeyMods, _: bool) {
        // Windows gives AltGr as Ctrl with Alt, and macOS gives function keys as private letters.
        let is_shortcut = with.logo || with.ctrl && !with.alt;
        if is_shortcut || ('\u{f700}'..='\u{f8ff}').contains(&letter) {
            return;
        }
        // A letter goes before its key, as on X11, so that a key that opens the chat types nothing.
        let follows_its_key = !cfg!(target_os = "linux")
            && matches!(self.events.last(), Some(InputEvent::Pressed(_)));
        self.events
            .insert(self.events.len() - usize::from(follows_its_key), InputEvent::Typed(letter));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::Pointed(Point { x: x as i32, y: y as i32 }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.events.push(InputEvent::Clicked(Point { x: x as i32, y: y as i32 }));
        }
        self.events.extend(mouse_trigger(button).map(InputEvent::Down));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.extend(mouse_trigger(button).map(InputEvent::Up));
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.events.push(InputEvent::Wheel { up: up > 0.0 });
        }
    }

    /// miniquad calls this whenever the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.has_focus = false;
        self.down.clear();
        self.events.push(InputEvent::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.has_focus = true;
        self.events.push(InputEvent::FocusGained);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_let_go_in_another_window_can_be_pressed_again() {
        let mut collector = EventCollector::new(|| None);
        collector.key_down_event(KeyCode::W, KeyMods::default(), false);
        collector.window_minimized_event();
        collector.key_down_event(KeyCode::W, KeyMods::default(), true);
        collector.key_down_event(KeyCode::W, KeyMods::default(), true);
        assert_eq!(
            collector.events[2..],
            [InputEvent::Pressed(KeyCode::W), InputEvent::Repeated(KeyCode::W)]
        );
    }

    #[test]
    fn pasted_lines_are_typed_as_one() {
        let mut collector = EventCollector::new(|| Some("é\r\nЖ\n".to_owned()));
        collector.key_down_event(
            KeyCode::Insert,
            KeyMods { shift: true, ..KeyMods::default() },
            false,
        );
        assert_eq!(collector.events[..3], ['é', ' ', 'Ж'].map(InputEvent::Typed));
        assert_eq!(collector.events.len(), 4);
    }

    #[test]
    fn alt_enter_fills_the_screen_and_opens_no_chat() {
        let mut collector = EventCollector::new(|| None);
        for is_repeat in [false, true] {
            let alt = KeyMods { alt: true, ..KeyMods::default() };
            collector.key_down_event(KeyCode::Enter, alt, is_repeat);
        }
        assert_eq!(collector.events, [InputEvent::FullScreen]);
    }
}
