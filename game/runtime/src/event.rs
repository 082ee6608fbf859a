use std::net::SocketAddr;

use bolo_core::breach::Breach;
use bolo_core::peer::{Misconduct, Peer};
use bolo_core::session::{BootStage, Notice};
use bolo_core::world::{Expulsion, Tally, World};
use serde::Serialize;

use crate::brain::BrainFault;
use crate::status::{cable_fault, station_name};

/// What a station reports. As JSON, these are the lines that `--json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Listening {
        addr: SocketAddr,
    },
    /// A stage of boot data came.
    Boot {
        stage: BootStage,
    },
    /// The world is whole.
    Ready {
        rows: usize,
    },
    /// Every second. The last three are totals so far.
    Status {
        stations: usize,
        tanks: usize,
        laps: u64,
        bytes_sent: u64,
        map_changes: u64,
    },
    Checkpoint {
        seq: u64,
        digest: String,
    },
    Failure {
        reason: String,
    },
    /// The serial cables do not make a ring. It comes again if the reason changes.
    Paused {
        reason: String,
        /// How many stations before this one nothing arrives, if that is the trouble.
        #[serde(skip_serializing_if = "Option::is_none")]
        stations_back: Option<u8>,
    },
    /// This station was to start a game, but found one on its cables and is joining that.
    GameFound {},
    Recovered {
        stations: usize,
    },
    /// The ring has lost every other player and monitor, and this station goes on alone.
    CutOff {},
    /// It is no longer alone, and its world has survived.
    Reunited {},
    /// This station has given up its world for the others', which undid so much play.
    Rejoined {
        lost_seconds: f64,
    },
    /// One of this station's own bots was dismissed, or there is no seat for it.
    BotUnseated {
        name: String,
    },
    /// One of these has misbehaved on the ring, by some station's account.
    Suspected {
        names: Vec<String>,
        offence: String,
    },
    /// The ring has closed over a station that misbehaved. If it is this one, it is now alone.
    Dropped {
        name: String,
        offence: String,
        is_here: bool,
    },
    /// This station's digest differed at this place in the order. It fetches the world again.
    Desync {
        seq: u64,
    },
    /// This station has been put out of the game, or turned away.
    PutOut {
        reason: Expulsion,
        /// It stays to pass the others' bytes on, since a ring of cables would break without it.
        relaying: bool,
    },
    /// Somebody else has been put out.
    Expelled {
        name: String,
        reason: Expulsion,
    },
    Lock {
        locked: bool,
    },
    /// The host's powers have passed on, perhaps to this station.
    Host {
        name: String,
        here: bool,
    },
    /// This station has seen another break the rules, and has told the rest.
    Accusation {
        name: String,
        breach: Breach,
    },
    /// Enough stations have. The one that is warned, perhaps this one, is removed the next time.
    Warning {
        name: String,
        breach: Breach,
        here: bool,
    },
    /// A brain's tank has been idled, or drives again.
    Brain {
        name: String,
        command: String,
        cause: BrainFault,
        /// It follows the name in a sentence.
        reason: String,
        /// The start of the line that was at fault, with no control characters.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// The recording cannot be written. Play waits in memory, and the write is tried every second.
    RecordingStopped {
        path: String,
        reason: String,
    },
    RecordingResumed {
        path: String,
    },
    /// With no winners, it was a draw.
    GameOver {
        winners: Vec<String>,
        digest: String,
        seconds: f64,
        tally: Tally,
        /// This station was cut off at the end, so the others may have another result.
        alone: bool,
    },
}

impl Event {
    /// None for a notice that only ends the station, with an [`crate::Error`].
    pub(crate) fn of(notice: Notice, peer: &Peer) -> Option<Self> {
        Some(match notice {
            Notice::RingFailed(reason) => Self::Failure { reason: reason.to_string() },
            Notice::RingRecovered { stations } => Self::Recovered { stations },
            Notice::CableFault(fault) => {
                Self::Paused { reason: cable_fault(&fault), stations_back: fault.stations_back() }
            }
            Notice::Misconduct(Misconduct::Suspected { suspects, offence }) => Self::Suspected {
                names: suspects.iter().map(station_name).collect(),
                offence: offence.to_string(),
            },
            Notice::Misconduct(Misconduct::Dropped { station, offence, is_here }) => {
                Self::Dropped {
                    name: station_name(&station),
                    offence: offence.to_string(),
                    is_here,
                }
            }
            Notice::GameFound => Self::GameFound {},
            Notice::Boot(stage) => Self::Boot { stage },
            Notice::Ready { rows_fetched } => Self::Ready { rows: rows_fetched },
            Notice::Checkpoint { seq, digest } => {
                Self::Checkpoint { seq, digest: digest.to_string() }
            }
            Notice::Desync { seq } => Self::Desync { seq },
            Notice::SpectatorsBarred | Notice::MonitorsBarred | Notice::PutOut(_) => {
                Self::PutOut { reason: peer.expulsion()?, relaying: peer.config().is_serial }
            }
            Notice::Expelled(name, reason) => Self::Expelled { name: name.to_string(), reason },
            Notice::Locked(locked) => Self::Lock { locked },
            Notice::Host { name, is_here } => Self::Host { name: name.to_string(), here: is_here },
            Notice::Accusing { name, breach } => {
                Self::Accusation { name: name.to_string(), breach }
            }
            Notice::Warned { name, breach, is_here } => {
                Self::Warning { name: name.to_string(), breach, here: is_here }
            }
            Notice::CutOff => Self::CutOff {},
            Notice::Reunited => Self::Reunited {},
            Notice::Rejoined { lost } => Self::Rejoined { lost_seconds: lost.as_secs_f64() },
            Notice::BotUnseated(name) => Self::BotUnseated { name: name.to_string() },
            Notice::GameOver => Self::game_over(peer.session().world()?, peer.ended_alone()),
            Notice::GameFull { .. }
            | Notice::BotsBarred
            | Notice::Stranded
            | Notice::NoTanksLeft => return None,
        })
    }

    pub(crate) fn game_over(world: &World, alone: bool) -> Self {
        Self::GameOver {
            winners: world.winners().into_iter().flatten().map(ToString::to_string).collect(),
            digest: world.digest().to_string(),
            seconds: world.played().as_secs_f64(),
            tally: world.tally(),
            alone,
        }
    }
}
