//! The quickest safe way to a goal, by land and by boat.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use pathfinding::prelude::astar;

use super::survey::Survey;
use crate::rules;
use crate::scene::OwnTank;
use crate::terrain::Terrain;
use crate::units::{Position, Square, Ticks, Wu};

/// How many places a search may visit before it settles for the nearest it has seen.
const SEARCH_LIMIT: usize = 3000;
/// A search that was cut short is worth following if it gains this much.
const WORTHWHILE_GAIN: Wu = Wu::squares(3.0);
/// What a square still to go is expected to cost. Guessing high keeps the search narrow.
const TYPICAL_SQUARE: Ticks = Ticks(24.0);

/// Time to shoot a wall down and crawl over its rubble, and to replace the shells.
const BREACHING: Ticks = Ticks::seconds(6.0);
const SHELLS_TO_BREACH: u8 = 5;
/// Wading loses shells and mines.
const WADING: Ticks = Ticks::seconds(6.0);
/// Lining up on a boat, and on the bank afterwards.
const BOARDING: Ticks = Ticks::seconds(3.0);
/// Passing next to something deadly means going slowly, and one shell's shove could be the end.
const BRINK: Ticks = Ticks::seconds(0.6);
/// Time within range of a pillbox counts this many times more, for each pillbox.
const UNDER_FIRE: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Onto(Square),
    /// Anywhere from which this square can be shelled.
    InRangeOf(Square),
    /// Deep sea, without a boat.
    Overboard,
}

impl Goal {
    pub fn is_met(self, survey: &Survey, at: Position, afloat: bool) -> bool {
        match self {
            Self::Onto(square) => at.square() == square,
            Self::InRangeOf(square) => {
                at.distance(square.centre()) <= super::gunnery::RANGE
                    && (afloat || !survey.terrain(at.square()).is_water())
                    && !survey.is_solid(at.square())
                    && survey.has_line_of_fire(at, afloat, square.centre())
            }
            Self::Overboard => !afloat && survey.terrain(at.square()) == Terrain::DeepSea,
        }
    }

