//! Turns a drag and the held buttons into a tank's input. Needs no window.
//!
//! The stick is wherever the thumb landed, and names a heading. Near its centre the tank turns on
//! the spot, and further out it drives.

use bolo_core::input::Input;
use bolo_core::scene::{OwnTank, Scene};
use bolo_core::units::{Heading, Ticks, Wu};

use super::{Drag, Gestures};
use crate::controls::Action;

/// In points from the stick's centre: where it starts to turn, and to drive, and its outer ring.
const TURN_RADIUS: f64 = 10.0;
pub const DRIVE_RADIUS: f64 = 46.0;
pub const OUTER_RADIUS: f64 = 70.0;
/// Full speed begins well inside the ring, since a boat lands at nothing less.
const FULL_RADIUS: f64 = 0.85 * OUTER_RADIUS;
/// The share of full speed at [`DRIVE_RADIUS`].
const LEAST_THROTTLE: f64 = 0.25;
/// In bradians. A tank that is further off its course slows down to turn.
const MAX_DRIVING_ERROR: f64 = 48.0;

/// Within this many bradians of a pillbox, the stick turns the tank more finely.
const FINE_ARC: f64 = 12.0;
const FINE_GAIN: f64 = 0.25;
const FINE_RANGE: Wu = Wu::squares(9.0);

/// The input for a frame that lasts for `elapsed`. With no thumb on the stick, the tank brakes.
pub fn input(gestures: &Gestures, scene: &Scene, elapsed: Ticks) -> Input {
    let mut input = Input {
        brake: true,
        fire: gestures.is_held(Action::Fire),
        drop_mine: gestures.is_held(Action::DropMine),
        sight_in: gestures.is_held(Action::SightIn),
        sight_out: gestures.is_held(Action::SightOut),
        ..Input::default()
    };
    let Some((drag, me)) = gestures.drag().zip(scene.me.as_ref()) else { return input };
    let (heading, radius) = (heading(drag), radius(drag));
    if radius < TURN_RADIUS {
        return input;
    }
    let is_driving = radius >= DRIVE_RADIUS;
    let error = me.heading.turn_to(if is_driving { heading } else { fine_aim(heading, me, scene) });
    // A turn lasts for a whole frame, so a smaller error would only be overshot.
    let tolerance = (0.6 * elapsed.0).clamp(0.5, 8.0);
    (input.left, input.right) = (error < -tolerance, error > tolerance);
    if is_driving && error.abs() < MAX_DRIVING_ERROR {
        let push = (radius - DRIVE_RADIUS) / (FULL_RADIUS - DRIVE_RADIUS);
        let wanted = scene.rules.speed_range().1 * (LEAST_THROTTLE + (1.0 - LEAST_THROTTLE) * push);
        let is_too_fast = radius < FULL_RADIUS && me.speed > wanted;
        (input.accelerate, input.brake) = (!is_too_fast, is_too_fast);
    }
    input
}

/// How far the thumb is from the stick's centre, in points.
pub fn radius(Drag { from, to }: Drag) -> f64 {
    f64::from(to.x - from.x).hypot(f64::from(to.y - from.y)) / f64::from(super::pixels_per_point())
}

fn heading(Drag { from, to }: Drag) -> Heading {
    let origin = bolo_core::units::Square::new(128, 128).centre();
    origin.heading_to(origin.shifted(f64::from(to.x - from.x), f64::from(to.y - from.y)))
}

/// At full range a pillbox is only a few points of the thumb's travel wide, so the stick is geared
/// down around it. It does not snap: a shot past a wall needs the pillbox's edge.
fn fine_aim(heading: Heading, me: &OwnTank, scene: &Scene) -> Heading {
    let hostile = scene.pillboxes.iter().filter(|it| it.armour > 0 && !it.allegiance.is_friendly());
    let places = hostile.filter_map(|it| Some(it.square?.centre()));
    let near = places.filter(|&at| me.position.distance(at) < FINE_RANGE);
    let offsets = near.map(|at| me.position.heading_to(at).turn_to(heading));
    let Some(offset) = offsets.min_by(|a, b| a.abs().total_cmp(&b.abs())) else { return heading };
    // The pull grows across the arc and fades across the next, so every heading can be had.
    let pull = (FINE_ARC - (offset.abs() - FINE_ARC).abs()).max(0.0) * (1.0 - FINE_GAIN);
    heading.turned(-pull.copysign(offset))
}
