//! Other stations' tanks, between one pose and the next.

use super::Body;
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
    /// From where it is thought to be to where it is drawn.
    offset: Position,
    offset_bradians: f64,
}

impl Ghost {
    pub(super) fn new(body: Body) -> Self {
        Self { body, age: Ticks::ZERO, offset: Position::default(), offset_bradians: 0.0 }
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
        if let Some(shown) = old.map(Self::eased)
            && shown.position.distance(position) < MOST_EASED
        {
            ghost.offset = shown.position.shifted(-position.x, -position.y);
            ghost.offset_bradians = heading.turn_to(shown.heading);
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
        let left = (-(dt / EASING)).exp();
        self.offset = Position { x: self.offset.x * left, y: self.offset.y * left };
        self.offset_bradians *= left;
    }

    pub(super) fn eased(&self) -> Body {
        let mut shown = self.body;
        shown.position = shown.position.shifted(self.offset.x, self.offset.y);
        shown.heading = shown.heading.turned(self.offset_bradians);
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
