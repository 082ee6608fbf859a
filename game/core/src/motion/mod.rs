//! What moves. This station's own tanks move at once; the rest are predicted from their poses.
//!
//! Motion reads the world and never writes it. What it would like changed goes in the [`Outbox`].

mod builder;
mod builder_body;
mod context;
mod drawing;
mod effects;
mod local_seat;
mod nearby_tanks;
mod opcodes;
mod pillbox_guns;
mod prediction;
mod seat_map;
mod shell;
mod tank;
mod tank_body;
#[cfg(test)]
mod test_setup;
mod timers;
mod wreck;

use builder::{BuildOrder, OrderContext};
use builder_body::BuilderBody;
use context::{BuilderHazard, StepContext};
use effects::Effects;
pub(crate) use local_seat::LocalSeat;
use nearby_tanks::NearbyTanks;
use pillbox_guns::PillboxGuns;
use prediction::{PredictedBuilder, PredictedTank};
use seat_map::SeatMap;
use shell::Shells;
pub(crate) use tank_body::TankBody;
use wreck::Wreck;

use crate::ids::{PillboxId, SeatId};
use crate::input::Input;
use crate::intent::{Intent, IntentKind, Outbox};
use crate::job::{JobError, JobEstimate};
use crate::private::{Minefield, PrivateState};
use crate::rules::tank::SPACING;
use crate::units::{GameTime, Position, Ticks, Wu};
use crate::wire::Opcode;
use crate::world::World;

/// Simulates everything that moves, at one station: its own seats exactly, the rest by prediction.
#[derive(Default)]
pub(crate) struct LocalSim {
    /// This station's estimate of the shared clock, never behind the world's.
    elapsed: Ticks,
    local_seats: SeatMap<LocalSeat>,
    /// Every live tank as its last pose predicts it: our own too, to tell when a new pose is due.
    predicted_tanks: SeatMap<PredictedTank>,
    /// Every builder that is out, as his last reported position predicts him.
    predicted_builders: SeatMap<PredictedBuilder>,
    nearby: NearbyTanks,
    shells: Shells,
    wrecks: Vec<Wreck>,
    pillbox_guns: PillboxGuns,
    /// The explosions that have not yet been checked against this station's builders.
    hazards: Vec<BuilderHazard>,
    /// How old the poses are of the remote whose opcodes are being delivered.
    relay_age: Ticks,
    /// How much longer than a lap a mine's keepers may take to answer, since some are remotes.
    pub(crate) keeper_delay: Ticks,
    pub(crate) effects: Effects,
    pub(crate) outbox: Outbox,
}

impl LocalSim {
    pub(crate) fn now(&self) -> GameTime {
        GameTime::default() + self.elapsed
    }

    fn sync_clock(&mut self, world: &World) {
        self.skip_to(world.clock());
    }

    /// Sets the clock forward, if it is behind this.
    pub(crate) fn skip_to(&mut self, time: GameTime) {
        self.elapsed = self.elapsed.max(time.since(GameTime::default()));
    }

    /// Sets a spectator's clock back when it runs ahead, since a spectator cannot advance the
    /// world's.
    fn limit_clock_lead(&mut self, world: &World) {
        const MOST_AHEAD: Ticks = Ticks::seconds(0.5);
        if self.now().since(world.clock()) > MOST_AHEAD {
            self.elapsed = world.clock().since(GameTime::default());
        }
    }

    pub(crate) fn set_input(&mut self, seat: SeatId, input: Input) {
        self.local_seats.modify(seat, |local_seat| local_seat.input = input);
    }

    /// Gives the builder an order. Most refusals come only when he is free to go.
    pub(crate) fn order(&mut self, seat: SeatId, order: BuildOrder) -> Result<(), JobError> {
        let local_seat =
            self.local_seats.get_mut(seat).filter(|local_seat| local_seat.body().is_some());
        let builder = &mut local_seat.ok_or(JobError::NoTank)?.builder;
        builder.queued = Some(order).filter(|_| !builder.is_dead());
        builder.queued.map(drop).ok_or(JobError::NoBuilder)
    }

    pub(crate) fn estimate_job(
        &self,
        world: &World,
        mines: &Minefield,
        seat: SeatId,
        order: BuildOrder,
    ) -> Result<JobEstimate, JobError> {
        let local_seat = self.local_seat(seat).ok_or(JobError::NoTank)?;
        let stocks = self.outbox.stocks(world, seat);
        local_seat
            .builder
            .estimate_job(&OrderContext { world, mines, tank: local_seat.body(), stocks }, order)
    }

    pub(crate) fn set_viewed_pillbox(&mut self, seat: SeatId, pillbox: Option<PillboxId>) {
        self.local_seats.modify(seat, |local_seat| local_seat.viewing = pillbox);
    }

