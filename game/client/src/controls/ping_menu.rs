//! A ping that is being chosen.

use bolo_core::input::{Command, PingKind};
use bolo_core::scene::Scene;
use bolo_core::units::Square;

/// A ping this near to something, in squares, is taken to be about it.
const NEAR: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PingMenu {
    pub square: Square,
    pub chosen: PingKind,
}

impl PingMenu {
    /// Moves to the nearest base, pillbox or enemy, and starts on what is likeliest to be said of that.
    pub fn at(square: Square, scene: &Scene) -> Self {
        let bases = scene.bases.iter().map(|it| (it.square, it.allegiance));
        let pillboxes = scene.pillboxes.iter().filter_map(|it| Some((it.square?, it.allegiance)));
        let enemies = scene.tanks.iter().filter(|it| !it.allegiance.is_friendly());
        let things =
            bases.chain(pillboxes).chain(enemies.map(|it| (it.position.square(), it.allegiance)));
        let nearest = things.min_by_key(|(at, _)| at.axis_distance(square));
        match nearest.filter(|(at, _)| at.axis_distance(square) <= NEAR) {
            Some((square, side)) if side.is_friendly() => Self { square, chosen: PingKind::Defend },
            Some((square, _)) => Self { square, chosen: PingKind::Attack },
            None => Self { square, chosen: PingKind::Look },
        }
    }

    pub fn step(&mut self, by: usize) {
        self.chosen = PingKind::ALL[(self.chosen as usize + by) % PingKind::ALL.len()];
    }

    /// A call for help is always from where the tank is.
    pub fn command(self, kind: PingKind, scene: &Scene) -> Command {
        let tank = scene.me.as_ref().filter(|_| kind == PingKind::Help);
        Command::Ping(kind, tank.map_or(self.square, |me| me.position.square()))
    }
}
