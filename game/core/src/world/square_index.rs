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
    /// The map folded down to 64 × 64, with a bit wherever something stands.
    folded: OnceLock<[u64; 64]>,
}

impl<T: OnSquare> SquareIndex<T> {
    /// Those on this square, each with its place in the list.
    #[inline]
    pub(super) fn on(&self, square: Square) -> impl Iterator<Item = (u8, &T)> {
        let suspects = if self.may_have_any_on(square, square) { &self.things[..] } else { &[] };
        let all = suspects.iter().enumerate().map(|(place, thing)| (place as u8, thing));
        all.filter(move |(_, thing)| thing.stands_on() == Some(square))
    }

    /// False if nothing stands on any corner of the box between these two squares.
    #[inline]
    pub(super) fn may_have_any_on(&self, one: Square, other: Square) -> bool {
        let (row, bit) = (|it: Square| usize::from(it.y % 64), |it: Square| 1 << (it.x % 64));
        let folded = self.folded.get_or_init(|| {
            let mut rows = [0; 64];
            self.things.iter().filter_map(T::stands_on).for_each(|it| rows[row(it)] |= bit(it));
            rows
        });
        (folded[row(one)] | folded[row(other)]) & (bit(one) | bit(other)) != 0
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
        let [here, folded_onto_here, there] = [30, 94, 31].map(|x| Square::new(x, 40));
        let mut placed = SquareIndex::from_iter([here]);
        let counts = |placed: &SquareIndex<_>| {
            [here, folded_onto_here, there].map(|at| placed.on(at).count())
        };
        assert_eq!(counts(&placed), [1, 0, 0]);
        placed[0] = there;
        assert_eq!(counts(&placed), [0, 0, 1]);
    }
}
