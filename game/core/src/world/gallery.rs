//! The stations that have no tank: spectators and monitors.

use serde::{Deserialize, Serialize};

use super::World;
use crate::identity::Fingerprint;
use crate::ids::StationId;
use crate::text::Name;

/// What a station is on the ring for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It carries tanks.
    #[default]
    Player,
    /// It listens, and changes nothing.
    Spectator,
    /// It does chores, and keeps every hidden mine.
    Monitor,
}

/// A station that has said that it is a spectator or a monitor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attendee {
    pub station: StationId,
    pub role: Role,
    pub name: Name,
    pub(super) pass: Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Pass {
    /// It stays on the list until it leaves, so that nothing it says counts meanwhile.
    Barred,
    Admitted,
    /// The monitor that started the game, which nobody can bar.
    Founder,
}

/// Unlike the rest of the world, this goes on changing after the game is over.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gallery {
    pub(super) attendees: Vec<Attendee>,
    /// The key of the monitor that started the game, if one did.
    pub(super) founder: Option<Fingerprint>,
}

impl Attendee {
    pub(super) fn is_admitted(&self) -> bool {
        self.pass != Pass::Barred
    }
}

impl Role {
    pub(crate) fn of_onlooker(is_monitor: bool) -> Self {
        if is_monitor { Self::Monitor } else { Self::Spectator }
    }
}

impl World {
    /// The spectators and monitors that are allowed here, in the order that they came.
    pub fn onlookers(&self) -> impl Iterator<Item = &Attendee> {
        self.gallery.attendees.iter().filter(|attendee| attendee.is_admitted())
    }

    pub(crate) fn monitors(&self) -> impl Iterator<Item = StationId> {
        self.onlookers().filter(|it| it.role == Role::Monitor).map(|it| it.station)
    }

    pub(crate) fn is_monitor(&self, station: StationId) -> bool {
        self.monitors().any(|monitor| monitor == station)
    }

    pub(crate) fn attendee(&self, station: StationId) -> Option<&Attendee> {
        self.gallery.attendees.iter().find(|attendee| attendee.station == station)
    }

    pub(crate) fn has_barred(&self, station: StationId) -> bool {
        self.attendee(station).is_some_and(|attendee| !attendee.is_admitted())
    }

    /// Whether anything that this station says can change the world.
    pub(crate) fn heeds(&self, station: StationId) -> bool {
        self.attendee(station).is_none() || self.is_monitor(station)
    }

    /// Whether the holder of this key started the game as a monitor, and is not here already.
    pub(crate) fn awaits_founder(&self, key: Fingerprint) -> bool {
        self.gallery.founder == Some(key) && self.founder().is_none()
    }

    /// Who says whether spectators and monitors are allowed: the monitor that started the game
    /// while it is here, or else the host.
    pub(crate) fn doorkeeper(&self) -> Option<StationId> {
        self.founder().or_else(|| self.host())
    }

    pub fn founder(&self) -> Option<StationId> {
        self.onlookers().find(|it| it.pass == Pass::Founder).map(|it| it.station)
    }
}
