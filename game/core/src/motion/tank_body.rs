//! How a tank moves. Its own station and those that predict it run this same code.

use crate::collision;
use crate::ids::SeatId;
use crate::rules::{Rules, tank};
use crate::terrain::Terrain;
use crate::units::{Facing, Heading, Position, Speed, Square, Ticks, Wu};
use crate::wire::{Axis, Bits, Pose};
use crate::world::{Seat, World};

const _: () =
    assert!(2.0 * tank::RADIUS.0 < Wu::SQUARE.0, "a tank must cover at most four squares");

/// The unit of speed in a pose.
const SPEED_UNIT: Speed = Speed(0.25);

/// A tank's physical state: position, heading, speed and controls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TankBody {
    pub(crate) position: Position,
    pub(crate) heading: Heading,
    pub(crate) speed: Speed,
    pub(crate) afloat: bool,
    pub(super) throttle: Axis,
    pub(super) steering: Axis,
    /// How long the steering has been held this way.
    steered_for: Ticks,
    pub(super) blocked: bool,
    /// The direction of the last hit's push, and the distance that it has still to move the tank.
    shove: (Heading, Wu),
}

/// A tank's centre has passed from one square to another.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) from: Square,
    pub(super) into: Square,
    pub(super) was_afloat: bool,
}

impl TankBody {
    /// At rest where the world last knew of it.
    pub(super) fn resumed(seat: &Seat) -> Self {
        let Self { position, heading, afloat, .. } = Self::from_pose(seat.pose);
        let position =
            if position.square() == seat.square { position } else { seat.square.centre() };
        Self { position, heading, afloat, ..Self::default() }
    }

    pub(super) fn from_pose(pose: Pose) -> Self {
        Self {
            position: pose.spot.into(),
            heading: pose.bearing.into(),
            speed: SPEED_UNIT * pose.speed.value(),
            afloat: pose.afloat,
            throttle: pose.throttle,
            steering: pose.steering,
            steered_for: tank::FINE_TURN,
            ..Self::default()
        }
    }

    pub(super) fn pose(&self) -> Pose {
        Pose {
            spot: self.position.into(),
            bearing: self.heading.into(),
            speed: Bits::nearest(self.speed / SPEED_UNIT),
            throttle: self.throttle,
            steering: self.steering,
            afloat: self.afloat,
        }
    }

    pub(super) fn set_controls(&mut self, throttle: Axis, steering: Axis) {
        if steering != self.steering {
            self.steered_for = Ticks::ZERO;
        }
        (self.throttle, self.steering) = (throttle, steering);
    }

    pub(super) fn shove(&mut self, along: Heading, by: Wu) {
        self.shove = (along, by);
    }

    pub(super) fn lose_boat(&mut self) {
        if std::mem::take(&mut self.afloat) {
            self.speed = Speed::ZERO;
        }
    }

    pub(super) fn drive(&mut self, world: &World, seat: SeatId, dt: Ticks) {
        let square = self.position.square();
        let terrain = world.terrain(square);
        let (old_heading, old_speed) = (self.heading, self.speed);
        let rules = world.rules();
        self.turn(terrain, rules, dt);
        self.change_speed(terrain, rules, dt);

        // The mean speed, and the exact moment that the facing changes, make the path all but
        // the same for long steps and short.
        let way = (old_speed + self.speed) * 0.5 * dt;
        let (old_facing, facing) = (old_heading.facing(), self.heading.facing());
        let mut goal = if facing == old_facing {
            self.position.stepped(facing, way)
        } else {
            let early = share_at_old_facing(old_heading, self.heading);
            self.position.stepped(old_facing, way * early).stepped(facing, way * (1.0 - early))
        };
        if self.shove.1 >= Wu(1.0) {
            goal = goal.moved(self.shove.0, self.take_shove(dt));
        }

        let from = self.position;
        // A tank covers at most four squares, and nearly always there is nothing on any of them.
        let (first, last) = goal.corners_within(tank::RADIUS);
        let is_covered =
            (first.x..=last.x).contains(&square.x) && (first.y..=last.y).contains(&square.y);
        self.position = if is_covered && world.is_plainly_open(first, last) {
            goal
        } else {
            collision::slide(from, goal, tank::EASE_OUT * dt, |at| world.is_solid(at, seat))
        };
        let unhindered = self.position;
        if self.afloat && self.speed < rules.speed.boat {
            self.keep_off_bank(world, from);
        }
        // The bank costs no speed, unless it is a solid that has steered the boat into it.
        let reached = if unhindered == goal { goal } else { self.position };
        self.blocked = reached != goal
            && from.distance_squared(reached)
                < from.distance_squared(goal) * tank::BLOCKED_SHARE.powi(2);
        if self.blocked {
            self.speed = (self.speed - tank::BLOCKED_LOSS * dt.0).max(Speed::ZERO);
        }
    }

