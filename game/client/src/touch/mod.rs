//! Fingers on a touch screen: their gestures, and the stick that drives.

mod gestures;
pub mod stick;
#[cfg(test)]
mod tests;

pub use macroquad::miniquad::TouchPhase;

pub use self::gestures::{Drag, Gesture, Gestures, TouchTarget};
pub use crate::events::Touch;
pub use crate::touch_mode::{is_in_use, pixels_per_point, set_in_use};
