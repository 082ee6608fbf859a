//! Claiming neutral bases, and besieging the enemy's.

use bolo_core::ids::SeatId;
use bolo_core::input::Input;
use bolo_core::scene::{Base, Phase};
use bolo_core::units::{Position, Speed, Square, Ticks, Wu};

use super::{Combat, CombatTask, LOW_HEALTH, travel_then};
use crate::aiming;
use crate::navigation::{self, Goal, HALT, Navigator};
use crate::stance::Stance;
use crate::view::{BotView, GUARD_RANGE, squares_along};
use crate::{Candidate, TaskStatus, value};

/// In its `fair_share_period`, a bot takes no more than this share of the bases for its side.
const FAIR_SHARE: f64 = 0.35;
/// In that period it also leaves this share of the bases neutral, for slower players.
const NEUTRAL_SHARE: f64 = 0.25;
/// The extra driving that it accepts to have one pillbox fewer in range during a siege.
const DETOUR_PER_GUN: Ticks = Ticks::seconds(25.0);

impl Combat {
    pub(super) fn score_capture(
        &self,
        view: &BotView,
        navigator: &Navigator,
        base: &Base,
        is_under_way: bool,
    ) -> Option<Candidate<CombatTask>> {
        let is_just_taken = self
            .base_estimates
            .since_taken(view, base)
            .is_some_and(|ago| ago < self.params.recapture_delay);
        let is_spared =
            (is_just_taken || self.spares(view, base)) && !view.is_ordered_to(base.square);
        if base.allegiance.is_friendly() || is_spared {
            return None;
        }
        let own = view.me.stocks;
        let hits = self.base_estimates.hits_to_open(view, base);
        if own.shells < hits.min(view.rules.tank.capacity) {
            return None;
        }
        let travel = navigator.time_to(base.square)?;
        let guns = view.threats_to(base.square);
        let mut value = self.value_of(view, base) / (1.0 + value::GUARD_DISCOUNT * guns as f64);
        let armour_needed = (3 + 2 * guns).min(9);
        if guns > 0 && usize::from(view.health()) < armour_needed && !is_under_way {
            value *= 0.2;
        }
        if hits > 0 && view.health() <= LOW_HEALTH {
            value *= 0.5;
        }
        if hits > 0 && is_defended(view, base) {
            value *= 0.5;
        }
        // Each shell has to be fetched, as well as fired.
        let per_shell = view.rules.tank.reload + view.rules.base.ammunition_time;
        let work = per_shell * f64::from(hits);
        // The navigator's times include a share for danger.
        if matches!(view.scene.phase, Phase::Playing { left: Some(left) } if left < travel * 0.8) {
            value *= 0.1;
        }
        Some(Candidate::new(CombatTask::Capture(base.id), value, travel + work))
    }

    fn value_of(&self, view: &BotView, base: &Base) -> f64 {
        if base.owner.is_none() {
            let distance = |from: Position| from.distance(base.square.centre());
            let own = distance(view.me.position);
            let is_lost = view.enemies().any(|enemy| distance(enemy.position) < own * 0.6);
            return match self.params.prioritises_bases {
                true if is_lost => value::NEUTRAL_BASE / 10.0,
                true => value::NEUTRAL_BASE,
                false => value::NEUTRAL_BASE / 3.0,
            };
        }
        let can_hold =
            view.me.pillboxes > 0 || view.guards_within(GUARD_RANGE, base.square.centre()) > 0;
        let worth = match view.stance {
            Stance::LastChance if self.params.prioritises_bases || view.scene.holding.is_some() => {
                return value::DECIDING_BASE;
            }
            Stance::Finishing => return value::FINISHING_BASE,
            _ if can_hold => return value::BASE_TO_KEEP,
            Stance::Pushing => value::PUSHED_BASE,
            Stance::Building | Stance::LastChance => value::UNGUARDED_BASE,
        };
        let has_any = view.scene.bases.iter().any(|base| base.allegiance.is_friendly());
        let swaps = if has_any { self.base_estimates.recent_swaps(view, base) } else { 0.0 };
        worth / (1.0 + value::SWAP_DISCOUNT * swaps)
    }

