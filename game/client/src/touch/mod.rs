//! Fingers on a touch screen: their gestures, and the stick that drives.

mod gestures;
pub mod stick;
#[cfg(test)]
mod tests;

use bolo_view::Point;
pub use macroquad::miniquad::TouchPhase;

pub use self::gestures::{Drag, Gesture, Gestures, TouchTarget};
pub use crate::touch_mode::{is_in_use, pixels_per_point, set_in_use, set_pixels_per_point};

/// One finger landing, moving or lifting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub id: u64,
    pub phase: TouchPhase,
    /// In pixels.
    pub at: Point,
}
