//! Choosing among the errands on offer, and remembering which went badly.

use std::collections::BTreeMap;

use super::Bid;
use super::survey::Survey;
use super::war::Mission;
use super::works::Job;
use crate::scene::{BuilderStatus, Tank};
use crate::stocks::Stocks;
use crate::units::{GameTime, Position, Speed, Square, Ticks, Wu};

/// How long an errand that went badly is left alone.
const SULK: Ticks = Ticks::seconds(30.0);
/// Another errand has to be this much better to take the place of the one in hand.
const LOYALTY: f64 = 1.4;
/// What is left of the worth of an errand that an ally seems to have in hand.
const SECOND_FIDDLE: f64 = 0.25;
/// An errand on which the tank neither moves nor gains or spends anything for this long has failed.
pub(super) const PATIENCE: Ticks = Ticks::seconds(13.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Errand {
    War(Mission),
    Works(Job),
}

#[derive(Default)]
pub(super) struct Agenda {
    pub current: Option<Errand>,
    shunned_until: BTreeMap<Errand, GameTime>,
    /// How things stood when the tank was last seen to be getting somewhere.
    headway: (Position, Stocks, GameTime),
}

impl Agenda {
    pub fn mission(&self) -> Option<Mission> {
        if let Some(Errand::War(mission)) = self.current { Some(mission) } else { None }
    }

    pub fn job(&self) -> Option<Job> {
        if let Some(Errand::Works(job)) = self.current { Some(job) } else { None }
    }

    /// The best of the bids, if any will do.
    pub fn choose(
        &mut self,
        survey: &Survey,
        missions: Vec<Bid<Mission>>,
        jobs: Vec<Bid<Job>>,
    ) -> Option<Errand> {
        self.shunned_until.retain(|_, until| survey.now() < *until);
        let missions = missions.into_iter().map(|bid| (Errand::War(bid.errand), bid.worth));
        let jobs = jobs.into_iter().map(|bid| (Errand::Works(bid.errand), bid.worth));
        let open = missions.chain(jobs).filter(|(it, _)| !self.shunned_until.contains_key(it));
        let weighed = open.map(|(errand, worth)| (errand, worth * self.weight(survey, errand)));
        weighed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(errand, _)| errand)
    }

    fn weight(&self, survey: &Survey, errand: Errand) -> f64 {
        let place = match errand {
            Errand::War(mission) => mission.place(survey),
            Errand::Works(job) => job.place(survey),
        };
        let is_spoken_for = place.is_some_and(|place| is_left_to_an_ally(survey, place));
        let loyalty = if self.current == Some(errand) { LOYALTY } else { 1.0 };
        loyalty * if is_spoken_for { SECOND_FIDDLE } else { 1.0 }
    }

    /// Gives up the errand in hand, and leaves it alone for a while.
    pub fn give_up(&mut self, now: GameTime) {
        self.shunned_until.extend(self.current.take().map(|errand| (errand, now + SULK)));
    }

    /// Says so once, each time that the tank has got nowhere for too long.
    pub fn has_stalled(&mut self, survey: &Survey) -> bool {
        let (me, now) = (survey.me, survey.now());
        let (place, stocks, since) = self.headway;
        // What a river ruins is not spent, nor is wood that the builder takes out and brings back.
        let is_wading = !me.afloat && survey.terrain(me.position.square()).is_water();
        let has_traded = !is_wading && stocks.shells != me.stocks.shells
            || stocks.armour < me.stocks.armour
            || stocks.wood < me.stocks.wood && me.builder == BuilderStatus::Aboard;
        let has_moved_on = place.distance(me.position) > Wu::squares(2.0) || has_traded;
        self.headway.1 = Stocks { wood: stocks.wood, ..me.stocks };
        let has_stalled = !has_moved_on && now.since(since) > PATIENCE;
        if has_moved_on || has_stalled {
            self.headway = (me.position, me.stocks, now);
        }
        has_stalled
    }
}

/// Whether an ally is nearer to `place`, and either making for it or at work there.
/// Both bots see the same two tanks, so they agree with no word said, and a person is read alike.
fn is_left_to_an_ally(survey: &Survey, place: Square) -> bool {
    let (me, place) = (survey.me, place.centre());
    let has_it_in_hand = |ally: &Tank| {
        let distance = ally.position.distance(place);
        let is_facing = ally.heading.turn_to(ally.position.heading_to(place)).abs() < 32.0;
        distance < me.position.distance(place)
            && (distance < Wu::squares(3.0)
                || is_facing && (ally.speed > Speed::ZERO || distance < Wu::squares(9.0)))
    };
    let mut tanks = survey.scene.tanks.iter();
    tanks.any(|tank| tank.allegiance.is_friendly() && tank.seat != me.seat && has_it_in_hand(tank))
}