    /// Boards or leaves a boat, if that is what coming here from `from` means.
    pub(super) fn cross(&mut self, world: &World, from: Square) -> Option<Crossing> {
        let (into, was_afloat) = (self.position.square(), self.afloat);
        (into != from).then(|| {
            let terrain = world.terrain(into);
            self.afloat = terrain == Terrain::Boat || was_afloat && terrain.is_water();
            Crossing { from, into, was_afloat }
        })
    }

    /// Moves away from each overlapping tank by half of the overlap.
    pub(super) fn separate_from(
        &mut self,
        world: &World,
        seat: SeatId,
        others: impl Iterator<Item = (SeatId, Position)>,
    ) {
        for (other_seat, other) in others {
            if !self.position.is_within(tank::SPACING, other) {
                continue;
            }
            let shortfall = tank::SPACING - self.position.distance(other);
            let away = match (self.position == other, seat < other_seat) {
                (false, _) => other.heading_to(self.position),
                (true, true) => Facing::new(12).heading(),
                (true, false) => Facing::new(4).heading(),
            };
            let from = self.position;
            let goal = from.moved(away, (shortfall * 0.5).min(tank::BANK_CLEARANCE * 0.5));
            self.position = collision::slide(from, goal, Wu::ZERO, |at| world.is_solid(at, seat));
            if self.afloat {
                self.keep_off_bank(world, from);
            }
        }
    }

    fn turn(&mut self, terrain: Terrain, rules: &Rules, dt: Ticks) {
        let rate = if self.afloat { rules.turn.open } else { rules.turn_rate(terrain) };
        let at_half_rate = (tank::FINE_TURN - self.steered_for).max(Ticks::ZERO).min(dt);
        self.steered_for += dt;
        let turned = rate * (dt - at_half_rate * 0.5).0;
        self.heading = self.heading.turned(self.steering.sign() * turned);
    }

    fn change_speed(&mut self, terrain: Terrain, rules: &Rules, dt: Ticks) {
        let top = if self.afloat { rules.speed.boat } else { rules.top_speed(terrain) };
        let change = rules.tank.acceleration * dt.0;
        if self.speed > top {
            self.speed = (self.speed - change).max(top);
        } else if self.throttle == Axis::Plus {
            self.speed = (self.speed + change).min(top);
        }
        if self.throttle == Axis::Minus {
            self.speed = (self.speed - change).max(Speed::ZERO);
        }
    }

    fn take_shove(&mut self, dt: Ticks) -> Wu {
        let remaining = &mut self.shove.1;
        let covered = *remaining * (1.0 - (1.0 - tank::SHOVE_SHARE).powf(dt.0));
        *remaining -= covered;
        covered
    }

    fn keep_off_bank(&mut self, world: &World, from: Position) {
        let is_bank = |square| !world.terrain(square).is_water();
        let step = from.distance(self.position);
        // From within a step of the bank, its centre would get across before it was pushed out.
        if is_bank(self.position.square()) && !is_bank(from.square()) {
            self.position = from;
        }
        // A boat that slowed down with its bow already on the bank is held there, not thrown back.
        let held = collision::push_out(self.position, tank::BANK_CLEARANCE, is_bank);
        self.position = collision::towards(self.position, held, step);
    }
}

/// How much of a step's turn was made before the facing changed.
fn share_at_old_facing(old: Heading, new: Heading) -> f64 {
    let turn = old.turn_to(new);
    let change = old.facing().heading().turned(Facing::BRADIANS / 2.0 * turn.signum());
    (old.turn_to(change) / turn).clamp(0.0, 1.0)
}
