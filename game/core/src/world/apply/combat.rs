//! Shells, and what they hit. The first report of a shell spends it, and later ones are refused.

use super::{Applied, Refused, count, count_stat, require};
use crate::ids::{BaseId, PillboxId, SeatId};
use crate::rules;
use crate::terrain::Cell;
use crate::units::{Square, Wu};
use crate::wire::ShellId;
use crate::world::World;
use crate::world::seat::{Gun, Hit};

impl World {
    pub(super) fn fire(&mut self, shell: ShellId) -> Applied {
        let tank = self.tank_mut(shell.seat)?;
        tank.stocks.shells = tank.stocks.shells.checked_sub(1).ok_or(Refused)?;
        tank.announce_shell(shell.serial, Gun::Tank);
        count_stat(&mut tank.stats.shots);
        count(&mut self.header.tally.shots);
        Ok(())
    }

    pub(super) fn aim(&mut self, seat: SeatId, id: PillboxId, targeted: bool) -> Applied {
        self.tank_mut(seat)?;
        let pillbox = self.pillbox(id).ok_or(Refused)?;
        require(targeted != (pillbox.target == Some(seat)))?;
        require(!targeted || self.is_hostile(pillbox, seat))?;
        self.pillbox_mut(id)?.target = targeted.then_some(seat);
        Ok(())
    }

    pub(super) fn pillbox_fire(&mut self, shell: ShellId, id: PillboxId) -> Applied {
        let pillbox = self.pillbox(id).ok_or(Refused)?;
        require(pillbox.target == Some(shell.seat) && self.is_hostile(pillbox, shell.seat))?;
        self.seat_mut(shell.seat)?.announce_shell(shell.serial, Gun::Pillbox);
        Ok(())
    }

    pub(super) fn hit_tank(&mut self, seat: SeatId, shell: ShellId) -> Applied {
        let armour = self.tank_mut(seat)?.stocks.armour.checked_sub(1).ok_or(Refused)?;
        let gun = self.spend_on_target(shell)?;
        let at = self.clock();
        let tank = self.tank_mut(seat)?;
        tank.stocks.armour = armour;
        tank.last_hit = (gun == Gun::Tank).then_some(Hit { by: shell.seat, at });
        Ok(())
    }

    pub(super) fn hit_ground(&mut self, shell: ShellId, square: Square, cell: Cell) -> Applied {
        self.may_set_square(square)?;
        self.spend(shell)?;
        self.set_square(square, cell)
    }

    pub(super) fn hit_pillbox(&mut self, shell: ShellId, id: PillboxId) -> Applied {
        self.pillbox_mut(id)?.live_square().ok_or(Refused)?;
        self.spend_on_target(shell)?;
        let (now, rules) = (self.clock(), *self.rules());
        let pillbox = self.pillbox_mut(id)?;
        pillbox.damage(1);
        pillbox.provoke(now, &rules);
        Ok(())
    }

    pub(super) fn hit_base(&mut self, shell: ShellId, id: BaseId) -> Applied {
        require(self.stops_shells_of(self.base(id).ok_or(Refused)?, shell.seat))?;
        self.spend_on_target(shell)?;
        let damage = self.rules().base.hit_damage;
        let base = self.base_mut(id)?;
        base.stocks.armour = base.stocks.armour.saturating_sub(damage);
        let (square, owner) = (base.square, base.owner.ok_or(Refused)?);
        self.provoke_pillboxes_near(square, owner);
        Ok(())
    }

    pub(super) fn blast_pillbox(&mut self, seat: SeatId, id: PillboxId) -> Applied {
        require(!self.seat_mut(seat)?.alive)?;
        let pillbox = self.pillbox_mut(id)?;
        pillbox.live_square().ok_or(Refused)?;
        pillbox.damage(rules::wreck::PILLBOX_DAMAGE);
        Ok(())
    }

    pub(super) fn spend(&mut self, shell: ShellId) -> Result<Gun, Refused> {
        self.seat_mut(shell.seat)?.spend_shell(shell.serial).ok_or(Refused)
    }

    /// The same, counted towards its tank's accuracy.
    fn spend_on_target(&mut self, shell: ShellId) -> Result<Gun, Refused> {
        let gun = self.spend(shell)?;
        if gun == Gun::Tank {
            count_stat(&mut self.seat_mut(shell.seat)?.stats.hits);
        }
        Ok(gun)
    }

    fn provoke_pillboxes_near(&mut self, base: Square, owner: SeatId) {
        let guards = self.allies_of(owner).with(owner);
        let alarm = self.rules().pillbox.alarm / Wu::SQUARE;
        let is_near = |at: Square| {
            let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
            f64::from(squared(at.x, base.x) + squared(at.y, base.y)) < alarm * alarm
        };
        let now = self.clock();
        for pillbox in self.pillboxes.iter_mut() {
            if pillbox.owner.is_some_and(|seat| guards.contains(seat))
                && pillbox.live_square().is_some_and(is_near)
            {
                pillbox.provoke(now, &self.header.rules);
            }
        }
    }
}
