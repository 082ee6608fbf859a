//! Stations let in, and turned away.

use super::{Applied, Refused, count, require};
use crate::identity::{Fingerprint, Proof, SealingKey};
use crate::ids::StationId;
use crate::text::Name;
use crate::world::door::Lock;
use crate::world::{Attendee, Expulsion, Options, Pass, Role, World};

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
    pub(super) fn attend(
        &mut self,
        station: StationId,
        (role, name): (Role, &Name),
        is_back: bool,
        (sealing_key, proof): (SealingKey, &Proof),
    ) -> Applied {
        if self.attendee(station).is_some() {
            return require(role == Role::Monitor && self.is_monitor(station));
        }
        require(self.gallery.attendees.len() < StationId::COUNT)?;
        let key = proof.signer_of(&self.challenge(station, role, sealing_key)).ok_or(Refused)?;
        require(key != Fingerprint::NOBODY)?;
        let pass = self.pass_for(key, role, is_back);
        let gallery = &mut self.gallery;
        if pass == Pass::Admitted {
            gallery.door.outcasts.retain(|outcast| outcast.key != key);
        }
        if gallery.arrivals == 0 {
            gallery.door.keeper = Some(station);
        }
        let arrival = gallery.arrivals;
        count(&mut gallery.arrivals);
        gallery.attendees.push(Attendee {
            station,
            role,
            name: name.clone(),
            key,
            sealing_key,
            pass,
            arrival,
        });
        Ok(())
    }

    /// It follows an `Attend`, and overrules whatever was decided about the host in its absence.
    pub(super) fn reclaim_host(&mut self, from: StationId) -> Applied {
        let gallery = &mut self.gallery;
        let host = gallery.attendees.iter_mut().find(|it| it.station == from).ok_or(Refused)?;
        let place = gallery.door.absent_hosts.iter().position(|&key| key == host.key);
        // Those who were host after it were only standing in.
        gallery
            .door
            .absent_hosts
            .truncate(place.filter(|_| host.role != Role::Spectator).ok_or(Refused)?);
        gallery.door.outcasts.retain(|outcast| outcast.key != host.key);
        (host.pass, gallery.door.keeper) = (Pass::Admitted, Some(from));
        if host.role == Role::Monitor {
            gallery.founder = Some(host.key);
        }
        Ok(())
    }

    pub(in crate::world) fn pass_for(&self, key: Fingerprint, role: Role, is_back: bool) -> Pass {
        match self.outcast(key) {
            _ if self.is_founder(key, role) => Pass::Admitted,
            Some(outcast) if outcast.is_banned() || is_back => Pass::Expelled(outcast.why),
            _ if !self.options().allow(role) => Pass::Expelled(Expulsion::Unwanted),
            _ if self.locks_out(key, role) => Pass::Expelled(Expulsion::Locked),
            _ => Pass::Admitted,
        }
    }

    fn locks_out(&self, key: Fingerprint, role: Role) -> bool {
        let was_in = |lock: &Lock| match role {
            Role::Player => self.seats().any(|(_, seat)| seat.is_kept_for(key)),
            Role::Spectator | Role::Monitor => lock.onlookers.contains(&key),
        };
        let lock = self.gallery.door.lock.as_ref();
        lock.is_some_and(|lock| !was_in(lock) || self.outcast(key).is_some())
    }

    pub(super) fn lock(&mut self, locked: bool) -> Applied {
        require(locked != self.is_locked())?;
        let onlookers = self.onlookers().map(|onlooker| onlooker.key).collect();
        self.gallery.door.lock = locked.then_some(Lock { onlookers });
        Ok(())
    }

    pub(super) fn admit(&mut self, from: StationId, spectators: bool, monitors: bool) -> Applied {
        require(self.doorkeeper() == Some(from))?;
        let founder = self.founder();
        let options = &mut self.header.options;
        require((options.spectators, options.monitors) != (spectators, monitors))?;
        (options.spectators, options.monitors) = (spectators, monitors);
        for attendee in self.gallery.attendees.iter_mut().filter(|it| it.is_admitted()) {
            if !options.allow(attendee.role) && Some(attendee.station) != founder {
                attendee.pass = Pass::Expelled(Expulsion::Unwanted);
            }
        }
        Ok(())
    }
}
