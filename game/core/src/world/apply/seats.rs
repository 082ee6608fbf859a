//! Seats taken and given up, and the lives of their tanks.

use super::{Applied, Refused, count, require};
use crate::identity::Fingerprint;
use crate::ids::{SeatId, StationId};
use crate::text::Name;
use crate::units::Ticks;
use crate::wire::{DeathCause, Occupant, Pose, SquareStep};
use crate::world::seat::Presence;
use crate::world::{ScriptState, Seat, World};

/// A tank that sinks this soon after a hit was sunk by it.
const BLAME_LASTS: Ticks = Ticks::seconds(1.0);

impl World {
    pub(super) fn sit(
        &mut self,
        from: StationId,
        id: SeatId,
        name: &Name,
        who: Occupant,
    ) -> Applied {
        require(self.seat(id).is_none() && self.is_name_free(name))?;
        require(self.player_at(from) == Some(who.key))?;
        require(self.options().bots_allowed || !who.is_bot)?;
        require(!self.script().is_some_and(ScriptState::is_far_behind))?;
        self.header.seats[id.index()] =
            Some(Seat::new(name.clone(), who, Presence::At(from), self.next_side(who.is_bot)));
        self.queue_join(id);
        self.forget_requests_of_the_allied();
        Ok(())
    }

    pub(super) fn rename(&mut self, id: SeatId, name: &Name) -> Applied {
        require(self.is_name_free(name))?;
        self.seat_mut(id)?.name = name.clone();
        Ok(())
    }

    pub(crate) fn is_name_free(&self, name: &Name) -> bool {
        self.seats().all(|(_, seat)| seat.name != *name)
    }

    pub(super) fn come_back(&mut self, from: StationId) -> Applied {
        let key = self.player_at(from).filter(|&key| self.has_unclaimed_property(key));
        self.restore_property(key.ok_or(Refused)?, from);
        Ok(())
    }

    /// A seat is given up by its own station, or by any once it has been held for long enough.
    pub(super) fn may_vacate(&self, from: StationId, id: SeatId) -> bool {
        self.seat(id)
            .is_some_and(|seat| seat.station() == Some(from) || seat.is_abandoned(self.clock()))
    }

    /// Its cargo has to be dropped first, since only the sender can find room for that.
    pub(super) fn vacate(&mut self, from: StationId, id: SeatId) -> Applied {
        require(self.may_vacate(from, id) && self.carried_by(id).next().is_none())?;
        self.leave_field(id);
        if self.heir_of(id).is_none() && !self.seat_mut(id)?.is_forfeit() {
            let occupant = self.seat_mut(id)?.occupant;
            self.remember_leaver(id, occupant);
        }
        self.pass_on_property(id);
        self.header.seats[id.index()] = None;
        self.forget_scripted_seat(id);
        for seat in self.header.seats.iter_mut().flatten() {
            seat.asks.take_if(|asked| *asked == id);
        }
        Ok(())
    }

    pub(super) fn forfeit_seats(&mut self, key: Fingerprint) {
        for id in SeatId::all() {
            if let Ok(seat) = self.seat_mut(id)
                && seat.occupant.key == key
            {
                seat.presence = Presence::Forfeit;
                self.leave_field(id);
            }
        }
    }

    pub(super) fn hold_seats(&mut self, is_gone: impl Fn(StationId) -> bool) {
        let now = self.clock();
        for id in SeatId::all() {
            if let Ok(seat) = self.seat_mut(id)
                && seat.station().is_some_and(&is_gone)
            {
                seat.presence = Presence::HeldSince(now);
                self.leave_field(id);
            }
        }
    }

    pub(super) fn spawn(&mut self, id: SeatId, start: usize) -> Applied {
        let crate::world::Start { square, facing } = *self.starts().get(start).ok_or(Refused)?;
        let stocks = self.new_tank_stocks();
        let seat = self.seat_mut(id)?;
        require(!seat.alive)?;
        (seat.alive, seat.square, seat.stocks, seat.last_hit) = (true, square, stocks, None);
        let (spot, bearing) = (square.centre().into(), facing.heading().into());
        seat.pose = Pose { spot, bearing, afloat: true, ..Pose::default() };
        Ok(())
    }

    pub(super) fn enter(&mut self, id: SeatId, step: SquareStep) -> Applied {
        let now = self.clock();
        let tank = self.tank_mut(id)?;
        tank.square = step.taken_from(tank.square).ok_or(Refused)?;
        tank.entered_at = now;
        Ok(())
    }

    pub(super) fn take_water_damage(&mut self, id: SeatId) -> Applied {
        let stocks = &mut self.tank_mut(id)?.stocks;
        *stocks = stocks.soaked();
        Ok(())
    }

    pub(super) fn die(&mut self, id: SeatId, fate: DeathCause) -> Applied {
        let now = self.clock();
        let tank = self.tank_mut(id)?;
        (tank.alive, tank.died_at) = (false, Some(now));
        tank.stocks.armour = 0;
        tank.deaths = tank.deaths.saturating_add(1);
        if let Some(killer) = self.killer_of(id).and_then(|it| self.seat_mut(it).ok()) {
            killer.kills = killer.kills.saturating_add(1);
        }
        count(match fate {
            DeathCause::Sunk => &mut self.header.tally.drownings,
            DeathCause::Wrecked { .. } => &mut self.header.tally.kills,
        });
        self.leave_field(id);
        Ok(())
    }

    /// Who would be given the kill, if this tank died now.
    pub(in crate::world) fn killer_of(&self, id: SeatId) -> Option<SeatId> {
        let hit = self.seat(id)?.last_hit?;
        (self.clock() <= hit.at + BLAME_LASTS && hit.by != id).then_some(hit.by)
    }

    pub(super) fn leave_field(&mut self, id: SeatId) {
        for pillbox in self.pillboxes.iter_mut() {
            pillbox.target.take_if(|target| *target == id);
        }
    }
}
