//! What drives a tank that no person does.

use crate::bot::Skill;
use crate::input::{Command, Input};
use crate::scene::Scene;

/// A driver that is not a person. It sees what a player in its seat would see.
pub trait Pilot: Send {
    /// Called every [`crate::rules::PILOT_INTERVAL`], dead or alive.
    fn steer(&mut self, scene: &Scene) -> Input;

    /// Called after each [`Self::steer`], with the same scene.
    fn command(&mut self, _scene: &Scene) -> Option<Command> {
        None
    }
}

/// Makes the pilot of a bot from its skill and a seed. Every session is given one, since any
/// player's station may have to take over the game's bots.
pub type BotFactory = fn(Skill, u64) -> Box<dyn Pilot>;

/// What a replay has for a bot. It has no seat, so it is never asked.
pub(crate) struct NoPilot;

impl Pilot for NoPilot {
    fn steer(&mut self, _: &Scene) -> Input {
        debug_assert!(false, "a replay is driving a tank");
        Input::default()
    }
}
