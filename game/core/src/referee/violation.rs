//! The result of one of the referee's checks.

use crate::breach::Breach;

impl Breach {
    /// A certain violation of this kind, unless `is_fair`.
    pub(super) fn certain_unless(self, is_fair: bool) -> CheckResult {
        is_fair.then_some(()).ok_or(Violation::Certain(self))
    }

    /// A suspected violation, unless `is_fair`. An honest station can commit one just after a
    /// desync.
    pub(super) fn suspected_unless(self, is_fair: bool) -> CheckResult {
        is_fair.then_some(()).ok_or(Violation::Suspected(self))
    }
}

/// A failed check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Violation {
    Certain(Breach),
    /// It takes several of these to cause an accusation.
    Suspected(Breach),
}

pub(super) type CheckResult = Result<(), Violation>;
