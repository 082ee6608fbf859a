//! Aiming and firing.

use fastrand::Rng;

use super::drive;
use super::survey::{Survey, squares_along};
use crate::input::Input;
use crate::rules;
use crate::scene::Tank;
use crate::units::{GameTime, Heading, Position, Speed, Square, Ticks, Wu};

/// A bot leaves its gunsight fully out, as a new tank has it.
pub(super) const RANGE: Wu = rules::tank::GUNSIGHT_MAX;
/// In a duel it closes to this distance.
const POINT_BLANK: Wu = Wu::squares(4.5);
/// How long it takes to notice an enemy, and then how long each misjudgement lasts.
const REACTION: Ticks = Ticks::seconds(0.6);
/// The most by which it misjudges a tank's bearing, in bradians.
const WOBBLE: f64 = 6.0;

/// Fights other tanks, no better than a person might.
pub(super) struct Gunner {
    rng: Rng,
    /// When the enemy now in range came into it.
    sighted: Option<GameTime>,
    error: f64,
    error_until: GameTime,
}

impl Gunner {
    pub fn new(rng: Rng) -> Self {
        Self { rng, sighted: None, error: 0.0, error_until: GameTime::default() }
    }

    /// The keys for fighting the nearest enemy tank, if there is one to fight.
    pub fn duel(&mut self, survey: &Survey, may_advance: bool) -> Option<Input> {
        let (me, now) = (survey.me, survey.now());
        let distance = |tank: &Tank| me.position.distance(tank.position);
        let can_fight = me.stocks.shells > 0 && !survey.terrain(me.position.square()).is_water();
        let enemy = quarry(survey)
            .filter(|tank| can_fight && distance(tank) <= RANGE + Wu::SQUARE)
            .filter(|tank| survey.has_line_of_fire(me.position, false, tank.position))
            .min_by(|a, b| distance(a).0.total_cmp(&distance(b).0));
        self.sighted = enemy.and(self.sighted.or(Some(now)));
        let enemy = enemy.filter(|_| self.sighted.is_some_and(|at| now.since(at) >= REACTION))?;

        if now >= self.error_until {
            self.error = WOBBLE * (2.0 * self.rng.f64() - 1.0);
            self.error_until = now + REACTION;
        }
        let mark = lead(me.position, enemy);
        let bearing = me.position.heading_to(mark).turned(self.error);
        let advance = may_advance
            && distance(enemy) > POINT_BLANK
            && squares_along(me.position, me.heading, Wu::squares(1.5))
                .all(|at| survey.is_firm(at));
        if !advance && distance(enemy) > RANGE {
            return None;
        }
        let limit = if advance { Speed(10.0) } else { Speed::ZERO };
        let fire = distance(enemy) <= RANGE && is_on_target(survey, bearing, distance(enemy));
        Some(Input { fire, ..drive::head(survey, bearing, limit) })
    }
}

/// The enemy tanks that are fair game. One hit would sink a tank that has only just set sail.
pub(super) fn quarry<'a>(survey: &'a Survey) -> impl Iterator<Item = &'a Tank> {
    survey.scene.tanks.iter().filter(|tank| !tank.allegiance.is_friendly() && !tank.afloat)
}

/// Stops, and fires at what stands on `target`.
pub(super) fn shell(survey: &Survey, target: Square) -> Input {
    let (from, to) = (survey.me.position, target.centre());
    let bearing = from.heading_to(to);
    let fire = is_on_target(survey, bearing, from.distance(to));
    Input { fire, ..drive::head(survey, bearing, Speed::ZERO) }
}

/// Where `tank` will be when a shell from `gun` gets there, if it holds its course.
fn lead(gun: Position, tank: &Tank) -> Position {
    let after_flight_to = |mark: Position| {
        let flight = gun.distance(mark) / rules::shell::SPEED;
        tank.position.moved(tank.heading.facing().heading(), tank.speed * flight)
    };
    after_flight_to(after_flight_to(tank.position))
}

/// Whether a shot now would pass close to the point `distance` along `bearing`, and by no ally.
fn is_on_target(survey: &Survey, bearing: Heading, distance: Wu) -> bool {
    let me = survey.me;
    let miss = |point: Position, range| me.position.moved(me.heading, range).distance(point);
    let is_in_the_way = |tank: &Tank| {
        let range = me.position.distance(tank.position);
        range < distance && miss(tank.position, range) < Wu::SQUARE
    };
    let mut allies = survey
        .scene
        .tanks
        .iter()
        .filter(|tank| tank.allegiance.is_friendly() && tank.seat != me.seat);
    miss(me.position.moved(bearing, distance), distance) < Wu::squares(0.45)
        && !allies.any(is_in_the_way)
}
