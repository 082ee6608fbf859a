//! Scores the engineering tasks.

use bolo_core::scene::{Base, BuilderStatus, Pillbox};
use bolo_core::units::{Square, Ticks};

use super::attack_position::AttackPosition;
use super::builder_view::ENEMY_CLEARANCE;
use super::{Engineering, EngineeringTask, sites, wood_wanted};
use crate::navigation::Navigator;
use crate::stance::Stance;
use crate::view::BotView;
use crate::{Candidate, value};

const ASSAULT_TIME: Ticks = Ticks::seconds(10.0);
/// The time added for each hostile pillbox that covers a square.
const THREAT_PENALTY: Ticks = Ticks::seconds(6.0);
/// How long the result of a search for an attack position is reused.
const POSITION_CACHE_TIME: Ticks = Ticks::seconds(60.0);
/// A builder who has not moved for this long cannot get home by himself.
const STRANDED: Ticks = Ticks::seconds(1.5);

impl Engineering {
    pub fn candidates(
        &mut self,
        view: &BotView,
        navigator: &Navigator,
        current: Option<EngineeringTask>,
    ) -> Vec<Candidate<EngineeringTask>> {
        self.assault.take_if(|(id, _)| current != Some(EngineeringTask::Take(*id)));
        let mut candidates = Vec::new();
        for pillbox in &view.scene.pillboxes {
            let Some(square) = pillbox.square else { continue };
            candidates.extend(match (pillbox.armour, pillbox.allegiance.is_friendly()) {
                _ if self.assault_on(pillbox.id).is_some_and(|assault| assault.is_engaged()) => {
                    Some(Candidate::new(
                        EngineeringTask::Take(pillbox.id),
                        value::UNDER_FIRE,
                        Ticks::ZERO,
                    ))
                }
                (0, _) => score_collect(view, navigator, pillbox, square),
                (_, true) => score_repair(view, navigator, pillbox, square),
                (_, false) => self.score_take(view, navigator, pillbox, square),
            });
        }
        candidates.extend(self.score_guard(view, navigator));
        candidates.extend(self.score_harvest(view, navigator, current));
        candidates.extend(self.score_fetch_builder(view, navigator));
        candidates
    }

    fn score_take(
        &self,
        view: &BotView,
        navigator: &Navigator,
        enemy: &Pillbox,
        square: Square,
    ) -> Option<Candidate<EngineeringTask>> {
        let stocks = view.me.stocks;
        let assault = self.assault_on(enemy.id);
        let is_fresh = |at| view.now().since(at) < POSITION_CACHE_TIME;
        let known =
            self.positions.get(&enemy.id).filter(|it| it.target == square && is_fresh(it.at));
        let position = match (assault, known) {
            (Some(assault), _) => assault.position(),
            (None, Some(known)) => known.position?,
            (None, None) => {
                AttackPosition::guess(view, navigator, square, self.builds_cover(view))?
            }
        };
        let armour_needed = if position.is_covered && enemy.armour < 8 { 5 } else { 7 };
        if view.health() < armour_needed
            || stocks.shells < enemy.armour.min(10) + position.shell_cost
        {
            return None;
        }
        let freed = view.scene.bases.iter().filter(|base| {
            base.square.centre().distance(square.centre()) <= view.rules.pillbox.sight
        });
        let freed: f64 = freed.map(|b| if b.allegiance.is_friendly() { 0.4 } else { 1.0 }).sum();
        let prize =
            if enemy.owner.is_some() { value::ENEMY_PILLBOX } else { value::NEUTRAL_PILLBOX };
        let mut value = (prize + value::BASE_FREED * freed.min(3.0)) * self.params.pillbox_weight;
        if view
            .enemies()
            .any(|it| it.position.distance(position.staging.centre()) < ENEMY_CLEARANCE)
        {
            value *= 0.5;
        }
        if view.stance == Stance::LastChance {
            value *= 0.7;
        }
        let work = (ASSAULT_TIME + position.penalty) * (f64::from(enemy.armour + 3) / 18.0);
        let is_there = assault.is_some_and(|assault| assault.has_arrived());
        let wait = self.time_to_cool(view, enemy, position);
        let time = navigator.time_to(position.staging)?.max(wait)
            + work * if is_there { 0.4 } else { 1.0 };
        Some(Candidate::new(EngineeringTask::Take(enemy.id), value, time))
    }

