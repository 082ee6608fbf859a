//! Players who have gone, and what they are owed if they come back.

use super::World;
use super::seat::Presence;
use crate::identity::Fingerprint;
use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::rules::game::{PROPERTY_KEPT, SEAT_HELD};
use crate::units::GameTime;
use crate::wire::Occupant;

/// When more than this are remembered, the earliest are forgotten.
const MOST_LEAVERS: usize = 32;

/// A player whose property turned neutral when they left.
#[derive(Clone, Debug)]
pub(super) struct Leaver {
    pub(super) occupant: Occupant,
    pub(super) left_at: GameTime,
    pub(super) pillboxes: Vec<PillboxId>,
    pub(super) bases: Vec<BaseId>,
}

impl World {
    /// The seat that is waiting for this occupant.
    pub(crate) fn seat_held_for(&self, occupant: Occupant) -> Option<SeatId> {
        let mut held = self.seats().filter(|(_, seat)| seat.is_held());
        held.find(|(_, seat)| seat.occupant == occupant).map(|(id, _)| id)
    }

    /// Whether the holder of this key has seats or property to claim.
    pub(crate) fn has_unclaimed_property(&self, key: Fingerprint) -> bool {
        self.seats().any(|(_, seat)| seat.is_held() && seat.occupant.key == key)
            || self.header.leavers.iter().any(|leaver| leaver.occupant.key == key)
    }

    /// Whether held seats are being kept for longer, since there has been nobody to play on.
    pub(crate) fn is_waiting_for_players(&self) -> bool {
        !self.is_in_lobby() && self.clock() < self.header.deserted_at + SEAT_HELD
    }

    pub(super) fn remember_leaver(&mut self, id: SeatId, occupant: Occupant) {
        let placed = self.pillboxes().filter(|(_, pillbox)| pillbox.owner == Some(id));
        let pillboxes: Vec<_> = placed.map(|(id, _)| id).collect();
        let owned = self.bases().filter(|(_, base)| base.owner == Some(id));
        let bases: Vec<_> = owned.map(|(id, _)| id).collect();
        if !pillboxes.is_empty() || !bases.is_empty() {
            let left_at = self.clock();
            let leavers = &mut self.header.leavers;
            leavers.push(Leaver { occupant, left_at, pillboxes, bases });
            leavers.drain(..leavers.len().saturating_sub(MOST_LEAVERS));
        }
    }

    /// Called as the clock moves. A monitor keeps their claims for as long as it is here.
    pub(super) fn forget_old_leavers(&mut self) {
        let now = self.clock();
        if self.players_present() == 0 {
            self.header.deserted_at = now;
        } else if self.monitors().next().is_none() {
            self.header.leavers.retain(|leaver| now <= leaver.left_at + PROPERTY_KEPT);
        }
    }

    /// Gives the holder of `key` its held seats, and whatever it left that is still neutral.
    pub(super) fn restore_property(&mut self, key: Fingerprint, station: StationId) {
        for seat in self.header.seats.iter_mut().flatten() {
            if seat.occupant.key == key && seat.is_held() {
                seat.presence = Presence::At(station);
            }
        }
        let returned = self.header.leavers.extract_if(.., |leaver| leaver.occupant.key == key);
        for leaver in returned.collect::<Vec<_>>() {
            let mut here = self.seats().filter(|(_, seat)| seat.station() == Some(station));
            let owner = here.find(|(_, seat)| seat.occupant == leaver.occupant).map(|(id, _)| id);
            drop(here);
            let pillboxes = PillboxId::all().zip(self.pillboxes.iter_mut());
            let pillboxes = pillboxes.filter(|(id, _)| leaver.pillboxes.contains(id));
            for (_, pillbox) in pillboxes {
                pillbox.owner = pillbox.owner.or(owner);
            }
            let bases = BaseId::all()
                .zip(self.bases.iter_mut())
                .filter(|(id, _)| leaver.bases.contains(id));
            for (_, base) in bases {
                base.owner = base.owner.or(owner);
            }
        }
    }
}
