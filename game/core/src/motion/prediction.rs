//! Other stations' tanks and builders, between one pose and the next.

use super::{Body, Walker};
use crate::ids::SeatId;
use crate::units::{Position, Speed, Ticks, Wu};
use crate::world::World;

/// A new pose is due when the prediction is out by any of these, or as old as the last.
const POSITION_TOLERANCE: Wu = Wu(16.0);
const HEADING_TOLERANCE_BRADIANS: f64 = 4.0;
const SPEED_TOLERANCE: Speed = Speed(1.0);
const POSE_LIFE: Ticks = Ticks::seconds(1.0);

/// A tank not heard from for this long is left where it is.
const HORIZON: Ticks = Ticks::seconds(2.5);
/// An error shrinks to about a third in this time.
const EASING: Ticks = Ticks(7.0);
/// An error larger than this is not worth hiding.
const MOST_EASED: Wu = Wu::squares(4.0);

pub(super) struct Ghost {
    pub(super) body: Body,
    age: Ticks,
    offset: Offset,
}

/// From where something is thought to be to where it is drawn: the last error, fading.
#[derive(Clone, Copy, Default)]
struct Offset {
    east: f64,
    south: f64,
    bradians: f64,
}

impl Offset {
    fn between(thought: Position, drawn: Position, bradians: f64) -> Self {
        let offset = Self { east: drawn.x - thought.x, south: drawn.y - thought.y, bradians };
        if thought.distance(drawn) < MOST_EASED { offset } else { Self::default() }
    }

    fn fade(&mut self, dt: Ticks) {
        let left = (-(dt / EASING)).exp();
        [&mut self.east, &mut self.south, &mut self.bradians].into_iter().for_each(|o| *o *= left);
    }
}

impl Ghost {
    pub(super) fn new(body: Body) -> Self {
        Self { body, age: Ticks::ZERO, offset: Offset::default() }
    }

    /// A ghost that was at `body` a while ago, and is drawn at first where `old` was.
    pub(super) fn after(
        old: Option<&Self>,
        body: Body,
        ago: Ticks,
        world: &World,
        seat: SeatId,
    ) -> Self {
        let mut ghost = Self::new(body);
        ago.min(HORIZON).steps().for_each(|dt| ghost.step(world, seat, dt));
        let Body { position, heading, .. } = ghost.body;
        if let Some(shown) = old.map(Self::eased) {
            ghost.offset =
                Offset::between(position, shown.position, heading.turn_to(shown.heading));
        }
        ghost
    }

    pub(super) fn step(&mut self, world: &World, seat: SeatId, dt: Ticks) {
        self.age += dt;
        if self.age < HORIZON {
            let from = self.body.position.square();
            self.body.drive(world, seat, dt);
            self.body.cross(world, from);
        }
        self.offset.fade(dt);
    }

    pub(super) fn eased(&self) -> Body {
        let mut shown = self.body;
        shown.position = shown.position.shifted(self.offset.east, self.offset.south);
        shown.heading = shown.heading.turned(self.offset.bradians);
        shown
    }

    /// Whether this prediction is still good enough for the real tank.
    pub(super) fn stands_for(&self, real: &Body) -> bool {
        let ghost = &self.body;
        self.age < POSE_LIFE
            && ghost.afloat == real.afloat
            && ghost.position.distance(real.position) < POSITION_TOLERANCE
            && ghost.heading.turn_to(real.heading).abs() < HEADING_TOLERANCE_BRADIANS
            && (ghost.speed - real.speed).0.abs() < SPEED_TOLERANCE.0
    }
}

pub(super) struct Figure {
    pub(super) walker: Walker,
    age: Ticks,
    offset: Offset,
}

impl Figure {
    pub(super) fn new(walker: Walker) -> Self {
        Self { walker, age: Ticks::ZERO, offset: Offset::default() }
    }

    pub(super) fn catch_up(
        &mut self,
        ago: Ticks,
        world: &World,
        seat: SeatId,
        tank: Option<&Body>,
    ) {
        ago.min(HORIZON).steps().for_each(|dt| self.step(world, seat, tank, dt));
    }

    pub(super) fn ease_from(&mut self, old: Option<&Self>) {
        if let Some(shown) = old.map(Self::eased) {
            self.offset = Offset::between(self.walker.position, shown.position, 0.0);
            self.walker.heading = shown.heading;
        }
    }

    pub(super) fn step(&mut self, world: &World, seat: SeatId, tank: Option<&Body>, dt: Ticks) {
        self.age += dt;
        self.walker.walk(world, seat, tank, dt);
        self.offset.fade(dt);
    }

    pub(super) fn eased(&self) -> Walker {
        let position = self.walker.position.shifted(self.offset.east, self.offset.south);
        Walker { position, ..self.walker }
    }

    pub(super) fn stands_for(&self, real: &Walker) -> bool {
        self.age < POSE_LIFE
            && self.walker.errand == real.errand
            && self.walker.position.distance(real.position) < POSITION_TOLERANCE * 2.0
    }
}
