//! What a program on the ring sees: events in one order, and turns to speak.

use std::cmp::Ordering;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::link_profile::LinkProfile;
use crate::{Offence, Outage, StationId, StreamAction, StreamEvent};

/// The longest [`Application::rank`] that is sent. It has to fit in one frame with a whole roster.
pub const MAX_RANK_BYTES: usize = 1700;

pub(crate) const MAGIC: &str = "ringnet/";
const RINGNET_VERSION: u16 = 2;
const MAX_NAME: usize = 64;

/// A program on the ring. The ring drives it; `now` is the time since this station started.
pub trait Application {
    /// Takes the next event. Rosters and packets come in the same order at every station.
    fn event(&mut self, now: Duration, event: Event<'_>);

    /// Holds the token. Every packet sent so far, this station's own included, has been delivered.
    fn turn(&mut self, now: Duration, turn: &mut Turn);

    /// Whether it has the state that the stations share, and is not still being sent it.
    ///
    /// When a split heals, a part in which nobody is ready joins the other, whatever their sizes.
    /// So latecomers cannot outnumber the only copy.
    fn is_ready(&self) -> bool {
        true
    }

    /// What this station's state has to lose, for [`compare_rank`](Self::compare_rank) in the other
    /// part of a split. `None` while it cannot tell. One over [`MAX_RANK_BYTES`] is sent empty.
    fn rank(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    /// Says which part of a split stays, given the other's [`rank`](Self::rank), which may be any
    /// bytes at all. The two parts' answers should be opposites. By default the larger stays.
    fn compare_rank(&self, _theirs: &[u8]) -> Precedence {
        Precedence::Close(Ordering::Equal)
    }

    /// Whether this member has been told to leave. It is asked a few times a second.
    ///
    /// One that is still there two token timeouts later is dropped, if other stations say the same.
    /// So the answer should follow from the state that the stations share.
    fn unwelcome(&self, _station: StationId) -> bool {
        false
    }

    /// Whether it can take another remote just now.
    fn is_gateway(&self) -> bool {
        false
    }

    /// Takes the next event that concerns remotes.
    fn stream(&mut self, _now: Duration, _event: StreamEvent<'_>) {}

    /// The next thing to do for remotes. It is asked after each event and turn.
    fn poll_stream(&mut self) -> Option<StreamAction> {
        None
    }
}

/// How this station's state compares with that of another part of its ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    /// It holds much that the other lacks, so this station never gives it up for that.
    Ahead,
    /// The other is [`Ahead`](Self::Ahead).
    Behind,
    /// Little is lost either way. The greater stays, or if they are equal the larger ring. A
    /// station that has been dropped or restarted, and has not gone on alone, simply joins the
    /// other.
    Close(Ordering),
}

impl Precedence {
    /// `Greater` if this station's part stays.
    pub fn order(self) -> Ordering {
        match self {
            Self::Ahead => Ordering::Greater,
            Self::Behind => Ordering::Less,
            Self::Close(order) => order,
        }
    }
}

/// Something that happened on the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This station's history starts here, or starts afresh after the ring went on without it.
    /// A packet that it sent earlier and has not been delivered never will be.
    Joined {
        /// This station's number.
        me: StationId,
        /// Every station, this one included, longest-standing first.
        members: &'a [StationId],
        /// Whether this station made the ring.
        founder: bool,
    },
    /// Stations came or went.
    Roster {
        /// Every station, longest-standing first.
        members: &'a [StationId],
    },
    /// A packet, empty ones included. A station's own is delivered when it has come back.
    Packet {
        /// Who sent it.
        from: StationId,
        /// What it passed to [`Turn::send`].
        payload: &'a [u8],
    },
    /// The ring stopped, other than for a join or a polite leave. It is not part of the order.
    ///
    /// There is no turn and no other failure until [`Recovered`](Event::Recovered).
    Failure {
        /// What was noticed.
        reason: Reason,
    },
    /// The ring runs again after a [`Failure`](Event::Failure). If this station had to join
    /// afresh, [`Joined`](Event::Joined) came first.
    Recovered,
    /// The cables do not make a ring, or no longer do. It comes again when more is known, and holds
    /// until the next turn. It is not part of the order, and comes only on serial cables.
    Outage(Outage),
    /// Some station has misbehaved. It is not part of the order, and rests on another station's
    /// report.
    Suspected {
        /// What was done.
        offence: Offence,
        /// One station, or the two ends of the link on which a packet changed.
        suspects: &'a [StationId],
    },
    /// The ring has closed over a station that misbehaved, and will not take it back. It is not
    /// part of the order, and comes just before the roster that leaves the station out. The
    /// station itself is told too, and is then alone.
    Dropped {
        /// Its number until now.
        station: StationId,
        /// What it did.
        offence: Offence,
    },
}

/// Why the ring stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// A link between two stations closed.
    #[error("a connection closed")]
    LinkClosed,
    /// A frame failed its checksum, or made no sense.
    #[error("a frame was damaged")]
    Damaged,
    /// A packet arrived out of its place.
    #[error("a packet went missing")]
    Gap,
    /// Nothing arrived in time.
    #[error("the ring fell silent")]
    Timeout,
    /// The ring had split, and this station is going over to the other part.
    #[error("the ring had split")]
    Split,
    /// A serial cable or port is out, or a station on the cables has stopped.
    #[error("the ring of cables is broken")]
    Break,
    /// The next station dropped RTS, or its cable came out.
    #[error("the next station signalled a failure")]
    Signalled,
    /// A packet came back to its sender changed, or its supposed sender never sent it.
    #[error("a packet was altered or forged")]
    Altered,
    /// A station sent more than a turn allows, or out of turn.
    #[error("a station sent too much, or out of turn")]
    Flood,
}

