//! Fog of war: the ground and the pillboxes as each of this station's seats last saw them.

use std::cell::RefCell;

use crate::ids::SeatId;
use crate::scene::{Sight, SightArea};
use crate::terrain::Grid;
use crate::units::{Square, Wu};
use crate::wire::{Change, Occupant};
use crate::world::{Pillbox, World};

/// It is brought up to date as scenes are made, so a seat that nobody looks from costs nothing.
#[derive(Default)]
pub(crate) struct Fog(RefCell<[Option<LastSeen>; SeatId::COUNT]>);

#[derive(Clone)]
pub(super) struct LastSeen {
    /// The round and the player, so that neither inherits what was seen in or by another.
    owner: (u64, Option<Occupant>),
    pub(super) grid: Grid,
    pub(super) pillboxes: Vec<SeenPillbox>,
}

#[derive(Clone, Copy)]
pub(super) struct SeenPillbox {
    pub(super) square: Option<Square>,
    pub(super) owner: Option<SeatId>,
    pub(super) armour: u8,
}

impl From<&Pillbox> for SeenPillbox {
    fn from(&Pillbox { square, owner, armour, .. }: &Pillbox) -> Self {
        Self { square, owner, armour }
    }
}

impl Fog {
    /// Everyone sees the ground that a mode has changed.
    pub(crate) fn on_change(&mut self, world: &World, change: &Change) {
        if let Change::Fill { area, .. } = change {
            let (north_west, south_east) = area.corners();
            for seen in self.0.get_mut().iter_mut().flatten() {
                seen.grid.copy_area(world.grid(), north_west, south_east);
            }
        }
    }

    /// Notes what is in `sight`, and gives all that the seat has seen. It starts by knowing everything.
    pub(super) fn look(&self, world: &World, seat: SeatId, sight: &Sight) -> LastSeen {
        let slot = &mut self.0.borrow_mut()[seat.index()];
        slot.take_if(|seen| seen.owner != owner(world, seat));
        let seen = slot.get_or_insert_with(|| LastSeen::everything(world, seat));
        for &SightArea { centre, range: Wu(range) } in &sight.0 {
            // The squares whose centres are in range.
            let reach = range - Wu::SQUARE.0 / 2.0;
            let [north_west, south_east] =
                [-reach, reach].map(|it| centre.shifted(it, it).square());
            seen.grid.copy_area(world.grid(), north_west, south_east);
        }
        // A mode can add a pillbox.
        let unseen = SeenPillbox { square: None, owner: None, armour: 0 };
        seen.pillboxes.resize(world.pillboxes().count(), unseen);
        for (last, (_, pillbox)) in seen.pillboxes.iter_mut().zip(world.pillboxes()) {
            let is_in_sight =
                |square: Option<Square>| square.is_some_and(|it| sight.covers(it.centre()));
            let is_ours = |owner| world.allegiance(seat, owner).is_friendly();
            let (now, was_at) = (SeenPillbox::from(pillbox), last.square);
            if is_ours(now.owner) || is_in_sight(now.square) {
                *last = now;
            } else if is_ours(last.owner) || is_in_sight(was_at) {
                // That it has gone is plain, but not where to.
                *last = SeenPillbox { square: was_at.filter(|_| was_at == now.square), ..now };
            }
        }
        seen.clone()
    }
}

impl LastSeen {
    pub(super) fn everything(world: &World, seat: SeatId) -> Self {
        let pillboxes = world.pillboxes().map(|(_, pillbox)| pillbox.into()).collect();
        Self { owner: owner(world, seat), grid: world.grid().clone(), pillboxes }
    }
}

fn owner(world: &World, seat: SeatId) -> (u64, Option<Occupant>) {
    (world.id(), world.seat(seat).map(|it| it.occupant))
}
