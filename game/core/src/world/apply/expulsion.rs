//! Stations put out of the game. It goes by key, so it reaches a held seat too, and cannot fall on
//! a newcomer that has been given the same number meanwhile.

use super::{Applied, Refused, require};
use crate::identity::Fingerprint;
use crate::ids::StationId;
use crate::text::Name;
use crate::world::door::{MOST_BANS, MOST_DISMISSED, Outcast};
use crate::world::{Expulsion, Pass, World};

impl World {
    pub(super) fn kick(&mut self, from: StationId, key: Fingerprint) -> Applied {
        require(self.key_of(from) != Some(key) && self.outcast(key).is_none())?;
        let name = self.name_of(key).ok_or(Refused)?.clone();
        self.cast_out(Outcast { key, name, why: Expulsion::Kicked });
        Ok(())
    }

    pub(super) fn ban(&mut self, from: StationId, key: Fingerprint) -> Applied {
        let name = self.last_name_of(key).ok_or(Refused)?.clone();
        self.ban_as(from, key, name)
    }

    /// This world need never have seen the key.
    pub(super) fn ban_as(&mut self, from: StationId, key: Fingerprint, name: Name) -> Applied {
        require(self.key_of(from) != Some(key) && self.bans().count() < MOST_BANS)?;
        require(key != Fingerprint::NOBODY && self.bans().all(|ban| ban.key != key))?;
        self.cast_out(Outcast { key, name, why: Expulsion::Banned });
        Ok(())
    }

    pub(super) fn unban(&mut self, key: Fingerprint) -> Applied {
        require(self.bans().any(|ban| ban.key == key))?;
        self.gallery.door.outcasts.retain(|outcast| outcast.key != key);
        Ok(())
    }

    /// Puts out this station and any other with its key.
    pub(crate) fn expel(&mut self, station: StationId, why: Expulsion) {
        if let Some(key) = self.key_of(station) {
            let name = self.name_of(key).cloned().unwrap_or_default();
            self.cast_out(Outcast { key, name, why });
        }
    }

    /// As [`Self::name_of`], or what it was called when it was put out.
    pub(crate) fn last_name_of(&self, key: Fingerprint) -> Option<&Name> {
        self.name_of(key).or_else(|| Some(&self.outcast(key)?.name))
    }

    fn cast_out(&mut self, outcast: Outcast) {
        let (key, door) = (outcast.key, &mut self.gallery.door);
        for attendee in self.gallery.attendees.iter_mut().filter(|it| it.key == key) {
            attendee.pass = Pass::Expelled(outcast.why);
        }
        door.lock.iter_mut().for_each(|lock| lock.onlookers.retain(|&other| other != key));
        door.outcasts.retain(|other| other.key != key);
        door.outcasts.push(outcast);
        let dismissed = door.outcasts.iter().filter(|it| !it.is_banned()).count();
        let oldest = door.outcasts.iter().position(|it| !it.is_banned());
        if let Some(oldest) = oldest.filter(|_| dismissed > MOST_DISMISSED) {
            door.outcasts.remove(oldest);
        }
        if !self.is_over() {
            self.forfeit_seats(key);
            // What is left at those stations is the game's bots.
            let expelled = self.gallery.attendees.iter().filter(|it| it.key == key);
            let stations: Vec<_> = expelled.map(|it| it.station).collect();
            self.hold_seats(|station| stations.contains(&station));
        }
        self.appoint_doorkeeper();
    }
}