    /// Whether it is still leaving this base for a beginner to have.
    fn spares(&self, view: &BotView, base: &Base) -> bool {
        let scene = view.scene;
        let is_just_won = |it: &Base| {
            let since = self.base_estimates.since_taken(view, it);
            it.allegiance.is_friendly()
                && since.is_some_and(|ago| ago < self.params.capture_cooldown)
        };
        if base.owner.is_some() && scene.bases.iter().any(is_just_won) {
            return true;
        }
        let played = self.began.map_or(Ticks::ZERO, |at| view.now().since(at));
        if played >= self.params.fair_share_period {
            return false;
        }
        let side_of = |owner: Option<SeatId>| {
            scene.players.iter().find(|player| Some(player.seat) == owner).map(|it| it.side)
        };
        let share_of = |owner| {
            let held = scene.bases.iter().filter(|it| side_of(it.owner) == side_of(owner));
            held.count() as f64 / scene.bases.len() as f64
        };
        let (own, theirs) = (share_of(Some(view.me.seat)), share_of(base.owner));
        match base.owner {
            None => own > 0.0 && (own >= FAIR_SHARE || theirs <= NEUTRAL_SHARE),
            Some(_) => theirs <= own.max(FAIR_SHARE),
        }
    }

    pub(super) fn capture(
        &mut self,
        view: &BotView,
        navigator: &mut Navigator,
        base: &Base,
    ) -> TaskStatus {
        let me = view.me;
        if base.allegiance.is_friendly() {
            return TaskStatus::Done;
        }
        if !base.solid {
            return travel_then(
                navigator.go(view, Goal::Over(base.square)),
                TaskStatus::Running(HALT.into()),
            );
        }
        if me.stocks.shells == 0 {
            return TaskStatus::Done;
        }
        if self.firing_square.is_none_or(|(target, _)| target != base.id) {
            self.firing_square = best_firing_square(view, navigator, base.square)
                .map(|firing_square| (base.id, firing_square));
        }
        let Some((_, firing_square)) = self.firing_square else { return TaskStatus::Failed };
        let here = me.position.square();
        let is_placed = !me.afloat
            && !view.terrain(here).is_water()
            && view.threats_to(here) <= view.threats_to(firing_square)
            && can_shell(view, me.position, base.square);
        if is_placed {
            return TaskStatus::Running(self.bombard(view, base.square).into());
        }
        let on_the_spot = TaskStatus::Running(self.bombard(view, base.square).into());
        let goal = if here == firing_square {
            Goal::At(firing_square.centre())
        } else {
            Goal::Onto(firing_square)
        };
        travel_then(navigator.go(view, goal), on_the_spot)
    }

    /// Fires at a base and, over good ground, rolls up meanwhile to be there when it opens.
    fn bombard(&mut self, view: &BotView, target: Square) -> Input {
        let (from, to) = (view.me.position, target.centre());
        let mut input = aiming::fire_at(view, target);
        let may_roll = input.fire
            && from.distance(to) > Wu::squares(2.5)
            && view.threats_to(target) == 0
            && squares_along(from, view.me.heading.facing().heading(), Wu::squares(1.5))
                .all(|square| view.is_fast_ground(square) && !view.is_solid(square));
        if may_roll {
            let rolling = navigation::head(view, from.heading_to(to), Speed(7.0));
            (input.accelerate, input.brake) = (rolling.accelerate, rolling.brake);
        }
        self.duel.limit_fire_rate(view, input)
    }
}

/// Whether shelling this base would anger a pillbox.
fn is_defended(view: &BotView, base: &Base) -> bool {
    let alarm = view.rules.pillbox.alarm;
    view.scene.pillboxes.iter().any(|pillbox| {
        let is_near = |at: Square| at.centre().distance(base.square.centre()) < alarm;
        pillbox.armour > 0
            && pillbox.owner.is_some()
            && !pillbox.allegiance.is_friendly()
            && pillbox.square.is_some_and(is_near)
    })
}

fn can_shell(view: &BotView, from: Position, target: Square) -> bool {
    from.distance(target.centre()) < view.rules.tank.range
        && view.has_line_of_fire(from, false, target.centre())
}

/// The best square from which to shell a base: soon reached, and out of its pillboxes' sight.
fn best_firing_square(view: &BotView, navigator: &Navigator, target: Square) -> Option<Square> {
    let squares = (1..(view.rules.tank.range / Wu::SQUARE) as u8)
        .flat_map(|radius| target.ring(radius))
        .filter(|&square| {
            !view.terrain(square).is_water()
                && !view.is_solid(square)
                && !view.is_deadly(square, false)
        });
    let mut priced: Vec<_> = squares
        .filter_map(|square| {
            let exposure = DETOUR_PER_GUN * view.threats_to(square) as f64;
            let onward = square.centre().distance(target.centre()) / Speed(12.0);
            Some((square, navigator.time_to(square)? + exposure + onward))
        })
        .collect();
    priced.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let mut best_first = priced.into_iter().map(|(square, _)| square);
    best_first.find(|square| can_shell(view, square.centre(), target))
}
