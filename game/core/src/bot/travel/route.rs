//! Keeping to a route: where to steer for, and how fast.

use std::f64::consts::TAU;

use super::atlas::{Atlas, Bounds, Tile};
use super::cost::{Place, pace};
use super::goal::{EXACT, Goal};
use super::helm::{self, HALT, braking, slowing_to};
use super::landing::Landing;
use crate::bot::survey::{Survey, squares_along};
use crate::input::Input;
use crate::rules::tank;
use crate::terrain::Terrain;
use crate::units::{Heading, Position, Speed, Square, Wu};

/// How many places ahead the tank looks for a short cut, and for what it must slow down for.
const LOOKAHEAD: usize = 5;
/// Less than a tank's radius, since it slides round a corner that it only grazes.
const ELBOW: Wu = Wu(72.0);
/// How far a turn may carry the tank wide: with something to hit, and in the open.
const SWING: (Wu, Wu) = (Wu(60.0), Wu(200.0));
/// Round a right angle and round half of one, with something to hit.
const CORNERING: (Speed, Speed) = (Speed(7.0), Speed(12.0));
/// Too slow to run up a bank by mistake.
const CRUISING: Speed = Speed(15.5);
const FLAT_OUT: Speed = Speed(f64::INFINITY);
/// The tank steers round another that is nearer than this, and ahead.
const PASSING: Wu = Wu::squares(2.5);

pub(super) struct Route {
    places: Vec<Place>,
    /// The index of the last place that the tank has reached or passed.
    reached: usize,
    /// The index of the place that it steers for.
    mark: usize,
    /// In how many calls it looks for a better mark.
    looks_in: u8,
}

impl Route {
    /// `places` is never empty.
    pub fn new(places: Vec<Place>) -> Self {
        Self { places, reached: 0, mark: 0, looks_in: 0 }
    }

    /// The last place reached, and all those after it.
    pub fn rest(&self) -> &[Place] {
        &self.places[self.reached..]
    }

    pub fn end(&self) -> Place {
        self.places[self.places.len() - 1]
    }

    /// Notes how far the tank has come, and says whether it is still on the route.
    pub fn keep_up(&mut self, survey: &Survey) -> bool {
        let (me, here) = (survey.me, Place::of(survey));
        let distance = |place: &Place| place.square.centre().distance(me.position).0;
        let near = self.rest().iter().enumerate().take(LOOKAHEAD + 2).filter(|(index, place)| {
            // A place beyond the mark may be near, and yet behind a wall.
            **place == here
                || place.afloat == here.afloat && self.reached + index < self.mark.max(1)
        });
        let nearest = near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        if let Some((passed @ 1.., _)) = nearest {
            (self.reached, self.looks_in) = (self.reached + passed, 0);
        }
        let last = self.places[self.reached];
        last.afloat == here.afloat && last.square.axis_distance(here.square) <= 2
    }

    /// The keys that follow the route, stopping short of the place so many ahead, if one is given.
    pub fn follow(
        &mut self,
        survey: &Survey,
        atlas: &Atlas,
        goal: Goal,
        obstacle: Option<usize>,
    ) -> Input {
        let me = survey.me;
        let last = obstacle.map_or(self.places.len(), |ahead| self.reached + ahead) - 1;
        if self.looks_in == 0 || self.mark > last {
            (self.mark, self.looks_in) = (self.best_mark(survey, atlas, last), 4);
        }
        self.looks_in -= 1;
        let is_whole = obstacle.is_none();
        let end = match goal {
            Goal::At(spot) if is_whole && spot.square() == self.end().square => spot,
            _ => self.places[last].square.centre(),
        };
        let mark = if self.mark == last { end } else { self.places[self.mark].square.centre() };
        let stops = !is_whole || !matches!(goal, Goal::Over(_) | Goal::Overboard);
        let to_end = me.position.distance(end);
        if stops && self.mark == last && to_end < EXACT * 0.75 {
            return HALT;
        }

        let narrow = self.narrow_landing(survey, atlas, self.mark);
        let direct = narrow.filter(|it| it.is_lined_up(me.position)).map(Landing::course);
        let course =
            passing(survey, atlas, mark).or(direct).unwrap_or(me.position.heading_to(mark));
        let mut limit = self.limit_for_bends(survey, atlas, last);
        if stops && last - self.reached <= LOOKAHEAD {
            limit = limit.min(slowing_to(Speed::ZERO, to_end - Wu(2.0 * me.speed.0 + 6.0)));
        }
        let is_landing = me.afloat && !self.places[self.mark].afloat;
        if is_landing {
            limit = FLAT_OUT;
        } else if me.afloat && is_tight(atlas, Place::of(survey)) {
            limit = limit.min(CRUISING);
        }
        let limit = limit.min(limit_for_turn(survey, atlas, course, me.position.distance(mark)));
        let mut input = helm::head(survey, course, limit);
        // Only the facing moves the tank, so finer steering would be mere fidgeting.
        if me.heading.facing() == course.facing() && me.heading.turn_to(course).abs() < 5.0 {
            (input.left, input.right) = (false, false);
        }
        input
    }

    /// The landing at this place of the route, if it has to be made straight.
    fn narrow_landing(&self, survey: &Survey, atlas: &Atlas, index: usize) -> Option<Landing> {
        Landing::ending_at(&self.places, index).filter(|it| survey.me.afloat && it.is_narrow(atlas))
    }

