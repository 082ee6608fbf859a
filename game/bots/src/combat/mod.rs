//! The tasks that concern bases and enemy tanks.

mod base_estimates;
mod base_reentry;
mod capture;
mod dodge;
mod duel;
mod patrol;
mod refuel;
#[cfg(test)]
mod tests;

use bolo_core::bot::Skill;
use bolo_core::ids::{BaseId, SeatId};
use bolo_core::input::Input;
use bolo_core::scene::{Base, Tank};
use bolo_core::units::{GameTime, Square, Ticks};
use fastrand::Rng;

use super::navigation::{Goal, NavStatus, Navigator};
use super::params::SkillParams;
use super::view::BotView;
use super::{Candidate, TaskStatus};
use base_estimates::BaseEstimates;
use base_reentry::BaseReentry;
pub(super) use dodge::dodge;
use duel::Duel;

/// With no route to any wanted base for this long, the bot drowns its tank to respawn elsewhere.
const NO_ROUTE_TIMEOUT: Ticks = Ticks::seconds(25.0);
/// With this much armour or less, a trip to a base is a retreat.
const LOW_ARMOUR: u8 = 3;

/// A task that concerns a base or an enemy tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CombatTask {
    Refuel(BaseId),
    Capture(BaseId),
    Hunt(SeatId),
    Hide(Square),
    Roam(Square),
    DrownToRespawn,
}

impl CombatTask {
    /// The task's square, if an ally going there makes the task needless.
    pub fn place(self, view: &BotView) -> Option<Square> {
        match self {
            Self::Capture(id) => base(view, id).map(|base| base.square),
            _ => None,
        }
    }
}

/// Scores and carries out [`CombatTask`]s, and fights tanks that come in range.
pub(super) struct Combat {
    params: &'static SkillParams,
    rng: Rng,
    base_estimates: BaseEstimates,
    duel: Duel,
    reentry: BaseReentry,
    /// When this bot's first tank appeared.
    began: Option<GameTime>,
    /// The base under siege, and the square to shell it from.
    firing_square: Option<(BaseId, Square)>,
    /// Since when there has been no way to any base that it wants.
    no_route_since: Option<GameTime>,
    /// How many times it has died with no route to a base. Each lengthens the timeout.
    useless_respawns: u8,
}

impl Combat {
    pub fn new(skill: Skill, mut rng: Rng) -> Self {
        Self {
            params: SkillParams::of(skill),
            base_estimates: BaseEstimates::default(),
            duel: Duel::new(SkillParams::of(skill), rng.fork()),
            reentry: BaseReentry::default(),
            rng,
            began: None,
            firing_square: None,
            no_route_since: None,
            useless_respawns: 0,
        }
    }

    /// Forgets the plans made for a tank that has died.
    pub fn reset(&mut self) {
        (self.firing_square, self.reentry) = (None, BaseReentry::default());
        if self.no_route_since.take().is_some() {
            self.useless_respawns = self.useless_respawns.saturating_add(1);
        }
    }

    pub fn observe(&mut self, view: &BotView) {
        self.began.get_or_insert(view.now());
        self.duel.observe(view);
        self.reentry.observe(view);
    }

    pub fn candidates(
        &mut self,
        view: &BotView,
        navigator: &Navigator,
        current: Option<CombatTask>,
    ) -> Vec<Candidate<CombatTask>> {
        self.base_estimates.observe(view);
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
            .extend(enemies(view).filter_map(|enemy| self.score_hunt(view, navigator, enemy)));
        candidates.extend(self.score_hide(view, navigator));
        candidates.extend(self.score_respawn(view, navigator));
        candidates
    }

    fn score_respawn(
        &mut self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Option<Candidate<CombatTask>> {
        let wanted = || view.scene.bases.iter().filter(|base| !base.allegiance.is_friendly());
        let is_cut_off = wanted().next().is_some()
            && wanted().all(|base| navigator.time_to(base.square).is_none());
        self.no_route_since = self.no_route_since.or(Some(view.now())).filter(|_| is_cut_off);
        let timeout = NO_ROUTE_TIMEOUT * (1.0 + f64::from(self.useless_respawns));
        (view.now().since(self.no_route_since?) > timeout && !view.me.afloat)
            .then_some(Candidate { task: CombatTask::DrownToRespawn, utility: 0.5 })
    }

    pub fn step(
        &mut self,
        task: CombatTask,
        view: &BotView,
        navigator: &mut Navigator,
    ) -> TaskStatus {
        if let CombatTask::Refuel(id) | CombatTask::Capture(id) = task
            && let Some(step) = base(view, id).and_then(|it| self.reentry.step(view, navigator, it))
        {
            return step;
        }
        match task {
            CombatTask::Refuel(id) => {
                base(view, id).map_or(TaskStatus::Failed, |base| self.refuel(view, navigator, base))
            }
            CombatTask::Capture(id) => base(view, id)
                .map_or(TaskStatus::Failed, |base| self.capture(view, navigator, base)),
            CombatTask::Hunt(seat) => patrol::hunt(view, navigator, seat),
            CombatTask::Hide(thicket) => patrol::hide(view, navigator, thicket),
            CombatTask::Roam(square) => {
                travel_then(navigator.go(view, Goal::Over(square)), TaskStatus::Done)
            }
            CombatTask::DrownToRespawn => {
                travel_then(navigator.go(view, Goal::Drown), TaskStatus::Done)
            }
        }
    }

    /// The keys for fighting a tank, if one is near enough to interrupt the current task.
    pub fn fight(&mut self, view: &BotView, current: Option<CombatTask>) -> Option<Input> {
        let here = view.me.position.square();
        let refuge = match current {
            Some(CombatTask::Refuel(id)) => base(view, id).map(|base| base.square),
            Some(CombatTask::Hide(thicket)) => Some(thicket),
            _ => None,
        };
        let is_retreating =
            view.me.stocks.armour <= LOW_ARMOUR && refuge.is_some_and(|at| at != here);
        self.duel.fight(view, is_retreating)
    }
}

fn base<'a>(view: &'a BotView, id: BaseId) -> Option<&'a Base> {
    view.scene.bases.iter().find(|base| base.id == id)
}

/// The enemy tanks in sight.
fn enemies<'a>(view: &'a BotView) -> impl Iterator<Item = &'a Tank> {
    view.scene.tanks.iter().filter(|tank| !tank.allegiance.is_friendly())
}

/// A task's status while the tank drives somewhere, or `then` once it has arrived.
fn travel_then(status: NavStatus, then: TaskStatus) -> TaskStatus {
    match status {
        NavStatus::Moving(controls) => TaskStatus::Running(controls),
        NavStatus::Arrived => then,
        NavStatus::NoRoute => TaskStatus::Failed,
    }
}