    /// Moves everything on by `dt`, which is at most a tick.
    pub(crate) fn step(&mut self, world: &World, private: &mut PrivateState, dt: Ticks) {
        self.elapsed += dt;
        self.effects.step(dt);
        let now = self.now();
        if now <= world.begins_at() || world.is_over() {
            return;
        }
        self.separate_tanks(world);
        self.predicted_tanks
            .iter_mut()
            .for_each(|(seat, predicted)| predicted.step(world, seat, dt));

        let (outbox, effects, hazards) = (&mut self.outbox, &mut self.effects, &mut self.hazards);
        let keeper_delay = self.keeper_delay;
        let ctx =
            &mut StepContext { world, now, dt, keeper_delay, private, outbox, effects, hazards };
        for (_, local_seat) in self.local_seats.iter_mut() {
            local_seat.step(ctx, &mut self.shells);
        }
        self.nearby.clear();
        live_tanks(&self.local_seats, &self.predicted_tanks)
            .for_each(|(seat, body)| self.nearby.add(seat, body));
        let tanks = &self.nearby;
        for (seat, predicted) in self.predicted_builders.iter_mut() {
            let tank = tanks.all().iter().find(|(owner, _)| *owner == seat).map(|(_, body)| body);
            predicted.step(world, seat, tank, dt);
        }
        self.shells.step(ctx, tanks, &mut self.local_seats);
        self.wrecks.retain_mut(|wreck| {
            let mut local_seat = self.local_seats.get_mut(wreck.seat);
            if let Some(local_seat) = &mut local_seat {
                local_seat.follow(wreck.position);
            }
            wreck.step(ctx, local_seat.is_some())
        });
        self.pillbox_guns.step(ctx, tanks, &self.local_seats, &mut self.shells);
        let hazards = std::mem::take(ctx.hazards);
        if !hazards.is_empty() {
            for (_, local_seat) in self.local_seats.iter_mut() {
                local_seat.apply_builder_hazards(ctx, &hazards);
            }
        }
    }

    fn separate_tanks(&mut self, world: &World) {
        // NaN, for a seat with no tank, is near to nothing.
        let mut places = [Position { x: f64::NAN, y: f64::NAN }; SeatId::COUNT];
        live_tanks(&self.local_seats, &self.predicted_tanks)
            .for_each(|(seat, body)| places[seat.index()] = body.position);
        for seat in SeatId::all() {
            let here = places[seat.index()];
            if places.iter().filter(|&&it| here.is_within(SPACING, it)).count() < 2 {
                continue;
            }
            let others = SeatId::all().zip(places).filter(|it| it.0 != seat);
            let body = match self.local_seats.get_mut(seat) {
                Some(local_seat) => local_seat.body_mut(),
                None => self.predicted_tanks.get_mut(seat).map(|predicted| &mut predicted.body),
            };
            if let Some(body) = body {
                body.separate_from(world, seat, others);
            }
        }
    }

    /// The poses that other stations need, because their predictions have drifted or grown old.
    pub(crate) fn poses_due(&self) -> impl Iterator<Item = Opcode> {
        let tanks = self.local_seats.iter().filter_map(|(seat, local_seat)| {
            let body = local_seat.body()?;
            let is_known = self
                .predicted_tanks
                .get(seat)
                .is_some_and(|predicted| predicted.is_accurate_for(body));
            (!is_known).then(|| Opcode::Pose { seat, pose: body.pose() })
        });
        tanks.chain(self.local_seats.iter().filter_map(|(seat, local_seat)| {
            let walker = local_seat.builder.walker()?;
            let is_known = self
                .predicted_builders
                .get(seat)
                .is_some_and(|predicted| predicted.is_accurate_for(walker));
            (!is_known).then(|| Opcode::Walk { seat, stride: walker.stride() })
        }))
    }

    /// Undoes the local effect of an intent that the world refused.
    pub(crate) fn withdraw(&mut self, intent: &Intent) {
        match intent.kind {
            IntentKind::Fire { shell, .. } | IntentKind::PillboxFire { shell, .. } => {
                self.shells.remove(shell);
            }
            IntentKind::Board { .. } => self.change_body(intent.seat, |body| body.afloat = false),
            IntentKind::TakeHit { was_afloat, .. } => self.change_body(intent.seat, |body| {
                body.shove(body.heading, Wu::ZERO);
                body.afloat |= was_afloat;
            }),
            IntentKind::BuilderHome => {
                self.local_seats.modify(intent.seat, LocalSeat::put_builder_out);
            }
            IntentKind::SendBuilder { .. } => {
                self.local_seats.modify(intent.seat, |local_seat| local_seat.builder.recall());
            }
            _ => {}
        }
    }

    fn change_body(&mut self, seat: SeatId, change: impl FnOnce(&mut TankBody)) {
        if let Some(body) = self.local_seats.get_mut(seat).and_then(LocalSeat::body_mut) {
            change(body);
        }
    }

    pub(crate) fn local_seat(&self, seat: SeatId) -> Option<&LocalSeat> {
        self.local_seats.get(seat)
    }
}

/// Every live tank: the real one if it is local, or else its prediction.
fn live_tanks<'a>(
    local_seats: &'a SeatMap<LocalSeat>,
    predicted_tanks: &'a SeatMap<PredictedTank>,
) -> impl Iterator<Item = (SeatId, &'a TankBody)> {
    let local = local_seats.iter().filter_map(|(seat, it)| Some((seat, it.body()?)));
    let others = predicted_tanks.iter().filter(|&(seat, _)| !local_seats.contains(seat));
    local.chain(others.map(|(seat, it)| (seat, &it.body)))
}
