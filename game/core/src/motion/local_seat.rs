//! A seat at this station: its input, its builder, and its tank's deaths and respawns.

use super::builder::LocalBuilder;
use super::shell::Shells;
use super::tank::LocalTank;
use super::{BuilderHazard, StepContext, TankBody};
use crate::ids::{PillboxId, SeatId};
use crate::input::Input;
use crate::intent::IntentKind;
use crate::rules::Rules;
use crate::units::{GameTime, Position, Ticks, Wu};
use crate::world::{Seat, World};

/// The moving parts of one seat that this station controls.
pub(crate) struct LocalSeat {
    seat: SeatId,
    pub(super) input: Input,
    state: TankState,
    pub(crate) builder: LocalBuilder,
    pub(super) viewing: Option<PillboxId>,
}

enum TankState {
    /// Seated, and about to be given a first tank.
    New,
    Alive(LocalTank),
    Dead {
        at: Position,
        since: Ticks,
    },
}

impl LocalSeat {
    /// For a new seat, or one that was held.
    pub(super) fn new(seat: SeatId, known: &Seat, now: GameTime, rules: &Rules) -> Self {
        let body = TankBody::resumed(known);
        let state = match known.died_at {
            _ if known.alive => TankState::Alive(LocalTank::new(seat, body, rules.tank.range)),
            Some(died) => TankState::Dead { at: body.position, since: now.since(died) },
            None => TankState::New,
        };
        let builder = LocalBuilder::new(seat, known.builder, body.position);
        Self { seat, input: Input::default(), state, builder, viewing: None }
    }

    pub(super) fn step(&mut self, ctx: &mut StepContext, shells: &mut Shells) {
        self.step_tank(ctx, shells);
        self.builder.step(ctx, self.body().copied().as_ref());
        self.viewing = self.viewed_pillbox(ctx.world).map(|(pillbox, _)| pillbox);
    }

    pub(super) fn apply_builder_hazards(
        &mut self,
        ctx: &mut StepContext,
        hazards: &[BuilderHazard],
    ) {
        if let Some(tank) = self.position() {
            self.builder.apply_hazards(ctx, hazards, tank);
        }
    }

    /// Puts the builder back outside, after he boarded a tank that the world had already destroyed.
    pub(super) fn put_builder_out(&mut self) {
        if let Some(tank) = self.position() {
            self.builder.wait_at(tank);
        }
    }

    /// The pillbox that is being viewed, for as long as it is alive, placed and friendly.
    pub(crate) fn viewed_pillbox(&self, world: &World) -> Option<(PillboxId, Position)> {
        let pillbox = world.pillbox(self.viewing?).filter(|p| !world.is_hostile(p, self.seat))?;
        Some((self.viewing?, pillbox.live_square()?.centre()))
    }

    fn step_tank(&mut self, ctx: &mut StepContext, shells: &mut Shells) {
        match &mut self.state {
            TankState::New => {}
            TankState::Alive(tank) => {
                tank.step(ctx, self.input, shells);
                if tank.is_sinking(ctx) {
                    ctx.effects.sink(tank.body.position);
                    ctx.raise_intent(self.seat, IntentKind::Sink);
                    self.die(Ticks::ZERO);
                }
            }
            TankState::Dead { since, .. } => {
                *since += ctx.dt;
                if (ctx.world.rules().tank.respawn - *since).is_over() {
                    ctx.raise_intent_once(self.seat, IntentKind::Spawn);
                }
            }
        }
    }

    pub(super) fn spawn_tank(&mut self, body: TankBody, rules: &Rules) {
        self.state = TankState::Alive(LocalTank::new(self.seat, body, rules.tank.range));
    }

    pub(super) fn die(&mut self, ago: Ticks) {
        if let TankState::Alive(tank) = &self.state {
            self.state = TankState::Dead { at: tank.body.position, since: ago };
            self.builder.queued = None;
        }
    }

    pub(super) fn tank_mut(&mut self) -> Option<&mut LocalTank> {
        match &mut self.state {
            TankState::Alive(tank) => Some(tank),
            TankState::New | TankState::Dead { .. } => None,
        }
    }

    pub(super) fn body_mut(&mut self) -> Option<&mut TankBody> {
        self.tank_mut().map(|tank| &mut tank.body)
    }

    fn tank(&self) -> Option<&LocalTank> {
        match &self.state {
            TankState::Alive(tank) => Some(tank),
            TankState::New | TankState::Dead { .. } => None,
        }
    }

    pub(crate) fn body(&self) -> Option<&TankBody> {
        self.tank().map(|tank| &tank.body)
    }

    pub(crate) fn gunsight(&self) -> Option<Wu> {
        self.tank().map(|tank| tank.gunsight)
    }

    /// Where the tank is, or where the last one ended.
    pub(crate) fn position(&self) -> Option<Position> {
        match &self.state {
            TankState::New => None,
            TankState::Alive(tank) => Some(tank.body.position),
            TankState::Dead { at, .. } => Some(*at),
        }
    }

    pub(crate) fn respawn_in(&self, rules: &Rules) -> Option<Ticks> {
        match self.state {
            TankState::Dead { since, .. } => Some((rules.tank.respawn - since).max(Ticks::ZERO)),
            TankState::New | TankState::Alive(_) => None,
        }
    }

    /// Moves a dead player's viewpoint along with the wreck.
    pub(super) fn follow(&mut self, wreck: Position) {
        if let TankState::Dead { at, .. } = &mut self.state {
            *at = wreck;
        }
    }
}
