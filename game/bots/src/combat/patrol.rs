//! Going after enemy tanks, hiding from them, and what to do when there are none.

use bolo_core::ids::SeatId;
use bolo_core::random;
use bolo_core::scene::Tank;
use bolo_core::terrain::Terrain;
use bolo_core::units::{Square, Ticks, Wu};

use super::{Combat, CombatTask, travel_then};
use crate::navigation::{Goal, HALT, Navigator};
use crate::view::BotView;
use crate::{Candidate, TaskStatus, value};

/// A tank this near a base can shell it, or soon will.
const RAID_RANGE: Wu = Wu::squares(8.0);
/// The same for a pillbox.
const ASSAULT_RANGE: Wu = Wu::squares(11.0);
const FIT_HEALTH: u8 = 5;
const FIT_SHELLS: u8 = 10;

impl Combat {
    pub(super) fn score_hunt(
        &self,
        view: &BotView,
        navigator: &Navigator,
        enemy: &Tank,
    ) -> Option<Candidate<CombatTask>> {
        let (me, square) = (view.me, enemy.position.square());
        let is_worth_hunting = view.health() >= FIT_HEALTH
            && me.stocks.shells >= view.load_of(FIT_SHELLS)
            && !enemy.afloat
            && me.position.distance(enemy.position) < self.params.hunting_range
            && view.threats_to(square) == 0;
        if !is_worth_hunting {
            return None;
        }
        let is_raiding = view.scene.bases.iter().any(|base| {
            base.allegiance.is_friendly()
                && base.square.centre().distance(enemy.position) < RAID_RANGE
        });
        let is_at_pillbox = view.guards_within(ASSAULT_RANGE, enemy.position) > 0;
        let value = if is_at_pillbox {
            value::KILL_NEAR_PILLBOX
        } else if is_raiding {
            value::KILL_NEAR_BASE
        } else {
            value::KILL
        };
        Some(Candidate::new(CombatTask::Hunt(enemy.seat), value, navigator.time_to(square)?))
    }

    /// A tank that is in no state to fight makes for thick forest, if there is some at hand.
    pub(super) fn score_hide(
        &self,
        view: &BotView,
        navigator: &Navigator,
    ) -> Option<Candidate<CombatTask>> {
        let me = view.me;
        let is_chased = view.enemies().any(|enemy| {
            let bearing = enemy.position.heading_to(me.position);
            let range = enemy.position.distance(me.position);
            (Wu::squares(4.0)..Wu::squares(11.0)).contains(&range)
                && enemy.heading.turn_to(bearing).abs() < 32.0
        });
        if !self.params.uses_tactics || view.health() >= FIT_HEALTH - 1 || !is_chased {
            return None;
        }
        let is_thicket = |square: &Square| {
            square.ring(1).chain([*square]).all(|at| view.terrain(at) == Terrain::Forest)
        };
        let thickets = (0..=4).flat_map(|radius| me.position.square().ring(radius));
        let candidates = thickets.filter(is_thicket).filter_map(|square| {
            Some(Candidate::new(
                CombatTask::Hide(square),
                value::HIDING,
                navigator.time_to(square)?,
            ))
        });
        candidates.max_by(|a, b| a.utility.total_cmp(&b.utility))
    }

    /// Somewhere to go with nothing to do: one of the side's bases, or just a little way off.
    pub fn idle_task(&mut self, view: &BotView, navigator: &Navigator) -> Option<CombatTask> {
        let here = view.me.position.square();
        let bases = view.scene.bases.iter().filter(|base| base.allegiance.is_friendly());
        // Beside a base rather than on it, where an ally may want to be.
        let mut rounds: Vec<_> = bases.flat_map(|base| base.square.ring(2)).collect();
        let mut nearby: Vec<_> = here.ring(self.rng.u8(3..=9)).collect();
        random::shuffle(&mut self.rng, &mut rounds);
        random::shuffle(&mut self.rng, &mut nearby);
        let is_suitable = |square: &Square| {
            square.axis_distance(here) > 2
                && !view.terrain(*square).is_water()
                && !view.is_solid(*square)
                && !view.is_deadly(*square, false)
                && navigator.time_to(*square).is_some_and(|time| time < Ticks::seconds(40.0))
        };
        let places = rounds.into_iter().chain(nearby).filter(is_suitable);
        places.min_by_key(|&square| view.threats_to(square)).map(CombatTask::Roam)
    }
}

/// Drives at a tank. `Duel` takes over once it is in range.
pub(super) fn hunt(view: &BotView, navigator: &mut Navigator, seat: SeatId) -> TaskStatus {
    let Some(enemy) = view.enemy(seat) else {
        return TaskStatus::Done;
    };
    travel_then(navigator.go(view, Goal::Beside(enemy.position.square())), TaskStatus::Failed)
}

pub(super) fn hide(view: &BotView, navigator: &mut Navigator, thicket: Square) -> TaskStatus {
    travel_then(navigator.go(view, Goal::Onto(thicket)), TaskStatus::Running(HALT.into()))
}
