//! Which stations are remotes, and of which gateways.

use super::World;
use crate::ids::StationId;
use crate::wire::Opcode;

/// A station that is not on the ring, for as long as it stays with one gateway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remote {
    pub(super) station: StationId,
    pub(super) gateway: StationId,
    /// Never given twice. It stands for the place in the order in what the remote signs and seals.
    pub(super) ticket: u64,
}

impl World {
    /// In the order that they came.
    pub fn remotes(&self) -> impl Iterator<Item = StationId> {
        self.participants.remotes.iter().map(|remote| remote.station)
    }

    pub fn is_remote(&self, station: StationId) -> bool {
        self.remote(station).is_some()
    }

    pub fn gateway_of(&self, station: StationId) -> Option<StationId> {
        self.remote(station).map(|remote| remote.gateway)
    }

    pub(crate) fn ticket_of(&self, station: StationId) -> Option<u64> {
        self.remote(station).map(|remote| remote.ticket)
    }

    /// Whether `gateway` may send opcodes in this station's name.
    pub(crate) fn relays_for(&self, gateway: StationId, station: StationId) -> bool {
        self.gateway_of(station) == Some(gateway) && self.may_act(gateway)
    }

    /// Whose the last opcode of this packet is, if it is anybody's.
    pub(crate) fn last_sender(&self, from: StationId, opcodes: &[Opcode]) -> Option<StationId> {
        match opcodes.iter().rfind(|opcode| matches!(opcode, Opcode::Relay { .. })) {
            Some(&Opcode::Relay { station, .. }) => {
                self.relays_for(from, station).then_some(station)
            }
            _ => Some(from),
        }
    }

    /// Whether a new remote may have this number.
    pub(crate) fn is_number_free(&self, station: StationId) -> bool {
        !self.is_remote(station)
            && self.participant(station).is_none()
            && (self.is_over() || !self.stations().contains(&station))
    }

    /// Whether a station is still here once the ring is this. A remote goes with its gateway, and
    /// gives up its number to the ring.
    pub(super) fn stays_with(&self, ring: &[StationId], station: StationId) -> bool {
        match self.gateway_of(station) {
            Some(gateway) => ring.contains(&gateway) && !ring.contains(&station),
            None => ring.contains(&station),
        }
    }

    fn remote(&self, station: StationId) -> Option<&Remote> {
        self.participants.remotes.iter().find(|remote| remote.station == station)
    }
}
