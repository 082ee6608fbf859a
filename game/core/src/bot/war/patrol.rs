//! Going after enemy tanks, hiding from them, and what to do when there are none.

use super::{Mission, War, arrive, foes};
use crate::bot::survey::Survey;
use crate::bot::travel::{Goal, HALT, Traveller};
use crate::bot::{Bid, Step};
use crate::ids::SeatId;
use crate::scene::Tank;
use crate::terrain::Terrain;
use crate::units::{Square, Ticks, Wu};

/// Kills count for nothing, but the victim is away for a while.
const KILL: f64 = 30.0;
/// Stopping a tank that is at one of the side's bases.
const DEFENCE: f64 = 110.0;
const REFUGE: f64 = 90.0;
/// A tank this near a base can shell it, or soon will.
const MENACE: Wu = Wu::squares(8.0);
const FIT_ARMOUR: u8 = 5;
const FIT_SHELLS: u8 = 10;

impl War {
    pub(super) fn bid_to_hunt(
        &self,
        survey: &Survey,
        traveller: &Traveller,
        foe: &Tank,
    ) -> Option<Bid<Mission>> {
        let (me, square) = (survey.me, foe.position.square());
        let is_game = me.stocks.armour >= FIT_ARMOUR
            && me.stocks.shells >= FIT_SHELLS
            && !foe.afloat
            && me.position.distance(foe.position) < self.traits.hunting_range
            && survey.guns_covering(square) == 0;
        if !is_game {
            return None;
        }
        let is_raiding = survey.scene.bases.iter().any(|base| {
            base.allegiance.is_friendly() && base.square.centre().distance(foe.position) < MENACE
        });
        let value = if is_raiding { DEFENCE } else { KILL };
        Some(Bid::new(Mission::Hunt(foe.seat), value, traveller.time_to(square)?))
    }

    /// A tank that is in no state to fight makes for thick forest, if there is some at hand.
    pub(super) fn bid_to_hide(
        &self,
        survey: &Survey,
        traveller: &Traveller,
    ) -> Option<Bid<Mission>> {
        let me = survey.me;
        let is_chased = foes(survey).any(|foe| {
            let bearing = foe.position.heading_to(me.position);
            let range = foe.position.distance(me.position);
            (Wu::squares(4.0)..Wu::squares(11.0)).contains(&range)
                && foe.heading.turn_to(bearing).abs() < 32.0
        });
        if !self.traits.is_wily || me.stocks.armour >= FIT_ARMOUR - 1 || !is_chased {
            return None;
        }
        let is_thicket = |square: &Square| {
            square.ring(1).chain([*square]).all(|at| survey.terrain(at) == Terrain::Forest)
        };
        let thickets = (0..=4).flat_map(|radius| me.position.square().ring(radius));
        let bids = thickets.filter(is_thicket).filter_map(|square| {
            Some(Bid::new(Mission::Hide(square), REFUGE, traveller.time_to(square)?))
        });
        bids.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// Somewhere to go with nothing to do: one of the side's bases, or just a little way off.
    pub fn pastime(&mut self, survey: &Survey, traveller: &Traveller) -> Option<Mission> {
        let here = survey.me.position.square();
        let bases = survey.scene.bases.iter().filter(|base| base.allegiance.is_friendly());
        // Beside a base rather than on it, where an ally may want to be.
        let mut rounds: Vec<_> = bases.flat_map(|base| base.square.ring(2)).collect();
        let mut strolls: Vec<_> = here.ring(self.rng.u8(3..=9)).collect();
        self.rng.shuffle(&mut rounds);
        self.rng.shuffle(&mut strolls);
        let is_pleasant = |square: &Square| {
            square.axis_distance(here) > 2
                && !survey.terrain(*square).is_water()
                && !survey.is_solid(*square)
                && !survey.is_deadly(*square, false)
                && traveller.time_to(*square).is_some_and(|time| time < Ticks::seconds(40.0))
        };
        let places = rounds.into_iter().chain(strolls).filter(is_pleasant);
        places.min_by_key(|&square| survey.guns_covering(square)).map(Mission::Roam)
    }
}

/// Drives at a tank. The duellist takes over once it is in range.
pub(super) fn hunt(survey: &Survey, traveller: &mut Traveller, seat: SeatId) -> Step {
    let Some(foe) = foes(survey).find(|foe| foe.seat == seat) else { return Step::Done };
    arrive(traveller.go(survey, Goal::Beside(foe.position.square())), Step::Failed)
}

pub(super) fn hide(survey: &Survey, traveller: &mut Traveller, thicket: Square) -> Step {
    arrive(traveller.go(survey, Goal::Onto(thicket)), Step::Do(HALT.into()))
}
