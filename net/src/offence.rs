//! What a station may be suspected of, or dropped for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way of spoiling the ring. Each displays as words that follow "for" or "suspected of".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Offence {
    /// Changing another station's packets, or making some up.
    Altering,
    /// Holding the token without speaking, or holding back the packet that carries it.
    Sitting,
    /// Sending more than a turn allows, or out of turn.
    Flooding,
    /// Stopping the ring over and over.
    Disrupting,
    /// The application finds it [unwelcome](crate::Application::unwelcome).
    Unwelcome,
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Altering => "altering packets",
            Self::Sitting => "sitting on the token",
            Self::Flooding => "flooding the ring",
            Self::Disrupting => "stopping the ring again and again",
            Self::Unwelcome => "not leaving when told to",
        })
    }
}
