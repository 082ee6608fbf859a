//! Names the window's keys and mouse buttons as the settings do.

use bolo_store::settings::{Device, Trigger};
use macroquad::input::{KeyCode, MouseButton};

/// None for a key that cannot be bound.
pub fn key_trigger(key: KeyCode) -> Option<Trigger> {
    Trigger::named(Device::Keyboard, &format!("{key:?}"))
}

/// None for the left button, which points.
pub fn mouse_trigger(button: MouseButton) -> Option<Trigger> {
    Trigger::named(Device::Keyboard, &format!("Mouse {button:?}"))
}
