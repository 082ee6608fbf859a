//! Keys, mouse, fingers and pads as a list of events, so that nothing between two frames is lost.

pub mod gamepads;
mod keys;
mod touch;

use bolo_store::settings::{Device, KeyboardLayout, Trigger};
use bolo_view::Point;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};

use self::gamepads::Gamepads;
use self::keys::KeyTranslator;
pub use self::touch::Touch;
use crate::desktop::{self, Desktop};
use crate::keyboard::{KeyInput, KeyStroke, Shortcut};
use crate::touch_mode;

/// One input from the keyboard, the mouse, a finger, a gamepad or the desktop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key went down, named by its [place](crate::keyboard). For what can be bound.
    Pressed(KeyCode),
    /// The system repeats a key that is held.
    Repeated(KeyCode),
    Released(KeyCode),
    /// The same press or repeat, named by what it types.
    Shortcut(Shortcut),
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
    Touch(Touch),
    FocusLost,
    FocusGained,
    /// F11, or Alt with Enter.
    FullScreen,
}

/// Collects the window's input and the gamepads' between frames.
pub struct InputSource {
    subscriber: usize,
    pads: Gamepads,
    keys: KeyTranslator,
}

impl InputSource {
    pub fn subscribe() -> Self {
        // egui turns touches into a pointer itself, and a thumb on a control must not be a click.
        input::simulate_mouse_with_touch(false);
        let subscriber = utils::register_input_subscriber();
        Self { subscriber, pads: Gamepads::open(), keys: KeyTranslator::new(desktop::clipboard) }
    }

    /// The keyboard as it was at the last [`Self::take`].
    pub fn layout(&self) -> &KeyboardLayout {
        &self.keys.layout
    }

    /// Returns the events since the last call. Keys come before the mouse.
    pub fn take(&mut self, desktop: &mut dyn Desktop) -> Vec<InputEvent> {
        touch_mode::set_pixels_per_point(macroquad::window::screen_dpi_scale());
        let mut collector = EventCollector::default();
        utils::repeat_all_miniquad_input(&mut collector, self.subscriber);
        // macroquad's own queue of typed text would pile up.
        input::clear_input_queue();
        let inputs = desktop.correct_keys(collector.keys);
        match desktop.layout() {
            Some(layout) => self.keys.layout.clone_from(layout),
            None => self.keys.learns_layout = true,
        }
        let mut events = Vec::new();
        inputs.into_iter().for_each(|input| self.keys.translate(input, &mut events));
        events.extend(collector.events);
        // Gamepads report input even when another window has the focus.
        events.extend(self.pads.take().into_iter().filter(|_| self.keys.has_focus()));
        events
    }
}

/// None for the left button, which points.
pub fn mouse_trigger(button: MouseButton) -> Option<Trigger> {
    Trigger::named(Device::Keyboard, &format!("Mouse {button:?}"))
}

/// What miniquad has reported.
#[derive(Default)]
struct EventCollector {
    keys: Vec<KeyInput>,
    events: Vec<InputEvent>,
}

impl EventHandler for EventCollector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, with: KeyMods, _: bool) {
        self.keys.push(KeyInput::Down(KeyStroke { key, with, text: String::new() }));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.keys.push(KeyInput::Up(key));
    }

    fn char_event(&mut self, letter: char, with: KeyMods, _: bool) {
        // A character follows its key, except on X11.
        match self.keys.last_mut() {
            Some(KeyInput::Down(stroke)) if !cfg!(target_os = "linux") => stroke.text.push(letter),
            _ if with.logo || with.ctrl && !with.alt => {}
            _ => self.keys.push(KeyInput::Text(letter)),
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::Pointed(Point { x: x as i32, y: y as i32 }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        touch_mode::set_in_use(false);
        if button == MouseButton::Left {
            self.events.push(InputEvent::Clicked(Point { x: x as i32, y: y as i32 }));
        }
        self.events.extend(mouse_trigger(button).map(InputEvent::Down));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.extend(mouse_trigger(button).map(InputEvent::Up));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        if phase == TouchPhase::Started {
            touch_mode::set_in_use(true);
        }
        let at = Point { x: x as i32, y: y as i32 };
        self.events.push(InputEvent::Touch(Touch { id, phase, at }));
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.events.push(InputEvent::Wheel { up: up > 0.0 });
        }
    }

    /// miniquad calls this whenever the window loses the focus.
    fn window_minimized_event(&mut self) {
        self.keys.push(KeyInput::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.keys.push(KeyInput::Focus(true));
    }
}
