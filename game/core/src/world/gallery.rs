//! Who each station is: its key, and whether it plays, watches or monitors.

use serde::Serialize;

use super::docket::Docket;
use super::door::{Door, Expulsion};
use super::{Playtime, World};
use crate::identity::{Fingerprint, Identity, SealingKey};
use crate::ids::StationId;
use crate::text::Name;
use crate::wire::Opcode;

/// What a station is on the ring for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It carries tanks.
    #[default]
    Player,
    /// It listens, and changes nothing.
    Spectator,
    /// It does chores, and keeps every hidden mine.
    Monitor,
}

/// A station that has said who it is, and proved it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attendee {
    pub station: StationId,
    pub role: Role,
    pub name: Name,
    pub(crate) key: Fingerprint,
    pub(super) sealing_key: SealingKey,
    pub(crate) pass: Pass,
    /// How many had arrived before it. The parts of a split can compare this, and not their rosters.
    pub(super) arrival: u64,
}

/// One that is not admitted stays on the list until it leaves, so that it cannot ask again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Admitted,
    Expelled(Expulsion),
}

/// Unlike the rest of the world, this goes on changing after the game is over, and carries into
/// the next round.
#[derive(Clone, Debug, Default)]
pub(super) struct Gallery {
    /// In the order that they came.
    pub(super) attendees: Vec<Attendee>,
    /// How many ever have.
    pub(super) arrivals: u64,
    /// The key of the monitor that started the game, if one did.
    pub(super) founder: Option<Fingerprint>,
    pub(super) door: Door,
    pub(super) docket: Docket,
    pub(super) playtime: Playtime,
    /// How many bots the game has ever been given.
    pub(super) bots_added: u64,
}

impl Attendee {
    pub(crate) fn is_admitted(&self) -> bool {
        self.pass == Pass::Admitted
    }

    pub(super) fn is_heeded(&self) -> bool {
        self.is_admitted() && self.role != Role::Spectator
    }
}

impl World {
    /// The spectators and monitors that are allowed here, in the order that they came.
    pub fn onlookers(&self) -> impl Iterator<Item = &Attendee> {
        self.admitted().filter(|attendee| attendee.role != Role::Player)
    }

    /// The monitor that started the game, while it is here.
    pub fn founder(&self) -> Option<StationId> {
        self.admitted().find(|it| self.is_founder(it.key, it.role)).map(|it| it.station)
    }

    pub(crate) fn admitted(&self) -> impl Iterator<Item = &Attendee> {
        self.gallery.attendees.iter().filter(|attendee| attendee.is_admitted())
    }

    pub(crate) fn monitors(&self) -> impl Iterator<Item = StationId> {
        self.admitted().filter(|it| it.role == Role::Monitor).map(|it| it.station)
    }

    pub(crate) fn is_monitor(&self, station: StationId) -> bool {
        self.monitors().any(|monitor| monitor == station)
    }

    pub(crate) fn attendee(&self, station: StationId) -> Option<&Attendee> {
        self.gallery.attendees.iter().find(|attendee| attendee.station == station)
    }

    /// The key that an admitted station has signed for.
    pub(crate) fn key_of(&self, station: StationId) -> Option<Fingerprint> {
        self.attendee(station).filter(|it| it.is_admitted()).map(|it| it.key)
    }

    /// The same, if the station is one that may have seats.
    pub(super) fn player_at(&self, station: StationId) -> Option<Fingerprint> {
        let is_player = |it: &&Attendee| it.is_admitted() && it.role == Role::Player;
        self.attendee(station).filter(is_player).map(|it| it.key)
    }

    /// What an admitted station has signed for as the key to seal its secrets with.
    pub(crate) fn sealing_key(&self, station: StationId) -> Option<SealingKey> {
        self.attendee(station).filter(|it| it.is_admitted()).map(|it| it.sealing_key)
    }

    /// Whether anything that this station says can change the world.
    pub(crate) fn heeds(&self, station: StationId) -> bool {
        self.attendee(station).is_some_and(Attendee::is_heeded)
    }

    pub(super) fn is_founder(&self, key: Fingerprint, role: Role) -> bool {
        role == Role::Monitor && self.gallery.founder == Some(key)
    }

    /// What a station says first, to be let in.
    pub(crate) fn introduction(
        &self,
        station: StationId,
        (identity, sealing_key): (&Identity, SealingKey),
        role: Role,
        name: Name,
        is_back: bool,
    ) -> Opcode {
        let proof = Box::new(identity.prove(&self.challenge(station, role, sealing_key)));
        Opcode::Attend { role, name, is_back, sealing_key, proof }
    }
}
