//! Space and time as the rules count them.

mod angle;
mod area;
mod space;
mod time;

pub use angle::{Facing, Heading};
pub use area::Area;
pub use space::{Position, Speed, Square, Wu};
pub use time::{GameTime, Ticks};

/// Declares a fractional quantity that adds to its own kind and scales by a plain number.
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl $name {
            pub const ZERO: Self = Self(0.0);

            /// One instruction, where `f64::min` takes several in case `other` is not a number.
            #[inline]
            pub fn min(self, other: Self) -> Self {
                if self < other { self } else { other }
            }

            #[inline]
            pub fn max(self, other: Self) -> Self {
                if self > other { self } else { other }
            }
        }

        impl std::ops::Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl std::ops::AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl std::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl std::ops::Mul<f64> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl std::ops::Div for $name {
            type Output = f64;
            #[inline]
            fn div(self, other: Self) -> f64 {
                self.0 / other.0
            }
        }
    };
}
use quantity;
