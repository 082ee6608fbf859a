//! A builder at his own station: taking orders, walking out, working and coming home.

use super::builder_body::BuilderBody;
use super::{BuilderHazard, StepContext, TankBody};
use crate::ids::SeatId;
use crate::input::Tool;
use crate::intent::IntentKind;
use crate::job::{Job, JobError, JobEstimate};
use crate::private::Minefield;
use crate::rules::builder;
use crate::scene::SoundKind;
use crate::stocks::Stocks;
use crate::units::{Position, Square, Ticks};
use crate::wire::{BuilderGoal, Load};
use crate::world::{self, World};

pub(crate) type BuildOrder = (Tool, Square);

/// The builder of a seat at this station.
pub(crate) struct LocalBuilder {
    seat: SeatId,
    state: BuilderState,
    /// The one order that is remembered until he is free.
    pub(crate) queued: Option<BuildOrder>,
}

#[derive(Clone, Copy)]
enum BuilderState {
    Aboard,
    Out(BuilderBody, BuilderTask),
    /// Dead until his replacement's parachute has landed.
    Dead,
}

#[derive(Clone, Copy)]
enum BuilderTask {
    Going(BuildOrder, Job),
    /// The job is held back until any keeper of a hidden mine here has had its turn.
    Working {
        held_back: Option<(BuildOrder, Job)>,
        /// How much longer remote keepers are given, once the ring has had its lap.
        keeper_delay: Ticks,
        pause: Ticks,
    },
    Returning,
}

/// All that decides whether an order can be carried out.
pub(super) struct OrderContext<'a> {
    pub(super) world: &'a World,
    pub(super) mines: &'a Minefield,
    pub(super) tank: Option<&'a TankBody>,
    pub(super) stocks: Stocks,
}

impl LocalBuilder {
    /// Starts from the world's record. A builder who was out when his station dropped is beside the
    /// tank.
    pub(super) fn new(seat: SeatId, known: world::Builder, tank: Position) -> Self {
        let state = match known {
            world::Builder::Aboard => BuilderState::Aboard,
            world::Builder::Out { .. } => BuilderState::returning_from(tank),
            world::Builder::Falling(_) => BuilderState::Dead,
        };
        Self { seat, state, queued: None }
    }

    pub(crate) fn walker(&self) -> Option<&BuilderBody> {
        match &self.state {
            BuilderState::Out(walker, _) => Some(walker),
            BuilderState::Aboard | BuilderState::Dead => None,
        }
    }

    pub(crate) fn is_dead(&self) -> bool {
        matches!(self.state, BuilderState::Dead)
    }

    /// The order that he is on his way to.
    pub(crate) fn order(&self) -> Option<BuildOrder> {
        match self.state {
            BuilderState::Out(_, BuilderTask::Going(order, _)) => Some(order),
            _ => None,
        }
    }

    pub(super) fn estimate_job(
        &self,
        context: &OrderContext,
        (tool, square): BuildOrder,
    ) -> Result<JobEstimate, JobError> {
        let OrderContext { world, mines, stocks, .. } = *context;
        let tank = context.tank.ok_or(JobError::NoTank)?;
        // Any other answer would tell what is under the fog.
        if world.options().fog
            && tank.position.axis_distance(square.centre()) > world.rules().tank.sight
        {
            return Err(JobError::OutOfSight);
        }
        let job =
            if self.is_dead() { Err(JobError::NoBuilder) } else { world.job_for(tool, square) }?;
        let is_under_tank = tank.position.square() == square;
        let least = world.rules().wood_for(job);
        let repair = world.pillbox_on(square).map(|(_, it)| it.wood_to_repair(world.rules()));
        let wood = repair.map_or(least, |wanted| wanted.min(stocks.wood));
        Err(match job {
            _ if is_under_tank && tank.afloat => JobError::OwnBoat,
            _ if is_under_tank && job.makes_solid() => JobError::OwnTank,
            _ if mines.is_known(world, self.seat, square) => JobError::Mined,
            Job::Mine if stocks.mines == 0 => JobError::NoMine,
            Job::PlacePillbox if world.cargo(self.seat).next().is_none() => JobError::NoPillbox,
            _ if stocks.wood < least => JobError::TooLittleWood(least),
            _ => return Ok(JobEstimate { job, wood }),
        })
    }

    pub(super) fn step(&mut self, ctx: &mut StepContext, tank: Option<&TankBody>) {
        match self.state {
            BuilderState::Aboard => self.take_order(ctx, tank),
            BuilderState::Dead => self.land(ctx),
            BuilderState::Out(..) => {}
        }
        if let BuilderState::Out(mut walker, task) = self.state {
            walker.walk(ctx.world, self.seat, tank, ctx.dt);
            self.state = self.next_state(ctx, walker, task, tank);
        }
    }

