//! The tasks that concern bases and enemy tanks.

mod alarms;
mod base_estimates;
mod base_reentry;
mod capture;
mod defend;
mod dodge;
mod duel;
mod patrol;
mod refuel;
mod respawn;
#[cfg(test)]
mod tests;

use bolo_core::bot::Skill;
use bolo_core::ids::{BaseId, SeatId};
use bolo_core::input::Input;
use bolo_core::units::{GameTime, Square};
use fastrand::Rng;

use super::navigation::{Goal, NavStatus, Navigator};
use super::params::SkillParams;
use super::view::BotView;
use super::{Candidate, TaskStatus};
use alarms::Alarms;
use base_estimates::BaseEstimates;
use base_reentry::BaseReentry;
pub(super) use defend::is_standing_by;
pub(super) use dodge::dodge;
use duel::Duel;
use respawn::Respawn;

/// With this much health or less, a trip to a base is a retreat.
const LOW_HEALTH: u8 = 3;
const LOW_SHELLS: u8 = 8;

/// A task that concerns a base or an enemy tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CombatTask {
    Refuel(BaseId),
    Capture(BaseId),
    Hunt(SeatId),
    /// Go to a base or a pillbox that is under attack.
    Defend(Square),
    /// Wait near the place that an order names.
    StandBy(Square),
    Hide(Square),
    Roam(Square),
    /// Spend the tank on the pillbox that stands here.
    Charge(Square),
    DrownToRespawn,
}

impl CombatTask {
    pub fn place(self, view: &BotView) -> Option<Square> {
        match self {
            Self::Capture(id) => view.base(id).map(|base| base.square),
            Self::Hunt(seat) => view.enemy(seat).map(|it| it.position.square()),
            Self::Defend(square) => Some(square),
            _ => None,
        }
    }
}

/// Scores and carries out [`CombatTask`]s, and fights tanks that come in range.
pub(super) struct Combat {
    params: &'static SkillParams,
    rng: Rng,
    base_estimates: BaseEstimates,
    alarms: Alarms,
    duel: Duel,
    reentry: BaseReentry,
    /// When this bot's first tank appeared.
    began: Option<GameTime>,
    /// The base under siege, and the square to shell it from.
    firing_square: Option<(BaseId, Square)>,
    respawn: Respawn,
}

impl Combat {
    pub fn new(skill: Skill, mut rng: Rng) -> Self {
        Self {
            params: SkillParams::of(skill),
            base_estimates: BaseEstimates::default(),
            alarms: Alarms::default(),
            duel: Duel::new(SkillParams::of(skill), rng.fork()),
            reentry: BaseReentry::default(),
            rng,
            began: None,
            firing_square: None,
            respawn: Respawn::default(),
        }
    }

    /// Forgets the plans made for a tank that has died.
    pub fn reset(&mut self) {
        (self.firing_square, self.reentry) = (None, BaseReentry::default());
        self.respawn.on_death();
    }

    pub fn observe(&mut self, view: &BotView) {
        self.began.get_or_insert(view.now());
        self.duel.observe(view);
        self.respawn.observe(view);
        self.reentry.observe(view);
    }

    pub fn candidates(
        &mut self,
        view: &BotView,
        navigator: &Navigator,
        current: Option<CombatTask>,
    ) -> Vec<Candidate<CombatTask>> {
        self.base_estimates.observe(view);
        self.alarms.observe(view);
        self.firing_square.take_if(|(id, _)| current != Some(CombatTask::Capture(*id)));
        let mut candidates = Vec::new();
        for base in &view.scene.bases {
            let [is_refuelling, is_capturing] =
                [CombatTask::Refuel(base.id), CombatTask::Capture(base.id)]
                    .map(|it| current == Some(it));
            candidates.extend(self.score_refuel(view, navigator, base, is_refuelling));
            candidates.extend(self.score_capture(view, navigator, base, is_capturing));
        }
        candidates
            .extend(view.enemies().filter_map(|enemy| self.score_hunt(view, navigator, enemy)));
        candidates.extend(self.score_defence(view, navigator, current));
        candidates.extend(defend::score_stand_by(view));
        candidates.extend(self.score_hide(view, navigator));
        candidates.extend(self.respawn.score_drowning(view, navigator));
        if self.params.uses_tactics {
            candidates.extend(self.respawn.score_charge(view, navigator));
        }
        candidates
    }

    pub fn step(
        &mut self,
        task: CombatTask,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> TaskStatus {
        if let CombatTask::Refuel(id) | CombatTask::Capture(id) = task
            && let Some(step) = view.base(id).and_then(|it| self.reentry.step(view, navigator, it))
        {
            return step;
        }
        match task {
            CombatTask::Refuel(id) => {
                view.base(id).map_or(TaskStatus::Failed, |base| self.refuel(view, navigator, base))
            }
            CombatTask::Capture(id) => {
                view.base(id).map_or(TaskStatus::Failed, |base| self.capture(view, navigator, base))
            }
            CombatTask::Hunt(seat) => patrol::hunt(view, navigator, seat),
            CombatTask::Defend(place) | CombatTask::StandBy(place) => {
                defend::stand_by(view, navigator, place)
            }
            CombatTask::Hide(thicket) => patrol::hide(view, navigator, thicket),
            CombatTask::Roam(square) => {
                travel_then(navigator.go(view, Goal::Over(square)), TaskStatus::Done)
            }
            CombatTask::Charge(gun) => respawn::charge(view, navigator, gun),
            CombatTask::DrownToRespawn => {
                travel_then(navigator.go(view, Goal::Drown), TaskStatus::Done)
            }
        }
    }

    /// The keys for fighting a tank, if one is near enough to interrupt the current task.
    pub fn fight(&mut self, view: &BotView, current: Option<CombatTask>) -> Option<Input> {
        let here = view.me.position.square();
        let refuge = match current {
            Some(CombatTask::Refuel(id)) => view.base(id).map(|base| base.square),
            Some(CombatTask::Hide(thicket)) => Some(thicket),
            _ => None,
        };
        let is_retreating = view.health() <= LOW_HEALTH && refuge.is_some_and(|at| at != here);
        self.duel.fight(view, is_retreating)
    }
}

/// Whether the tank has too little armour, or too few shells, to win a fight.
fn is_spent(view: &BotView) -> bool {
    view.health() <= LOW_HEALTH || view.me.stocks.shells < view.load_of(LOW_SHELLS)
}

/// A task's status while the tank drives somewhere, or `then` once it has arrived.
fn travel_then(status: NavStatus, then: TaskStatus) -> TaskStatus {
    match status {
        NavStatus::Moving(controls) => TaskStatus::Running(controls),
        NavStatus::Arrived => then,
        NavStatus::NoRoute => TaskStatus::Failed,
    }
}
