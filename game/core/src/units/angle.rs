use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

/// A direction in bradians: 256 to the circle, 0 north, 64 east.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heading(f64);

impl Heading {
    pub const CIRCLE: f64 = 256.0;

    pub fn new(bradians: f64) -> Self {
        Self(bradians.rem_euclid(Self::CIRCLE))
    }

    pub fn bradians(self) -> f64 {
        self.0
    }

    /// Turned clockwise by `bradians`.
    pub fn turned(self, bradians: f64) -> Self {
        Self::new(self.0 + bradians)
    }

    /// The shorter turn to `goal`, in bradians; clockwise is positive.
    pub fn turn_to(self, goal: Self) -> f64 {
        let half = Self::CIRCLE / 2.0;
        (goal.0 - self.0 + half).rem_euclid(Self::CIRCLE) - half
    }

    /// The nearest compass point; halfway rounds clockwise.
    pub fn facing(self) -> Facing {
        Facing::new((self.0 / Facing::BRADIANS + 0.5) as u8)
    }

    /// The eastward and southward parts of a unit step.
    pub fn unit(self) -> (f64, f64) {
        let (sin, cos) = (self.0 * TAU / Self::CIRCLE).sin_cos();
        (sin, -cos)
    }

    pub(super) fn of_step(east: f64, south: f64) -> Self {
        Self::new(east.atan2(-south) * Self::CIRCLE / TAU)
    }
}

/// One of the 16 compass points, clockwise from north. Tanks travel along these alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Facing(u8);

impl Facing {
    pub(crate) const BRADIANS: f64 = 16.0;

    pub const fn new(point: u8) -> Self {
        Self(point % 16)
    }

    pub const fn index(self) -> u8 {
        self.0 % 16
    }

    pub fn heading(self) -> Heading {
        Heading(f64::from(self.index()) * Self::BRADIANS)
    }
}
