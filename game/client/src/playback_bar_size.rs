//! The height of a replay's playback bar, which the spectator's view has to keep clear of.

use crate::{graphics, touch, ui};

pub const ROW_HEIGHT: f32 = 64.0;
/// On a narrow screen the buttons have a row of their own, under the timeline.
const BUTTON_ROW_HEIGHT: f32 = 48.0;

/// On a screen of this width, in points too.
pub fn in_points(screen_width: f32) -> f32 {
    let is_narrow = touch::is_in_use() && screen_width < ui::NARROW;
    ROW_HEIGHT + if is_narrow { BUTTON_ROW_HEIGHT } else { 0.0 }
}

pub fn in_pixels() -> f32 {
    in_points(f32::from(graphics::size().width) / ui::scale()) * ui::scale()
}
