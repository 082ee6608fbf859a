//! Whether the player is using a touch screen, and its density.

use std::cell::Cell;

thread_local! {
    static IS_IN_USE: Cell<bool> = const { Cell::new(false) };
    static PIXELS_PER_POINT: Cell<f32> = const { Cell::new(1.0) };
}

/// Whether the HUD and the menus are laid out for fingers. A touch turns this on. A click of the
/// mouse turns it off, and so does a key or a pad in a battle, unless it is typing.
pub fn is_in_use() -> bool {
    IS_IN_USE.get()
}

pub fn set_in_use(is_in_use: bool) {
    IS_IN_USE.set(is_in_use);
}

/// The display's density. What a finger presses is sized in points, whatever the window's size.
pub fn pixels_per_point() -> f32 {
    PIXELS_PER_POINT.get()
}

pub fn set_pixels_per_point(density: f32) {
    PIXELS_PER_POINT.set(density.clamp(0.5, 8.0));
}
