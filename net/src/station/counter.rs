//! Counters that may wrap round.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// Of two counts, the later is the one that the other reaches in fewer steps (RFC 1982). That is
/// a total order on any that lie within 2^63 of each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WrappingCounter(pub u64);

impl WrappingCounter {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

impl Ord for WrappingCounter {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.wrapping_sub(other.0).cast_signed().cmp(&0)
    }
}

impl PartialOrd for WrappingCounter {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
