use std::f64::consts::TAU;
use std::sync::LazyLock;

/// A direction in bradians: 256 to the circle, 0 north, 64 east.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heading(f64);

impl Heading {
    pub const CIRCLE: f64 = 256.0;

    #[inline]
    pub fn new(bradians: f64) -> Self {
        Self(within_circle(bradians))
    }

    #[inline]
    pub fn bradians(self) -> f64 {
        self.0
    }

    /// The heading that a shell flies along, and that a pose carries. It is rounded down, so that it
    /// keeps its facing, after a nudge that makes up for the rounding of short steps.
    pub fn whole_bradians(self) -> u8 {
        self.turned(1e-6).bradians() as u8
    }

    /// Turned clockwise by `bradians`.
    #[inline]
    pub fn turned(self, bradians: f64) -> Self {
        Self::new(self.0 + bradians)
    }

    /// The shorter turn to `goal`, in bradians; clockwise is positive.
    #[inline]
    pub fn turn_to(self, goal: Self) -> f64 {
        let half = Self::CIRCLE / 2.0;
        within_circle(goal.0 - self.0 + half) - half
    }

    /// The nearest compass point; halfway rounds clockwise.
    #[inline]
    pub fn facing(self) -> Facing {
        Facing::new((self.0 / Facing::BRADIANS + 0.5) as u8)
    }

    /// The eastward and southward parts of a unit step.
    #[inline]
    pub fn unit(self) -> (f64, f64) {
        let whole = self.0 as u8;
        if f64::from(whole) == self.0 { WHOLE_UNITS[usize::from(whole)] } else { unit(self.0) }
    }

    pub(super) fn of_step(east: f64, south: f64) -> Self {
        Self::new(east.atan2(-south) * Self::CIRCLE / TAU)
    }
}

/// Tanks and shells travel along whole bradians.
static WHOLE_UNITS: LazyLock<[(f64, f64); 256]> =
    LazyLock::new(|| std::array::from_fn(|bradians| unit(bradians as f64)));

#[inline]
fn unit(bradians: f64) -> (f64, f64) {
    let (sin, cos) = (bradians * TAU / Heading::CIRCLE).sin_cos();
    (sin, -cos)
}

/// Most angles are already, and a remainder is slow.
#[inline]
fn within_circle(bradians: f64) -> f64 {
    let is_within = (0.0..Heading::CIRCLE).contains(&bradians);
    if is_within { bradians } else { bradians.rem_euclid(Heading::CIRCLE) }
}

/// One of the 16 compass points, clockwise from north. Tanks travel along these alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facing(u8);

impl Facing {
    pub(crate) const BRADIANS: f64 = 16.0;

    #[inline]
    pub const fn new(point: u8) -> Self {
        Self(point % 16)
    }

    #[inline]
    pub const fn index(self) -> u8 {
        self.0 % 16
    }

    #[inline]
    pub fn heading(self) -> Heading {
        Heading(f64::from(self.index()) * Self::BRADIANS)
    }

    pub(super) fn unit(self) -> (f64, f64) {
        WHOLE_UNITS[usize::from(self.index()) * Self::BRADIANS as usize]
    }
}
