//! What moves. This station's own tanks move at once; the rest are predicted from their poses.
//!
//! Motion reads the world and never writes it. What it would like changed goes in the [`Outbox`].

mod arrival;
mod body;
mod builder;
mod collide;
mod driver;
mod effects;
mod gunnery;
mod hearing;
mod moment;
mod prediction;
mod repeater;
mod shell;
mod shown;
#[cfg(test)]
mod staging;
mod tank;
mod walker;
mod wreck;

use std::collections::BTreeMap;

pub(crate) use arrival::Arrivals;
pub(crate) use body::Body;
use builder::{Means, Order};
pub(crate) use collide::push_out;
pub(crate) use driver::Driver;
use effects::Effects;
use gunnery::Gunnery;
use moment::{Harm, Moment};
use prediction::{Figure, Ghost};
use shell::Shells;
use walker::Walker;
use wreck::Wreck;

use crate::ids::{PillboxId, SeatId, SeatSet};
use crate::input::Input;
use crate::intent::{Intent, IntentKind, Outbox};
use crate::job::{JobError, JobEstimate};
use crate::private::{Minefield, PrivateState};
use crate::rules::tank::SPACING;
use crate::units::{GameTime, Ticks, Wu};
use crate::wire::Opcode;
use crate::world::World;

#[derive(Default)]
pub(crate) struct LocalSim {
    /// This station's reckoning of the shared clock, never behind the world's.
    elapsed: Ticks,
    drivers: BTreeMap<SeatId, Driver>,
    /// Every live tank as its last pose predicts it: our own too, to tell when a new pose is due.
    ghosts: BTreeMap<SeatId, Ghost>,
    /// The same for the builders that are out.
    figures: BTreeMap<SeatId, Figure>,
    shells: Shells,
    wrecks: Vec<Wreck>,
    gunnery: Gunnery,
    /// Since the builders were last looked at.
    harms: Vec<Harm>,
    pub(crate) effects: Effects,
    pub(crate) outbox: Outbox,
}

impl LocalSim {
    pub(crate) fn now(&self) -> GameTime {
        GameTime::default() + self.elapsed
    }

    fn catch_up_with(&mut self, world: &World) {
        self.elapsed = self.elapsed.max(world.clock().since(GameTime::default()));
    }

    /// A spectator cannot move the clock on, so if its own runs fast it is the one to give way.
    fn fall_back_to(&mut self, world: &World) {
        const MOST_AHEAD: Ticks = Ticks::seconds(0.5);
        if self.now().since(world.clock()) > MOST_AHEAD {
            self.elapsed = world.clock().since(GameTime::default());
        }
    }

    pub(crate) fn set_input(&mut self, seat: SeatId, input: Input) {
        self.drivers.entry(seat).and_modify(|driver| driver.input = input);
    }

    /// Gives the builder an order. Most refusals come only when he is free to go.
    pub(crate) fn order(&mut self, seat: SeatId, order: Order) -> Result<(), JobError> {
        let driver = self.drivers.get_mut(&seat).filter(|driver| driver.body().is_some());
        let builder = &mut driver.ok_or(JobError::NoTank)?.builder;
        builder.queued = Some(order).filter(|_| !builder.is_dead());
        builder.queued.map(drop).ok_or(JobError::NoBuilder)
    }

    pub(crate) fn estimate_job(
        &self,
        world: &World,
        mines: &Minefield,
        seat: SeatId,
        order: Order,
    ) -> Result<JobEstimate, JobError> {
        let driver = self.driver(seat).ok_or(JobError::NoTank)?;
        let stocks = self.outbox.stocks(world, seat);
        driver.builder.estimate_job(&Means { world, mines, tank: driver.body(), stocks }, order)
    }

