//! Stations let in, and turned away.

use super::{Applied, Refused, count, require};
use crate::identity::{Fingerprint, Proof, SealingKey};
use crate::ids::StationId;
use crate::role::Role;
use crate::text::Name;
use crate::world::access::Lock;
use crate::world::{Admission, Expulsion, Options, Participant, Version, World};

impl Options {
    fn allow(&self, role: Role) -> bool {
        match role {
            Role::Player => true,
            Role::Spectator => self.spectators,
            Role::Monitor => self.monitors,
        }
    }
}

impl World {
    /// A monitor says it again to be told the mines again, which changes nothing here.
    pub(super) fn identify(
        &mut self,
        station: StationId,
        (role, name): (Role, &Name),
        is_back: bool,
        (sealing_key, proof): (SealingKey, &Proof),
    ) -> Applied {
        if self.participant(station).is_some() {
            return require(role == Role::Monitor && self.is_monitor(station));
        }
        require(self.participants.list.len() < StationId::COUNT)?;
        let key = proof.signer_of(&self.challenge(station, role, sealing_key)).ok_or(Refused)?;
        require(key != Fingerprint::NOBODY)?;
        let admission = self.admission_for(key, role, is_back);
        let participants = &mut self.participants;
        if admission == Admission::Admitted {
            participants.access.expelled.retain(|expelled_key| expelled_key.key != key);
        }
        if participants.arrivals == 0 {
            participants.access.host = Some(station);
        }
        let arrival = participants.arrivals;
        count(&mut participants.arrivals);
        participants.list.push(Participant {
            station,
            role,
            name: name.clone(),
            key,
            sealing_key,
            admission,
            arrival,
        });
        self.take_over(station, (key, sealing_key));
        Ok(())
    }

    /// It follows an `Identify`, and overrules whatever was decided about the host in its absence.
    pub(super) fn reclaim_host(&mut self, from: StationId) -> Applied {
        let participants = &mut self.participants;
        let host = participants.list.iter_mut().find(|it| it.station == from).ok_or(Refused)?;
        let place = participants.access.absent_hosts.iter().position(|&key| key == host.key);
        // Those who were host after it were only standing in.
        participants
            .access
            .absent_hosts
            .truncate(place.filter(|_| host.role != Role::Spectator).ok_or(Refused)?);
        participants.access.expelled.retain(|expelled_key| expelled_key.key != host.key);
        (host.admission, participants.access.host) = (Admission::Admitted, Some(from));
        if host.role == Role::Monitor {
            participants.founding_monitor = Some(host.key);
        }
        Ok(())
    }

    pub(in crate::world) fn admission_for(
        &self,
        key: Fingerprint,
        role: Role,
        is_back: bool,
    ) -> Admission {
        match self.expelled_key(key) {
            _ if self.is_founding_monitor(key, role) => Admission::Admitted,
            Some(expelled_key) if expelled_key.is_banned() || is_back => {
                Admission::Expelled(expelled_key.why)
            }
            _ if !self.options().allow(role) => Admission::Expelled(Expulsion::Unwanted),
            _ if self.locks_out(key, role, is_back) => Admission::Expelled(Expulsion::Locked),
            _ => Admission::Admitted,
        }
    }

    fn locks_out(&self, key: Fingerprint, role: Role, is_back: bool) -> bool {
        let has_seat = || self.seats().any(|(_, seat)| seat.is_kept_for(key));
        let was_in = |lock: &Lock| match role {
            Role::Player if self.version == Version::V1 => has_seat(),
            // The last case is a player who was already cut off when the game was locked.
            Role::Player => {
                has_seat()
                    || lock.players.contains(&key)
                    || is_back && self.playtime().has_played(key)
            }
            Role::Spectator | Role::Monitor => lock.onlookers.contains(&key),
        };
        let lock = self.participants.access.lock.as_ref();
        lock.is_some_and(|lock| !was_in(lock) || self.expelled_key(key).is_some())
    }

    pub(super) fn lock(&mut self, locked: bool) -> Applied {
        require(locked != self.is_locked())?;
        let onlookers = self.onlookers().map(|onlooker| onlooker.key).collect();
        let seats = self.seats().map(|(_, seat)| seat);
        let players =
            seats.filter(|it| it.is_kept_for(it.occupant.key)).map(|it| it.occupant.key).collect();
        self.participants.access.lock = locked.then_some(Lock { onlookers, players });
        Ok(())
    }

    pub(super) fn admit(&mut self, from: StationId, spectators: bool, monitors: bool) -> Applied {
        require(self.host() == Some(from))?;
        let founder = self.founding_monitor();
        let options = &mut self.header.options;
        require((options.spectators, options.monitors) != (spectators, monitors))?;
        (options.spectators, options.monitors) = (spectators, monitors);
        for participant in self.participants.list.iter_mut().filter(|it| it.is_admitted()) {
            if !options.allow(participant.role) && Some(participant.station) != founder {
                participant.admission = Admission::Expelled(Expulsion::Unwanted);
            }
        }
        Ok(())
    }
}
