//! Fighting another tank.

use fastrand::Rng;

use super::foes;
use crate::bot::gunnery::{self, RANGE};
use crate::bot::skill::Traits;
use crate::bot::survey::{Survey, squares_along};
use crate::bot::travel;
use crate::input::Input;
use crate::rules;
use crate::scene::{Activity, Tank};
use crate::units::{GameTime, Speed, Ticks, Wu};

/// A shell at the end of its flight still hits a tank this far off.
const REACH: Wu = Wu(RANGE.0 + rules::shell::REACH.0 * 0.8);
/// It starts to bring its gun round when an enemy is this near.
const ALERT: Wu = Wu::squares(9.0);
/// Every hit shoves the target away, so it closes to well within range.
const CLOSE: Wu = Wu::squares(4.5);
/// How long each misjudgement lasts.
const MISJUDGEMENT: Ticks = Ticks::seconds(0.6);
/// A fight in which it has not fired for this long is not one.
const STALEMATE: Ticks = Ticks::seconds(4.0);
/// Within this many bradians, a tank is pointing at something.
const POINTING: f64 = 40.0;

pub(super) struct Duellist {
    traits: &'static Traits,
    rng: Rng,
    /// When the enemy now in range came into it.
    sighted: Option<GameTime>,
    error: f64,
    error_until: GameTime,
    shells: u8,
    fired_at: GameTime,
    truce_until: GameTime,
}

impl Duellist {
    pub fn new(traits: &'static Traits, rng: Rng) -> Self {
        let start = GameTime::default();
        Self {
            traits,
            rng,
            sighted: None,
            error: 0.0,
            error_until: start,
            shells: 0,
            fired_at: start,
            truce_until: start,
        }
    }

    pub fn observe(&mut self, survey: &Survey) {
        let shells = survey.me.stocks.shells;
        if shells < std::mem::replace(&mut self.shells, shells) {
            self.fired_at = survey.now();
        }
    }

    /// Lets go of the trigger between shots, for as long as this skill does.
    pub fn pace(&self, survey: &Survey, input: Input) -> Input {
        let is_ready = survey.now().since(self.fired_at) >= self.traits.trigger;
        Input { fire: input.fire && is_ready, ..input }
    }

    /// The keys for fighting, if there is a fight to be had. A tank that `is_retreating` fights
    /// only when it is too late to run.
    pub fn fight(&mut self, survey: &Survey, is_retreating: bool) -> Option<Input> {
        let (me, now) = (survey.me, survey.now());
        let is_able = me.stocks.shells > 0
            && !survey.terrain(me.position.square()).is_water()
            && now >= self.truce_until;
        if !is_able {
            self.sighted = None;
            return None;
        }
        let distance = |tank: &Tank| me.position.distance(tank.position);
        let enemy = foes(survey)
            .filter(|tank| distance(tank) < ALERT && self.is_fair_game(survey, tank, is_retreating))
            .min_by(|a, b| distance(a).0.total_cmp(&distance(b).0));
        self.sighted = enemy.and(self.sighted.or(Some(now)));
        let Some((enemy, sighted)) = enemy.zip(self.sighted) else {
            return (self.traits.is_wily && !is_retreating).then(|| snipe(survey)).flatten();
        };
        if now.since(sighted.max(self.fired_at)) > STALEMATE {
            self.truce_until = now + STALEMATE;
        }
        (now.since(sighted) >= self.traits.reaction).then(|| self.engage(survey, enemy))
    }

    fn is_fair_game(&self, survey: &Survey, tank: &Tank, is_retreating: bool) -> bool {
        let me = survey.me;
        let off_me = tank.heading.turn_to(tank.position.heading_to(me.position)).abs();
        let is_threat = off_me < POINTING;
        let is_fleeing = off_me > 2.0 * POINTING && tank.speed > Speed::ZERO;
        let mark = gunnery::lead(me.position, tank, self.traits.lead);
        let is_in_reach = me.position.distance(mark) < REACH;
        let is_ahead = me.heading.turn_to(me.position.heading_to(mark)).abs() < POINTING;
        let is_under_guns = survey.guns_covering(me.position.square()) > 0;
        let is_wanted = if is_retreating || is_under_guns {
            is_in_reach && is_threat && (is_ahead || me.position.distance(mark) < CLOSE)
        } else {
            is_in_reach || is_threat && self.traits.is_wily
        };
        // One hit sinks a tank that has only just set sail.
        is_wanted
            && (!tank.afloat || self.traits.is_wily)
            && !(is_fleeing && self.traits.is_merciful)
            && survey.has_line_of_fire(me.position, false, tank.position)
    }

    fn engage(&mut self, survey: &Survey, enemy: &Tank) -> Input {
        let (me, now) = (survey.me, survey.now());
        if now >= self.error_until {
            self.error = self.traits.wobble * (2.0 * self.rng.f64() - 1.0);
            self.error_until = now + MISJUDGEMENT;
        }
        let mark = gunnery::lead(me.position, enemy, self.traits.lead);
        let range = me.position.distance(mark);
        let bearing = me.position.heading_to(mark).turned(self.error);
        let guns = survey.guns_covering(me.position.square());
        let may_advance = range > CLOSE
            && !self.traits.is_merciful
            && me.heading.turn_to(bearing).abs() < POINTING / 2.0
            && squares_along(me.position, me.heading, Wu::squares(2.0))
                .all(|at| survey.is_firm(at) && survey.guns_covering(at) <= guns);
        let limit = if may_advance { Speed(12.0) } else { Speed::ZERO };
        let Input { accelerate, brake, .. } = travel::head(survey, bearing, limit);
        let fire = range < REACH && gunnery::is_on_target(survey, bearing, range);
        let (aim, sight_out) = (travel::turn_to(survey, bearing), me.gunsight < RANGE);
        self.pace(survey, Input { accelerate, brake, fire, sight_out, ..aim })
    }
}

/// Drops a shell on an enemy builder who has stopped in front of the gun.
fn snipe(survey: &Survey) -> Option<Input> {
    let me = survey.me;
    let (bearing, range) = survey.scene.builders.iter().find_map(|builder| {
        let at = builder.position;
        let (bearing, range) = (me.position.heading_to(at), me.position.distance(at));
        let is_target = !builder.allegiance.is_friendly()
            && matches!(builder.activity, Activity::Standing | Activity::Working)
            && range < RANGE
            && me.heading.turn_to(bearing).abs() < POINTING
            && survey.guns_covering(me.position.square()) == 0
            && survey.has_line_of_fire(me.position, false, at);
        is_target.then_some((bearing, range))
    })?;
    let (long, slack) = (me.gunsight - range, rules::tank::GUNSIGHT_STEP * 0.6);
    let (sight_in, sight_out) = (long > slack, long < slack * -1.0);
    let fire = !sight_in && !sight_out && gunnery::is_on_target(survey, bearing, range);
    Some(Input { fire, sight_in, sight_out, ..travel::turn_to(survey, bearing) })
}
