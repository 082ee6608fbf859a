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
    if goal == Goal::Onto(me.position.square()) && is_about_to_leave_or_still(survey) {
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

/// Whether a tank that has come to its last square should creep no nearer to the middle.
fn is_about_to_leave_or_still(survey: &Survey) -> bool {
    let me = survey.me;
    me.position.distance(me.position.square().centre()) < Wu::squares(0.25) + braking(me.speed)
}

/// The point to steer for: as far along the route as a straight line does as well.
fn mark(survey: &Survey, ahead: &[Place]) -> Position {
    let from = survey.me.position;
    let is_shortcut = |&last: &usize| {
        let (passed, to) = (&ahead[..=last], ahead[last].square.centre());
        let is_easy = |square| {
            let is_open = !survey.is_solid(square) && !survey.is_deadly(square, survey.me.afloat);
            let is_firm = matches!(survey.terrain(square), Terrain::Road | Terrain::Grass);
            let is_on_route = passed.iter().any(|place| place.square == square);
            is_open && (is_on_route || is_firm && !survey.me.afloat)
        };
        squares_along(from, from.heading_to(to), from.distance(to)).all(is_easy)
    };
    let last = (1..ahead.len().min(3)).rev().find(is_shortcut).unwrap_or(0);
    ahead[last].square.centre()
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
