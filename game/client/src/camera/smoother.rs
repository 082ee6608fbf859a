//! Moves the camera smoothly from one target to the next.

use bolo_core::units::{Position, Ticks, Wu};

/// About a quarter of how long a glide takes.
const EASING: Ticks = Ticks::seconds(0.3);
/// The longest glide. From further away, the camera first jumps to this distance.
const MAX_GLIDE: Wu = Wu::squares(24.0);
/// An anchor that moves this far in one frame is treated as a new one.
const TELEPORT_DISTANCE: Wu = Wu::squares(3.0);

/// The camera moves with an anchor, and only its offset from that is eased. So a tank at a steady
/// speed stays on one pixel.
#[derive(Default)]
pub struct CameraSmoother {
    anchor: Position,
    /// East and south, in world units.
    offset: [f64; 2],
    /// The offset's change per [`EASING`].
    velocity: [f64; 2],
}

impl CameraSmoother {
    pub fn centre(&self) -> Position {
        self.anchor.shifted(self.offset[0], self.offset[1])
    }

    pub fn jump_to(&mut self, centre: Position) {
        *self = Self { anchor: centre, ..Self::default() };
    }

    /// Changes the anchor without moving the camera, unless the new one is far off.
    pub fn attach(&mut self, anchor: Position) {
        let centre = self.centre();
        let share = (MAX_GLIDE.0 / centre.distance(anchor).0).min(1.0);
        self.offset = [(centre.x - anchor.x) * share, (centre.y - anchor.y) * share];
        self.anchor = anchor;
    }

    /// Moves with `anchor`, and eases towards having `focus` in the middle.
    pub fn advance(&mut self, anchor: Position, focus: Position, elapsed: Ticks) {
        if self.anchor.distance(anchor) > TELEPORT_DISTANCE {
            self.attach(anchor);
        }
        self.anchor = anchor;
        // A critically damped spring, solved exactly, so that the frame rate does not matter.
        let time = elapsed / EASING;
        for (axis, rest) in [focus.x - anchor.x, focus.y - anchor.y].into_iter().enumerate() {
            let (gap, velocity) = (self.offset[axis] - rest, self.velocity[axis]);
            let pull = (velocity + gap) * time;
            self.offset[axis] = rest + (gap + pull) * (-time).exp();
            self.velocity[axis] = (velocity - pull) * (-time).exp();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_scenes::place;
    use super::*;

    fn glide(fps: u32, seconds: u32) -> Vec<f64> {
        let mut smoother = CameraSmoother::default();
        smoother.jump_to(place(100));
        let step = |_| {
            smoother.advance(place(110), place(110), Ticks::seconds(1.0 / f64::from(fps)));
            smoother.centre().x
        };
        (0..fps * seconds).map(step).collect()
    }

    #[test]
    fn a_glide_starts_gently_and_arrives_without_overshooting() {
        let path = glide(60, 4);
        assert!(path.is_sorted() && path[0] - place(100).x < 8.0);
        assert!((0.0..1.0).contains(&(place(110).x - path[239])));
    }

    #[test]
    fn a_glide_is_the_same_at_any_frame_rate() {
        assert!((glide(10, 1)[9] - glide(240, 1)[239]).abs() < 0.01);
    }
}
