//! The kinds of cheating that a station can be accused of.

use serde::Serialize;

/// A kind of cheating. It displays as what the cheat was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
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
}
