//! Carries the camera smoothly from one thing to the next.

use bolo_core::units::{Position, Ticks, Wu};

/// About a quarter of how long a glide takes.
const EASING: Ticks = Ticks::seconds(0.3);
/// A glide from further than this would be a blur, so it starts this far from its end.
const LONGEST_GLIDE: Wu = Wu::squares(24.0);
/// An anchor that moves this far at once is another thing.
const JUMP: Wu = Wu::squares(3.0);

/// The camera rides with an anchor, and only its offset from that is eased. So a tank at a steady
/// speed stays on one pixel.
#[derive(Default)]
pub struct Dolly {
    anchor: Position,
    /// East and south, in world units.
    offset: [f64; 2],
    /// The same, per [`EASING`].
    drift: [f64; 2],
}

impl Dolly {
    pub fn centre(&self) -> Position {
        self.anchor.shifted(self.offset[0], self.offset[1])
    }

    pub fn put(&mut self, centre: Position) {
        *self = Self { anchor: centre, ..Self::default() };
    }

    /// Ties the camera to something else without moving it, unless that is far off.
    pub fn hitch(&mut self, anchor: Position) {
        let centre = self.centre();
        let share = (LONGEST_GLIDE.0 / centre.distance(anchor).0).min(1.0);
        self.offset = [(centre.x - anchor.x) * share, (centre.y - anchor.y) * share];
        self.anchor = anchor;
    }

    /// Moves with `anchor`, and eases towards having `focus` in the middle.
    pub fn ride(&mut self, anchor: Position, focus: Position, elapsed: Ticks) {
        if self.anchor.distance(anchor) > JUMP {
            self.hitch(anchor);
        }
        self.anchor = anchor;
        // A critically damped spring, solved exactly, so that the frame rate does not matter.
        let time = elapsed / EASING;
        for (axis, rest) in [focus.x - anchor.x, focus.y - anchor.y].into_iter().enumerate() {
            let (gap, drift) = (self.offset[axis] - rest, self.drift[axis]);
            let pull = (drift + gap) * time;
            self.offset[axis] = rest + (gap + pull) * (-time).exp();
            self.drift[axis] = (drift - pull) * (-time).exp();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::staging::place;
    use super::*;

    fn glide(fps: u32, seconds: u32) -> Vec<f64> {
        let mut dolly = Dolly::default();
        dolly.put(place(100));
        let step = |_| {
            dolly.ride(place(110), place(110), Ticks::seconds(1.0 / f64::from(fps)));
            dolly.centre().x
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
