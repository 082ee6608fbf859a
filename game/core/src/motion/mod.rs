//! What moves. This station's own tanks move at once; the rest are predicted from their poses.
//!
//! Motion reads the world and never writes it. What it would like changed goes in the [`Outbox`].

mod body;
mod collide;
mod driver;
mod effects;
mod gunnery;
mod hearing;
mod prediction;
mod repeater;
mod shell;
mod tank;
mod wreck;

use std::collections::BTreeMap;

pub(crate) use body::Body;
pub(crate) use driver::Driver;
use effects::Effects;
use gunnery::Gunnery;
use prediction::Ghost;
use shell::Shells;
use wreck::Wreck;

use crate::ids::SeatId;
use crate::input::Input;
use crate::scene::{self, EffectKind};
use crate::turn::{Deed, Intent, Outbox};
use crate::units::{GameTime, Heading, Position, Ticks};
use crate::wire::Pose;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Field {
    /// This station's reckoning of the shared clock, never behind the world's.
    elapsed: Ticks,
    drivers: BTreeMap<SeatId, Driver>,
    /// Every live tank as its last pose predicts it: our own too, to tell when a new pose is due.
    ghosts: BTreeMap<SeatId, Ghost>,
    shells: Shells,
    wrecks: Vec<Wreck>,
    gunnery: Gunnery,
    effects: Effects,
    pub(crate) outbox: Outbox,
}

/// One step of time, and what anything that moves in it may read and leave behind.
struct Moment<'a> {
    world: &'a World,
    now: GameTime,
    dt: Ticks,
    outbox: &'a mut Outbox,
    effects: &'a mut Effects,
}

impl Moment<'_> {
    fn intend(&mut self, seat: SeatId, deed: Deed) {
        self.outbox.raise(Intent { seat, deed, at: self.now });
    }

    /// For what stays true until the world changes, and would otherwise be raised at every step.
    fn intend_once(&mut self, seat: SeatId, deed: Deed) {
        if !self.outbox.pending(seat).any(|pending| *pending == deed) {
            self.intend(seat, deed);
        }
    }

    fn show(&mut self, kind: EffectKind, at: Position) {
        self.effects.begin(kind, at, Heading::default());
    }
}

impl Field {
    pub(crate) fn now(&self) -> GameTime {
        GameTime::default() + self.elapsed
    }

    pub(crate) fn catch_up_with(&mut self, world: &World) {
        self.elapsed = self.elapsed.max(world.clock().since(GameTime::default()));
    }

    pub(crate) fn set_input(&mut self, seat: SeatId, input: Input) {
        self.drivers.entry(seat).and_modify(|driver| driver.input = input);
    }

    /// Moves everything on by `dt`, which is at most a tick.
    pub(crate) fn step(&mut self, world: &World, dt: Ticks) {
        self.elapsed += dt;
        self.effects.step(dt);
        let now = self.now();
        if now <= world.begins_at() || world.is_over() {
            return;
        }
        self.separate_tanks(world);
        self.ghosts.iter_mut().for_each(|(&seat, ghost)| ghost.step(world, seat, dt));

        let (outbox, effects) = (&mut self.outbox, &mut self.effects);
        let moment = &mut Moment { world, now, dt, outbox, effects };
        self.drivers.values_mut().for_each(|driver| driver.step(moment, &mut self.shells));
        let tanks: Vec<_> = bodies(&self.drivers, &self.ghosts).collect();
        self.shells.step(moment, &tanks, &mut self.drivers);
        self.wrecks.retain_mut(|wreck| {
            let mut driver = self.drivers.get_mut(&wreck.seat);
            driver.iter_mut().for_each(|driver| driver.follow(wreck.position));
            wreck.step(moment, driver.is_some())
        });
        self.gunnery.step(moment, &tanks, &self.drivers, &mut self.shells);
    }

    fn separate_tanks(&mut self, world: &World) {
        let tanks: Vec<_> = bodies(&self.drivers, &self.ghosts).collect();
        for &(seat, _) in &tanks {
            let body = match self.drivers.get_mut(&seat) {
                Some(driver) => driver.body_mut(),
                None => self.ghosts.get_mut(&seat).map(|ghost| &mut ghost.body),
            };
            let others = tanks.iter().filter(|(other, _)| *other != seat);
            body.into_iter().for_each(|body| body.give_way(world, seat, others.clone()));
        }
    }

    /// The poses that other stations need, because their predictions have drifted or grown old.
    pub(crate) fn poses_due(&self) -> impl Iterator<Item = (SeatId, Pose)> {
        self.drivers.iter().filter_map(|(&seat, driver)| {
            let body = driver.body()?;
            let is_known = self.ghosts.get(&seat).is_some_and(|ghost| ghost.stands_for(body));
            (!is_known).then(|| (seat, body.pose()))
        })
    }

    /// Takes back what motion did ahead of an intent that the world turned down.
    pub(crate) fn withdraw(&mut self, intent: &Intent) {
        match intent.deed {
            Deed::Fire { shell, .. } | Deed::PillboxFire { shell, .. } => {
                self.shells.remove(shell);
            }
            Deed::Board { .. } => {
                let body = self.drivers.get_mut(&intent.seat).and_then(Driver::body_mut);
                body.into_iter().for_each(|body| body.afloat = false);
            }
            _ => {}
        }
    }

    pub(crate) fn driver(&self, seat: SeatId) -> Option<&Driver> {
        self.drivers.get(&seat)
    }

    /// Every live tank, where it is to be drawn.
    pub(crate) fn tanks_shown(&self) -> impl Iterator<Item = (SeatId, Body)> {
        SeatId::all().filter_map(|seat| match self.drivers.get(&seat) {
            Some(driver) => Some((seat, *driver.body()?)),
            None => Some((seat, self.ghosts.get(&seat)?.eased())),
        })
    }

    pub(crate) fn shells_shown(&self) -> impl Iterator<Item = (SeatId, scene::Shell)> {
        self.shells.shown()
    }

    pub(crate) fn effects_shown(&self) -> impl Iterator<Item = scene::Effect> {
        self.wrecks.iter().map(Wreck::shown).chain(self.effects.shown())
    }
}

/// Every live tank, as well as this station knows it.
fn bodies<'a>(
    drivers: &'a BTreeMap<SeatId, Driver>,
    ghosts: &'a BTreeMap<SeatId, Ghost>,
) -> impl Iterator<Item = (SeatId, Body)> + 'a {
    let own = drivers.iter().filter_map(|(&seat, driver)| Some((seat, *driver.body()?)));
    let others = ghosts.iter().filter(|(seat, _)| !drivers.contains_key(seat));
    own.chain(others.map(|(&seat, ghost)| (seat, ghost.body)))
}

#[cfg(test)]
impl Field {
    pub(crate) fn put(&mut self, seat: SeatId, body: Body) {
        self.drivers.get_mut(&seat).unwrap().take_tank(body);
        let deed = Deed::Enter { square: body.position.square() };
        self.outbox.raise(Intent { seat, deed, at: self.now() });
    }

    pub(crate) fn body_for_test(&mut self, seat: SeatId) -> &mut Body {
        self.drivers.get_mut(&seat).and_then(Driver::body_mut).unwrap()
    }
}
