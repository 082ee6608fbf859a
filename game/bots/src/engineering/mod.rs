//! The tasks that concern pillboxes and the builder.

mod anger;
mod assault;
mod attack_position;
mod ballistics;
mod builder_view;
mod scoring;
mod side_jobs;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bolo_core::bot::Skill;
use bolo_core::ids::{BaseId, PillboxId};
use bolo_core::input::{Command, Tool};
use bolo_core::scene::{Base, BuilderStatus, Pillbox};
use bolo_core::units::{GameTime, Position, Speed, Square, Ticks, Wu};

use super::navigation::{Goal, HALT, NavStatus, Navigator};
use super::params::SkillParams;
use super::team::Order;
use super::view::BotView;
use super::{Controls, TaskStatus};
use anger::AngerTracker;
use assault::Assault;
use attack_position::AttackPosition;
use side_jobs::SideJobs;

/// The least time between two searches for a side job.
const SIDE_JOB_INTERVAL: Ticks = Ticks::seconds(0.3);
/// After a break this long, the tank is no longer where an assault left it.
const INTERRUPTED: Ticks = Ticks::seconds(0.5);
/// The longest that a tank waits at a site for the builder to be free and safe.
const SITE_TIMEOUT: Ticks = Ticks::seconds(8.0);
/// The longest that it stands near a stranded builder who does not come.
const FETCH_TIMEOUT: Ticks = Ticks::seconds(4.0);
/// The longest that it waits for him to come back from a pillbox.
const RETURN_WAIT: Ticks = Ticks::seconds(2.5);
/// A builder who has stood for this long counts as stranded even if he then moves along a shore.
const STILL_STRANDED_AFTER: Ticks = Ticks::seconds(3.0);

/// A task that concerns a pillbox, wood or the builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EngineeringTask {
    /// Make one pass at a hostile pillbox.
    Take(PillboxId),
    /// Drive over a dead one.
    Collect(PillboxId),
    /// Set one up beside a base: to keep it, or to deny it to the enemy and then take it.
    Guard(BaseId),
    Repair(PillboxId),
    Harvest(Square),
    /// Go to a builder who cannot get home.
    FetchBuilder,
}

impl EngineeringTask {
    pub fn place(self, view: &BotView) -> Option<Square> {
        match self {
            Self::Take(id) | Self::Collect(id) | Self::Repair(id) => find(view, id)?.square,
            Self::Guard(id) => view.base(id).map(|it| it.square),
            Self::Harvest(_) | Self::FetchBuilder => None,
        }
    }
}

/// Scores and carries out [`EngineeringTask`]s, and gives the builder side jobs.
pub(super) struct Engineering {
    params: &'static SkillParams,
    anger: AngerTracker,
    side_jobs: SideJobs,
    positions: BTreeMap<PillboxId, CachedPosition>,
    assault: Option<(PillboxId, Assault)>,
    /// The task that was last worked on, and when.
    worked: Option<(EngineeringTask, GameTime)>,
    /// Since when the tank has stood at a site.
    waiting_since: Option<GameTime>,
    /// Where the builder is, while he is out, and since when.
    builder_still: Option<(Position, GameTime)>,
    next_side_job_at: GameTime,
    /// When the builder was last on his way to place a pillbox, or to mend one.
    at_pillbox: Option<GameTime>,
}

/// The result of a search for a position from which to attack one pillbox.
struct CachedPosition {
    target: Square,
    position: Option<AttackPosition>,
    at: GameTime,
}

impl Engineering {
    pub fn new(skill: Skill) -> Self {
        Self {
            params: SkillParams::of(skill),
            anger: AngerTracker::default(),
            side_jobs: SideJobs::default(),
            positions: BTreeMap::new(),
            assault: None,
            worked: None,
            waiting_since: None,
            builder_still: None,
            at_pillbox: None,
            next_side_job_at: GameTime::default(),
        }
    }

    pub fn observe(&mut self, view: &BotView) {
        self.anger.observe(view.scene);
        self.side_jobs.observe(view);
        self.at_pillbox = match (view.me.order, view.me.builder) {
            (Some((Tool::Pillbox, _)), _) => Some(view.now()),
            (_, BuilderStatus::Out(_)) => self.at_pillbox,
            _ => None,
        };
        self.builder_still = match (view.me.builder, self.builder_still) {
            (BuilderStatus::Out(at), Some(still)) if still.0.distance(at) < Wu(64.0) => Some(still),
            (BuilderStatus::Out(at), Some((_, since)))
                if view.now().since(since) > STILL_STRANDED_AFTER =>
            {
                Some((at, since))
            }
            (BuilderStatus::Out(at), _) => Some((at, view.now())),
            _ => None,
        };
    }

