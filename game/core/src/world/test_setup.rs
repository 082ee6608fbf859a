//! Ways for tests to set a scene, which a game does not have.

use super::seat::Presence;
use super::{Base, ExpelledKey, Expulsion, Pillbox, Seat, World};
use crate::identity::Fingerprint;
use crate::ids::SeatId;
use crate::terrain::Grid;

impl World {
    pub(crate) fn seat_for_test(&mut self, id: SeatId) -> &mut Seat {
        self.header.seats[id.index()].as_mut().unwrap()
    }

    pub(crate) fn pillboxes_for_test(&mut self) -> impl Iterator<Item = &mut Pillbox> {
        self.pillboxes.iter_mut()
    }

    pub(crate) fn bases_for_test(&mut self) -> impl Iterator<Item = &mut Base> {
        self.bases.iter_mut()
    }

    pub(crate) fn grid_for_test(&mut self) -> &mut Grid {
        &mut self.grid
    }

    pub(crate) fn ally_for_test(&mut self, one: SeatId, other: SeatId) {
        self.seat_for_test(other).side = self.seat_for_test(one).side;
    }

    pub(crate) fn hold_for_test(&mut self, id: SeatId) {
        self.seat_for_test(id).presence = Presence::HeldSince(self.clock());
    }

    pub(crate) fn ban_strangers_for_test(&mut self, count: usize) {
        let why = Expulsion::Banned;
        let ban =
            |key| ExpelledKey { key: Fingerprint(key), name: Default::default(), why, by: None };
        self.participants.access.expelled.extend((0..count as u64).map(ban));
    }

    /// Another game, in which all else is the same.
    pub(crate) fn twin_for_test(&self) -> Self {
        let mut twin = self.clone();
        twin.header.game_id ^= 1;
        twin
    }

    pub(crate) fn set_trees_growing(&mut self, growing: bool) {
        self.header.growing.player_millis = if growing { 0 } else { i64::MIN };
    }

    pub(crate) fn stop_restocking(&mut self) {
        self.header.restocking.player_millis = i64::MIN;
    }
}
