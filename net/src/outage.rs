//! Why a ring of serial cables cannot run.

use std::fmt;

use crate::StationId;

/// What is wrong with the cables, as far as one station can tell. Each displays as one plain line
/// that says what to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outage {
    /// It is not known yet.
    Checking,
    /// One of this station's ports has gone. It is opened again when it is back.
    Unplugged,
    /// A station receives nothing: a cable is out, or the station before it is not running.
    Break {
        /// How many stations back that one is; 0 if it is this one.
        hops: u8,
        /// The station that came before it when the ring last ran.
        from: Option<StationId>,
        /// The one that receives nothing, if it is a member.
        to: Option<StationId>,
    },
    /// Bytes keep arriving that make no sense.
    Noise,
    /// Text keeps arriving.
    Text,
    /// This station receives only itself.
    Echo,
    /// The station before this one has another protocol or version.
    Version,
    /// The station before this one is set to this other baud rate.
    Baud(u32),
    /// The ring is whole, and nobody on it has founded it.
    NoFounder,
    /// The ring is whole, and more than one has.
    TwoFounders,
}

impl fmt::Display for Outage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checking => f.write_str("checking the cables"),
            Self::Unplugged => f.write_str("the serial port has gone: plug its adapter back in"),
            Self::Break { hops: 0, .. } => f.write_str(
                "nothing arrives here: check the cable that comes in, that the station before \
                 this one is running, and that one station is the host",
            ),
            Self::Break { hops: 1, .. } => f.write_str(
                "nothing arrives at the station before this one: check the cable into it, and \
                 that every station is running",
            ),
            Self::Break { hops, .. } => write!(
                f,
                "nothing arrives at the station {hops} before this one: check the cable into it, \
                 and that every station is running"
            ),
            Self::Noise => f.write_str(
                "only noise arrives: check that every station has the same baud rate, that the \
                 ground wire is connected, and that this port leads to another station and not to \
                 some other device",
            ),
            Self::Text => f.write_str(
                "what arrives is text from some other device, such as a modem or a console: check \
                 that this is the right port",
            ),
            Self::Echo => f.write_str(
                "the port only echoes what is sent: check for a loopback plug or a modem, and that \
                 transmit is wired to the next station's receive",
            ),
            Self::Version => f.write_str(
                "the station before this one speaks another protocol version: check that all run \
                 the same",
            ),
            Self::Baud(theirs) => write!(
                f,
                "the station before this one is set to {theirs} baud: check that every station \
                 has the same baud rate"
            ),
            Self::NoFounder => f.write_str(
                "the ring is whole, but nobody is hosting: one station must host, and the rest join",
            ),
            Self::TwoFounders => f.write_str(
                "there are two hosts on this ring: only one station may host, and the rest join",
            ),
        }
    }
}
