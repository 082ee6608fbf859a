//! Mines, floods and trees.

use super::{Applied, Refused, count, require};
use crate::ids::SeatId;
use crate::terrain::{Cell, Terrain};
use crate::units::Square;
use crate::wire::{Age, Trigger};
use crate::world::{Builder, Chore, ChoreKind, World};

impl World {
    pub(super) fn drop_mine(&mut self, seat: SeatId) -> Applied {
        let square = self.tank_mut(seat)?.square;
        require(!self.is_occupied(square))?;
        let mines = &mut self.tank_mut(seat)?.stocks.mines;
        *mines = mines.checked_sub(1).ok_or(Refused)?;
        self.lay_mine(square);
        Ok(())
    }

    /// A hidden mine is only paid for here. Its keepers are told of it privately.
    pub(super) fn lay_mine(&mut self, square: Square) {
        count(&mut self.header.tally.mines_laid);
        if !self.options().hidden_mines {
            self.grid.set(square, self.grid.cell(square).with_mine(true));
        }
    }

    pub(super) fn blast(&mut self, square: Square, trigger: Trigger, age: Age) -> Applied {
        self.may_set_square(square)?;
        if let Trigger::Shell { shell } = trigger {
            self.spend(shell)?;
        }
        self.grid.set(square, Terrain::Crater);
        let due = self.clock() - age.ticks() + self.rules().mine.chain_delay;
        self.schedule(Chore { due, task: ChoreKind::Chain, square });
        for seat in self.header.seats.iter_mut().flatten() {
            if let Builder::Out { site, .. } = &mut seat.builder {
                site.take_if(|site| *site == square);
            }
        }
        Ok(())
    }

    pub(super) fn take_blast(&mut self, seat: SeatId) -> Applied {
        let rules = *self.rules();
        let tank = self.tank_mut(seat)?;
        (tank.stocks.armour, tank.last_hit) = (rules.armour_after_blast(tank.stocks.armour), None);
        Ok(())
    }

    pub(super) fn start_flood(&mut self, square: Square, age: Age) -> Applied {
        let due = self.clock() - age.ticks() + self.rules().ground.flood_delay;
        require(self.schedule(Chore { due, task: ChoreKind::Flood, square }))
    }

    pub(super) fn flood(&mut self, square: Square) -> Applied {
        require(
            self.chore_due().is_some_and(|c| (c.task, c.square) == (ChoreKind::Flood, square)),
        )?;
        self.set_square(square, Terrain::River.into())
    }

    pub(super) fn finish_chore(&mut self) -> Applied {
        self.chore_due().ok_or(Refused)?;
        self.header.chores.pop_first();
        Ok(())
    }

    /// With no site, there was nowhere for this tree to grow.
    pub(super) fn grow(&mut self, site: Option<Square>, mined: bool) -> Applied {
        site.map_or(Ok(()), |square| self.may_set_square(square))?;
        require(self.header.growing.spend(self.header.rules.ground.growth, 1) == 1)?;
        let forest = Cell::new(Terrain::Forest).with_mine(mined);
        site.map_or(Ok(()), |square| self.set_square(square, forest))
    }
}