    fn score_guard(
        &self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Vec<Candidate<EngineeringTask>> {
        let me = view.me;
        let is_able = self.spare_pillboxes(view) > 0
            && me.stocks.wood >= view.rules.builder.pillbox_wood
            && !matches!(me.builder, BuilderStatus::Dead(..));
        let bases = view.scene.bases.iter().filter(|b| is_able && view.threats_to(b.square) == 0);
        let candidates = bases.filter_map(|base| {
            let post = sites::guard_post(view, base.square)?;
            let guarded = view.scene.bases.iter().filter(|b| sites::is_guarding(post, b.square));
            let need = |base: &Base| {
                let weight =
                    if base.allegiance.is_friendly() { 1.0 } else { value::SIEGE_GUARD_SHARE };
                weight * value::EXTRA_GUARD_SHARE.powi(sites::guards_of(view, base.square) as i32)
            };
            let utility = if view.has_enemy() { value::GUARD } else { value::PEACETIME_GUARD };
            let value = utility * guarded.map(need).sum::<f64>();
            // The more it carries, the more there is to lose.
            let value = value * f64::from(self.spare_pillboxes(view)).sqrt();
            Some(Candidate::new(EngineeringTask::Guard(base.id), value, navigator.time_to(post)?))
        });
        candidates.collect()
    }

    fn score_harvest(
        &self,
        view: &BotView,
        navigator: &Navigator,
        current: Option<EngineeringTask>,
    ) -> Option<Candidate<EngineeringTask>> {
        let me = view.me;
        let under_way = current.and_then(|task| match task {
            EngineeringTask::Harvest(forest) if me.stocks.wood < wood_wanted(view) => Some(forest),
            _ => None,
        });
        let has_use = me.pillboxes > 0
            || self.params.uses_builder && view.hostile_pillboxes().next().is_some();
        let is_short = under_way.is_some() || me.stocks.wood < view.rules.builder.pillbox_wood;
        if !has_use || !is_short || matches!(me.builder, BuilderStatus::Dead(..)) {
            return None;
        }
        let (forest, journey) = match under_way {
            Some(forest) => (forest, navigator.time_to(forest)?),
            None => sites::nearest_forest(view, navigator)?,
        };
        let value = value::WOOD * (1.0 + f64::from(me.pillboxes.min(2)) / 2.0);
        Some(Candidate::new(EngineeringTask::Harvest(forest), value, journey + Ticks::seconds(3.0)))
    }

    fn score_fetch_builder(
        &self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Option<Candidate<EngineeringTask>> {
        let (place, since) = self.builder_still?;
        let is_stranded = view.now().since(since) > STRANDED;
        let journey = navigator.time_to(place.square()).filter(|_| is_stranded)?;
        Some(Candidate::new(EngineeringTask::FetchBuilder, value::BUILDER, journey))
    }
}

fn score_collect(
    view: &BotView,
    navigator: &Navigator,
    dead: &Pillbox,
    at: Square,
) -> Option<Candidate<EngineeringTask>> {
    let guns = view.threats_to(at);
    let is_bearable = guns == 0 || usize::from(view.health()) > 2 + 2 * guns;
    let journey = navigator.time_to(at).filter(|_| is_bearable)?;
    Some(Candidate::new(
        EngineeringTask::Collect(dead.id),
        value::DEAD_PILLBOX,
        journey + THREAT_PENALTY * guns as f64,
    ))
}

fn score_repair(
    view: &BotView,
    navigator: &Navigator,
    own: &Pillbox,
    at: Square,
) -> Option<Candidate<EngineeringTask>> {
    let me = view.me;
    let missing = view.rules.pillbox.armour.saturating_sub(own.armour);
    let gain = missing.min(me.stocks.wood.saturating_mul(view.rules.builder.repair));
    let is_due = gain >= view.rules.builder.repair.min(4)
        && !matches!(me.builder, BuilderStatus::Dead(..))
        && view.threats_to(at) == 0;
    let journey = navigator.time_to(at).filter(|_| is_due)?;
    Some(Candidate::new(
        EngineeringTask::Repair(own.id),
        value::REPAIR_PER_ARMOUR * f64::from(gain),
        journey,
    ))
}
