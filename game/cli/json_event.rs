//! The lines that `--json` prints. Scripts rely on these names, which docs/reference/cli.md lists.

use std::net::SocketAddr;

use bolo_core::breach::Breach;
use bolo_core::event::{
    BootStage, GameEvent, GameResult, LeaveReason, LinkKind, Misconduct, RemoteFault,
};
use bolo_core::world::{Expulsion, Tally};
use bolo_runtime::brain::{BrainFault, BrainReport};
use bolo_runtime::{Event, OverlayEvent, RingTotals};
use bolo_text::InWords;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum JsonEvent {
    Listening {
        addr: SocketAddr,
    },
    Relay {
        url: Option<String>,
    },
    Invite {
        code: String,
    },
    InviteWithdrawn,
    InviteFailed {
        reason: String,
    },
    Boot {
        stage: BootStage,
    },
    Ready {
        rows: usize,
        link: LinkKind,
    },
    Status {
        stations: usize,
        remotes: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        round_trip_ms: Option<u128>,
        #[serde(skip_serializing_if = "Option::is_none")]
        route: Option<bolo_core::event::Route>,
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
    Paused {
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        stations_back: Option<u8>,
    },
    GameFound {},
    Recovered {
        stations: usize,
    },
    CutOff {},
    Reunited {},
    Rejoined {
        lost_seconds: f64,
    },
    BotUnseated {
        name: String,
    },
    Suspected {
        names: Vec<String>,
        offence: String,
    },
    Dropped {
        name: String,
        offence: String,
        is_here: bool,
    },
    RemoteDropped {
        name: String,
        reason: RemoteFault,
        here: bool,
    },
    Disowned {
        gateway: String,
    },
    Desync {
        seq: u64,
    },
    PutOut {
        reason: Expulsion,
        relaying: bool,
    },
    Expelled {
        name: String,
        reason: Expulsion,
    },
    Lock {
        locked: bool,
    },
    Host {
        name: String,
        here: bool,
    },
    Accusation {
        name: String,
        breach: Breach,
    },
    Warning {
        name: String,
        breach: Breach,
        here: bool,
    },
    Brain {
        name: String,
        command: String,
        cause: BrainFault,
        reason: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    RecordingStopped {
        path: String,
        reason: String,
    },
    RecordingResumed {
        path: String,
    },
    ModeSaid {
        seconds: f64,
        text: String,
    },
    ModeFailed {
        line: Option<u16>,
        message: String,
    },
    GameOver {
        winners: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        mode_ending: Option<String>,
        digest: String,
        seconds: f64,
        tally: Tally,
        alone: bool,
    },
}

impl JsonEvent {
    /// None for an event that only ends the station, with an error.
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Game(event) => return Self::of_game(event),
            Event::Listening(addr) => Self::Listening { addr },
            Event::Invite(OverlayEvent::UsingRelay(relay)) => {
                Self::Relay { url: relay.map(|it| it.to_string()) }
            }
            Event::Invite(OverlayEvent::Invited(code)) => Self::Invite { code: code.to_text() },
            Event::Invite(OverlayEvent::Withdrawn) => Self::InviteWithdrawn,
            Event::Invite(OverlayEvent::Failed(error)) => {
                Self::InviteFailed { reason: error.to_string() }
            }
            Event::Invite(_) | Event::UsualPortTaken { .. } => return None,
            Event::Status(RingTotals {
                stations,
                remotes,
                round_trip,
                route,
                tanks,
                laps,
                bytes_sent,
                map_changes,
                ..
            }) => {
                let round_trip_ms = round_trip.map(|it| it.as_millis());
                Self::Status {
                    stations,
                    remotes,
                    round_trip_ms,
                    route,
                    tanks,
                    laps,
                    bytes_sent,
                    map_changes,
                }
            }
            Event::Brain(BrainReport { name, command, cause, reason, text }) => {
                Self::Brain { name, command, cause, reason, text }
            }
            Event::RecordingStopped { path, reason } => Self::RecordingStopped { path, reason },
            Event::RecordingResumed { path } => Self::RecordingResumed { path },
        })
    }

    fn of_game(event: GameEvent) -> Option<Self> {
        Some(match event {
            GameEvent::RingFailed(reason) => Self::Failure { reason: reason.to_string() },
            GameEvent::RingRecovered { stations } => Self::Recovered { stations },
            GameEvent::CableFault(fault) => {
                Self::Paused { reason: fault.in_words(), stations_back: fault.stations_back() }
            }
            GameEvent::Misconduct(Misconduct::Suspected { suspects, offence }) => Self::Suspected {
                names: suspects.iter().map(InWords::in_words).collect(),
                offence: offence.to_string(),
            },
            GameEvent::Misconduct(Misconduct::Dropped { station, offence, is_here }) => {
                Self::Dropped { name: station.in_words(), offence: offence.to_string(), is_here }
            }
            GameEvent::GameFound => Self::GameFound {},
            GameEvent::Boot(stage) => Self::Boot { stage },
            GameEvent::Ready { rows_fetched, link } => Self::Ready { rows: rows_fetched, link },
            GameEvent::RemoteDropped { remote, why, is_here } => {
                Self::RemoteDropped { name: remote.in_words(), reason: why, here: is_here }
            }
            GameEvent::Disowned { gateway } => Self::Disowned { gateway: gateway.in_words() },
            GameEvent::Checkpoint { seq, digest } => {
                Self::Checkpoint { seq, digest: digest.to_string() }
            }
            GameEvent::Desync { seq } => Self::Desync { seq },
            GameEvent::Leaving(LeaveReason::PutOut { why, is_relaying, .. }) => {
                Self::PutOut { reason: why, relaying: is_relaying }
            }
            GameEvent::Expelled(name, reason) => Self::Expelled { name: name.to_string(), reason },
            GameEvent::Locked(locked) => Self::Lock { locked },
            GameEvent::Host { name, is_here } => {
                Self::Host { name: name.to_string(), here: is_here }
            }
            GameEvent::Accusing { name, breach } => {
                Self::Accusation { name: name.to_string(), breach }
            }
            GameEvent::Warned { name, breach, is_here } => {
                Self::Warning { name: name.to_string(), breach, here: is_here }
            }
            GameEvent::CutOff => Self::CutOff {},
            GameEvent::Reunited => Self::Reunited {},
            GameEvent::Rejoined { lost } => Self::Rejoined { lost_seconds: lost.as_secs_f64() },
            GameEvent::BotUnseated(name) => Self::BotUnseated { name: name.to_string() },
            GameEvent::ModeSaid { played, text } => {
                Self::ModeSaid { seconds: played.as_secs_f64(), text: text.to_string() }
            }
            GameEvent::ModeFailed(fault) => {
                Self::ModeFailed { line: fault.line, message: fault.message.to_string() }
            }
            GameEvent::GameOver(GameResult {
                winners,
                mode_ending,
                digest,
                played,
                tally,
                was_alone,
            }) => Self::GameOver {
                winners: winners.iter().map(ToString::to_string).collect(),
                mode_ending: mode_ending.map(|text| text.to_string()),
                digest: digest.to_string(),
                seconds: played.as_secs_f64(),
                tally,
                alone: was_alone,
            },
            GameEvent::Leaving(_) => return None,
        })
    }
}
