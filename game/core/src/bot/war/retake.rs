//! Taking a base that is under the tank already. It changes hands only when a tank arrives, so the
//! bot has to drive clear of it first.

use super::arrive;
use crate::bot::Step;
use crate::bot::survey::Survey;
use crate::bot::travel::{Goal, Traveller};
use crate::motion::Arrivals;
use crate::rules::tank;
use crate::scene::Base;
use crate::units::{GameTime, Square, Ticks};

/// A claim may take this long to go round a slow ring.
const CLAIM_TIME: Ticks = Ticks::seconds(1.0);

#[derive(Default)]
pub(super) struct Retake {
    arrivals: Arrivals,
    arrived_at: GameTime,
    /// The square beside the base that the tank is leaving for.
    exit: Option<Square>,
}

impl Retake {
    pub fn observe(&mut self, survey: &Survey) {
        let position = survey.me.position;
        let is_on_base = survey.scene.bases.iter().any(|base| base.square == position.square());
        if self.arrivals.follow(position, is_on_base) {
            (self.arrived_at, self.exit) = (survey.now(), None);
        }
    }

    /// The way off `base`, if the tank has arrived on it and it is still there to be taken.
    pub fn step(
        &mut self,
        survey: &Survey,
        traveller: &mut Traveller,
        base: &Base,
    ) -> Option<Step> {
        let is_needed = !base.allegiance.is_friendly()
            && !base.solid
            && self.arrivals.is_visiting(base.square)
            && survey.now().since(self.arrived_at) >= CLAIM_TIME;
        if !is_needed {
            return None;
        }
        self.exit = self.exit.or_else(|| nearest_exit(survey, traveller, base.square));
        let Some(exit) = self.exit else { return Some(Step::Failed) };
        Some(arrive(traveller.go(survey, Goal::At(exit.centre())), Step::Failed))
    }
}

fn nearest_exit(survey: &Survey, traveller: &Traveller, base: Square) -> Option<Square> {
    let others = || survey.scene.tanks.iter().filter(|tank| tank.seat != survey.me.seat);
    let open = base.ring(1).filter(|&square| {
        !survey.is_solid(square)
            && !survey.is_deadly(square, false)
            && others().all(|tank| tank.position.distance(square.centre()) >= tank::SPACING * 0.5)
    });
    let timed = open.filter_map(|square| Some((square, traveller.time_to(square)?)));
    timed.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).map(|(square, _)| square)
}