    pub(crate) fn view(&mut self, seat: SeatId, pillbox: Option<PillboxId>) {
        self.drivers.entry(seat).and_modify(|driver| driver.viewing = pillbox);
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
        self.ghosts.iter_mut().for_each(|(&seat, ghost)| ghost.step(world, seat, dt));

        let (outbox, effects, harms) = (&mut self.outbox, &mut self.effects, &mut self.harms);
        let moment = &mut Moment { world, now, dt, private, outbox, effects, harms };
        self.drivers.values_mut().for_each(|driver| driver.step(moment, &mut self.shells));
        let tanks = of_bodies(&self.drivers, &self.ghosts, |&body| body);
        for (&seat, figure) in &mut self.figures {
            let tank = tanks.iter().find(|(owner, _)| *owner == seat).map(|(_, body)| body);
            figure.step(world, seat, tank, dt);
        }
        self.shells.step(moment, &tanks, &mut self.drivers);
        self.wrecks.retain_mut(|wreck| {
            let mut driver = self.drivers.get_mut(&wreck.seat);
            driver.iter_mut().for_each(|driver| driver.follow(wreck.position));
            wreck.step(moment, driver.is_some())
        });
        self.gunnery.step(moment, &tanks, &self.drivers, &mut self.shells);
        let harms = std::mem::take(moment.harms);
        self.drivers.values_mut().for_each(|driver| driver.expose_builder(moment, &harms));
    }

    fn separate_tanks(&mut self, world: &World) {
        let tanks = of_bodies(&self.drivers, &self.ghosts, |body| body.position);
        let mut crowded = SeatSet::default();
        for (index, &(seat, position)) in tanks.iter().enumerate() {
            let near = tanks[..index].iter().filter(|(_, at)| position.is_within(SPACING, *at));
            near.for_each(|&(other, _)| crowded = crowded.with(seat).with(other));
        }
        for seat in crowded.iter() {
            let others = tanks.iter().copied().filter(|&(other, _)| other != seat);
            let body = match self.drivers.get_mut(&seat) {
                Some(driver) => driver.body_mut(),
                None => self.ghosts.get_mut(&seat).map(|ghost| &mut ghost.body),
            };
            body.into_iter().for_each(|body| body.give_way(world, seat, others.clone()));
        }
    }

    /// The poses that other stations need, because their predictions have drifted or grown old.
    pub(crate) fn poses_due(&self) -> impl Iterator<Item = Opcode> {
        let tanks = self.drivers.iter().filter_map(|(&seat, driver)| {
            let body = driver.body()?;
            let is_known = self.ghosts.get(&seat).is_some_and(|ghost| ghost.stands_for(body));
            (!is_known).then(|| Opcode::Pose { seat, pose: body.pose() })
        });
        tanks.chain(self.drivers.iter().filter_map(|(&seat, driver)| {
            let walker = driver.builder.walker()?;
            let is_known = self.figures.get(&seat).is_some_and(|figure| figure.stands_for(walker));
            (!is_known).then(|| Opcode::Walk { seat, stride: walker.stride() })
        }))
    }

    /// Takes back what motion did ahead of an intent that the world turned down.
    pub(crate) fn withdraw(&mut self, intent: &Intent) {
        match intent.deed {
            IntentKind::Fire { shell, .. } | IntentKind::PillboxFire { shell, .. } => {
                self.shells.remove(shell);
            }
            IntentKind::Board { .. } => self.change_body(intent.seat, |body| body.afloat = false),
            IntentKind::TakeHit { was_afloat, .. } => self.change_body(intent.seat, |body| {
                body.shove(body.heading, Wu::ZERO);
                body.afloat |= was_afloat;
            }),
            IntentKind::ComeHome => {
                self.drivers.entry(intent.seat).and_modify(Driver::put_builder_out);
            }
            IntentKind::Dispatch { .. } => {
                self.drivers.entry(intent.seat).and_modify(|driver| driver.builder.recall());
            }
            _ => {}
        }
    }

    fn change_body(&mut self, seat: SeatId, change: impl FnMut(&mut Body)) {
        self.drivers.get_mut(&seat).and_then(Driver::body_mut).into_iter().for_each(change);
    }

    pub(crate) fn driver(&self, seat: SeatId) -> Option<&Driver> {
        self.drivers.get(&seat)
    }
}

/// A part of every live tank, as well as this station knows it.
fn of_bodies<T>(
    drivers: &BTreeMap<SeatId, Driver>,
    ghosts: &BTreeMap<SeatId, Ghost>,
    part: impl Fn(&Body) -> T,
) -> Vec<(SeatId, T)> {
    let (mut bodies, mut driven) = (Vec::with_capacity(SeatId::COUNT), SeatSet::default());
    for (&seat, driver) in drivers {
        driven = driven.with(seat);
        if let Some(body) = driver.body() {
            bodies.push((seat, part(body)));
        }
    }
    let others = ghosts.iter().filter(|&(&seat, _)| !driven.contains(seat));
    bodies.extend(others.map(|(&seat, ghost)| (seat, part(&ghost.body))));
    bodies
}
