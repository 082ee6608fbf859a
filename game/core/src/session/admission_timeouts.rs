//! Times the stations that stay on the ring without being in the game.
//!
//! The world already ignores them. Their time is counted in turns, which slow down with the wire,
//! so one limit suits a LAN and a serial cable.

use std::collections::BTreeMap;

use crate::ids::StationId;
use crate::world::World;

/// An honest station hears that it has been put out, and leaves, within a lap or two.
const TURNS_TO_LEAVE: u32 = 10;
/// The world comes at a row a lap or better, so this is several times what it takes to fetch.
pub(crate) const TURNS_TO_IDENTIFY: u32 = 1500;

/// How many packets have come from each since it was last admitted, empty ones too.
#[derive(Default)]
pub(super) struct AdmissionTimeouts {
    unidentified: BTreeMap<StationId, u32>,
    refused: BTreeMap<StationId, u32>,
}

impl AdmissionTimeouts {
    pub(super) fn keep_only(&mut self, stations: &[StationId]) {
        self.unidentified.retain(|station, _| stations.contains(station));
        self.refused.retain(|station, _| stations.contains(station));
    }

    pub(super) fn has_timed_out(&self, station: StationId) -> bool {
        self.unidentified.get(&station).is_some_and(|&turns| turns > TURNS_TO_IDENTIFY)
            || self.refused.get(&station).is_some_and(|&turns| turns > TURNS_TO_LEAVE)
    }

    /// A station that lacks the world cannot tell who is admitted, and times nobody.
    pub(super) fn on_packet(&mut self, world: Option<&World>, from: StationId) {
        let Some(world) = world else { return self.keep_only(&[]) };
        let turns = match world.participant(from).map(|participant| participant.is_admitted()) {
            Some(true) => {
                self.unidentified.remove(&from);
                return;
            }
            Some(false) => self.refused.entry(from).or_default(),
            None => self.unidentified.entry(from).or_default(),
        };
        *turns = turns.saturating_add(1);
    }
}
