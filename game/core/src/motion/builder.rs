//! One of this station's builders, from order to order.

use super::walker::Walker;
use super::{Body, Harm, Moment};
use crate::ids::SeatId;
use crate::input::Tool;
use crate::intent::IntentKind;
use crate::job::{Job, JobError, JobEstimate};
use crate::private::Minefield;
use crate::rules::{builder, pillbox};
use crate::scene::SoundKind;
use crate::stocks::Stocks;
use crate::units::{Position, Square, Ticks};
use crate::wire::{BuilderGoal, Load};
use crate::world::{self, World};

pub(crate) type Order = (Tool, Square);

pub(crate) struct Builder {
    seat: SeatId,
    state: State,
    /// The one order that is remembered until he is free.
    pub(crate) queued: Option<Order>,
}

#[derive(Clone, Copy)]
enum State {
    Aboard,
    Out(Walker, Task),
    /// Until the world says that the next has landed.
    Dead,
}

#[derive(Clone, Copy)]
enum Task {
    Going(Order, Job),
    /// The job is held back until any keeper of a hidden mine here has had its turn.
    Working {
        held_back: Option<(Order, Job)>,
        pause: Ticks,
    },
    Returning,
}

/// All that decides whether an order can be carried out.
pub(super) struct Means<'a> {
    pub(super) world: &'a World,
    pub(super) mines: &'a Minefield,
    pub(super) tank: Option<&'a Body>,
    pub(super) stocks: Stocks,
}

impl Builder {
    /// As the world has him. One who was out when his station dropped is beside the tank.
    pub(super) fn new(seat: SeatId, known: world::Builder, tank: Position) -> Self {
        let state = match known {
            world::Builder::Aboard => State::Aboard,
            world::Builder::Out { .. } => State::returning_from(tank),
            world::Builder::Falling(_) => State::Dead,
        };
        Self { seat, state, queued: None }
    }

    pub(crate) fn walker(&self) -> Option<&Walker> {
        match &self.state {
            State::Out(walker, _) => Some(walker),
            State::Aboard | State::Dead => None,
        }
    }

    pub(crate) fn is_dead(&self) -> bool {
        matches!(self.state, State::Dead)
    }

    /// The order that he is on his way to.
    pub(crate) fn order(&self) -> Option<Order> {
        match self.state {
            State::Out(_, Task::Going(order, _)) => Some(order),
            _ => None,
        }
    }

    pub(super) fn estimate_job(
        &self,
        means: &Means,
        (tool, square): Order,
    ) -> Result<JobEstimate, JobError> {
        let Means { world, mines, stocks, .. } = *means;
        let tank = means.tank.ok_or(JobError::NoTank)?;
        let job =
            if self.is_dead() { Err(JobError::NoBuilder) } else { world.job_for(tool, square) }?;
        let is_under_tank = tank.position.square() == square;
        let wood = match world.pillbox_on(square) {
            Some((_, damaged)) => {
                let missing = pillbox::ARMOUR.saturating_sub(damaged.armour);
                missing.div_ceil(builder::REPAIR_PER_WOOD).min(stocks.wood)
            }
            None => job.wood(),
        };
        Err(match job {
            _ if is_under_tank && tank.afloat => JobError::OwnBoat,
            _ if is_under_tank && job.makes_solid() => JobError::OwnTank,
            _ if mines.is_known(world, self.seat, square) => JobError::Mined,
            Job::Mine if stocks.mines == 0 => JobError::NoMine,
            Job::PlacePillbox if world.cargo(self.seat).next().is_none() => JobError::NoPillbox,
            _ if stocks.wood < job.wood() => JobError::TooLittleWood(job.wood()),
            _ => return Ok(JobEstimate { job, wood }),
        })
    }

    pub(super) fn step(&mut self, moment: &mut Moment, tank: Option<&Body>) {
        match self.state {
            State::Aboard => self.take_order(moment, tank),
            State::Dead => self.land(moment),
            State::Out(..) => {}
        }
        if let State::Out(mut walker, task) = self.state {
            walker.walk(moment.world, self.seat, tank, moment.dt);
            self.state = self.carry_on(moment, walker, task, tank);
        }
    }

