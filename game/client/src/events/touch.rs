//! What a touch screen reports.

use bolo_view::Point;
use macroquad::miniquad::TouchPhase;

/// One finger landing, moving or lifting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub id: u64,
    pub phase: TouchPhase,
    /// In pixels.
    pub at: Point,
}