/// One chance to send a packet. If nothing is sent, an empty packet goes round.
#[derive(Debug)]
pub struct Turn {
    payload: Vec<u8>,
    profile: LinkProfile,
    keep: bool,
    timeout: Duration,
}

impl Turn {
    pub(crate) fn new(profile: LinkProfile, timeout: Duration) -> Self {
        Self { payload: Vec::new(), profile, keep: false, timeout }
    }

    /// How long the ring waits for a packet before that is a failure. It follows from the laps so
    /// far, and any wait of the application's for the ring should follow from it.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// How many more bytes fit in this turn's packet: at first, 336 or more.
    pub fn room(&self) -> usize {
        self.profile.room - self.payload.len()
    }

    /// How many bytes that could wait, from all stations together, a lap can carry without being
    /// held up by more than a quarter of a second. It is advice, and nothing enforces it.
    pub fn spare_per_lap(&self) -> usize {
        self.profile.spare
    }

    /// Puts `payload` in this turn's one packet, after anything already put there.
    ///
    /// # Panics
    /// If it is longer than [`room`](Self::room).
    pub fn send(&mut self, payload: &[u8]) {
        assert!(payload.len() <= self.room(), "{} bytes do not fit in this turn", payload.len());
        self.payload.extend_from_slice(payload);
    }

    /// Asks for another turn as soon as this packet has come back, before anyone else speaks.
    ///
    /// It is granted for up to 16 packets in a row, unless the ring has to re-form in between.
    pub fn keep_token(&mut self) {
        self.keep = true;
    }

    /// The packet, and whether the token is to be kept.
    pub(crate) fn finish(self) -> (Vec<u8>, bool) {
        (self.payload, self.keep)
    }
}

/// Totals since a station started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many times the token has come to this station.
    pub laps: u64,
    /// Bytes put on the wire, framing and forwarded frames included.
    pub bytes_sent: u64,
    /// How many stations the ring has now; 0 before joining.
    pub stations: usize,
}

/// What the stations of a ring must have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    name: String,
    version: u16,
}

impl Config {
    /// Names the application's protocol. A station with another name or version is refused.
    pub fn new(protocol_name: impl Into<String>, protocol_version: u16) -> Self {
        Self { name: protocol_name.into(), version: protocol_version }
    }

    /// Names both protocols. Its form is the same in every version.
    pub(crate) fn greeting(&self) -> String {
        let name: String = self.name.escape_default().take(MAX_NAME).collect();
        format!("{MAGIC}{RINGNET_VERSION} {name}/{}", self.version)
    }
}
