//! Overrides keys after which the tank could not stop short of deep sea or a mine.

use bolo_core::collision::push_out;
use bolo_core::input::Input;
use bolo_core::rules::{PILOT_INTERVAL, tank};
use bolo_core::terrain::Terrain;
use bolo_core::units::{Heading, Position, Speed, Square, Wu};

use super::grid::Bounds;
use super::steering::{braking_distance, turn_rate};
use crate::view::BotView;

/// The least distance from the tank's centre to a deadly square.
const HAZARD_MARGIN: Wu = Wu(12.0);

/// `input` if it is safe, or else the nearest to it that is.
pub(crate) fn make_safe(view: &BotView, input: Input) -> Input {
    if view.me.speed == Speed::ZERO && !input.accelerate {
        return input;
    }
    let Some(hazards) = HazardCheck::ahead(view) else { return input };
    let braked = Input { accelerate: false, brake: true, ..input };
    let steered = |left, right| Input { left, right, ..braked };
    // Each is some keys for now, and whether the steering is then held while the tank brakes.
    let choices = [
        (input, false),
        (Input { accelerate: false, ..input }, false),
        (braked, false),
        (steered(false, false), false),
        (braked, true),
        (steered(true, false), true),
        (steered(false, true), true),
    ];
    let safe = choices.into_iter().find(|&(keys, holds)| hazards.is_survived(keys, holds));
    safe.map_or(braked, |(keys, _)| keys)
}

/// Simulates the tank's next moves near deadly squares.
struct HazardCheck<'a> {
    view: &'a BotView<'a>,
    /// Whether there is anything near to slide along.
    has_solids: bool,
}

impl<'a> HazardCheck<'a> {
    /// None if nothing deadly is near enough to matter, as is usual.
    fn ahead(view: &'a BotView<'a>) -> Option<Self> {
        let me = view.me;
        let here = me.position.square();
        let end = me
            .position
            .moved(me.heading, braking_distance(view, me.speed) + Wu::squares(0.25))
            .square();
        let near = || Bounds(here, here).with(end).widened(1).squares();
        let afloat = me.afloat && near().all(|square| view.terrain(square).is_water());
        near()
            .any(|square| square != here && view.is_deadly(square, afloat))
            .then(|| Self { view, has_solids: near().any(|square| view.is_solid(square)) })
    }

    /// Plays out one interval of `keys`, and then braking to a stop.
    fn is_survived(&self, keys: Input, holds_steering: bool) -> bool {
        let (view, me) = (self.view, self.view.me);
        let (mut at, mut heading, mut speed, mut afloat) =
            (me.position, me.heading, me.speed, me.afloat);
        let start = at.square();
        let is_deadly = |square: Square, afloat| square != start && view.is_deadly(square, afloat);
        let grazes = |at: Position, margin, afloat: bool| {
            at.squares_within(margin).any(|square| is_deadly(square, afloat))
        };
        // A tank that is already closer than it should be must still be able to leave.
        let mut margin = if grazes(at, HAZARD_MARGIN, afloat) { Wu::ZERO } else { HAZARD_MARGIN };
        let change = view.rules.tank.acceleration * PILOT_INTERVAL.0;
        let mut throttle = f64::from(keys.accelerate) - f64::from(keys.brake);
        let mut swing =
            (f64::from(keys.right) - f64::from(keys.left)) * turn_rate(view) * PILOT_INTERVAL.0;
        // The first of a turn is at half rate, so the tank may or may not reach the next facing.
        if !holds_steering
            && heading.turned(swing).facing() != heading.facing()
            && !self.is_survived(Input { left: false, right: false, ..keys }, false)
            && heading.turned(swing / 2.0).facing() == heading.facing()
        {
            return false;
        }
        let mut course = (None, Heading::default().unit());
        loop {
            let terrain = view.terrain(at.square());
            let top = if afloat { view.rules.speed.boat } else { view.rules.top_speed(terrain) };
            let before = speed;
            speed = match speed > top {
                true => (speed - change).max(top) + change * throttle.min(0.0),
                false => (speed + change * throttle).min(top),
            };
            heading = heading.turned(swing);
            if course.0 != Some(heading.facing()) {
                course = (Some(heading.facing()), heading.facing().heading().unit());
            }
            let way = (before.max(speed) * PILOT_INTERVAL).0;
            let mut next = at.shifted(course.1.0 * way, course.1.1 * way);
            if self.has_solids {
                next = push_out(next, tank::RADIUS, |square| view.is_solid(square));
            }
            let entered = view.terrain(next.square());
            if afloat && !entered.is_water() {
                if speed < view.rules.speed.boat - change * 4.0 {
                    return true;
                }
                // The sea that it has just left is close behind.
                margin = Wu::ZERO;
            }
            afloat = entered == Terrain::Boat || afloat && entered.is_water();
            let corners = [Position { x: at.x, ..next }, Position { y: at.y, ..next }];
            let cuts_corner = corners
                .iter()
                .any(|corner| corner.square() != at.square() && is_deadly(corner.square(), afloat));
            if cuts_corner || grazes(next, margin, afloat) {
                return false;
            }
            if speed <= Speed::ZERO {
                return true;
            }
            (at, throttle) = (next, -1.0);
            swing = if holds_steering { swing } else { 0.0 };
        }
    }
}
