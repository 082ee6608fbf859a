//! The keys that keep a tank on its route and out of the sea.

use super::gunnery;
use super::route::{Goal, Place, Route};
use super::survey::{Survey, squares_along};
use crate::input::Input;
use crate::rules;
use crate::terrain::Terrain;
use crate::units::{Facing, Heading, Position, Speed, Ticks, Wu};

pub(super) const HALT: Input = Input {
    accelerate: false,
    brake: true,
    left: false,
    right: false,
    fire: false,
    drop_mine: false,
    sight_out: false,
    sight_in: false,
};

/// Half of what one press turns on a road, in bradians. Any less and the tank would dither.
const CLOSE_ENOUGH: f64 = 2.0;
/// Off course by more bradians than this, a tank stops to turn.
const WAY_OFF: f64 = 40.0;
/// Off course by more than this, it slows down.
const OFF: f64 = 20.0;
const CAREFUL: Speed = Speed(6.0);
/// Too slow to run up a bank by mistake.
const CRUISING: Speed = Speed(15.0);
const FLAT_OUT: Speed = Speed(f64::INFINITY);
/// With more shells than this, trees are quicker shot than driven through.
const SHELLS_TO_SPARE: u8 = 28;

pub(super) fn follow(survey: &Survey, route: &mut Route, goal: Goal) -> Input {
    let me = survey.me;
    let ahead = route.ahead_of(me);
    let Some(next) = ahead.first() else { return HALT };
    if survey.terrain(next.square).is_wall() {
        return gunnery::shell(survey, next.square);
    }
    let course = me.position.heading_to(mark(survey, ahead));
    if goal == Goal::Overboard {
        return Input { accelerate: true, brake: false, ..turn_to(survey, course) };
    }
    let here = me.position.square();
    let is_parking = me.position.distance(here.centre()) < Wu::squares(0.25) + braking(me.speed);
    if goal == Goal::Onto(here) && is_parking {
        return HALT;
    }
    let off_course = me.heading.turn_to(course).abs();
    let limit = match off_course {
        WAY_OFF.. => Speed::ZERO,
        OFF.. => CAREFUL,
        _ => speed_limit(survey, ahead),
    };
    let is_tree_next = survey.terrain(next.square) == Terrain::Forest;
    let fire = is_tree_next && me.stocks.shells > SHELLS_TO_SPARE && {
        let mut line = squares_along(me.position, me.heading, Wu::squares(1.5));
        line.next() == Some(next.square) && next.square.centre().distance(me.position) > Wu::SQUARE
    };
    Input { fire, ..head(survey, course, limit) }
}

/// The point to steer for: as far along the route as a straight line does as well.
fn mark(survey: &Survey, ahead: &[Place]) -> Position {
    let from = survey.me.position;
    let is_straight_run = |&last: &usize| {
        let (passed, to) = (&ahead[..=last], ahead[last].square.centre());
        let is_easy = |square| {
            let is_firm = survey.is_firm(square) && !survey.me.afloat;
            last == 0 || is_firm || passed.iter().any(|place| place.square == square)
        };
        let mut squares = passed.iter().map(|place| place.square).chain([from.square()]);
        let may_wade = squares.any(|square| survey.terrain(square) == Terrain::River);
        squares_along(from, from.heading_to(to), from.distance(to)).all(is_easy)
            && survey.has_elbow_room(to, may_wade)
    };
    // Boarding and landing are done squarely, with no thought for what comes after.
    let shore = ahead.iter().position(|place| place.afloat != survey.me.afloat);
    let in_view = shore.map_or(ahead.len(), |shore| shore + 1).min(3);
    let last = (0..in_view).rev().find(is_straight_run);
    // With a corner in the way of even the next square, the middle of this one is clear of it.
    last.map_or(from.square(), |last| ahead[last].square).centre()
}

/// How fast the tank may go now, and still slow down for what is coming.
fn speed_limit(survey: &Survey, ahead: &[Place]) -> Speed {
    let me = survey.me;
    let landing = ahead.iter().take(2).find(|place| me.afloat && !place.afloat);
    if landing.is_some_and(|place| survey.terrain(place.square) != Terrain::Road) {
        return FLAT_OUT;
    }
    let limits = ahead.iter().take(4).enumerate().filter_map(|(index, place)| {
        let at = place.square.centre();
        let there = match ahead.get(index + 1) {
            None => Speed(2.0),
            Some(after) => {
                let bend = me.heading.turn_to(at.heading_to(after.square.centre())).abs();
                let is_tight = place.square.ring(1).any(|next| {
                    survey.is_solid(next)
                        || survey.is_deadly(next, place.afloat)
                        || survey.terrain(next).is_water() != place.afloat
                });
                let must_stop = survey.terrain(after.square).is_wall();
                (must_stop || is_tight && bend > OFF).then_some(CAREFUL)?
            }
        };
        let room = (me.position.distance(at) - Wu::squares(0.3)).max(Wu::ZERO);
        Some(Speed((there.0.powi(2) + 2.0 * rules::tank::ACCELERATION.0 * room.0).sqrt()))
    });
    limits.fold(if me.afloat { CRUISING } else { FLAT_OUT }, Speed::min)
}

/// Turns towards `course` at up to `limit`, but never so that it could not stop short of death.
pub(super) fn head(survey: &Survey, course: Heading, limit: Speed) -> Input {
    let me = survey.me;
    let mut input = turn_to(survey, course);
    let can_stop = |facing: Facing, speed: Speed| {
        let reaction = speed * (rules::PILOT_INTERVAL + Ticks::ONE);
        survey.is_safe_ahead(facing.heading(), braking(speed) + reaction)
    };
    let swing = 2.0 * CLOSE_ENOUGH * (f64::from(input.right) - f64::from(input.left));
    let facings = [me.heading.facing(), me.heading.turned(swing).facing()];
    if !can_stop(facings[1], me.speed) && can_stop(facings[0], me.speed) {
        return HALT;
    }
    let faster = me.speed + rules::tank::ACCELERATION * rules::PILOT_INTERVAL.0;
    let is_safe_at = |speed| facings.iter().all(|&facing| can_stop(facing, speed));
    input.accelerate = faster <= limit && is_safe_at(faster);
    input.brake = me.speed > limit || !is_safe_at(me.speed);
    input
}

/// Brakes, and turns towards `course`.
pub(super) fn turn_to(survey: &Survey, course: Heading) -> Input {
    let turn = survey.me.heading.turn_to(course);
    Input { left: turn < -CLOSE_ENOUGH, right: turn > CLOSE_ENOUGH, ..HALT }
}

fn braking(speed: Speed) -> Wu {
    Wu(speed.0.powi(2) / (2.0 * rules::tank::ACCELERATION.0))
}
