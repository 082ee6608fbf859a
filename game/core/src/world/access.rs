//! Who the host is, and the bans and the lock.

use serde::Serialize;

use super::{Participant, World};
use crate::identity::Fingerprint;
use crate::ids::{SeatId, StationId};
use crate::role::Role;
use crate::text::Name;

pub(crate) const MOST_BANS: usize = 64;
/// Of those put out and not banned, so many of the latest are remembered.
pub(super) const MOST_DISMISSED: usize = 16;
pub(super) const MOST_ABSENT_HOSTS: usize = 8;

/// Why a station was put out of a game, or not let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Expulsion {
    Kicked,
    Banned,
    Cheating,
    Locked,
    /// It is a spectator or a monitor, and those are turned off.
    Unwanted,
}

/// The host's role, and what it has decided about who may join.
#[derive(Clone, Debug, Default)]
pub(super) struct AccessControl {
    /// It has the host's powers for as long as it stays, whoever comes or sits down.
    pub(super) host: Option<StationId>,
    pub(super) lock: Option<Lock>,
    /// Oldest first. A ban keeps a key out. The rest are here so that a station which was cut off
    /// as it was put out is told so, when it comes back by itself.
    pub(super) expelled: Vec<ExpelledKey>,
    /// Hosts that dropped off the ring, the earliest first. One that was only cut off takes the
    /// role back.
    pub(super) absent_hosts: Vec<Fingerprint>,
}

#[derive(Clone, Debug)]
pub(super) struct Lock {
    /// Those who were here as it was locked, and have no seat to be known by if they are cut off.
    pub(super) onlookers: Vec<Fingerprint>,
    /// Those who had seats then. They may come back after their seats have been given up.
    pub(super) players: Vec<Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ExpelledKey {
    pub(crate) key: Fingerprint,
    pub(crate) name: Name,
    pub(crate) why: Expulsion,
    /// The host who banned it, if one did.
    pub(super) by: Option<Fingerprint>,
}

impl ExpelledKey {
    pub(super) fn is_banned(&self) -> bool {
        self.why == Expulsion::Banned
    }
}

impl AccessControl {
    pub(super) fn is_valid(&self) -> bool {
        self.expelled.len() <= MOST_BANS + MOST_DISMISSED
            && self.absent_hosts.len() <= MOST_ABSENT_HOSTS
            && self.lock.as_ref().is_none_or(|lock| {
                lock.onlookers.len() <= StationId::COUNT && lock.players.len() <= SeatId::COUNT
            })
    }
}

impl World {
    pub(crate) fn is_locked(&self) -> bool {
        self.participants.access.lock.is_some()
    }

    pub(crate) fn expelled(&self) -> &[ExpelledKey] {
        &self.participants.access.expelled
    }

    pub(crate) fn bans(&self) -> impl Iterator<Item = &ExpelledKey> {
        self.expelled().iter().filter(|expelled_key| expelled_key.is_banned())
    }

    /// Who may kick, ban, lock and admit. With no person here, a station with only bots, or a
    /// monitor, stands in until one comes.
    pub(crate) fn host(&self) -> Option<StationId> {
        let stand_in = || self.admitted().find(|it| it.may_act()).map(|it| it.station);
        self.founding_monitor().or(self.participants.access.host).or_else(stand_in)
    }

    pub(crate) fn host_key(&self) -> Option<Fingerprint> {
        self.key_of(self.host()?)
    }

    /// Whether this station may add and dismiss bots in play, and end or restart the round.
    pub(crate) fn runs_round(&self, station: StationId) -> bool {
        self.host() == Some(station) || self.lobby_leader() == Some(station)
    }

    pub(crate) fn is_absent_host(&self, key: Fingerprint) -> bool {
        self.participants.access.absent_hosts.contains(&key)
    }

    /// Who would be host if the host went.
    pub(crate) fn heir(&self) -> Option<&Participant> {
        self.admitted().find(|it| Some(it.station) != self.host() && self.has_person(it))
    }

    /// Called before these stations are removed.
    pub(super) fn note_absent_host(&mut self, gone: &[StationId]) {
        let host = self.founding_monitor().or(self.participants.access.host);
        if let Some(key) = host.filter(|it| gone.contains(it)).and_then(|it| self.key_of(it)) {
            // An heir that goes only because its gateway does will be back at once, by another.
            let loses_gateway = |it| self.gateway_of(it).is_some_and(|it| gone.contains(&it));
            let heir = self.heir().filter(|it| loses_gateway(it.station)).map(|it| it.key);
            let absent = &mut self.participants.access.absent_hosts;
            absent.extend([key].into_iter().chain(heir));
            absent.drain(..absent.len().saturating_sub(MOST_ABSENT_HOSTS));
        }
    }

    /// Who closes the lobby and chooses the next round. It differs from the host only where
    /// that has no person at it and another station has.
    pub(crate) fn lobby_leader(&self) -> Option<StationId> {
        let host = self.participants.access.host.and_then(|station| self.participant(station));
        let mut in_line = host.into_iter().chain(self.admitted());
        in_line.find(|it| self.has_person(it)).map(|it| it.station).or_else(|| self.host())
    }

    /// Called after each delivery. If the host has gone, the first person to have come follows.
    pub(super) fn appoint_host(&mut self) {
        let staying = self.participants.access.host.filter(|&station| self.may_act(station));
        let heir = || self.admitted().find(|it| self.has_person(it)).map(|it| it.station);
        self.participants.access.host = staying.or_else(heir);
        // One that is back and has not reclaimed the role has given it up.
        let list = &self.participants.list;
        self.participants.access.absent_hosts.retain(|&key| list.iter().all(|it| it.key != key));
    }

    /// By key, since a finished game's seats no longer follow the stations' numbers.
    fn has_person(&self, participant: &Participant) -> bool {
        let mut occupants = self.seats().map(|(_, seat)| seat.occupant);
        participant.role == Role::Player
            && occupants.any(|it| it.key == participant.key && !it.is_bot)
    }

    /// What the holder of this key is called, if it is here or has a seat waiting.
    pub(crate) fn name_of(&self, key: Fingerprint) -> Option<&Name> {
        let seats = self.seats().map(|(_, seat)| seat).filter(|seat| seat.is_kept_for(key));
        match self.admitted().find(|it| it.key == key) {
            Some(participant) => Some(participant.name_with(seats)),
            None => seats.min_by_key(|seat| seat.occupant.is_bot).map(|seat| &seat.name),
        }
    }

    pub(super) fn expelled_key(&self, key: Fingerprint) -> Option<&ExpelledKey> {
        self.expelled().iter().find(|expelled_key| expelled_key.key == key)
    }
}