    /// `tank` is where the next builder is to land.
    pub(super) fn suffer(&mut self, moment: &mut Moment, harms: &[Harm], tank: Position) {
        let Some(at) = self.walker().map(|walker| walker.position) else { return };
        let is_fatal = |harm: &Harm| match *harm {
            Harm::Around(burst) => burst.axis_distance(at) < builder::BLAST_REACH,
            Harm::On(square) => at.square() == square,
        };
        if harms.iter().any(is_fatal) {
            (self.state, self.queued) = (State::Dead, None);
            moment.effects.sound(SoundKind::BuilderKilled, at);
            moment
                .intend(self.seat, IntentKind::LoseBuilder { fell: at.square(), to: tank.into() });
        }
    }

    /// The world did not let him leave with his load.
    pub(super) fn recall(&mut self) {
        self.state = State::Aboard;
    }

    pub(super) fn wait_at(&mut self, position: Position) {
        self.state = State::returning_from(position);
    }

    fn take_order(&mut self, moment: &mut Moment, tank: Option<&Body>) {
        // What he brought back counts only once the world has it, so no order is paid with hope.
        let is_unloading =
            moment.outbox.pending(self.seat).any(|deed| *deed == IntentKind::ComeHome);
        let Some(order) = self.queued.take_if(|_| !is_unloading) else { return };
        let (world, stocks) = (moment.world, moment.outbox.stocks(moment.world, self.seat));
        match (
            self.estimate_job(&Means { world, mines: &moment.private.mines, tank, stocks }, order),
            tank,
        ) {
            (Ok(JobEstimate { job, wood }), Some(tank)) => {
                let pillbox = world.cargo(self.seat).next().filter(|_| job == Job::PlacePillbox);
                let load = Load { wood, mine: job == Job::Mine, pillbox };
                moment.intend(self.seat, IntentKind::Dispatch { load });
                let walker = Walker::new(tank.position, BuilderGoal::To { square: order.1 });
                self.state = State::Out(walker, Task::Going(order, job));
            }
            (Err(refusal), _) => moment.private.tell(self.seat, moment.now, refusal),
            (Ok(_), None) => {}
        }
    }

    fn land(&mut self, moment: &mut Moment) {
        if let Some(world::Builder::Falling(descent)) =
            moment.world.seat(self.seat).map(|s| s.builder)
            && moment.outbox.pending(self.seat).all(|deed| *deed != IntentKind::Land)
            && let (at, left) = descent.after(moment.now.since(descent.since))
            && left.is_over()
        {
            moment.intend(self.seat, IntentKind::Land);
            self.state = State::returning_from(at);
        }
    }

    fn carry_on(
        &self,
        moment: &mut Moment,
        walker: Walker,
        task: Task,
        tank: Option<&Body>,
    ) -> State {
        let at = walker.position;
        match task {
            Task::Going(order, job) if at.distance(order.1.centre()) <= builder::ARRIVAL => {
                moment.intend(self.seat, IntentKind::BreakGround { square: order.1 });
                let held_back = Some((order, job)).take_if(|_| moment.world.options().hidden_mines);
                if held_back.is_none() {
                    moment.intend(self.seat, IntentKind::Work { order, job });
                }
                let task = Task::Working { held_back, pause: builder::PAUSE };
                State::Out(Walker { errand: BuilderGoal::Working, ..walker }, task)
            }
            Task::Going(..) if !walker.is_moving => State::returning_from(at),
            Task::Working { mut held_back, pause } => {
                let is_job = |deed: &IntentKind| {
                    matches!(deed, IntentKind::BreakGround { .. } | IntentKind::Work { .. })
                };
                let is_answered = !moment.outbox.pending(self.seat).any(is_job);
                if let Some((order, job)) = held_back.take_if(|_| is_answered) {
                    moment.intend(self.seat, IntentKind::Work { order, job });
                } else if is_answered && (pause - moment.dt).is_over() {
                    return State::returning_from(at);
                }
                State::Out(walker, Task::Working { held_back, pause: pause - moment.dt })
            }
            Task::Returning if tank.is_some_and(|tank| can_board(at, tank)) => {
                moment.intend(self.seat, IntentKind::ComeHome);
                State::Aboard
            }
            Task::Going(..) | Task::Returning => State::Out(walker, task),
        }
    }
}

impl State {
    fn returning_from(at: Position) -> Self {
        Self::Out(Walker::new(at, BuilderGoal::Home), Task::Returning)
    }
}

fn can_board(builder: Position, tank: &Body) -> bool {
    builder.distance(tank.position)
        <= if tank.afloat { builder::BOAT_REACH } else { builder::REACH }
}