    /// As far along the route as a straight line does as well.
    fn best_mark(&self, survey: &Survey, atlas: &Atlas, last: usize) -> usize {
        let (from, afloat) = (survey.me.position, survey.me.afloat);
        // Boarding and landing are done squarely, with no thought for what comes after.
        let shore = self.rest().iter().take(LOOKAHEAD).position(|place| place.afloat != afloat);
        let farthest = last.min(self.reached + shore.unwrap_or(LOOKAHEAD));
        let landing =
            self.narrow_landing(survey, atlas, farthest).filter(|_| farthest > self.reached);
        let is_lined_up = landing.map(|landing| landing.is_lined_up(from));
        if is_lined_up == Some(true) && farthest == self.reached + 1 {
            return farthest;
        }
        let farthest = farthest - usize::from(is_lined_up == Some(false));
        let is_straight_run = |&index: &usize| {
            let passed = &self.places[self.reached..=index];
            let is_planned =
                |square| square == from.square() || passed.iter().any(|it| it.square == square);
            let ground = |place: &Place| pace(atlas.tile(place.square).terrain, afloat);
            let best = passed.iter().map(ground).min().unwrap_or_default();
            let guns = passed.iter().map(|it| atlas.tile(it.square).guns).min().unwrap_or_default();
            let is_clear = |square| is_planned(square) || is_free(atlas.tile(square), afloat);
            let is_as_good = |square| {
                let tile = atlas.tile(square);
                let is_no_worse = pace(tile.terrain, afloat) <= best && tile.guns <= guns;
                is_planned(square) || is_free(tile, afloat) && is_no_worse
            };
            let to = self.places[index].square.centre();
            let (course, length) = (from.heading_to(to), from.distance(to));
            let (east, south) = course.unit();
            let is_next = index == self.reached + 1;
            let suits = |square| if is_next { is_clear(square) } else { is_as_good(square) };
            squares_along(from, course, length).all(suits)
                && [-ELBOW.0, ELBOW.0].into_iter().all(|side| {
                    squares_along(from.shifted(-south * side, east * side), course, length)
                        .all(is_clear)
                })
        };
        let best = (self.reached + 1..=farthest).rev().find(is_straight_run);
        // With a corner in the way of even the next square, the middle of this one is clear of it.
        let is_centred = self.places[self.reached].square.centre().distance(from) < Wu(48.0);
        best.unwrap_or((self.reached + usize::from(is_centred)).min(last))
    }

    /// How fast the tank may go now, and still slow down for the tight bends that are coming.
    fn limit_for_bends(&self, survey: &Survey, atlas: &Atlas, last: usize) -> Speed {
        let step = |from: Square, to: Square| {
            (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y))
        };
        let bends = self.places[self.reached..=last].windows(3).take(3).filter_map(|bend| {
            let (into, out) =
                (step(bend[0].square, bend[1].square), step(bend[1].square, bend[2].square));
            let is_landing = bend[0].afloat && !bend[1].afloat;
            if into == out || is_landing || !is_tight(atlas, bend[1]) {
                return None;
            }
            let there = if into.0 * out.0 + into.1 * out.1 > 0 { CORNERING.1 } else { CORNERING.0 };
            let room = survey.me.position.distance(bend[1].square.centre()) - Wu::squares(0.5);
            Some(slowing_to(there, room))
        });
        bends.fold(FLAT_OUT, Speed::min)
    }
}

/// Whether a tank may stray on to `tile` and be none the worse.
pub(super) fn is_free(tile: Tile, afloat: bool) -> bool {
    let is_boarding = tile.terrain == Terrain::Boat && !afloat;
    !tile.is_solid() && !tile.is_mined && !is_boarding && tile.terrain.is_water() == afloat
}

fn is_tight(atlas: &Atlas, Place { square, afloat }: Place) -> bool {
    Bounds(square, square).widened(1).squares().any(|next| {
        let tile = atlas.tile(next);
        !is_free(tile, afloat) || pace(tile.terrain, afloat) > pace(Terrain::Forest, false)
    })
}

/// The most at which the tank can come round to `course` without swinging wide or circling.
fn limit_for_turn(survey: &Survey, atlas: &Atlas, course: Heading, to_mark: Wu) -> Speed {
    let radians = |bradians: f64| bradians * TAU / Heading::CIRCLE;
    let off = survey.me.heading.turn_to(course).abs();
    if off < 10.0 {
        return FLAT_OUT;
    }
    let (sine, cosine) = radians(off).sin_cos();
    let swing = if is_tight(atlas, Place::of(survey)) { SWING.0 } else { SWING.1 };
    let circling = to_mark.0 / if cosine > 0.0 { 2.5 * sine } else { 4.0 };
    let radius = (swing.0 / (1.0 - cosine)).min(circling);
    Speed(radius * radians(helm::turn_rate(survey)))
}

/// A course round a tank that is in the way of `mark`, if there is one and room to pass it.
fn passing(survey: &Survey, atlas: &Atlas, mark: Position) -> Option<Heading> {
    let me = survey.me;
    let near = PASSING.min(me.position.distance(mark));
    let mut others = survey.scene.tanks.iter().filter(|tank| tank.seat != me.seat);
    let other = others.find(|tank| tank.position.distance(me.position) < near)?;
    let bearing = me.position.heading_to(other.position);
    let off = bearing.turn_to(me.position.heading_to(mark));
    let share = (tank::SPACING / me.position.distance(other.position)).min(1.0);
    let wide = share.asin() * Heading::CIRCLE / TAU;
    let is_leaving = other.speed >= me.speed && other.heading.turn_to(bearing).abs() < 40.0;
    if off.abs() >= wide || is_leaving && other.speed > Speed::ZERO {
        return None;
    }
    // Head on, both keep to the right.
    let sides = if off < -4.0 { [-wide, wide] } else { [wide, -wide] };
    sides.into_iter().map(|side| bearing.turned(side)).find(|&course| {
        squares_along(me.position, course, Wu::SQUARE + braking(me.speed))
            .all(|square| is_free(atlas.tile(square), me.afloat))
    })
}
