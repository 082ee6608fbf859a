//! How the game stands for the bot's side, which decides what bases are worth to it.

use bolo_core::scene::{Phase, Player, Scene};
use bolo_core::units::Ticks;

/// This near the time limit, little matters but the count of bases.
const ENDGAME: Ticks = Ticks::seconds(300.0);
const FINISHING_SHARE: f64 = 0.25;
const PUSHING_LEAD: isize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    /// Bases are won and kept with pillboxes.
    Building,
    /// The side has the pillboxes to keep what it takes.
    Pushing,
    /// The enemy is down to so few bases that taking them all is within reach.
    Finishing,
    /// The game is about to be decided by the count of bases.
    LastChance,
}

impl Stance {
    pub fn of(scene: &Scene) -> Self {
        let is_ending =
            matches!(scene.phase, Phase::Playing { left: Some(left) } if left < ENDGAME);
        let others = scene.bases.iter().filter(|base| !base.allegiance.is_friendly()).count();
        if is_ending || scene.holding.is_some_and(|(side, _)| !side.is_friendly()) {
            Self::LastChance
        } else if others as f64 <= scene.bases.len() as f64 * FINISHING_SHARE {
            Self::Finishing
        } else if lead_in_pillboxes(scene) >= PUSHING_LEAD {
            Self::Pushing
        } else {
            Self::Building
        }
    }
}

/// Over all the enemies together.
fn lead_in_pillboxes(scene: &Scene) -> isize {
    let sign = |player: &Player| if player.allegiance.is_friendly() { 1 } else { -1 };
    scene.players.iter().map(|player| sign(player) * player.pillboxes as isize).sum()
}
