//! Stations put out of the game. It goes by key, so it reaches a held seat too, and cannot fall on
//! a newcomer that has been given the same number meanwhile.

use super::{Applied, Refused, require};
use crate::identity::Fingerprint;
use crate::ids::StationId;
use crate::text::Name;
use crate::world::access::{ExpelledKey, MOST_BANS, MOST_DISMISSED};
use crate::world::{Admission, Expulsion, World};

impl World {
    pub(super) fn kick(&mut self, from: StationId, key: Fingerprint) -> Applied {
        require(self.key_of(from) != Some(key) && self.expelled_key(key).is_none())?;
        let name = self.name_of(key).ok_or(Refused)?.clone();
        self.expel_key(ExpelledKey { key, name, why: Expulsion::Kicked, by: None });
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
        self.expel_key(ExpelledKey { key, name, why: Expulsion::Banned, by: self.key_of(from) });
        Ok(())
    }

    pub(super) fn unban(&mut self, key: Fingerprint) -> Applied {
        require(self.bans().any(|ban| ban.key == key))?;
        self.participants.access.expelled.retain(|expelled_key| expelled_key.key != key);
        Ok(())
    }

    /// Puts out this station and any other with its key.
    pub(crate) fn expel(&mut self, station: StationId, why: Expulsion) {
        if let Some(key) = self.key_of(station) {
            let name = self.name_of(key).cloned().unwrap_or_default();
            self.expel_key(ExpelledKey { key, name, why, by: None });
        }
    }

    /// As [`Self::name_of`], or what it was called when it was put out.
    pub(crate) fn last_name_of(&self, key: Fingerprint) -> Option<&Name> {
        self.name_of(key).or_else(|| Some(&self.expelled_key(key)?.name))
    }

    fn expel_key(&mut self, expelled_key: ExpelledKey) {
        let (key, access) = (expelled_key.key, &mut self.participants.access);
        for participant in self.participants.list.iter_mut().filter(|it| it.key == key) {
            participant.admission = Admission::Expelled(expelled_key.why);
        }
        if let Some(lock) = &mut access.lock {
            lock.onlookers.retain(|&other| other != key);
            lock.players.retain(|&other| other != key);
        }
        access.expelled.retain(|other| other.key != key);
        access.expelled.push(expelled_key);
        let dismissed = access.expelled.iter().filter(|it| !it.is_banned()).count();
        let oldest = access.expelled.iter().position(|it| !it.is_banned());
        if let Some(oldest) = oldest.filter(|_| dismissed > MOST_DISMISSED) {
            access.expelled.remove(oldest);
        }
        if !self.is_over() {
            self.forfeit_seats(key);
            // What is left at those stations is the game's bots.
            let expelled = self.participants.list.iter().filter(|it| it.key == key);
            let stations: Vec<_> = expelled.map(|it| it.station).collect();
            self.hold_seats(|station| stations.contains(&station));
        }
        self.appoint_host();
    }
}
