//! Pillboxes: their armour, their rate of fire and where they stand.

use super::World;
use super::square_index::OnSquare;
use crate::ids::{PillboxId, SeatId};
use crate::rules::Rules;
use crate::units::{GameTime, Square};

/// An automatic gun, on the ground or carried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pillbox {
    /// Where it stands. With none, its owner carries it.
    pub(crate) square: Option<Square>,
    pub(crate) owner: Option<SeatId>,
    pub(crate) armour: u8,
    /// Whose station fires its shots.
    pub(crate) target: Option<SeatId>,
    /// Ticks between shots as of `cooling_since`, so that cooling needs no opcodes.
    pub(super) delay: u8,
    pub(super) cooling_since: GameTime,
}

impl Pillbox {
    /// Where it stands, if it is able to shoot.
    pub(crate) fn live_square(&self) -> Option<Square> {
        self.square.filter(|_| self.armour > 0)
    }

    pub(crate) fn carrier(&self) -> Option<SeatId> {
        self.owner.filter(|_| self.square.is_none())
    }

    /// Whole ticks between shots.
    pub(crate) fn delay_at(&self, now: GameTime, rules: &Rules) -> u8 {
        let cooled = now.as_millis().saturating_sub(self.cooling_since.as_millis());
        let delay = u64::from(self.delay) + cooled / rules.pillbox.cooling.as_millis();
        delay.max(rules.pillbox.angry_reload.0 as u64).min(rules.pillbox.calm_reload.0 as u64) as u8
    }

    pub(super) fn provoke(&mut self, now: GameTime, rules: &Rules) {
        self.delay = (self.delay_at(now, rules) / 2).max(rules.pillbox.angry_reload.0 as u8);
        self.cooling_since = now;
    }

    pub(super) fn place(&mut self, square: Square, now: GameTime, rules: &Rules) {
        (self.square, self.armour) = (Some(square), rules.pillbox.armour);
        (self.delay, self.cooling_since) = (rules.pillbox.calm_reload.0 as u8, now);
    }

    pub(crate) fn wood_to_repair(&self, rules: &Rules) -> u8 {
        rules.pillbox.armour.saturating_sub(self.armour).div_ceil(rules.builder.repair)
    }

    /// Says how much of the wood it took.
    pub(super) fn repair(&mut self, wood: u8, rules: &Rules) -> u8 {
        let used = self.wood_to_repair(rules).min(wood);
        self.armour =
            self.armour.saturating_add(used * rules.builder.repair).min(rules.pillbox.armour);
        used
    }

    pub(super) fn damage(&mut self, armour: u8) {
        self.armour = self.armour.saturating_sub(armour);
        self.target = self.target.filter(|_| self.armour > 0);
    }
}

impl OnSquare for Pillbox {
    fn stands_on(&self) -> Option<Square> {
        self.square
    }
}

impl World {
    /// Where a map has stacked several, a live one comes first.
    pub(crate) fn pillbox_on(&self, square: Square) -> Option<(PillboxId, &Pillbox)> {
        let (index, pillbox) = self.pillboxes.on(square).min_by_key(|(_, it)| it.armour == 0)?;
        Some((PillboxId::new(index)?, pillbox))
    }

    pub(crate) fn is_hostile(&self, pillbox: &Pillbox, seat: SeatId) -> bool {
        pillbox.live_square().is_some() && !self.allegiance(seat, pillbox.owner).is_friendly()
    }
}
