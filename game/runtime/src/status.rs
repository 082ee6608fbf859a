//! How the ring is doing, in the players' terms.

use std::time::{Duration, SystemTime};

use bolo_core::ids::StationId;
use bolo_core::peer::{CableFault, Contact, IncidentKind, LapTimes, Misconduct, Peer, StationName};
use bolo_core::role::Role;
use bolo_core::world::World;

const LOSS_SHOWN: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RingStatus {
    /// In the order in which the token visits them, ending with this one.
    pub order: Vec<StationStatus>,
    /// A running mean.
    pub lap: Duration,
    pub recoveries: u32,
    /// With whoever has been suspected or dropped in the last minute.
    pub last_failure: Option<String>,
    /// The ring has stopped, and is mending itself; or this station is catching up with it.
    pub reconnecting: bool,
    /// What is wrong with the serial cables, in one line that says what to check.
    pub paused: Option<String>,
    /// It is paused only because nobody has joined on the cables yet.
    pub awaits_players: bool,
    /// For how long this station has been cut off from every other player and monitor.
    pub cut_off_for: Option<Duration>,
    /// How much play was undone, if this station has just given up its world for the others'.
    pub just_lost: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StationStatus {
    /// Its player's, its first bot's or its own. It is made up for a station that has none.
    pub name: String,
    pub role: Role,
    pub is_here: bool,
    /// It has been suspected of misbehaving on the ring in the last minute.
    pub is_suspect: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RingHealth {
    pub ring: RingStatus,
    /// How long this station has run. Every `at` is on this clock.
    pub uptime: Duration,
    /// One for each second of the last five minutes in which a lap ended, oldest first.
    pub laps: Vec<LapTimes>,
    /// The last fifty, oldest first.
    pub failures: Vec<RingIncident>,
    pub totals: RingTotals,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RingIncident {
    pub at: Duration,
    pub when: SystemTime,
    pub cause: String,
    /// None while the ring is still stopped.
    pub lasted: Option<Duration>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RingTotals {
    /// On the ring now.
    pub stations: usize,
    /// In the game now.
    pub tanks: usize,
    pub laps: u64,
    pub bytes_sent: u64,
    pub map_changes: u64,
    pub failures: u64,
}

impl RingStatus {
    pub(crate) fn of(peer: &Peer, now: Duration) -> Self {
        let (stats, world) = (peer.stats(), peer.session().world());
        let describe = |&id: &StationId| StationStatus {
            name: station_name(&StationName::new(id, world)),
            role: (world.into_iter().flat_map(World::onlookers))
                .find(|onlooker| onlooker.station == id)
                .map_or(Role::Player, |onlooker| onlooker.role),
            is_here: id == stats.me(),
            is_suspect: stats.is_suspect(id),
        };
        let failure = stats.last_failure().map(|reason| reason.to_string());
        let trouble = stats.recent_misconduct().map(misconduct).into_iter().chain(failure);
        let (cut_off_for, just_lost) = match peer.contact() {
            Contact::CutOff { since } => (Some(now.saturating_sub(since)), None),
            Contact::Rejoined { at, lost } => (None, (now < at + LOSS_SHOWN).then_some(lost)),
            Contact::Unbroken => (None, None),
        };
        Self {
            cut_off_for,
            just_lost,
            order: stats.order().iter().map(describe).collect(),
            lap: stats.mean_lap(),
            recoveries: stats.recoveries(),
            last_failure: trouble.reduce(|misconduct, failure| format!("{misconduct}; {failure}")),
            reconnecting: stats.is_stopped() || peer.session().is_rejoining(),
            paused: stats.cable_fault().map(cable_fault),
            awaits_players: stats.cable_fault() == Some(&CableFault::AwaitingPlayers),
        }
    }
}

impl RingHealth {
    pub(crate) fn of(peer: &Peer, uptime: Duration, totals: RingTotals) -> Self {
        let (history, started) = (peer.stats().history(), SystemTime::now() - uptime);
        let failures = history.incidents().map(|incident| RingIncident {
            at: incident.at,
            when: started + incident.at,
            cause: match &incident.kind {
                IncidentKind::Failure(reason) => reason.to_string(),
                IncidentKind::Misconduct(what) => misconduct(what),
            },
            lasted: incident.lasted,
        });
        let (laps, failures) = (history.laps().collect(), failures.collect());
        Self { ring: RingStatus::of(peer, uptime), uptime, laps, failures, totals }
    }
}

pub(crate) fn station_name(StationName { id, name }: &StationName) -> String {
    name.as_ref().map_or_else(|| format!("Station {}", id.index() + 1), ToString::to_string)
}

fn misconduct(misconduct: &Misconduct) -> String {
    match misconduct {
        Misconduct::Suspected { suspects, offence } => {
            let names: Vec<_> = suspects.iter().map(station_name).collect();
            format!("{} is suspected of {offence}", names.join(" or "))
        }
        Misconduct::Dropped { station, offence, .. } => {
            format!("{} was dropped for {offence}", station_name(station))
        }
    }
}

/// One line that says what to check.
pub(crate) fn cable_fault(fault: &CableFault) -> String {
    match fault {
        CableFault::AwaitingPlayers => "the game starts when every other player on the cables has \
                                        joined; if they have, check the cable that comes in here"
            .to_owned(),
        CableFault::BreakBetween { from, to, .. } => {
            let to = to.as_ref().map_or("this station", |name| name.as_str());
            format!(
                "the ring is broken between {from} and {to}: check that cable, and that both are \
                 running"
            )
        }
        CableFault::Other(outage) => outage.to_string(),
    }
}
