//! A computer player. It sees a [`Scene`] and holds down keys, as a person does.
//!
//! It picks an [`errand`], finds a [`route`] over its [`survey`] of the land, and then [`drive`]s
//! along it, breaking off for [`gunnery`] when an enemy is in range.

mod drive;
mod errand;
mod gunnery;
mod orders;
mod route;
mod skill;
mod survey;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use crate::input::{Input, Pilot};
use crate::scene::{Phase, Scene};
use crate::units::{GameTime, Position, Ticks, Wu};
use errand::{Agenda, Errand};
use gunnery::Gunner;
use route::{Goal, Route};
use orders::{Bid, Orders, Step};
pub use skill::{Skill, UnknownSkill};
use survey::Survey;

/// How long a route is trusted, at most. It varies, so that bots do not all think at once.
const RETHINK: Ticks = Ticks::seconds(2.0);
/// The least time between two searches for a route.
const SEARCH_GAP: Ticks = Ticks::seconds(0.2);
/// A tank that should be driving, and gains less than a square in this time, is stuck.
const PATIENCE: Ticks = Ticks::seconds(6.0);

const NAMES: [&str; 16] = [
    "Rivetbot", "Cogbot", "Boltbot", "Gearbot", "Tinbot", "Rustbot", "Sparkbot", "Clankbot",
    "Valvebot", "Crankbot", "Diodebot", "Servobot", "Wirebot", "Fusebot", "Chipbot", "Dynabot",
];

/// A name that nobody will take for a person's. There is one for each seat, and then they repeat.
pub fn name(index: usize) -> &'static str {
    NAMES[index % NAMES.len()]
}

pub struct Bot {
    rng: Rng,
    agenda: Agenda,
    gunner: Gunner,
    trip: Option<Trip>,
    searched_at: GameTime,
    /// Where and when the tank was last seen to be getting somewhere.
    headway: (Position, GameTime),
}

/// An errand under way.
struct Trip {
    errand: Errand,
    route: Route,
    rethink_at: GameTime,
}

impl Bot {
    /// Bots with the same seed, shown the same scenes, do the same.
    pub fn new(_skill: Skill, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            agenda: Agenda::new(rng.fork()),
            gunner: Gunner::new(rng.fork()),
            rng,
            trip: None,
            searched_at: GameTime::default(),
            headway: Default::default(),
        }
    }

    fn play(&mut self, survey: &Survey) -> Input {
        self.agenda.observe(survey, self.errand());
        self.notice_if_stuck(survey);
        self.plan(survey);
        let errand = self.errand();
        let goal = errand.and_then(|errand| errand.goal(survey));
        let arrived =
            goal.is_some_and(|goal| goal.is_met(survey, survey.me.position, survey.me.afloat));
        let refuelling = matches!(errand, Some(Errand::Refuel(_)));

        let fleeing = refuelling && !arrived;
        let duel = if fleeing { None } else { self.gunner.duel(survey, !refuelling) };
        if arrived || duel.is_some() {
            self.headway = (survey.me.position, survey.now());
        }
        match (duel, goal, &mut self.trip) {
            (Some(duel), ..) => duel,
            (_, Some(Goal::InRangeOf(target)), _) if arrived => gunnery::shell(survey, target),
            (_, Some(goal), Some(trip)) => drive::follow(survey, &mut trip.route, goal),
            _ => drive::HALT,
        }
    }

    fn errand(&self) -> Option<Errand> {
        self.trip.as_ref().map(|trip| trip.errand)
    }

    fn notice_if_stuck(&mut self, survey: &Survey) {
        let (place, since) = self.headway;
        let stuck = survey.now().since(since) > PATIENCE;
        if stuck || place.distance(survey.me.position) > Wu::SQUARE {
            self.headway = (survey.me.position, survey.now());
        }
        if let Some(trip) = self.trip.take_if(|_| stuck) {
            self.agenda.back_out_of(trip.errand, survey);
        }
    }

    /// Searches for at most one route, so that no call to `steer` takes long.
    fn plan(&mut self, survey: &Survey) {
        let now = survey.now();
        let is_sound = |trip: &Trip| {
            now < trip.rethink_at
                && trip.route.passes_near(survey.me)
                && self.agenda.still_wants(trip.errand, survey)
        };
        if self.trip.as_ref().is_some_and(is_sound) || now.since(self.searched_at) < SEARCH_GAP {
            return;
        }
        self.searched_at = now;
        let errand = self.agenda.choose(survey, self.errand());
        let rethink_at = now + RETHINK * (0.5 + self.rng.f64() / 2.0);
        let route = errand.goal(survey).and_then(|goal| Route::find(survey, goal));
        self.trip = route.map(|route| Trip { errand, route, rethink_at });
        self.agenda.note_search(errand, self.trip.is_some(), now);
    }
}

impl Pilot for Bot {
    fn steer(&mut self, scene: &Scene) -> Input {
        match (&scene.phase, &scene.me) {
            (Phase::Playing { .. }, Some(me)) if me.respawn_in.is_none() => {
                self.play(&Survey::new(scene, me))
            }
            _ => {
                self.trip = None;
                self.agenda.start_afresh(scene.now);
                Input::default()
            }
        }
    }
}

impl std::fmt::Debug for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bot").field("errand", &self.errand()).finish_non_exhaustive()
    }
}
