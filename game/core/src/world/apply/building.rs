//! The builder's load: out of the tank, into the ground, and back.

use super::{Applied, Refused, count, count_stat, require};
use crate::ids::SeatId;
use crate::job::Job;
use crate::units::Square;
use crate::wire::{Age, Load, PackedPosition};
use crate::world::{Builder, Descent, World};

impl World {
    pub(super) fn send_builder(&mut self, seat: SeatId, load: Load) -> Applied {
        require(load.pillbox.is_none_or(|wanted| self.cargo(seat).any(|held| held == wanted)))?;
        let tank = self.tank_mut(seat)?;
        require(tank.builder == Builder::Aboard)?;
        tank.stocks = load.taken_from(tank.stocks).ok_or(Refused)?;
        tank.builder = Builder::Out { load, site: None };
        Ok(())
    }

    pub(super) fn start_job(&mut self, seat: SeatId, square: Square) -> Applied {
        self.may_set_square(square)
            .or_else(|_| self.pillbox_on(square).map(drop).ok_or(Refused))?;
        let Builder::Out { site, .. } = &mut self.seat_mut(seat)?.builder else {
            return Err(Refused);
        };
        *site = Some(square);
        Ok(())
    }

    pub(super) fn work(&mut self, seat: SeatId, job: Job) -> Applied {
        let Builder::Out { mut load, site: Some(square) } = self.seat_mut(seat)?.builder else {
            return Err(Refused);
        };
        let rules = *self.rules();
        let mut used = rules.wood_for(job);
        require(load.wood >= used)?;
        require(self.is_occupied(square) == (job == Job::RepairPillbox))?;
        match job {
            Job::Harvest => load.wood = load.wood.saturating_add(rules.builder.harvest),
            Job::Mine => require(std::mem::take(&mut load.mine))?,
            Job::PlacePillbox => {
                let now = self.clock();
                self.pillbox_mut(load.pillbox.take().ok_or(Refused)?)?.place(square, now, &rules);
            }
            Job::RepairPillbox => {
                let (id, _) = self.pillbox_on(square).ok_or(Refused)?;
                used = self.pillbox_mut(id)?.repair(load.wood, &rules);
            }
            Job::Road | Job::Wall | Job::MendWall | Job::Boat => {}
        }
        load.wood -= used;
        self.seat_mut(seat)?.builder = Builder::Out { load, site: None };
        if let Some(terrain) = job.result() {
            self.grid.set(square, terrain);
        }
        if !matches!(job, Job::Harvest | Job::Mine) {
            count_stat(&mut self.seat_mut(seat)?.stats.built);
        }
        self.tally_job(job, square);
        Ok(())
    }

    fn tally_job(&mut self, job: Job, square: Square) {
        let tally = &mut self.header.tally;
        match job {
            Job::Harvest => count(&mut tally.trees_harvested),
            Job::Road => count(&mut tally.roads_built),
            Job::Wall | Job::MendWall => count(&mut tally.walls_built),
            Job::PlacePillbox => count(&mut tally.pillboxes_placed),
            Job::Mine => self.lay_mine(square),
            Job::Boat | Job::RepairPillbox => {}
        }
    }

    pub(super) fn builder_home(&mut self, seat: SeatId) -> Applied {
        let rules = *self.rules();
        let tank = self.tank_mut(seat)?;
        let Builder::Out { load, .. } = tank.builder else { return Err(Refused) };
        (tank.builder, tank.stocks) = (Builder::Aboard, load.added_to(tank.stocks, &rules));
        Ok(())
    }

    /// Any pillbox in his hands has to be dropped first.
    pub(super) fn lose_builder(
        &mut self,
        id: SeatId,
        start: usize,
        to: PackedPosition,
        age: Age,
    ) -> Applied {
        let from = self.starts().get(start).ok_or(Refused)?.square;
        let since = self.clock() - age.ticks();
        let builder = &mut self.seat_mut(id)?.builder;
        require(matches!(builder, Builder::Out { load, .. } if load.pillbox.is_none()))?;
        *builder = Builder::Falling(Descent { from, to, since });
        count(&mut self.header.tally.builders_lost);
        Ok(())
    }

    pub(super) fn land(&mut self, seat: SeatId) -> Applied {
        let builder = &mut self.seat_mut(seat)?.builder;
        require(matches!(builder, Builder::Falling(_)))?;
        *builder = Builder::Out { load: Load::default(), site: None };
        Ok(())
    }
}
