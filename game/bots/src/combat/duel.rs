//! Fighting another tank.

use bolo_core::input::Input;
use bolo_core::rules;
use bolo_core::scene::{Activity, Tank};
use bolo_core::units::{GameTime, Speed, Ticks, Wu};
use fastrand::Rng;

use crate::aiming;
use crate::navigation;
use crate::params::SkillParams;
use crate::view::{BotView, squares_along};

/// It starts to bring its gun round when an enemy is this far out of range.
const ALERT_MARGIN: Wu = Wu::squares(4.0);
/// Every hit shoves the target away, so it closes to this share of its range.
const CLOSE_SHARE: f64 = 4.5 / 7.0;
/// How often a new aiming error is drawn.
const AIM_ERROR_INTERVAL: Ticks = Ticks::seconds(0.6);
/// After this long without firing, the bot breaks off the fight for as long again.
const STALEMATE_TIMEOUT: Ticks = Ticks::seconds(4.0);
/// Within this many bradians, a tank is pointing at something.
const POINTING: f64 = 40.0;

/// Picks an enemy tank in range, and aims and fires at it as well as the skill allows.
pub(super) struct Duel {
    params: &'static SkillParams,
    rng: Rng,
    /// When the enemy now in range came into it.
    sighted: Option<GameTime>,
    error: f64,
    error_until: GameTime,
    shells: u8,
    fired_at: GameTime,
    no_fight_until: GameTime,
}

impl Duel {
    pub fn new(params: &'static SkillParams, rng: Rng) -> Self {
        let start = GameTime::default();
        Self {
            params,
            rng,
            sighted: None,
            error: 0.0,
            error_until: start,
            shells: 0,
            fired_at: start,
            no_fight_until: start,
        }
    }

    pub fn observe(&mut self, view: &BotView) {
        let shells = view.me.stocks.shells;
        if shells < std::mem::replace(&mut self.shells, shells) {
            self.fired_at = view.now();
        }
    }

    /// Lets go of the trigger between shots, for as long as this skill does.
    pub fn limit_fire_rate(&self, view: &BotView, input: Input) -> Input {
        let is_ready = view.now().since(self.fired_at) >= self.params.shot_interval;
        Input { fire: input.fire && is_ready, ..input }
    }

    /// The keys for fighting, if there is a fight to be had. A tank that `is_retreating` fights
    /// only when it is too late to run.
    pub fn fight(&mut self, view: &BotView, is_retreating: bool) -> Option<Input> {
        let (me, now) = (view.me, view.now());
        let is_able = me.stocks.shells > 0
            && !view.terrain(me.position.square()).is_water()
            && now >= self.no_fight_until;
        if !is_able {
            self.sighted = None;
            return None;
        }
        let distance = |tank: &Tank| me.position.distance(tank.position);
        let enemy = view
            .enemies()
            .filter(|tank| {
                distance(tank) < view.rules.tank.range + ALERT_MARGIN
                    && self.should_attack(view, tank, is_retreating)
            })
            .min_by(|a, b| distance(a).0.total_cmp(&distance(b).0));
        self.sighted = enemy.and(self.sighted.or(Some(now)));
        let Some((enemy, sighted)) = enemy.zip(self.sighted) else {
            return (self.params.uses_tactics && !is_retreating)
                .then(|| shoot_builder(view))
                .flatten();
        };
        if now.since(sighted.max(self.fired_at)) > STALEMATE_TIMEOUT {
            self.no_fight_until = now + STALEMATE_TIMEOUT;
        }
        (now.since(sighted) >= self.params.reaction_time).then(|| self.engage(view, enemy))
    }

