use std::ops::{Add, Sub};
use std::time::Duration;

super::quantity! {
    /// A span of time in fiftieths of a second. It is a unit, not a step: fractions count.
    Ticks
}

impl Ticks {
    pub const ONE: Self = Self(1.0);
    const MILLIS: f64 = 20.0;

    #[inline]
    pub const fn seconds(seconds: f64) -> Self {
        Self(seconds * 1000.0 / Self::MILLIS)
    }

    #[inline]
    pub fn as_seconds(self) -> f64 {
        self.0 * Self::MILLIS / 1000.0
    }

    pub(crate) fn from_millis(millis: u64) -> Self {
        Self(millis as f64 / Self::MILLIS)
    }

    /// Rounded to the nearest; a negative span counts as none.
    pub(crate) fn as_millis(self) -> u64 {
        (self.0 * Self::MILLIS).round() as u64
    }

    /// Whether a countdown has ended, forgiving the rounding of many short steps.
    #[inline]
    pub fn is_over(self) -> bool {
        self.0 < 1e-6
    }

    /// This span as steps of at most one tick, so that nothing tunnels through anything.
    pub(crate) fn steps(self) -> impl Iterator<Item = Ticks> {
        let mut left = self;
        std::iter::from_fn(move || {
            let step = left.min(Self::ONE);
            left -= step;
            (!step.is_over()).then_some(step)
        })
    }
}

impl From<Duration> for Ticks {
    fn from(duration: Duration) -> Self {
        Self(duration.as_nanos() as f64 / (Self::MILLIS * 1e6))
    }
}

/// A moment on the clock that all stations share, in milliseconds since the world was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameTime(u64);

impl GameTime {
    pub(crate) const fn from_millis(millis: u64) -> Self {
        Self(millis)
    }

    pub const fn as_millis(self) -> u64 {
        self.0
    }

    /// The time that has passed since `earlier`, or none if that is yet to come.
    #[inline]
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Ticks> for GameTime {
    type Output = Self;
    #[inline]
    fn add(self, span: Ticks) -> Self {
        Self(self.0.saturating_add(span.as_millis()))
    }
}

impl Sub<Ticks> for GameTime {
    type Output = Self;
    #[inline]
    fn sub(self, span: Ticks) -> Self {
        Self(self.0.saturating_sub(span.as_millis()))
    }
}
