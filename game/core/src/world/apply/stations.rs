//! Stations coming and going: on the ring, and as remotes.

use super::{Applied, count, require};
use crate::identity::{Fingerprint, SealingKey};
use crate::ids::StationId;
use crate::world::World;
use crate::world::remotes::Remote;

impl World {
    pub(in crate::world) fn change_roster(&mut self, ring: &[StationId]) {
        let gone: Vec<_> = StationId::all().filter(|&it| !self.stays_with(ring, it)).collect();
        self.remove_stations(&gone);
        if !self.is_over() {
            self.header.stations = ring.iter().copied().chain(self.remotes()).collect();
        }
    }

    pub(super) fn attach(&mut self, gateway: StationId, station: StationId) -> Applied {
        require(!self.is_remote(gateway) && self.is_number_free(station))?;
        let ticket = self.participants.arrivals;
        count(&mut self.participants.arrivals);
        self.participants.remotes.push(Remote { station, gateway, ticket });
        if !self.is_over() {
            self.header.stations.push(station);
        }
        Ok(())
    }

    pub(super) fn detach(&mut self, gateway: StationId, station: StationId) -> Applied {
        require(self.gateway_of(station) == Some(gateway))?;
        self.remove_stations(&[station]);
        Ok(())
    }

    /// A sealing key lasts for one run of the program. So a participant that has this one is the
    /// same station on a link that it has given up, though the other end has yet to notice.
    pub(super) fn take_over(&mut self, station: StationId, keys: (Fingerprint, SealingKey)) {
        let mut earlier = self.participants.list.iter().filter(|it| it.station != station);
        let earlier = earlier.find(|it| (it.key, it.sealing_key) == keys).map(|it| it.station);
        if let Some(earlier) = earlier.filter(|&it| self.is_remote(it) || self.is_remote(station)) {
            if self.participants.access.host == Some(earlier) {
                self.participants.access.host = Some(station);
            }
            self.remove_stations(&[earlier]);
        }
    }

    fn remove_stations(&mut self, gone: &[StationId]) {
        self.note_absent_host(gone);
        if !self.is_over() {
            let remotes: Vec<_> = self.remotes().filter(|it| gone.contains(it)).collect();
            self.header.stations.retain(|station| !remotes.contains(station));
        }
        self.participants.list.retain(|participant| !gone.contains(&participant.station));
        self.participants.remotes.retain(|remote| !gone.contains(&remote.station));
        self.appoint_host();
        if !self.is_over() {
            self.hold_seats(|station| gone.contains(&station));
            if let Some(script) = self.script_mut() {
                script.proposal.take_if(|proposal| gone.contains(&proposal.from));
            }
        }
    }
}