    /// How far it is at least, from `square`.
    pub fn distance(self, square: Square) -> Wu {
        let to = |goal: Square| square.centre().distance(goal.centre());
        match self {
            Self::Onto(goal) => to(goal),
            Self::InRangeOf(goal) => (to(goal) - super::gunnery::RANGE).max(Wu::ZERO),
            Self::Overboard => Wu::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub square: Square,
    pub afloat: bool,
}

impl Place {
    fn of(tank: &OwnTank) -> Self {
        Self { square: tank.position.square(), afloat: tank.afloat }
    }
}

/// The places still to pass, beginning with the one where the tank last was. Never empty.
pub(super) struct Route(VecDeque<Place>);

impl Route {
    /// A way to `goal` or, if that takes too long to find, some way towards it.
    pub fn find(survey: &Survey, goal: Goal) -> Option<Self> {
        let start = Place::of(survey.me);
        let is_goal = |place: &Place| goal.is_met(survey, place.square.centre(), place.afloat);
        let distance = |place: Place| goal.distance(place.square);
        let (mut visited, mut nearest) = (0, start);
        let path = search(survey, goal, |&place| {
            visited += 1;
            if distance(place) < distance(nearest) {
                nearest = place;
            }
            is_goal(&place) || visited == SEARCH_LIMIT
        })?;
        if path.last().is_some_and(is_goal) {
            Some(Self(path.into()))
        } else if distance(start) - distance(nearest) >= WORTHWHILE_GAIN {
            search(survey, goal, |&place| place == nearest).map(|path| Self(path.into()))
        } else {
            None
        }
    }

    /// Whether `tank` is still on this route, and has not lost the boat that it needs.
    pub fn passes_near(&self, tank: &OwnTank) -> bool {
        let here = Place::of(tank);
        let is_near = |place: &Place| {
            place.afloat == here.afloat && place.square.axis_distance(here.square) <= 1
        };
        self.0.iter().take(3).any(is_near)
    }

    /// Forgets what `tank` has passed, and gives the places ahead; at the end, the last place.
    pub fn ahead_of(&mut self, tank: &OwnTank) -> &[Place] {
        let is_reached = |place: &Place| {
            place.square == tank.position.square()
                || place.square.centre().distance(tank.position) < Wu::squares(0.45)
        };
        let passed = self.0.iter().take(6).rposition(is_reached).unwrap_or(0);
        self.0.drain(..passed);
        let places = self.0.make_contiguous();
        &places[usize::from(places.len() > 1)..]
    }
}

fn search(survey: &Survey, goal: Goal, stop: impl FnMut(&Place) -> bool) -> Option<Vec<Place>> {
    let whole = |time: Ticks| time.0 as u32;
    let steps = |&from: &Place| {
        from.square.ring(1).filter_map(move |to| {
            step(survey, goal, from, to).map(|(place, time)| (place, whole(time)))
        })
    };
    let guess = |place: &Place| whole(TYPICAL_SQUARE * (goal.distance(place.square) / Wu::SQUARE));
    astar(&Place::of(survey.me), steps, guess, stop).map(|(path, _)| path)
}

/// Where a move to an adjoining square leaves the tank, and what it costs, if it can be made.
fn step(survey: &Survey, goal: Goal, from: Place, to: Square) -> Option<(Place, Ticks)> {
    let terrain = survey.terrain(to);
    let afloat = terrain == Terrain::Boat || from.afloat && terrain.is_water();
    let is_fatal = survey.is_deadly(to, afloat) && goal != Goal::Overboard;
    let is_too_thick = match terrain {
        Terrain::Wall => survey.me.stocks.shells < SHELLS_TO_BREACH,
        Terrain::DamagedWall => survey.me.stocks.shells == 0,
        _ => false,
    };
    if is_fatal || is_too_thick || survey.is_stronghold(to) {
        return None;
    }

    let crossing = |square| match survey.terrain(square) {
        Terrain::Boat if !from.afloat => BOARDING,
        _ if afloat => Wu::SQUARE / rules::tank::BOAT_SPEED,
        Terrain::Wall | Terrain::DamagedWall => BREACHING,
        Terrain::River | Terrain::DeepSea => WADING,
        firm => Wu::SQUARE / rules::ground::top_speed(firm),
    };
    let mut time = crossing(to);
    let (east, south) =
        (i32::from(to.x) - i32::from(from.square.x), i32::from(to.y) - i32::from(from.square.y));
    if east != 0 && south != 0 {
        // A diagonal move brushes the squares on both sides, and may stray into either.
        let sides = [Square::new(to.x, from.square.y), Square::new(from.square.x, to.y)];
        let is_open = |square| {
            !survey.is_solid(square)
                && !survey.is_deadly(square, afloat)
                && survey.terrain(square).is_water() == terrain.is_water()
        };
        if afloat != from.afloat || ![from.square, to].into_iter().chain(sides).all(is_open) {
            return None;
        }
        time = (time * 0.8 + (crossing(sides[0]) + crossing(sides[1])) * 0.1) * SQRT_2;
    } else if from.afloat && !afloat && terrain != Terrain::Road {
        // Only a road can be landed on slowly. Anywhere else needs room to stop.
        let run_out = [to.offset(east, south)?, to.offset(2 * east, 2 * south)?];
        if run_out.into_iter().any(|square| survey.is_deadly(square, false)) {
            return None;
        }
    }

    if to.neighbours().any(|next| survey.is_deadly(next, afloat)) {
        time += BRINK;
    }
    let exposure = UNDER_FIRE * survey.guns_covering(to) as f64 * if afloat { 4.0 } else { 1.0 };
    Some((Place { square: to, afloat }, time * (1.0 + exposure)))
}