    fn should_attack(&self, view: &BotView, tank: &Tank, is_retreating: bool) -> bool {
        let me = view.me;
        let off_me = angle_off_me(view, tank);
        let is_threat = off_me < POINTING;
        let is_fleeing = off_me > 2.0 * POINTING && tank.speed > Speed::ZERO;
        let aim_point = aiming::lead(view, tank, self.params.lead);
        let is_in_reach = me.position.distance(aim_point) < reach(view);
        let is_ahead = me.heading.turn_to(me.position.heading_to(aim_point)).abs() < POINTING;
        let is_in_pillbox_sight = view.threats_to(me.position.square()) > 0;
        let is_wanted = if is_retreating || is_in_pillbox_sight {
            is_in_reach
                && is_threat
                && (is_ahead
                    || me.position.distance(aim_point) < view.rules.tank.range * CLOSE_SHARE)
        } else {
            is_in_reach || is_threat && self.params.uses_tactics
        };
        // One hit sinks a tank that has only just set sail.
        is_wanted
            && (!tank.afloat || self.params.uses_tactics)
            && !(is_fleeing && self.params.spares_fleeing_tanks)
            && view.has_line_of_fire(me.position, false, tank.position)
    }

    fn engage(&mut self, view: &BotView, enemy: &Tank) -> Input {
        let (me, now) = (view.me, view.now());
        if now >= self.error_until {
            self.error = self.params.aim_error * (2.0 * self.rng.f64() - 1.0);
            self.error_until = now + AIM_ERROR_INTERVAL;
        }
        let aim_point = aiming::lead(view, enemy, self.params.lead);
        let range = me.position.distance(aim_point);
        let bearing = me.position.heading_to(aim_point).turned(self.error);
        let guns = view.threats_to(me.position.square());
        // A tank that stands has shells in the air before one that drives at it is in range.
        let keeps_range = self.params.uses_tactics && angle_off_me(view, enemy) < POINTING * 1.5;
        let may_advance = range > view.rules.tank.range * CLOSE_SHARE
            && !self.params.spares_fleeing_tanks
            && !keeps_range
            && me.heading.turn_to(bearing).abs() < POINTING / 2.0
            && squares_along(me.position, me.heading, Wu::squares(2.0))
                .all(|at| view.is_fast_ground(at) && view.threats_to(at) <= guns);
        let limit = if may_advance { Speed(12.0) } else { Speed::ZERO };
        let Input { accelerate, brake, .. } = navigation::head(view, bearing, limit);
        let fire = range < reach(view) && aiming::is_on_target(view, bearing, range);
        let (aim, sight_out) =
            (navigation::turn_to(view, bearing), me.gunsight < view.rules.tank.range);
        self.limit_fire_rate(view, Input { accelerate, brake, fire, sight_out, ..aim })
    }
}

/// A shell at the end of its flight still hits a tank this far off.
fn reach(view: &BotView) -> Wu {
    view.rules.tank.range + rules::shell::REACH * 0.8
}

/// How far `tank` is from pointing at the bot, in bradians.
fn angle_off_me(view: &BotView, tank: &Tank) -> f64 {
    tank.heading.turn_to(tank.position.heading_to(view.me.position)).abs()
}

/// Drops a shell on an enemy builder who has stopped in front of the gun.
fn shoot_builder(view: &BotView) -> Option<Input> {
    let me = view.me;
    let (bearing, range) = view.scene.builders.iter().find_map(|builder| {
        let at = builder.position;
        let (bearing, range) = (me.position.heading_to(at), me.position.distance(at));
        let is_target = !builder.allegiance.is_friendly()
            && matches!(builder.activity, Activity::Standing | Activity::Working)
            && range < view.rules.tank.range
            && me.heading.turn_to(bearing).abs() < POINTING
            && view.threats_to(me.position.square()) == 0
            && view.has_line_of_fire(me.position, false, at);
        is_target.then_some((bearing, range))
    })?;
    let (long, slack) = (me.gunsight - range, rules::tank::GUNSIGHT_STEP * 0.6);
    let (sight_in, sight_out) = (long > slack, long < slack * -1.0);
    let fire = !sight_in && !sight_out && aiming::is_on_target(view, bearing, range);
    Some(Input { fire, sight_in, sight_out, ..navigation::turn_to(view, bearing) })
}
