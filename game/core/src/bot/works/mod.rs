//! All that concerns pillboxes and the builder: taking, placing and repairing the one, and keeping
//! the other busy and alive.

mod assault;
mod ballistics;
mod bidding;
mod chores;
mod footing;
mod sites;
mod stand;
mod temper;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::skill::{Skill, Traits};
use super::survey::Survey;
use super::travel::{Goal, Going, HALT, Traveller};
use super::{Orders, Step};
use crate::ids::{BaseId, PillboxId};
use crate::input::{Command, Tool};
use crate::rules::{builder, pillbox};
use crate::scene::{Base, BuilderStatus, Pillbox};
use crate::units::{GameTime, Position, Square, Ticks, Wu};
use assault::Assault;
use chores::Chores;
use stand::Stand;
use temper::Tempers;

/// Enough to take a pillbox from cover and set it up.
const WOOD_WANTED: u8 = 12;
/// The least time between two searches for a chore.
const CHORE_GAP: Ticks = Ticks::seconds(0.3);
/// After a break this long, the tank is no longer where an assault left it.
const INTERRUPTED: Ticks = Ticks::seconds(0.5);
/// The longest that a tank waits at a site for the builder to be free and safe.
const SITE_PATIENCE: Ticks = Ticks::seconds(8.0);
/// A builder who has stood for this long is still stranded when he shuffles along his shore.
const MAROONED: Ticks = Ticks::seconds(3.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Job {
    /// Make one pass at a hostile pillbox.
    Take(PillboxId),
    /// Drive over a dead one.
    Collect(PillboxId),
    /// Set one up beside a base.
    Guard(BaseId),
    Repair(PillboxId),
    Harvest(Square),
    /// Go to a builder who cannot get home.
    FetchBuilder,
}

impl Job {
    /// Where it is, if an ally could do it instead.
    pub fn place(self, survey: &Survey) -> Option<Square> {
        match self {
            Self::Take(id) | Self::Collect(id) | Self::Repair(id) => find(survey, id)?.square,
            Self::Guard(_) | Self::Harvest(_) | Self::FetchBuilder => None,
        }
    }
}

pub(super) struct Works {
    traits: &'static Traits,
    tempers: Tempers,
    chores: Chores,
    stands: BTreeMap<PillboxId, Scouted>,
    assault: Option<(PillboxId, Assault)>,
    /// The job that was last worked on, and when.
    worked: Option<(Job, GameTime)>,
    /// Since when the tank has stood at a site.
    waiting_since: Option<GameTime>,
    /// Where the builder is, while he is out, and since when.
    builder_still: Option<(Position, GameTime)>,
    next_chore_at: GameTime,
}

struct Scouted {
    target: Square,
    stand: Option<Stand>,
    at: GameTime,
}

impl Works {
    pub fn new(skill: Skill) -> Self {
        Self {
            traits: skill.traits(),
            tempers: Tempers::default(),
            chores: Chores::default(),
            stands: BTreeMap::new(),
            assault: None,
            worked: None,
            waiting_since: None,
            builder_still: None,
            next_chore_at: GameTime::default(),
        }
    }

    pub fn observe(&mut self, survey: &Survey) {
        self.tempers.observe(survey.scene);
        self.chores.observe(survey);
        self.builder_still = match (survey.me.builder, self.builder_still) {
            (BuilderStatus::Out(at), Some(still)) if still.0.distance(at) < Wu(64.0) => Some(still),
            (BuilderStatus::Out(at), Some((_, since))) if survey.now().since(since) > MAROONED => {
                Some((at, since))
            }
            (BuilderStatus::Out(at), _) => Some((at, survey.now())),
            _ => None,
        };
    }

    /// Forgets what held only for the tank that is lost.
    pub fn reset(&mut self) {
        self.stands.clear();
        (self.assault, self.worked) = (None, None);
    }

    pub fn step(&mut self, job: Job, survey: &Survey, traveller: &mut Traveller) -> Step {
        let now = survey.now();
        let last = self.worked.replace((job, now));
        if last.is_none_or(|(last, at)| last != job || now.since(at) > INTERRUPTED) {
            (self.assault, self.waiting_since) = (None, None);
        }
        let step = match job {
            Job::Take(id) => self.attack(id, survey, traveller),
            Job::Collect(id) => find(survey, id)
                .and_then(|dead| dead.square.filter(|_| dead.armour == 0))
                .map(|at| drive(survey, traveller, Goal::Over(at)).unwrap_or_else(hold)),
            Job::Guard(id) => self.set_guard(id, survey, traveller),
            Job::Repair(id) => self.mend(id, survey, traveller),
            Job::Harvest(grove) => self.fell(grove, survey, traveller),
            Job::FetchBuilder => self.fetch(survey, traveller),
        };
        let step = step.unwrap_or(Step::Done);
        if !matches!(step, Step::Do(_)) {
            (self.assault, self.worked) = (None, None);
        }
        step
    }

    /// A job for the builder that needs no change of course.
    pub fn on_the_side(&mut self, survey: &Survey) -> Option<Command> {
        let is_needed = self.assault.as_ref().is_some_and(|(_, assault)| assault.has_arrived());
        if is_needed || !survey.is_builder_free() || survey.now() < self.next_chore_at {
            return None;
        }
        self.next_chore_at = survey.now() + CHORE_GAP;
        let (tool, square) = self.chores.next(survey, self.traits, self.spare_pillboxes(survey))?;
        Some(Command::Build(tool, square))
    }

    fn attack(
        &mut self,
        id: PillboxId,
        survey: &Survey,
        traveller: &mut Traveller,
    ) -> Option<Step> {
        let foe = find(survey, id).filter(|foe| !foe.allegiance.is_friendly())?;
        let target = foe.square?;
        if self.assault.is_none() {
            let builds = self.builds_cover(survey);
            let stand = Stand::find(survey, traveller, target, builds);
            self.stands.insert(id, Scouted { target, stand, at: survey.now() });
            let Some(stand) = stand else { return Some(Step::Failed) };
            self.assault = Some((id, Assault::new(survey, target, stand, self.traits)));
        }
        let is_calm = self.time_to_cool(survey, foe, self.assault_on(id)?.stand()).is_over();
        Some(self.assault.as_mut()?.1.step(survey, traveller, foe, is_calm))
    }

    fn set_guard(
        &mut self,
        id: BaseId,
        survey: &Survey,
        traveller: &mut Traveller,
    ) -> Option<Step> {
        let base = sites::own_bases(survey).find(|base| base.id == id)?.square;
        let post = sites::guard_post(survey, base).filter(|_| survey.me.pillboxes > 0)?;
        if matches!(survey.me.order, Some((Tool::Pillbox, _))) {
            return None;
        }
        let travel = drive(survey, traveller, Goal::Onto(base));
        Some(travel.unwrap_or_else(|| self.send(survey, Tool::Pillbox, post)))
    }

    fn mend(&mut self, id: PillboxId, survey: &Survey, traveller: &mut Traveller) -> Option<Step> {
        let post = find(survey, id).filter(|own| own.armour < pillbox::ARMOUR)?.square?;
        let is_near = post.axis_distance(survey.me.position.square()) <= 3;
        let travel = (!is_near || survey.walk(survey.me.position, post).is_none())
            .then(|| drive(survey, traveller, Goal::Beside(post)));
        Some(travel.flatten().unwrap_or_else(|| self.send(survey, Tool::Pillbox, post)))
    }

    fn fell(&mut self, grove: Square, survey: &Survey, traveller: &mut Traveller) -> Option<Step> {
        if survey.me.stocks.wood >= WOOD_WANTED {
            return None;
        }
        let is_there = grove.axis_distance(survey.me.position.square()) <= 2;
        match is_there.then(|| sites::nearest_tree(survey, 3)).flatten() {
            Some(tree) => Some(self.send(survey, Tool::Harvest, tree)),
            None if sites::is_timber(survey, grove) => {
                drive(survey, traveller, Goal::Onto(grove)).or(Some(Step::Failed))
            }
            None => None,
        }
    }

    fn fetch(&mut self, survey: &Survey, traveller: &mut Traveller) -> Option<Step> {
        let (at, _) = self.builder_still?;
        let is_near = at.distance(survey.me.position) < Wu::squares(4.0);
        if is_near && self.has_waited_too_long(survey) {
            return Some(Step::Failed);
        }
        drive(survey, traveller, Goal::At(at)).or(Some(Step::Failed))
    }

    fn has_waited_too_long(&mut self, survey: &Survey) -> bool {
        survey.now().since(*self.waiting_since.get_or_insert(survey.now())) > SITE_PATIENCE
    }

    /// Stands still, and sends the builder as soon as he is free and it is safe.
    fn send(&mut self, survey: &Survey, tool: Tool, square: Square) -> Step {
        if self.has_waited_too_long(survey) {
            return Step::Failed;
        }
        let can_go = survey.is_builder_free() && survey.safe_walk(square).is_some();
        Step::Do(Orders { input: HALT, command: can_go.then_some(Command::Build(tool, square)) })
    }

    fn assault_on(&self, pillbox: PillboxId) -> Option<&Assault> {
        self.assault.as_ref().filter(|(id, _)| *id == pillbox).map(|(_, assault)| assault)
    }

    fn builds_cover(&self, survey: &Survey) -> bool {
        self.traits.is_engineer
            && survey.me.stocks.wood >= builder::WALL_WOOD
            && !matches!(survey.me.builder, BuilderStatus::Dead(..))
    }

    /// One is kept to shoot from behind, unless an enemy is about and a base has no guard.
    fn spare_pillboxes(&self, survey: &Survey) -> u8 {
        let is_unguarded = |base: &Base| sites::guards_of(survey, base.square) == 0;
        let keeps_one = self.traits.shields_with_pillbox
            && survey.hostile_pillboxes().next().is_some()
            && !(survey.has_enemy() && sites::own_bases(survey).any(is_unguarded));
        survey.me.pillboxes.saturating_sub(keeps_one.into())
    }

    /// How long until a pass is worth making. Cover, or little left to do, allows a quicker gun.
    fn time_to_cool(&self, survey: &Survey, foe: &Pillbox, stand: Stand) -> Ticks {
        let reload = match (stand.is_covered, foe.armour) {
            (true, ..=6) => 16.0,
            (true, _) | (false, ..=3) => 28.0,
            (false, _) => 45.0,
        };
        self.tempers.time_to_cool(foe.id, Ticks(reload), survey.now())
    }
}

fn find<'a>(survey: &'a Survey, id: PillboxId) -> Option<&'a Pillbox> {
    survey.scene.pillboxes.iter().find(|pillbox| pillbox.id == id)
}

fn hold() -> Step {
    Step::Do(HALT.into())
}

/// The next step towards `goal`, or none once the tank is there.
fn drive(survey: &Survey, traveller: &mut Traveller, goal: Goal) -> Option<Step> {
    match traveller.go(survey, goal) {
        Going::Under(orders) => Some(Step::Do(orders)),
        Going::Arrived => None,
        Going::NoWay => Some(Step::Failed),
    }
}
