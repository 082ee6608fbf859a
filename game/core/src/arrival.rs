//! When a tank counts as arriving on a square, which is the only time that it can take a base.

use crate::rules::base::CLEAR_OF;
use crate::units::{Position, Square};

/// The bases that a tank has driven on to and not yet cleared.
///
/// Two tanks that push each other at a base cross its edge many times a second. Only the first
/// crossing is an arrival.
#[derive(Default)]
pub struct Arrivals {
    /// More than one only where bases adjoin.
    visited: Vec<Square>,
}

impl Arrivals {
    /// Follows the tank to `position`, and says whether it has just arrived on a base there.
    pub fn follow(&mut self, position: Position, is_on_base: bool) -> bool {
        self.visited.retain(|base| position.axis_distance(base.centre()) < CLEAR_OF);
        let has_arrived = is_on_base && !self.is_visiting(position.square());
        if has_arrived {
            self.visited.push(position.square());
        }
        has_arrived
    }

    pub fn is_visiting(&self, base: Square) -> bool {
        self.visited.contains(&base)
    }
}