    /// Forgets the plans made for a tank that has died.
    pub fn reset(&mut self) {
        self.positions.clear();
        (self.assault, self.worked) = (None, None);
    }

    pub fn step(
        &mut self,
        task: EngineeringTask,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> TaskStatus {
        let now = view.now();
        let last = self.worked.replace((task, now));
        if last.is_none_or(|(last, at)| last != task || now.since(at) > INTERRUPTED) {
            (self.assault, self.waiting_since) = (None, None);
        }
        let step = match task {
            EngineeringTask::Take(id) => self.attack(id, view, navigator),
            EngineeringTask::Collect(id) => find(view, id)
                .and_then(|dead| dead.square.filter(|_| dead.armour == 0))
                .map(|at| drive(view, navigator, Goal::Over(at)).unwrap_or_else(hold)),
            EngineeringTask::Guard(id) => self.place_guard(id, view, navigator),
            EngineeringTask::Repair(id) => self.repair(id, view, navigator),
            EngineeringTask::Harvest(forest) => self.run_harvest(forest, view, navigator),
            EngineeringTask::FetchBuilder => self.fetch(view, navigator),
        };
        let step = step.unwrap_or(TaskStatus::Done);
        if !matches!(step, TaskStatus::Running(_)) {
            (self.assault, self.worked) = (None, None);
        }
        step
    }

    /// Whether to stand until the builder is back from a pillbox. He walks straight at the tank, so
    /// if it drove on he could be left behind what he has just built.
    pub fn awaits_builder(&self, view: &BotView) -> bool {
        self.at_pillbox.is_some_and(|at| view.now().since(at) < RETURN_WAIT)
            && self.assault.is_none()
            && !view.is_in_pillbox_sight()
    }

    /// A job for the builder that needs no change of course.
    pub fn side_job(&mut self, view: &BotView) -> Option<Command> {
        let is_needed = self.assault.as_ref().is_some_and(|(_, assault)| assault.has_arrived());
        if is_needed || !view.is_builder_free() || view.now() < self.next_side_job_at {
            return None;
        }
        self.next_side_job_at = view.now() + SIDE_JOB_INTERVAL;
        let (tool, square) = self.side_jobs.next(view, self.params, self.spare_pillboxes(view))?;
        Some(Command::Build(tool, square))
    }

    fn attack(
        &mut self,
        id: PillboxId,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> Option<TaskStatus> {
        let enemy = find(view, id).filter(|enemy| !enemy.allegiance.is_friendly())?;
        let target = enemy.square?;
        if self.assault.is_none() {
            let builds = self.builds_cover(view);
            let position = AttackPosition::find(view, navigator, target, builds);
            self.positions.insert(id, CachedPosition { target, position, at: view.now() });
            let Some(position) = position else { return Some(TaskStatus::Failed) };
            self.assault = Some((id, Assault::new(view, target, position, self.params)));
        }
        let is_calm = self.time_to_cool(view, enemy, self.assault_on(id)?.position()).is_over();
        Some(self.assault.as_mut()?.1.step(view, navigator, enemy, is_calm))
    }

    fn place_guard(
        &mut self,
        id: BaseId,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> Option<TaskStatus> {
        let base = view.base(id)?.square;
        let post = sites::guard_post(view, base).filter(|_| view.me.pillboxes > 0)?;
        if matches!(view.me.order, Some((Tool::Pillbox, _))) {
            return None;
        }
        Some(self.work_on_pillbox(view, navigator, post))
    }

    fn repair(
        &mut self,
        id: PillboxId,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> Option<TaskStatus> {
        let post = find(view, id).filter(|own| own.armour < view.rules.pillbox.armour)?.square?;
        Some(self.work_on_pillbox(view, navigator, post))
    }

    /// Drives near enough to `post`, and has the builder place or repair a pillbox there.
    fn work_on_pillbox(
        &mut self,
        view: &BotView,
        navigator: &mut Navigator,
        post: Square,
    ) -> TaskStatus {
        // The builder is never sent from a boat, so being beside the post is not enough.
        if view.me.afloat {
            let around = (1..=2).flat_map(|radius| post.ring(radius));
            let ashore = around.filter(|&square| view.is_drivable(square));
            let landing =
                ashore.min_by_key(|&it| navigator.time_to(it).map_or(u32::MAX, |it| it.0 as u32));
            let travel = landing.and_then(|it| drive(view, navigator, Goal::Onto(it)));
            return travel.unwrap_or(TaskStatus::Failed);
        }
        let is_near = (1..=3).contains(&post.axis_distance(view.me.position.square()));
        let travel = (!is_near || view.walk_time(view.me.position, post).is_none())
            .then(|| drive(view, navigator, Goal::Beside(post)));
        travel.flatten().unwrap_or_else(|| self.send(view, Tool::Pillbox, post))
    }

    fn run_harvest(
        &mut self,
        forest: Square,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> Option<TaskStatus> {
        if view.me.stocks.wood >= wood_wanted(view) {
            return None;
        }
        let is_there = forest.axis_distance(view.me.position.square()) <= 2;
        match is_there.then(|| sites::nearest_tree(view, 3)).flatten() {
            Some(tree) => Some(self.send(view, Tool::Harvest, tree)),
            None if sites::is_harvestable(view, forest) => {
                drive(view, navigator, Goal::Onto(forest)).or(Some(TaskStatus::Failed))
            }
            None => None,
        }
    }

    fn fetch(&mut self, view: &BotView, navigator: &mut Navigator) -> Option<TaskStatus> {
        let (at, _) = self.builder_still?;
        let is_near = at.distance(view.me.position) < Wu::squares(4.0);
        let is_parked = is_near && view.me.speed == Speed::ZERO;
        if is_parked && self.has_waited(view, FETCH_TIMEOUT) {
            return Some(TaskStatus::Failed);
        }
        drive(view, navigator, Goal::At(at)).or(Some(TaskStatus::Failed))
    }

    fn has_waited(&mut self, view: &BotView, timeout: Ticks) -> bool {
        view.now().since(*self.waiting_since.get_or_insert(view.now())) > timeout
    }

    /// Stands still, and sends the builder as soon as he is free and it is safe.
    fn send(&mut self, view: &BotView, tool: Tool, square: Square) -> TaskStatus {
        if self.has_waited(view, SITE_TIMEOUT) {
            return TaskStatus::Failed;
        }
        let can_go = view.is_builder_free() && view.safe_walk_time(square).is_some();
        TaskStatus::Running(Controls {
            input: HALT,
            command: can_go.then_some(Command::Build(tool, square)),
        })
    }

    fn assault_on(&self, pillbox: PillboxId) -> Option<&Assault> {
        self.assault.as_ref().filter(|(id, _)| *id == pillbox).map(|(_, assault)| assault)
    }

    fn builds_cover(&self, view: &BotView) -> bool {
        self.params.uses_builder
            && view.me.stocks.wood >= view.rules.builder.wall_wood
            && !matches!(view.me.builder, BuilderStatus::Dead(..))
    }

    /// How many carried pillboxes may be placed. One is kept as cover for assaults, unless there is
    /// an enemy and a base has no guard.
    fn spare_pillboxes(&self, view: &BotView) -> u8 {
        // What it carries may be the reason that it was called.
        if matches!(view.order, Some(Order::Come(_))) {
            return 0;
        }
        let is_unguarded = |base: &Base| sites::guards_of(view, base.square) == 0;
        let keeps_one = self.params.shields_with_pillbox
            && view.hostile_pillboxes().next().is_some()
            && !(view.has_enemy() && sites::own_bases(view).any(is_unguarded));
        view.me.pillboxes.saturating_sub(keeps_one.into())
    }

    /// How long until a pass is worth making. Cover, or little left to do, allows a quicker gun.
    fn time_to_cool(&self, view: &BotView, enemy: &Pillbox, position: AttackPosition) -> Ticks {
        let reload = match (position.is_covered, enemy.armour) {
            (true, ..=6) => 10.0,
            (true, _) | (false, ..=3) => 17.0,
            (false, _) => 27.0,
        };
        self.anger.time_to_cool(enemy.id, Ticks(reload), view.scene)
    }
}

fn find<'a>(view: &'a BotView, id: PillboxId) -> Option<&'a Pillbox> {
    view.scene.pillboxes.iter().find(|pillbox| pillbox.id == id)
}

/// Enough to take a pillbox from cover and set it up.
fn wood_wanted(view: &BotView) -> u8 {
    let figures = &view.rules.builder;
    (2 * figures.pillbox_wood + 2 * figures.wall_wood).min(view.rules.tank.capacity)
}

fn hold() -> TaskStatus {
    TaskStatus::Running(HALT.into())
}

/// The next step towards `goal`, or none once the tank is there.
fn drive(view: &BotView, navigator: &mut Navigator, goal: Goal) -> Option<TaskStatus> {
    match navigator.go(view, goal) {
        NavStatus::Moving(controls) => Some(TaskStatus::Running(controls)),
        NavStatus::Arrived => None,
        NavStatus::NoRoute => Some(TaskStatus::Failed),
    }
}
