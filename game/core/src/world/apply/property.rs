//! Bases and pillboxes changing hands, and what bases give.

use super::{Applied, Refused, count, count_stat, require};
use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::units::Square;
use crate::wire::Supply;
use crate::world::World;

impl World {
    pub(super) fn claim(&mut self, seat: SeatId, id: BaseId) -> Applied {
        let square = self.tank_mut(seat)?.square;
        let base = self.base(id).ok_or(Refused)?;
        require(base.square == square && self.may_claim(base, seat))?;
        let base = self.base_mut(id)?;
        if base.owner.replace(seat).is_some() {
            base.stocks = Stocks::default();
        }
        count_stat(&mut self.seat_mut(seat)?.stats.bases_taken);
        count(&mut self.header.tally.bases_captured);
        Ok(())
    }

    pub(super) fn refuel(&mut self, seat: SeatId, supply: Supply) -> Applied {
        let tank = self.tank_mut(seat)?;
        let (square, stocks) = (tank.square, tank.stocks);
        let (id, base) = self.base_on(square).ok_or(Refused)?;
        require(self.serves(base, seat) && base.can_give(supply, stocks, self.rules()))?;
        let rules = *self.rules();
        let base = &mut self.base_mut(id)?.stocks;
        match supply {
            Supply::Armour => base.armour -= rules.base.armour_cost,
            Supply::Shell => base.shells -= 1,
            Supply::Mine => base.mines -= 1,
        }
        self.tank_mut(seat)?.stocks = supply.added_to(stocks, &rules);
        Ok(())
    }

    pub(super) fn pick_up(&mut self, seat: SeatId, id: PillboxId) -> Applied {
        let square = self.tank_mut(seat)?.square;
        let pillbox = self.pillbox_mut(id)?;
        require(pillbox.square == Some(square) && pillbox.armour == 0)?;
        pillbox.square = None;
        let former = pillbox.owner.replace(seat);
        if !self.allegiance(seat, former).is_friendly() {
            count_stat(&mut self.seat_mut(seat)?.stats.pillboxes_taken);
        }
        count(&mut self.header.tally.pillboxes_taken);
        Ok(())
    }

    pub(super) fn drop_pillbox(
        &mut self,
        from: StationId,
        id: PillboxId,
        at: Square,
        is_left_behind: bool,
    ) -> Applied {
        let carrier = self.pillbox_mut(id)?.carrier().ok_or(Refused)?;
        require(self.may_vacate(from, carrier) && !at.is_border() && !self.is_occupied(at))?;
        self.seat_mut(carrier)?.builder.let_go_of(id);
        let owner = if is_left_behind { self.heir_of(carrier) } else { Some(carrier) };
        let pillbox = self.pillbox_mut(id)?;
        (pillbox.square, pillbox.owner) = (Some(at), owner);
        self.grid.set(at, self.grid.cell(at).with_mine(false));
        Ok(())
    }
}

impl Supply {
    pub(crate) fn added_to(self, mut tank: Stocks, rules: &Rules) -> Stocks {
        let (stock, most) = match self {
            Self::Armour => (&mut tank.armour, rules.tank.armour),
            Self::Shell => (&mut tank.shells, rules.tank.capacity),
            Self::Mine => (&mut tank.mines, rules.tank.capacity),
        };
        *stock = stock.saturating_add(1).min(most);
        tank
    }
}
