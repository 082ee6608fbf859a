//! How a builder walks. His own station and those that predict him run this same code.

use super::TankBody;
use crate::collision;
use crate::ids::SeatId;
use crate::rules::{Rules, builder};
use crate::units::{GameTime, Heading, Position, Speed, Square, Ticks};
use crate::wire::{BuilderGoal, BuilderPose};
use crate::world::{Descent, World};

/// Sliding along a barrier more slowly than this, he is getting nowhere.
const STUCK_BELOW: Speed = Speed(0.5);

/// The physical state of a builder who is out of his tank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BuilderBody {
    pub(crate) position: Position,
    pub(crate) heading: Heading,
    pub(super) errand: BuilderGoal,
    /// Whether his last step took him anywhere.
    pub(crate) is_moving: bool,
}

impl BuilderBody {
    pub(super) fn new(position: Position, errand: BuilderGoal) -> Self {
        Self { position, heading: Heading::default(), errand, is_moving: false }
    }

    pub(super) fn stride(&self) -> BuilderPose {
        BuilderPose { spot: self.position.into(), errand: self.errand }
    }

    /// Straight for his goal. Barred on one axis, he keeps going on the other.
    pub(super) fn walk(&mut self, world: &World, seat: SeatId, tank: Option<&TankBody>, dt: Ticks) {
        let (goal, target) = match (self.errand, tank) {
            (BuilderGoal::To { square }, _) => (square.centre(), Some(square)),
            (BuilderGoal::Home, Some(tank)) => (tank.position, None),
            (BuilderGoal::Home | BuilderGoal::Working, _) => (self.position, None),
        };
        let (from, here) = (self.position, self.position.square());
        let pace = |square: Square| {
            world
                .rules()
                .walking_speed(world.terrain(square))
                .filter(|_| !world.is_solid(square, seat))
        };
        let is_open = |to: Position| {
            let by_boat =
                |tank: &TankBody| tank.afloat && tank.position.distance(to) <= builder::BOAT_REACH;
            let square = to.square();
            pace(square).is_some()
                || square == here
                || Some(square) == target
                || world.terrain(square).is_water() && tank.is_some_and(by_boat)
        };
        let next =
            collision::towards(from, goal, pace(here).unwrap_or(world.rules().builder.speed) * dt);
        for step in [(next.x - from.x, 0.0), (0.0, next.y - from.y)] {
            let to = self.position.shifted(step.0, step.1);
            self.position = if is_open(to) { to } else { self.position };
        }
        self.is_moving = from.distance(self.position) >= STUCK_BELOW * dt;
        if self.is_moving {
            self.heading = from.heading_to(goal);
        }
    }
}

impl Descent {
    /// Where the parachute is, and how long it has still to go.
    pub(crate) fn at(&self, now: GameTime, rules: &Rules) -> (Position, Ticks) {
        let (time, speed) = (now.since(self.since), rules.builder.parachute);
        let (from, to) = (self.from.centre(), Position::from(self.to));
        let left = from.distance(to) / speed - time;
        (collision::towards(from, to, speed * time), left.max(Ticks::ZERO))
    }
}
