//! Random choices that come out the same on 32-bit and 64-bit targets.
//!
//! fastrand's `usize`, `choice` and `shuffle` draw a number as wide as a pointer, so one seed would
//! give another game in a browser.

use fastrand::Rng;

/// An index into a list of this length, unless it is empty.
pub(crate) fn index(rng: &mut Rng, length: usize) -> Option<usize> {
    (length > 0).then(|| rng.u64(..length as u64) as usize)
}

pub fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, rng.u64(..=last as u64) as usize);
    }
}
