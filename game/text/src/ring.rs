//! What is wrong with the ring.

use bolo_core::event::{CableFault, Misconduct, RemoteFault, StationName};
use bolo_core::peer::{IncidentKind, RingStatus};

use crate::InWords;

/// The ring's last failure, after whoever has lately been suspected or dropped.
pub fn last_trouble(ring: &RingStatus) -> Option<String> {
    let failure = ring.last_failure.map(|reason| reason.to_string());
    let troubles = ring.misconduct.iter().map(InWords::in_words).chain(failure);
    troubles.reduce(|misconduct, failure| format!("{misconduct}; {failure}"))
}

impl InWords for StationName {
    fn in_words(&self) -> String {
        let numbered = || format!("Station {}", self.id.index() + 1);
        self.name.as_ref().map_or_else(numbered, ToString::to_string)
    }
}

impl InWords for Misconduct {
    fn in_words(&self) -> String {
        match self {
            Self::Suspected { suspects, offence } => {
                let names: Vec<_> = suspects.iter().map(InWords::in_words).collect();
                format!("{} is suspected of {offence}", names.join(" or "))
            }
            Self::Dropped { station, offence, .. } => {
                format!("{} was dropped for {offence}", station.in_words())
            }
        }
    }
}

/// What the remote did.
impl InWords for RemoteFault {
    fn in_words(&self) -> String {
        match self {
            Self::Malformed => "sent something that made no sense",
            Self::Oversized => "sent a message that was too large",
            Self::Flooding => "sent too much",
            Self::Behind => "fell too far behind",
            Self::Unidentified => "never said who it was",
        }
        .to_owned()
    }
}

impl InWords for IncidentKind {
    fn in_words(&self) -> String {
        match self {
            Self::Failure(reason) => reason.to_string(),
            Self::Misconduct(misconduct) => misconduct.in_words(),
        }
    }
}

/// One line that says what to check.
impl InWords for CableFault {
    fn in_words(&self) -> String {
        match self {
            Self::AwaitingPlayers => {
                "the game starts when every other player on the cables has joined; if they have, \
                 check the cable that comes in here"
                    .to_owned()
            }
            Self::BreakBetween { from, to, .. } => {
                let to = to.as_ref().map_or("this station", |name| name.as_str());
                format!(
                    "the ring is broken between {from} and {to}: check that cable, and that both \
                     are running"
                )
            }
            Self::Other(outage) => outage.to_string(),
        }
    }
}
