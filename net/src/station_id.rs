//! Stations' numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most stations that one ring holds.
pub const MAX_STATIONS: usize = 64;

/// A station's number, which it keeps for as long as it stays in the ring.
///
/// Numbers are used again, but a roster that drops a station is always delivered before one that
/// gives its number to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct StationId(u8);

impl StationId {
    /// The station with this number, if it is below [`MAX_STATIONS`].
    pub const fn new(index: u8) -> Option<Self> {
        if (index as usize) < MAX_STATIONS { Some(Self(index)) } else { None }
    }

    /// The number itself, below [`MAX_STATIONS`].
    pub const fn index(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_low_bits(byte: u8) -> Self {
        Self(byte % MAX_STATIONS as u8)
    }
}

impl From<StationId> for u8 {
    fn from(id: StationId) -> u8 {
        id.0
    }
}

impl TryFrom<u8> for StationId {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index).ok_or("a station's number is below 64")
    }
}

impl fmt::Display for StationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
