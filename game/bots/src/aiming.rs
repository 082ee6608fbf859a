//! Aiming, and holding fire for friends.

use bolo_core::input::Input;
use bolo_core::rules;
use bolo_core::scene::{Activity, Tank};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Heading, Position, Square, Ticks, Wu};

use super::navigation;
use super::view::{BotView, squares_along};

/// The bot does not fire a shot that would miss by more than this.
const AIM_TOLERANCE: Wu = Wu::squares(0.45);
/// The bot does not fire a shot that would pass closer than this to a friend.
const FRIEND_CLEARANCE: Wu = Wu::squares(0.8);

/// Stops, and fires at what stands on `target`.
pub(super) fn fire_at(view: &BotView, target: Square) -> Input {
    let (from, to) = (view.me.position, target.centre());
    let bearing = from.heading_to(to);
    let fire = is_on_target(view, bearing, from.distance(to));
    Input {
        fire,
        sight_out: view.me.gunsight < view.rules.tank.range,
        ..navigation::turn_to(view, bearing)
    }
}

/// Where `tank` will be when a shell fired now gets there, allowing for `share` of its speed.
pub(super) fn lead(view: &BotView, tank: &Tank, share: f64) -> Position {
    let gun = view.me.position;
    let refine =
        |aim_point: Position| ahead_of(tank, flight(view, gun.distance(aim_point)) * share);
    refine(refine(refine(tank.position)))
}

fn ahead_of(tank: &Tank, time: Ticks) -> Position {
    tank.position.moved(tank.heading.facing().heading(), tank.speed * time)
}

fn flight(view: &BotView, distance: Wu) -> Ticks {
    (distance - rules::shell::MUZZLE - rules::shell::REACH).max(Wu::ZERO) / view.rules.shell.speed
}

/// Whether a shot now would pass close to the point `distance` along `bearing`.
pub(super) fn is_on_target(view: &BotView, bearing: Heading, distance: Wu) -> bool {
    let me = view.me;
    let aim_point = me.position.moved(bearing, distance);
    me.position.moved(me.heading, distance).distance(aim_point) < AIM_TOLERANCE
}

/// Whether a shot now would spare the side's tanks, builders and pillboxes.
pub(super) fn is_clear_of_friends(view: &BotView) -> bool {
    let (me, scene) = (view.me, view.scene);
    let stop = squares_along(me.position, me.heading, me.gunsight)
        .find(|&square| view.is_solid(square) || view.terrain(square) == Terrain::Forest);
    let reach = stop.map_or(me.gunsight, |square| me.position.distance(square.centre()));
    let is_on_the_line = |point: Position| {
        let range = me.position.distance(point);
        range < reach + FRIEND_CLEARANCE
            && me.position.moved(me.heading, range).distance(point) < FRIEND_CLEARANCE
    };
    let hits_tank = view
        .allies()
        .any(|ally| [ally.position, lead(view, ally, 1.0)].into_iter().any(is_on_the_line));
    let hits_pillbox = scene.pillboxes.iter().any(|pillbox| {
        pillbox.allegiance.is_friendly()
            && pillbox.armour > 0
            && stop.is_some()
            && pillbox.square == stop
    });
    // A shell passes over a builder. It is the burst that kills him.
    let burst = me.position.moved(me.heading, reach);
    let hits_builder = scene.builders.iter().any(|builder| {
        let is_beside = |point: Position| builder.position.distance(point) < Wu::SQUARE;
        builder.allegiance.is_friendly()
            && builder.activity != Activity::Parachuting
            && (is_beside(burst)
                || view
                    .enemies()
                    .any(|enemy| is_beside(enemy.position) && is_on_the_line(enemy.position)))
    });
    !(hits_tank || hits_pillbox || hits_builder)
}
