//! Work that belongs to nobody. The world says what is due, and whoever holds the token does it.

use super::PacketBuilder;
use crate::ids::SeatId;
use crate::random;
use crate::rules::ground;
use crate::terrain::Terrain::{self, Crater, Forest, Grass, Road, Rubble, Swamp};
use crate::units::{Square, Wu};
use crate::wire::{Opcode, Trigger};
use crate::world::{Chore, ChoreKind};

impl PacketBuilder<'_> {
    pub(crate) fn do_chores(&mut self) {
        if self.world().is_holding_before_play() {
            self.draft.push(Opcode::DeferHold);
        }
        // A hidden mine may set off one of the map's, and that a hidden one.
        self.send_mine_reports();
        while self.has_room()
            && let Some(chore) = self.world().chore_due()
            && self.do_chore(chore)
        {
            self.send_mine_reports();
        }
        if self.world().tree_is_due() && self.has_room() {
            let site = self.tree_site();
            let mined = site.is_some_and(|square| self.world().grid().cell(square).is_mined());
            self.draft.push(Opcode::Grow { site, mined });
        }
    }

    /// Bots would wait in a lobby for ever.
    pub(crate) fn close_deserted_lobby(&mut self) {
        let world = self.world();
        let has_only_bots = || world.seats().all(|(_, seat)| seat.occupant.is_bot);
        if world.is_in_lobby() && world.players_present() > 0 && has_only_bots() {
            self.draft.push(Opcode::Begin);
        }
    }

    pub(crate) fn vacate_forfeit_seats(&mut self) {
        let forfeit = self.world().seats().filter(|(_, seat)| seat.is_forfeit());
        let forfeit: Vec<_> = forfeit.map(|(id, _)| id).collect();
        for seat in forfeit {
            self.vacate(seat);
        }
    }

    pub(crate) fn vacate_abandoned_seats(&mut self) {
        if !self.world().is_waiting_for_players() {
            for seat in self.abandoned_seats() {
                self.vacate(seat);
            }
        }
    }

    pub(crate) fn abandoned_seats(&self) -> Vec<SeatId> {
        let now = self.world().clock();
        self.world().seats().filter(|(_, seat)| seat.is_abandoned(now)).map(|(id, _)| id).collect()
    }

    /// What follows from a chore is timed from when it was due, so that lag does not add up.
    fn do_chore(&mut self, Chore { due, task, square }: Chore) -> bool {
        let floods = task == ChoreKind::Flood && self.would_flood(square);
        let is_flooded = floods && self.draft.push(Opcode::Flood { square });
        // `ChoreDone` removes the earliest chore, so it goes before any that this one schedules.
        let is_done = self.draft.push(Opcode::ChoreDone);
        if is_flooded {
            self.let_water_in(square, due);
        } else if task == ChoreKind::Chain && is_done {
            for beside in square.neighbours() {
                self.disturb(beside, Trigger::Other, due);
            }
        }
        is_done
    }

    /// The best of a few squares drawn from those beside forest.
    fn tree_site(&mut self) -> Option<Square> {
        let world = self.draft.world();
        let is = |terrain: Terrain, square: &Square| world.terrain(*square) == terrain;
        let trees_round = |square: Square| {
            square.centre().squares_within(Wu::SQUARE).filter(|at| is(Forest, at)).count()
        };
        let mut open = Vec::new();
        world.grid().for_each_land(|at, cell| {
            if matches!(cell.terrain(), Grass | Road | Crater | Swamp | Rubble) && !at.is_border() {
                open.push(at);
            }
        });
        let draw = || loop {
            let index = random::index(self.rng, open.len())?;
            if trees_round(open[index]) > 0 && !world.is_occupied(open[index]) {
                return Some(open[index]);
            }
            open.swap_remove(index);
        };
        let draws = std::iter::from_fn(draw).take(ground::GROWTH_DRAWS);
        draws.max_by_key(|at| trees_round(*at) + ground::GRASS_FAVOUR * usize::from(is(Grass, at)))
    }
}
