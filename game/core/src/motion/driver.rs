//! One of this station's seats, from tank to tank.

use super::builder::Builder;
use super::shell::Shells;
use super::tank::Tank;
use super::{Body, Harm, Moment};
use crate::ids::{PillboxId, SeatId};
use crate::input::Input;
use crate::intent::IntentKind;
use crate::rules;
use crate::units::{GameTime, Position, Ticks, Wu};
use crate::world::{Seat, World};

pub(crate) struct Driver {
    seat: SeatId,
    pub(super) input: Input,
    life: Life,
    pub(crate) builder: Builder,
    pub(super) viewing: Option<PillboxId>,
}

enum Life {
    /// Seated, and about to be given a first tank.
    New,
    Alive(Tank),
    Dead {
        at: Position,
        respawn_in: Ticks,
    },
}

impl Driver {
    /// For a new seat, or one that was held.
    pub(super) fn new(seat: SeatId, known: &Seat, now: GameTime) -> Self {
        let body = Body::resumed(known);
        let life = match known.died_at {
            _ if known.alive => Life::Alive(Tank::new(seat, body)),
            Some(died) => {
                Life::Dead { at: body.position, respawn_in: rules::tank::RESPAWN - now.since(died) }
            }
            None => Life::New,
        };
        let builder = Builder::new(seat, known.builder, body.position);
        Self { seat, input: Input::default(), life, builder, viewing: None }
    }

    pub(super) fn step(&mut self, moment: &mut Moment, shells: &mut Shells) {
        self.step_tank(moment, shells);
        self.builder.step(moment, self.body().copied().as_ref());
        self.viewing = self.lookout(moment.world).map(|(pillbox, _)| pillbox);
    }

    pub(super) fn expose_builder(&mut self, moment: &mut Moment, harms: &[Harm]) {
        if let Some(tank) = self.position() {
            self.builder.suffer(moment, harms, tank);
        }
    }

    /// He boarded a tank that the world had already destroyed.
    pub(super) fn put_builder_out(&mut self) {
        self.position().into_iter().for_each(|tank| self.builder.wait_at(tank));
    }

    /// The pillbox that is being viewed, for as long as it is alive, placed and friendly.
    pub(crate) fn lookout(&self, world: &World) -> Option<(PillboxId, Position)> {
        let pillbox = world.pillbox(self.viewing?).filter(|p| !world.is_hostile(p, self.seat))?;
        Some((self.viewing?, pillbox.live_square()?.centre()))
    }

    fn step_tank(&mut self, moment: &mut Moment, shells: &mut Shells) {
        match &mut self.life {
            Life::New => {}
            Life::Alive(tank) => {
                tank.step(moment, self.input, shells);
                if tank.is_sinking(moment) {
                    moment.effects.sink(tank.body.position);
                    moment.intend(self.seat, IntentKind::Sink);
                    self.die(Ticks::ZERO);
                }
            }
            Life::Dead { respawn_in, .. } => {
                *respawn_in -= moment.dt;
                if respawn_in.is_over() {
                    moment.intend_once(self.seat, IntentKind::Spawn);
                }
            }
        }
    }

    pub(super) fn take_tank(&mut self, body: Body) {
        self.life = Life::Alive(Tank::new(self.seat, body));
    }

    pub(super) fn die(&mut self, ago: Ticks) {
        if let Life::Alive(tank) = &self.life {
            let respawn_in = rules::tank::RESPAWN - ago;
            self.life = Life::Dead { at: tank.body.position, respawn_in };
            self.builder.queued = None;
        }
    }

    pub(super) fn tank_mut(&mut self) -> Option<&mut Tank> {
        match &mut self.life {
            Life::Alive(tank) => Some(tank),
            Life::New | Life::Dead { .. } => None,
        }
    }

    pub(super) fn body_mut(&mut self) -> Option<&mut Body> {
        self.tank_mut().map(|tank| &mut tank.body)
    }

    fn tank(&self) -> Option<&Tank> {
        match &self.life {
            Life::Alive(tank) => Some(tank),
            Life::New | Life::Dead { .. } => None,
        }
    }

    pub(crate) fn body(&self) -> Option<&Body> {
        self.tank().map(|tank| &tank.body)
    }

    pub(crate) fn gunsight(&self) -> Wu {
        self.tank().map_or(rules::tank::GUNSIGHT_MAX, |tank| tank.gunsight)
    }

    /// Where the tank is, or where the last one ended.
    pub(crate) fn position(&self) -> Option<Position> {
        match &self.life {
            Life::New => None,
            Life::Alive(tank) => Some(tank.body.position),
            Life::Dead { at, .. } => Some(*at),
        }
    }

    pub(crate) fn respawn_in(&self) -> Option<Ticks> {
        match self.life {
            Life::Dead { respawn_in, .. } => Some(respawn_in.max(Ticks::ZERO)),
            Life::New | Life::Alive(_) => None,
        }
    }

    /// Keeps a dead player's eyes on the wreck.
    pub(super) fn follow(&mut self, wreck: Position) {
        if let Life::Dead { at, .. } = &mut self.life {
            *at = wreck;
        }
    }
}
