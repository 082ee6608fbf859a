//! The pillboxes, or the bases. All that moves asks many times a tick what stands on a square, and
//! the answer is nearly always nothing.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use crate::units::Square;

pub(super) trait OnSquare {
    fn stands_on(&self) -> Option<Square>;
}

/// A list that can quickly rule a square out.
#[derive(Clone, Debug)]
pub(super) struct SquareIndex<T> {
    things: Vec<T>,
    /// The map folded down to 16 × 16, with a bit wherever something stands.
    folded: OnceLock<[u16; 16]>,
}

impl<T: OnSquare> SquareIndex<T> {
    /// Those on this square, each with its place in the list.
    pub(super) fn on(&self, square: Square) -> impl Iterator<Item = (u8, &T)> {
        let fold = |Square { x, y }| (usize::from(y % 16), 1 << (x % 16));
        let folded = self.folded.get_or_init(|| {
            let mut rows = [0; 16];
            let squares = self.things.iter().filter_map(T::stands_on);
            for (row, bit) in squares.map(fold) {
                rows[row] |= bit;
            }
            rows
        });
        let (row, bit) = fold(square);
        let suspects = if folded[row] & bit == 0 { &[] } else { &self.things[..] };
        (0..=u8::MAX).zip(suspects).filter(move |(_, thing)| thing.stands_on() == Some(square))
    }
}

impl<T> Default for SquareIndex<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<T> for SquareIndex<T> {
    fn from_iter<I: IntoIterator<Item = T>>(things: I) -> Self {
        Self { things: things.into_iter().collect(), folded: OnceLock::new() }
    }
}

impl<T> Deref for SquareIndex<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.things
    }
}

impl<T> DerefMut for SquareIndex<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        self.folded.take();
        &mut self.things
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl OnSquare for Square {
        fn stands_on(&self) -> Option<Square> {
            Some(*self)
        }
    }

    #[test]
    fn a_thing_is_found_on_its_own_square_alone_and_after_it_has_moved() {
        let [here, folded_onto_here, there] = [30, 46, 31].map(|x| Square::new(x, 40));
        let mut placed = SquareIndex::from_iter([here]);
        let counts = |placed: &SquareIndex<_>| {
            [here, folded_onto_here, there].map(|at| placed.on(at).count())
        };
        assert_eq!(counts(&placed), [1, 0, 0]);
        placed[0] = there;
        assert_eq!(counts(&placed), [0, 0, 1]);
    }
}
