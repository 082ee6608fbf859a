use serde::Serialize;

/// A kind of cheating. It displays as what the cheat was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Breach {
    #[error("moving too fast")]
    Speed,
    #[error("firing too fast")]
    RateOfFire,
    #[error("acting out of reach")]
    Reach,
    #[error("cheating on stocks")]
    Stocks,
    #[error("ignoring the terrain")]
    Terrain,
    #[error("coming back too soon")]
    Respawn,
    #[error("tampering with the clock")]
    Clock,
    #[error("speaking for another's tank")]
    Imposture,
}

impl Breach {
    /// In the order of their numbers on the wire.
    pub(crate) const ALL: [Self; 8] = [
        Self::Speed,
        Self::RateOfFire,
        Self::Reach,
        Self::Stocks,
        Self::Terrain,
        Self::Respawn,
        Self::Clock,
        Self::Imposture,
    ];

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
