//! How large the map is drawn: from the whole island to close up.

use bolo_view::{Size, Zoom};

/// How many squares fit the window's shorter side. Every step redraws all the art, so they are few.
const SPANS: [u16; 10] = [8, 12, 15, 18, 22, 30, 45, 64, 90, 128];
/// Two tanks at the limit of their range both show.
const USUAL: usize = 3;

pub struct Magnifier(usize);

impl Default for Magnifier {
    fn default() -> Self {
        Self(USUAL)
    }
}

impl Magnifier {
    pub fn zoom(&self, screen: Size) -> Zoom {
        Zoom::new(screen.width.min(screen.height) / SPANS[self.0])
    }

    pub fn step_in(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }

    /// Says whether there was a step left that is closer than the whole `island`.
    pub fn step_out(&mut self, screen: Size, island: Zoom) -> bool {
        let has_room = self.0 + 1 < SPANS.len() && Self(self.0 + 1).is_closer_than(island, screen);
        self.0 += usize::from(has_room);
        has_room
    }

    /// To the first step in from the whole `island`.
    pub fn leave(&mut self, screen: Size, island: Zoom) {
        let steps = 0..SPANS.len();
        self.0 = steps.rev().find(|&step| Self(step).is_closer_than(island, screen)).unwrap_or(0);
    }

    fn is_closer_than(&self, other: Zoom, screen: Size) -> bool {
        self.zoom(screen).pixels_per_square() > other.pixels_per_square()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_out_ends_just_short_of_the_whole_island() {
        let (screen, island) = (Size { width: 1280, height: 720 }, Zoom::distant(11));
        let (mut stepped, mut left) = (Magnifier::default(), Magnifier::default());
        while stepped.step_out(screen, island) {}
        left.leave(screen, island);
        assert_eq!([stepped, left].map(|it| it.zoom(screen)), [Zoom::new(16); 2]);
    }
}
