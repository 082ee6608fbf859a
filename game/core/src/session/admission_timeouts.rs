//! Stations that stay on the ring without being in the game.
//!
//! The world already ignores them. Their time is counted in turns, which slow down with the wire,
//! so one limit suits a LAN and a serial cable.

use std::collections::BTreeMap;

use super::Session;
use crate::ids::StationId;

/// An honest station hears that it has been put out, and leaves, within a lap or two.
const TURNS_TO_LEAVE: u32 = 10;
/// The world comes at a row a lap or better, so this is several times what it takes to fetch.
pub(crate) const TURNS_TO_ATTEND: u32 = 1500;

/// How many packets have come from each since it was last welcome, empty ones too.
#[derive(Default)]
pub(super) struct AdmissionTimeouts {
    nameless: BTreeMap<StationId, u32>,
    refused: BTreeMap<StationId, u32>,
}

impl AdmissionTimeouts {
    pub(super) fn keep_only(&mut self, stations: &[StationId]) {
        self.nameless.retain(|station, _| stations.contains(station));
        self.refused.retain(|station, _| stations.contains(station));
    }
}

impl Session {
    /// Whether the ring should drop this station: it was put out and has not gone, or has never
    /// said who it is.
    pub fn is_unwelcome(&self, station: StationId) -> bool {
        let AdmissionTimeouts { nameless, refused } = &self.admission_timeouts;
        nameless.get(&station).is_some_and(|&turns| turns > TURNS_TO_ATTEND)
            || refused.get(&station).is_some_and(|&turns| turns > TURNS_TO_LEAVE)
    }

    /// Called after each packet. While this station lacks the world it judges nobody.
    pub(super) fn count_turn(&mut self, from: StationId) {
        let Some(world) = self.world() else { return self.admission_timeouts.keep_only(&[]) };
        let is_admitted = world.participant(from).map(|participant| participant.is_admitted());
        let turns = match is_admitted {
            Some(true) => {
                self.admission_timeouts.nameless.remove(&from);
                return;
            }
            Some(false) => self.admission_timeouts.refused.entry(from).or_default(),
            None => self.admission_timeouts.nameless.entry(from).or_default(),
        };
        *turns = turns.saturating_add(1);
    }
}
