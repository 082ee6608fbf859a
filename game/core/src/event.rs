//! What a station reports. These stay typed until a front end shows or prints them.

use std::time::Duration;

use ringnet::{Offence, Outage, Reason};

use crate::breach::Breach;
use crate::ids::StationId;
use crate::mode::ModeFault;
use crate::role::Role;
use crate::text::{Message, Name};
use crate::wire::{Bits, packed_enum};
pub use crate::wire::{BootStage, Route};
use crate::world::{Digest, Expulsion, Tally, World};

/// Something that happened to a station's ring or game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// The ring has stopped, and is mending itself.
    RingFailed(Reason),
    RingRecovered {
        stations: usize,
    },
    /// It comes again if the fault changes.
    CableFault(CableFault),
    Misconduct(Misconduct),
    /// This station was to start a game, but has found one and is joining that.
    GameFound,
    /// The ring has lost every other player and monitor, and this station goes on alone.
    CutOff,
    /// It is no longer alone, and its world has survived.
    Reunited,
    /// This station has given up its world for the others', which undid so much play.
    Rejoined {
        lost: Duration,
    },

    /// A stage of boot data has come.
    Boot(BootStage),
    /// The world is whole.
    Ready {
        rows_fetched: usize,
        link: LinkKind,
    },
    /// About once a second, at the same places in the order at every station.
    Checkpoint {
        seq: u64,
        digest: Digest,
    },
    /// At this place in the order the others had another digest. The world is being fetched again.
    Desync {
        seq: u64,
    },
    GameOver(GameResult),
    /// After this much play, to everyone or to one of this station's seats.
    ModeSaid {
        played: Duration,
        text: Message,
    },
    /// The game goes on without it.
    ModeFailed(ModeFault),

    /// This gateway has cut a remote off, or this remote has been cut off.
    RemoteDropped {
        remote: StationName,
        why: RemoteFault,
        is_here: bool,
    },
    /// This remote's gateway has sent something in its name that it never asked for. It is turning
    /// to another.
    Disowned {
        gateway: StationName,
    },

    /// This station cannot stay in the game.
    Leaving(LeaveReason),
    /// One of this station's own bots was dismissed, or there is no seat for it.
    BotUnseated(Name),
    /// Somebody else has been put out.
    Expelled(Name, Expulsion),
    Locked(bool),
    /// The host's role has passed on.
    Host {
        name: Name,
        is_here: bool,
    },
    /// This station has seen another break the rules, and has told the rest.
    Accusing {
        name: Name,
        breach: Breach,
    },
    /// Enough stations have accused one. The next time, it is removed.
    Warned {
        name: Name,
        breach: Breach,
        is_here: bool,
    },
}

/// How a station takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    #[default]
    Ring,
    Remote,
}

packed_enum! {
    /// Why a gateway cuts a remote off.
    #[derive(Copy, serde::Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum RemoteFault by Bits<3> {
        0 Malformed,
        1 Oversized,
        2 Flooding,
        /// What it asked for is too old. It gets the world afresh when it calls again.
        3 Behind,
        4 Unidentified,
    }
}

/// Why a station leaves without being asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveReason {
    GameFull {
        free: usize,
        wanted: usize,
    },
    /// The host allows none, and this station has some.
    BotsBarred,
    /// It had only bots, and they have all lost their seats.
    NoTanksLeft,
    /// No station on the ring has the world to give.
    Stranded,
    /// It has been put out, or turned away.
    PutOut {
        why: Expulsion,
        role: Role,
        /// It stays on the ring to pass bytes on, since serial cables cannot close over it.
        is_relaying: bool,
    },
}

/// How a round ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// Nobody, in a draw.
    pub winners: Vec<Name>,
    /// What the mode said, if it ended the round.
    pub mode_ending: Option<Message>,
    pub digest: Digest,
    pub played: Duration,
    pub tally: Tally,
    /// This station was cut off at the end, so the others may have another result.
    pub was_alone: bool,
}

impl GameResult {
    pub fn of(world: &World) -> Self {
        Self {
            winners: world.winners().unwrap_or_default().to_vec(),
            mode_ending: world.mode_ending().cloned(),
            digest: world.digest(),
            played: world.played(),
            tally: world.tally(),
            was_alone: false,
        }
    }
}

/// A station, with what the world called it at the time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StationName {
    pub id: StationId,
    pub name: Option<Name>,
}

impl StationName {
    pub fn new(id: StationId, world: Option<&World>) -> Self {
        Self { id, name: world.and_then(|world| world.name_at(id)).cloned() }
    }
}

/// What the ring holds against a station.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misconduct {
    /// One of these misbehaved, by some station's account.
    Suspected { suspects: Vec<StationName>, offence: Offence },
    /// The ring has closed over it. If it is this station, that is now alone.
    Dropped { station: StationName, offence: Offence, is_here: bool },
}

/// Why the serial cables do not make a ring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CableFault {
    /// Nothing arrives at a host that nobody has joined yet, which need not be a fault at all.
    AwaitingPlayers,
    /// Nothing arrives `hops` stations before this one, where the cable joins these two.
    BreakBetween {
        hops: u8,
        from: Name,
        to: Option<Name>,
    },
    Other(Outage),
}

impl CableFault {
    pub(crate) fn new(outage: Outage, world: Option<&World>, awaits_players: bool) -> Self {
        let name = |id: Option<ringnet::StationId>| world?.name_at(id?.into()).cloned();
        match outage {
            Outage::Break { hops: 0, .. } if awaits_players => Self::AwaitingPlayers,
            Outage::Break { hops, from, to } => match (name(from), name(to)) {
                (Some(from), _) if hops == 0 => Self::BreakBetween { hops, from, to: None },
                (Some(from), to @ Some(_)) => Self::BreakBetween { hops, from, to },
                _ => Self::Other(outage),
            },
            _ => Self::Other(outage),
        }
    }

    /// How many stations before this one nothing arrives, if that is the trouble.
    pub fn stations_back(&self) -> Option<u8> {
        match *self {
            Self::AwaitingPlayers => Some(0),
            Self::BreakBetween { hops, .. } | Self::Other(Outage::Break { hops, .. }) => Some(hops),
            Self::Other(_) => None,
        }
    }
}
