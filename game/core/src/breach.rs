//! The kinds of cheating that a station can be accused of.

use serde::Serialize;

/// A kind of cheating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Breach {
    Speed,
    RateOfFire,
    Reach,
    Stocks,
    Terrain,
    Respawn,
    Clock,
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
}
