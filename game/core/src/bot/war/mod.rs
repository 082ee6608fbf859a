//! All that concerns bases and enemy tanks.

mod capture;
mod dodge;
mod duel;
mod ledger;
mod patrol;
mod retake;
mod supply;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use super::skill::{Skill, Traits};
use super::survey::Survey;
use super::travel::{Goal, Going, Traveller};
use super::{Bid, Step};
use crate::ids::{BaseId, SeatId};
use crate::input::Input;
use crate::scene::{Base, Tank};
use crate::units::{GameTime, Square, Ticks};
pub(super) use dodge::dodge;
use duel::Duellist;
use ledger::Ledger;
use retake::Retake;

/// With no way to any base that it wants for this long, a new tank is the only way off the island.
const MAROONED: Ticks = Ticks::seconds(25.0);
/// With this much armour or less, a trip to a base is a retreat.
const HURT: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mission {
    Refuel(BaseId),
    Capture(BaseId),
    Hunt(SeatId),
    Hide(Square),
    Roam(Square),
    Scuttle,
}

impl Mission {
    /// Where it leads, if one tank there is enough.
    pub fn place(self, survey: &Survey) -> Option<Square> {
        match self {
            Self::Capture(id) => base(survey, id).map(|base| base.square),
            _ => None,
        }
    }
}

pub(super) struct War {
    traits: &'static Traits,
    rng: Rng,
    ledger: Ledger,
    duellist: Duellist,
    retake: Retake,
    /// When this bot first took the field.
    began: Option<GameTime>,
    /// The base under siege, and the square to shell it from.
    stand: Option<(BaseId, Square)>,
    /// Since when there has been no way to any base that it wants.
    cut_off: Option<GameTime>,
    /// How many new tanks it has tried that were no better off.
    false_starts: u8,
}

impl War {
    pub fn new(skill: Skill, mut rng: Rng) -> Self {
        Self {
            traits: skill.traits(),
            ledger: Ledger::default(),
            duellist: Duellist::new(skill.traits(), rng.fork()),
            retake: Retake::default(),
            rng,
            began: None,
            stand: None,
            cut_off: None,
            false_starts: 0,
        }
    }

    /// Forgets what went with the last tank.
    pub fn reset(&mut self) {
        (self.stand, self.retake) = (None, Retake::default());
        if self.cut_off.take().is_some() {
            self.false_starts = self.false_starts.saturating_add(1);
        }
    }

    pub fn observe(&mut self, survey: &Survey) {
        self.began.get_or_insert(survey.now());
        self.duellist.observe(survey);
        self.retake.observe(survey);
    }

    pub fn bids(
        &mut self,
        survey: &Survey,
        traveller: &Traveller,
        current: Option<Mission>,
    ) -> Vec<Bid<Mission>> {
        self.ledger.observe(survey);
        self.stand.take_if(|(id, _)| current != Some(Mission::Capture(*id)));
        let mut bids = Vec::new();
        for base in &survey.scene.bases {
            let [is_refuelling, is_capturing] =
                [Mission::Refuel(base.id), Mission::Capture(base.id)].map(|it| current == Some(it));
            bids.extend(self.bid_to_refuel(survey, traveller, base, is_refuelling));
            bids.extend(self.bid_to_capture(survey, traveller, base, is_capturing));
        }
        bids.extend(foes(survey).filter_map(|foe| self.bid_to_hunt(survey, traveller, foe)));
        bids.extend(self.bid_to_hide(survey, traveller));
        bids.extend(self.bid_to_scuttle(survey, traveller));
        bids
    }

    fn bid_to_scuttle(&mut self, survey: &Survey, traveller: &Traveller) -> Option<Bid<Mission>> {
        let wanted = || survey.scene.bases.iter().filter(|base| !base.allegiance.is_friendly());
        let is_cut_off = wanted().next().is_some()
            && wanted().all(|base| traveller.time_to(base.square).is_none());
        self.cut_off = self.cut_off.or(Some(survey.now())).filter(|_| is_cut_off);
        let patience = MAROONED * (1.0 + f64::from(self.false_starts));
        (survey.now().since(self.cut_off?) > patience && !survey.me.afloat)
            .then_some(Bid { errand: Mission::Scuttle, worth: 0.5 })
    }

    pub fn step(&mut self, mission: Mission, survey: &Survey, traveller: &mut Traveller) -> Step {
        if let Mission::Refuel(id) | Mission::Capture(id) = mission
            && let Some(step) =
                base(survey, id).and_then(|it| self.retake.step(survey, traveller, it))
        {
            return step;
        }
        match mission {
            Mission::Refuel(id) => {
                base(survey, id).map_or(Step::Failed, |base| self.refuel(survey, traveller, base))
            }
            Mission::Capture(id) => {
                base(survey, id).map_or(Step::Failed, |base| self.capture(survey, traveller, base))
            }
            Mission::Hunt(seat) => patrol::hunt(survey, traveller, seat),
            Mission::Hide(thicket) => patrol::hide(survey, traveller, thicket),
            Mission::Roam(square) => arrive(traveller.go(survey, Goal::Over(square)), Step::Done),
            Mission::Scuttle => arrive(traveller.go(survey, Goal::Overboard), Step::Done),
        }
    }

    /// The keys for a fight that comes before the errand in hand.
    pub fn fight(&mut self, survey: &Survey, current: Option<Mission>) -> Option<Input> {
        let here = survey.me.position.square();
        let refuge = match current {
            Some(Mission::Refuel(id)) => base(survey, id).map(|base| base.square),
            Some(Mission::Hide(thicket)) => Some(thicket),
            _ => None,
        };
        let is_retreating = survey.me.stocks.armour <= HURT && refuge.is_some_and(|at| at != here);
        self.duellist.fight(survey, is_retreating)
    }
}

fn base<'a>(survey: &'a Survey, id: BaseId) -> Option<&'a Base> {
    survey.scene.bases.iter().find(|base| base.id == id)
}

/// The enemy tanks in sight.
fn foes<'a>(survey: &'a Survey) -> impl Iterator<Item = &'a Tank> {
    survey.scene.tanks.iter().filter(|tank| !tank.allegiance.is_friendly())
}

/// How an errand goes that is a journey and `then` something else.
fn arrive(going: Going, then: Step) -> Step {
    match going {
        Going::Under(orders) => Step::Do(orders),
        Going::Arrived => then,
        Going::NoWay => Step::Failed,
    }
}
