//! The keys that bring a tank to a heading and a speed.

use bolo_core::input::Input;
use bolo_core::rules;
use bolo_core::units::{Heading, Speed, Square, Ticks, Wu};

use crate::view::BotView;

pub(crate) const HALT: Input = Input {
    accelerate: false,
    brake: true,
    left: false,
    right: false,
    fire: false,
    drop_mine: false,
    sight_out: false,
    sight_in: false,
};

/// Brakes, and turns towards `course` as exactly as a tap of the key allows.
pub(crate) fn turn_to(view: &BotView, course: Heading) -> Input {
    let tap = turn_rate(view) * rules::PILOT_INTERVAL.0 / 2.0;
    let (turn, close_enough) = (view.me.heading.turn_to(course), 0.55 * tap);
    Input { left: turn < -close_enough, right: turn > close_enough, ..HALT }
}

/// Turns towards `course`, at up to `limit`.
pub(crate) fn head(view: &BotView, course: Heading, limit: Speed) -> Input {
    let speed = view.me.speed;
    Input {
        accelerate: speed + view.rules.tank.acceleration * rules::PILOT_INTERVAL.0 <= limit,
        brake: speed > limit || limit == Speed::ZERO,
        ..turn_to(view, course)
    }
}

/// How long it would take to face `square`.
pub(crate) fn time_to_face(view: &BotView, square: Square) -> Ticks {
    let course = view.me.position.heading_to(square.centre());
    Ticks(view.me.heading.turn_to(course).abs() / turn_rate(view))
}

/// In bradians a tick.
pub(super) fn turn_rate(view: &BotView) -> f64 {
    match view.me.afloat {
        true => view.rules.turn.open,
        false => view.rules.turn_rate(view.terrain(view.me.position.square())),
    }
}

/// How far a tank goes before it stops.
pub(super) fn braking_distance(view: &BotView, speed: Speed) -> Wu {
    Wu(speed.0.powi(2) / (2.0 * view.rules.tank.acceleration.0))
}

/// The most from which a tank can slow to `then` within `room`.
pub(super) fn max_speed_before(view: &BotView, then: Speed, room: Wu) -> Speed {
    Speed((then.0.powi(2) + 2.0 * view.rules.tank.acceleration.0 * room.0.max(0.0)).sqrt())
}
