//! Every figure of the rules, with its unit. docs/rules.md explains them to players.

use crate::units::Ticks;

/// How often a [`crate::input::Pilot`] is asked to steer.
pub const PILOT_INTERVAL: Ticks = Ticks(2.0);

pub mod tank {
    /// Destroyed at 0. The gauge shows one less, so an empty gauge means one hit left.
    pub const ARMOUR: u8 = 9;
    /// Of shells, of mines and of wood.
    pub const CAPACITY: u8 = 40;
}

pub mod pillbox {
    pub const ARMOUR: u8 = 15;
}

pub mod base {
    /// Of shells, of mines and of armour.
    pub const CAPACITY: u8 = 90;
}
