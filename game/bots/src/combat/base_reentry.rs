//! Taking a base that is under the tank already. It changes hands only when a tank arrives, so the
//! bot has to drive clear of it first.

use bolo_core::arrival::Arrivals;
use bolo_core::rules::tank;
use bolo_core::scene::Base;
use bolo_core::units::{GameTime, Square, Ticks};

use super::travel_then;
use crate::TaskStatus;
use crate::navigation::{Goal, Navigator};
use crate::view::BotView;

/// A claim may take this long to go round a slow ring.
const CLAIM_TIME: Ticks = Ticks::seconds(1.0);

/// Tracks arrivals on bases as the rules do, to tell when the tank must leave one and come back.
#[derive(Default)]
pub(super) struct BaseReentry {
    arrivals: Arrivals,
    arrived_at: GameTime,
    /// The square beside the base that the tank is leaving for.
    exit: Option<Square>,
}

impl BaseReentry {
    pub fn observe(&mut self, view: &BotView) {
        let position = view.me.position;
        let is_on_base = view.scene.bases.iter().any(|base| base.square == position.square());
        if self.arrivals.follow(position, is_on_base) {
            (self.arrived_at, self.exit) = (view.now(), None);
        }
    }

    /// The way off `base`, if the tank has arrived on it and it is still there to be taken.
    pub fn step(
        &mut self,
        view: &BotView,
        navigator: &mut Navigator,
        base: &Base,
    ) -> Option<TaskStatus> {
        let is_needed = !base.allegiance.is_friendly()
            && !base.solid
            && self.arrivals.is_visiting(base.square)
            && view.now().since(self.arrived_at) >= CLAIM_TIME;
        if !is_needed {
            return None;
        }
        self.exit = self.exit.or_else(|| nearest_exit(view, navigator, base.square));
        let Some(exit) = self.exit else { return Some(TaskStatus::Failed) };
        Some(travel_then(navigator.go(view, Goal::At(exit.centre())), TaskStatus::Failed))
    }
}

fn nearest_exit(view: &BotView, navigator: &Navigator, base: Square) -> Option<Square> {
    let others = || view.scene.tanks.iter().filter(|tank| tank.seat != view.me.seat);
    let open = base.ring(1).filter(|&square| {
        !view.is_solid(square)
            && !view.is_deadly(square, false)
            && others().all(|tank| tank.position.distance(square.centre()) >= tank::SPACING * 0.5)
    });
    let timed = open.filter_map(|square| Some((square, navigator.time_to(square)?)));
    timed.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|(square, _)| square)
}
