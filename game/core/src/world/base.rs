//! Bases: their stocks, and whom they serve.

use super::World;
use super::square_index::OnSquare;
use crate::allegiance::Allegiance;
use crate::ids::{BaseId, SeatId};
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::units::Square;
use crate::wire::Supply;

/// A refuelling base.
#[derive(Clone, Debug)]
pub(crate) struct Base {
    pub(crate) square: Square,
    pub(crate) owner: Option<SeatId>,
    pub(crate) stocks: Stocks,
}

impl Base {
    /// The first thing that a tank with these stocks lacks and the base can spare.
    pub(crate) fn next_supply(&self, tank: Stocks, rules: &Rules) -> Option<Supply> {
        let all = [Supply::Armour, Supply::Shell, Supply::Mine];
        all.into_iter().find(|&supply| self.can_give(supply, tank, rules))
    }

    pub(super) fn can_give(&self, supply: Supply, tank: Stocks, rules: &Rules) -> bool {
        let own = self.stocks;
        match supply {
            Supply::Armour => {
                tank.armour < rules.tank.armour && own.armour >= rules.armour_reserve()
            }
            Supply::Shell => tank.shells < rules.tank.capacity && own.shells > 0,
            Supply::Mine => tank.mines < rules.tank.capacity && own.mines > 0,
        }
    }

    pub(super) fn restock(&mut self, units: u8, capacity: u8) {
        for stock in [&mut self.stocks.armour, &mut self.stocks.shells, &mut self.stocks.mines] {
            *stock = stock.saturating_add(units).min(capacity);
        }
    }
}

impl OnSquare for Base {
    fn stands_on(&self) -> Option<Square> {
        Some(self.square)
    }
}

impl World {
    pub(crate) fn bases_on(&self, square: Square) -> impl Iterator<Item = (BaseId, &Base)> {
        self.bases.on(square).filter_map(|(index, base)| Some((BaseId::new(index)?, base)))
    }

    pub(crate) fn base_on(&self, square: Square) -> Option<(BaseId, &Base)> {
        self.bases_on(square).next()
    }

    pub(crate) fn bars(&self, base: &Base, seat: SeatId) -> bool {
        self.is_enemy_with(base, seat, self.rules().base.solid_armour)
    }

    pub(crate) fn stops_shells_of(&self, base: &Base, seat: SeatId) -> bool {
        // One that bars tanks must always be open to shells.
        let figures = &self.rules().base;
        self.is_enemy_with(base, seat, figures.hit_damage.min(figures.solid_armour))
    }

    pub(crate) fn may_claim(&self, base: &Base, seat: SeatId) -> bool {
        !self.allegiance(seat, base.owner).is_friendly() && !self.bars(base, seat)
    }

    /// Whether the base would refuel this seat: it is friendly, and no ally came to it earlier.
    pub(crate) fn serves(&self, base: &Base, seat: SeatId) -> bool {
        let guests = self.seats().filter(|&(id, guest)| {
            guest.is_on_field() && guest.square == base.square && self.are_allied(id, seat)
        });
        let first = guests.min_by_key(|(_, guest)| guest.entered_at);
        self.allegiance(seat, base.owner).is_friendly() && first.is_none_or(|(id, _)| id == seat)
    }

    fn is_enemy_with(&self, base: &Base, seat: SeatId, armour: u8) -> bool {
        self.allegiance(seat, base.owner) == Allegiance::Enemy && base.stocks.armour >= armour
    }
}
