//! The result of one of the referee's checks.

use crate::breach::Breach;

impl Breach {
    /// A breach unless `is_fair`.
    pub(super) fn unless(self, is_fair: bool) -> Ruling {
        is_fair.then_some(()).ok_or(Foul::Flagrant(self))
    }

    /// The same for what an honest station might do if its world had just gone wrong.
    pub(super) fn slip_unless(self, is_fair: bool) -> Ruling {
        is_fair.then_some(()).ok_or(Foul::Slip(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foul {
    Flagrant(Breach),
    /// It takes several to make a breach.
    Slip(Breach),
}

pub(super) type Ruling = Result<(), Foul>;
