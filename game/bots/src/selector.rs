//! Chooses the task with the highest utility, and remembers which have failed.

use std::collections::BTreeMap;

use bolo_core::scene::{BuilderStatus, Tank};
use bolo_core::stocks::Stocks;
use bolo_core::units::{GameTime, Position, Speed, Square, Ticks, Wu};

use super::Candidate;
use super::combat::{CombatTask, is_standing_by};
use super::engineering::EngineeringTask;
use super::team::Callout;
use super::view::BotView;

/// How long a failed task is not chosen again.
const RETRY_DELAY: Ticks = Ticks::seconds(30.0);
/// Multiplies the current task's utility, so that the bot does not dither between two.
const CURRENT_TASK_BONUS: f64 = 2.2;
/// Multiplies the utility of a task that an ally seems to be doing.
const ALLY_TASK_FACTOR: f64 = 0.25;
/// The same for an assault on a pillbox, where a second gun halves the time under fire.
const JOINT_ASSAULT_FACTOR: f64 = 1.3;
/// Multiplies the utility of a task that carries out an order, and divides that of other work.
const ORDER_FACTOR: f64 = 100.0;
/// A task fails when the tank neither moves nor gains or spends anything for this long.
pub(super) const STALL_TIMEOUT: Ticks = Ticks::seconds(11.0);

/// Something that a bot spends its time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    Combat(CombatTask),
    Engineering(EngineeringTask),
}

impl Task {
    /// Where the work is done, unless it only keeps the tank going.
    fn place(self, view: &BotView) -> Option<Square> {
        match self {
            Self::Combat(task) => task.place(view),
            Self::Engineering(task) => task.place(view),
        }
    }

    /// Whether a second tank would add nothing.
    fn is_for_one_tank(self) -> bool {
        use EngineeringTask::{Collect, Guard, Repair};
        matches!(
            self,
            Self::Combat(CombatTask::Capture(_))
                | Self::Engineering(Collect(_) | Guard(_) | Repair(_))
        )
    }

    pub fn callout(self, view: &BotView) -> Option<Callout> {
        let callout = match self {
            Self::Engineering(EngineeringTask::Take(_)) => Callout::Pillbox,
            Self::Combat(CombatTask::Capture(_)) => Callout::Base,
            Self::Combat(CombatTask::Defend(_)) => Callout::Defence,
            _ => return None,
        };
        self.place(view).map(callout)
    }
}

/// The current task, and the failed ones that may not be chosen yet.
#[derive(Default)]
pub(super) struct TaskSelector {
    pub current: Option<Task>,
    retry_at: BTreeMap<Task, GameTime>,
    /// The tank's position and stocks, and the time, when it last made progress.
    last_progress: (Position, Stocks, GameTime),
}

impl TaskSelector {
    pub fn combat_task(&self) -> Option<CombatTask> {
        if let Some(Task::Combat(task)) = self.current { Some(task) } else { None }
    }

    pub fn engineering_task(&self) -> Option<EngineeringTask> {
        if let Some(Task::Engineering(task)) = self.current { Some(task) } else { None }
    }

    /// The candidate with the highest weighted utility, leaving out those that failed lately.
    pub fn choose(
        &mut self,
        view: &BotView,
        combat: Vec<Candidate<CombatTask>>,
        engineering: Vec<Candidate<EngineeringTask>>,
    ) -> Option<Task> {
        self.retry_at.retain(|_, until| view.now() < *until);
        let combat =
            combat.into_iter().map(|candidate| (Task::Combat(candidate.task), candidate.utility));
        let engineering = engineering
            .into_iter()
            .map(|candidate| (Task::Engineering(candidate.task), candidate.utility));
        let open = combat.chain(engineering).filter(|(it, _)| !self.retry_at.contains_key(it));
        let weighed = open.map(|(task, utility)| (task, utility * self.weight(view, task)));
        weighed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(task, _)| task)
    }

    fn weight(&self, view: &BotView, task: Task) -> f64 {
        let loyalty = if self.current == Some(task) { CURRENT_TASK_BONUS } else { 1.0 };
        let Some(place) = task.place(view) else { return loyalty };
        let is_allys = is_ally_heading_for(view, place);
        loyalty
            * match task {
                _ if view.is_ordered_to(place) => ORDER_FACTOR,
                _ if view.order.is_some() => 1.0 / ORDER_FACTOR,
                _ if is_allys && task.is_for_one_tank() => ALLY_TASK_FACTOR,
                Task::Engineering(EngineeringTask::Take(_)) if is_allys => JOINT_ASSAULT_FACTOR,
                _ => 1.0,
            }
    }

    pub fn forget_failures(&mut self) {
        self.retry_at.clear();
    }

    /// Drops the current task, and bars it for [`RETRY_DELAY`].
    pub fn give_up(&mut self, now: GameTime) {
        self.retry_at.extend(self.current.take().map(|task| (task, now + RETRY_DELAY)));
    }

    /// Records progress, and returns true once for each [`STALL_TIMEOUT`] without any.
    pub fn check_stalled(&mut self, view: &BotView) -> bool {
        let (me, now) = (view.me, view.now());
        let (place, stocks, since) = self.last_progress;
        // Shells lost to a river are not progress, nor is wood that the builder brings back unused.
        let is_wading = !me.afloat && view.terrain(me.position.square()).is_water();
        let has_traded = !is_wading && stocks.shells != me.stocks.shells
            || stocks.armour < me.stocks.armour
            || stocks.wood != me.stocks.wood && me.builder == BuilderStatus::Aboard;
        let is_waiting =
            matches!(self.combat_task(), Some(CombatTask::StandBy(at)) if is_standing_by(view, at));
        let has_moved_on =
            place.distance(me.position) > Wu::squares(2.0) || has_traded || is_waiting;
        self.last_progress.1 = Stocks { wood: stocks.wood, ..me.stocks };
        let has_stalled = !has_moved_on && now.since(since) > STALL_TIMEOUT;
        if has_moved_on || has_stalled {
            self.last_progress = (me.position, me.stocks, now);
        }
        has_stalled
    }
}

/// Whether an ally is nearer to `place`, and either making for it or at work there.
/// Both bots see the same two tanks, so they agree with no word said, and a person is read alike.
fn is_ally_heading_for(view: &BotView, place: Square) -> bool {
    let (me, place) = (view.me, place.centre());
    let is_heading_there = |ally: &Tank| {
        let distance = ally.position.distance(place);
        let is_facing = ally.heading.turn_to(ally.position.heading_to(place)).abs() < 32.0;
        distance < me.position.distance(place)
            && (distance < Wu::squares(3.0)
                || is_facing && (ally.speed > Speed::ZERO || distance < Wu::squares(9.0)))
    };
    view.allies().any(is_heading_there)
}