    /// Kills the builder if a hazard reaches him. His replacement will land at `tank`.
    pub(super) fn apply_hazards(
        &mut self,
        ctx: &mut StepContext,
        hazards: &[BuilderHazard],
        tank: Position,
    ) {
        let Some(at) = self.walker().map(|walker| walker.position) else { return };
        let is_fatal = |hazard: &BuilderHazard| match *hazard {
            BuilderHazard::Around(burst) => burst.axis_distance(at) < builder::BLAST_REACH,
            BuilderHazard::On(square) => at.square() == square,
        };
        if hazards.iter().any(is_fatal) {
            (self.state, self.queued) = (BuilderState::Dead, None);
            ctx.effects.sound(SoundKind::BuilderKilled, at);
            ctx.raise_intent(
                self.seat,
                IntentKind::LoseBuilder { fell: at.square(), to: tank.into() },
            );
        }
    }

    /// Puts the builder back aboard, after the world refused to let him leave with his load.
    pub(super) fn recall(&mut self) {
        self.state = BuilderState::Aboard;
    }

    pub(super) fn wait_at(&mut self, position: Position) {
        self.state = BuilderState::returning_from(position);
    }

    fn take_order(&mut self, ctx: &mut StepContext, tank: Option<&TankBody>) {
        // An order waits until the world has counted what he brought back, which may pay for it.
        let is_unloading =
            ctx.outbox.pending(self.seat).any(|kind| *kind == IntentKind::BuilderHome);
        let Some(order) = self.queued.take_if(|_| !is_unloading) else { return };
        let (world, stocks) = (ctx.world, ctx.outbox.stocks(ctx.world, self.seat));
        match (
            self.estimate_job(
                &OrderContext { world, mines: &ctx.private.mines, tank, stocks },
                order,
            ),
            tank,
        ) {
            (Ok(JobEstimate { job, wood }), Some(tank)) => {
                let pillbox = world.cargo(self.seat).next().filter(|_| job == Job::PlacePillbox);
                let load = Load { wood, mine: job == Job::Mine, pillbox };
                ctx.raise_intent(self.seat, IntentKind::SendBuilder { load });
                let walker = BuilderBody::new(tank.position, BuilderGoal::To { square: order.1 });
                self.state = BuilderState::Out(walker, BuilderTask::Going(order, job));
            }
            (Err(refusal), _) => ctx.private.refuse(self.seat, ctx.now, refusal),
            (Ok(_), None) => {}
        }
    }

    fn land(&mut self, ctx: &mut StepContext) {
        if let Some(world::Builder::Falling(descent)) = ctx.world.seat(self.seat).map(|s| s.builder)
            && ctx.outbox.pending(self.seat).all(|kind| *kind != IntentKind::Land)
            && let (at, left) = descent.at(ctx.now, ctx.world.rules())
            && left.is_over()
        {
            ctx.raise_intent(self.seat, IntentKind::Land);
            self.state = BuilderState::returning_from(at);
        }
    }

    fn next_state(
        &self,
        ctx: &mut StepContext,
        walker: BuilderBody,
        task: BuilderTask,
        tank: Option<&TankBody>,
    ) -> BuilderState {
        let at = walker.position;
        match task {
            BuilderTask::Going(order, job) if at.distance(order.1.centre()) <= builder::ARRIVAL => {
                ctx.raise_intent(self.seat, IntentKind::StartJob { square: order.1 });
                let held_back = Some((order, job)).take_if(|_| ctx.world.options().hidden_mines);
                if held_back.is_none() {
                    ctx.raise_intent(self.seat, IntentKind::Work { order, job });
                }
                let task = BuilderTask::Working {
                    held_back,
                    keeper_delay: ctx.keeper_delay,
                    pause: builder::PAUSE,
                };
                BuilderState::Out(BuilderBody { errand: BuilderGoal::Working, ..walker }, task)
            }
            BuilderTask::Going(..) if !walker.is_moving => BuilderState::returning_from(at),
            BuilderTask::Working { mut held_back, mut keeper_delay, pause } => {
                let is_job = |kind: &IntentKind| {
                    matches!(kind, IntentKind::StartJob { .. } | IntentKind::Work { .. })
                };
                let is_answered = !ctx.outbox.pending(self.seat).any(is_job);
                if is_answered && held_back.is_some() && !keeper_delay.is_over() {
                    keeper_delay -= ctx.dt;
                } else if let Some((order, job)) = held_back.take_if(|_| is_answered) {
                    ctx.raise_intent(self.seat, IntentKind::Work { order, job });
                } else if is_answered && (pause - ctx.dt).is_over() {
                    return BuilderState::returning_from(at);
                }
                BuilderState::Out(
                    walker,
                    BuilderTask::Working { held_back, keeper_delay, pause: pause - ctx.dt },
                )
            }
            BuilderTask::Returning if tank.is_some_and(|tank| can_board(at, tank)) => {
                ctx.raise_intent(self.seat, IntentKind::BuilderHome);
                BuilderState::Aboard
            }
            BuilderTask::Going(..) | BuilderTask::Returning => BuilderState::Out(walker, task),
        }
    }
}

impl BuilderState {
    fn returning_from(at: Position) -> Self {
        Self::Out(BuilderBody::new(at, BuilderGoal::Home), BuilderTask::Returning)
    }
}

fn can_board(builder: Position, tank: &TankBody) -> bool {
    builder.distance(tank.position)
        <= if tank.afloat { builder::BOAT_REACH } else { builder::REACH }
}
