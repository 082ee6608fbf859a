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
    /// It proposed changes that the mode's script does not make.
    Script,
}

impl Breach {
    /// In the order of their numbers on the wire.
    pub(crate) const ALL: [Self; 9] = [
        Self::Speed,
        Self::RateOfFire,
        Self::Reach,
        Self::Stocks,
        Self::Terrain,
        Self::Respawn,
        Self::Clock,
        Self::Imposture,
        Self::Script,
    ];
}
