//! Going to where the side is attacked, or where an order wants the tank.

use bolo_core::units::{Square, Ticks, Wu};

use super::{Combat, CombatTask, is_spent, travel_then};
use crate::navigation::{self, Goal, HALT, Navigator};
use crate::view::BotView;
use crate::{Candidate, TaskStatus, value};

/// It does not set out for an alarm this near: the attacker is in sight, or has gone.
const IN_SIGHT: Wu = Wu::squares(10.0);
const ARRIVED: Wu = Wu::squares(4.0);
const TOO_LATE: Ticks = Ticks::seconds(25.0);
/// It stops this near to a place, so as not to crowd an ally or block a base.
const STAND_OFF: u8 = 3;
/// A utility above that of work that is no part of an order, and below that of needed refuelling.
const STANDING_BY: f64 = 8.0;

impl Combat {
    pub(super) fn score_defence(
        &self,
        view: &BotView,
        navigator: &Navigator,
        current: Option<CombatTask>,
    ) -> impl Iterator<Item = Candidate<CombatTask>> {
        let me = view.me;
        let is_able = self.params.defends && !is_spent(view);
        self.alarms.places().filter(move |_| is_able).filter_map(move |place| {
            let least = if current == Some(CombatTask::Defend(place)) { ARRIVED } else { IN_SIGHT };
            let is_far = me.position.distance(place.centre()) > least;
            let journey = navigator.time_to(place).filter(|&it| is_far && it < TOO_LATE)?;
            Some(Candidate::new(CombatTask::Defend(place), value::DEFENCE, journey))
        })
    }
}

pub(super) fn score_stand_by(view: &BotView) -> Option<Candidate<CombatTask>> {
    let task = CombatTask::StandBy(view.order?.place(view.scene)?);
    Some(Candidate { task, utility: STANDING_BY })
}

pub(crate) fn is_standing_by(view: &BotView, place: Square) -> bool {
    let here = view.me.position.square();
    view.me.position.distance(place.centre()) <= Wu::squares(STAND_OFF.into())
        && (view.me.afloat || !view.terrain(here).is_water())
}

/// Drives to near `place`, and waits there with its gun towards the nearest enemy.
pub(super) fn stand_by(view: &BotView, navigator: &mut Navigator, place: Square) -> TaskStatus {
    if is_standing_by(view, place) {
        let from = view.me.position;
        let enemies = view.enemies().map(|enemy| enemy.position);
        let nearest = enemies.min_by(|a, b| from.distance(*a).0.total_cmp(&from.distance(*b).0));
        let input = nearest.map_or(HALT, |at| navigation::turn_to(view, from.heading_to(at)));
        return TaskStatus::Running(input.into());
    }
    let around = (0..STAND_OFF).flat_map(|radius| place.ring(radius));
    let mut open = around.filter(|&it| !view.is_solid(it) && navigator.time_to(it).is_some());
    let Some(square) = open.next() else { return TaskStatus::Failed };
    travel_then(navigator.go(view, Goal::Over(square)), TaskStatus::Running(HALT.into()))
}
