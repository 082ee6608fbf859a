//! How large the map is drawn: from the whole map to close up.

use bolo_view::{Size, Zoom};

/// How many squares fit the window's shorter side. Every step redraws all the art, so they are few.
const SPANS: [u16; 10] = [8, 12, 15, 18, 22, 30, 45, 64, 90, 128];
/// At this level, two tanks at the limit of their range both show.
const DEFAULT_LEVEL: usize = 3;

/// A spectator's zoom, as an index into [`SPANS`].
pub struct ZoomLevel(usize);

impl Default for ZoomLevel {
    fn default() -> Self {
        Self(DEFAULT_LEVEL)
    }
}

impl ZoomLevel {
    pub fn zoom(&self, screen: Size) -> Zoom {
        Zoom::new(screen.width.min(screen.height) / SPANS[self.0])
    }

    pub fn step_in(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }

    /// Zooms out a step, unless that would reach the `whole_map` zoom. Says whether it did.
    pub fn step_out(&mut self, screen: Size, whole_map: Zoom) -> bool {
        let has_room =
            self.0 + 1 < SPANS.len() && Self(self.0 + 1).is_closer_than(whole_map, screen);
        self.0 += usize::from(has_room);
        has_room
    }

    /// Goes to the first level that is closer than the `whole_map` zoom.
    pub fn leave(&mut self, screen: Size, whole_map: Zoom) {
        let steps = 0..SPANS.len();
        self.0 =
            steps.rev().find(|&step| Self(step).is_closer_than(whole_map, screen)).unwrap_or(0);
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
        let (screen, whole_map) = (Size { width: 1280, height: 720 }, Zoom::distant(11));
        let (mut stepped, mut left) = (ZoomLevel::default(), ZoomLevel::default());
        while stepped.step_out(screen, whole_map) {}
        left.leave(screen, whole_map);
        assert_eq!([stepped, left].map(|it| it.zoom(screen)), [Zoom::new(16); 2]);
    }
}
