//! The one way to drive a tank, shared by keyboard, bots and tests.

use crate::scene::Scene;

/// The controls that are held down. They stay so until the next `Input`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    pub accelerate: bool,
    pub brake: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
    pub sight_out: bool,
    pub sight_in: bool,
}

/// A driver that is not a person. It sees what a player in its seat would see.
pub trait Pilot: Send {
    /// Called every [`crate::rules::PILOT_INTERVAL`], dead or alive.
    fn steer(&mut self, scene: &Scene) -> Input;
}
