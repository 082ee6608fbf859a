//! Dead reckoning of tanks and builders between one pose and the next.

use super::{BuilderBody, TankBody};
use crate::ids::SeatId;
use crate::units::{Position, Speed, Ticks, Wu};
use crate::world::World;

/// A new pose is due when the prediction is out by any of these tolerances, or is this old.
const POSITION_TOLERANCE: Wu = Wu(16.0);
const HEADING_TOLERANCE_BRADIANS: f64 = 4.0;
const SPEED_TOLERANCE: Speed = Speed(1.0);
const MAX_POSE_AGE: Ticks = Ticks::seconds(1.0);

/// A tank not heard from for this long is left where it is.
const MAX_EXTRAPOLATION: Ticks = Ticks::seconds(2.5);
/// An error shrinks to about a third in this time.
const SMOOTHING_TIME: Ticks = Ticks(7.0);
/// An error larger than this is not worth hiding.
const MAX_SMOOTHED_ERROR: Wu = Wu::squares(4.0);

/// A tank driven forward from its last pose.
pub(super) struct PredictedTank {
    pub(super) body: TankBody,
    age: Ticks,
    offset: SmoothingOffset,
}

/// From the predicted position to the drawn one. It fades, so that a correction is not a jump.
#[derive(Clone, Copy, Default)]
struct SmoothingOffset {
    east: f64,
    south: f64,
    bradians: f64,
}

impl SmoothingOffset {
    fn between(thought: Position, drawn: Position, bradians: f64) -> Self {
        let offset = Self { east: drawn.x - thought.x, south: drawn.y - thought.y, bradians };
        if thought.distance(drawn) < MAX_SMOOTHED_ERROR { offset } else { Self::default() }
    }

    fn fade(&mut self, dt: Ticks) {
        // Near enough to the exponential for a step of up to a tick, and far quicker.
        let left = 1.0 / (1.0 + dt / SMOOTHING_TIME);
        for o in [&mut self.east, &mut self.south, &mut self.bradians] {
            *o *= left;
        }
    }
}

impl PredictedTank {
    pub(super) fn new(body: TankBody) -> Self {
        Self { body, age: Ticks::ZERO, offset: SmoothingOffset::default() }
    }

    /// Predicts from a pose that is `ago` old. The tank is drawn at first where `old` was.
    pub(super) fn after(
        old: Option<&Self>,
        body: TankBody,
        ago: Ticks,
        world: &World,
        seat: SeatId,
    ) -> Self {
        let mut predicted = Self::new(body);
        for dt in ago.min(MAX_EXTRAPOLATION).steps() {
            predicted.step(world, seat, dt);
        }
        let TankBody { position, heading, .. } = predicted.body;
        if let Some(shown) = old.map(Self::smoothed) {
            predicted.offset =
                SmoothingOffset::between(position, shown.position, heading.turn_to(shown.heading));
        }
        predicted
    }

    pub(super) fn step(&mut self, world: &World, seat: SeatId, dt: Ticks) {
        self.age += dt;
        if self.age < MAX_EXTRAPOLATION {
            let from = self.body.position.square();
            self.body.drive(world, seat, dt);
            self.body.cross(world, from);
        }
        self.offset.fade(dt);
    }

    pub(super) fn smoothed(&self) -> TankBody {
        let mut shown = self.body;
        shown.position = shown.position.shifted(self.offset.east, self.offset.south);
        shown.heading = shown.heading.turned(self.offset.bradians);
        shown
    }

    /// Whether this prediction is still good enough for the real tank.
    pub(super) fn is_accurate_for(&self, real: &TankBody) -> bool {
        let predicted = &self.body;
        self.age < MAX_POSE_AGE
            && predicted.afloat == real.afloat
            && predicted.position.is_within(POSITION_TOLERANCE, real.position)
            && predicted.heading.turn_to(real.heading).abs() < HEADING_TOLERANCE_BRADIANS
            && (predicted.speed - real.speed).0.abs() < SPEED_TOLERANCE.0
    }
}

/// A builder walked forward from his last reported position.
pub(super) struct PredictedBuilder {
    pub(super) walker: BuilderBody,
    age: Ticks,
    offset: SmoothingOffset,
}

impl PredictedBuilder {
    pub(super) fn new(walker: BuilderBody) -> Self {
        Self { walker, age: Ticks::ZERO, offset: SmoothingOffset::default() }
    }

    pub(super) fn catch_up(
        &mut self,
        ago: Ticks,
        world: &World,
        seat: SeatId,
        tank: Option<&TankBody>,
    ) {
        for dt in ago.min(MAX_EXTRAPOLATION).steps() {
            self.step(world, seat, tank, dt);
        }
    }

    pub(super) fn ease_from(&mut self, old: Option<&Self>) {
        if let Some(shown) = old.map(Self::smoothed) {
            self.offset = SmoothingOffset::between(self.walker.position, shown.position, 0.0);
            self.walker.heading = shown.heading;
        }
    }

    pub(super) fn step(&mut self, world: &World, seat: SeatId, tank: Option<&TankBody>, dt: Ticks) {
        self.age += dt;
        self.walker.walk(world, seat, tank, dt);
        self.offset.fade(dt);
    }

    pub(super) fn smoothed(&self) -> BuilderBody {
        let position = self.walker.position.shifted(self.offset.east, self.offset.south);
        BuilderBody { position, ..self.walker }
    }

    pub(super) fn is_accurate_for(&self, real: &BuilderBody) -> bool {
        self.age < MAX_POSE_AGE
            && self.walker.errand == real.errand
            && self.walker.position.distance(real.position) < POSITION_TOLERANCE * 2.0
    }
}
