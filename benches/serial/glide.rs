//! How well other stations' tanks are shown, frame by frame.

use std::time::Duration;

use bolo_core::scene::{Scene, Tank};
use bolo_core::units::{Ticks, Wu};

use crate::wire::Game;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const PIXELS_PER_SQUARE: f64 = 16.0;

/// A sample for each frame of each other tank in sight at each station, in pixels.
#[derive(Default)]
pub struct Glide {
    /// From where it is shown to where its owner has it.
    pub errors: Vec<f64>,
    /// How much further it has moved since the last frame than its speed would take it.
    pub jumps: Vec<f64>,
}

impl Glide {
    pub fn watch(&mut self, game: &mut Game, period: Duration) {
        let mut last = game.next_frame(FRAME);
        for _ in 0..period.div_duration_f64(FRAME) as u32 {
            let scenes = game.next_frame(FRAME);
            let owners = scenes.iter().filter_map(|scene| scene.me.as_ref());
            let alive: Vec<_> = owners.filter(|tank| tank.respawn_in.is_none()).collect();
            for (scene, before) in scenes.iter().zip(&last) {
                for tank in others(scene) {
                    let real = alive.iter().find(|real| real.seat == tank.seat);
                    self.errors.extend(real.map(|it| pixels(it.position.distance(tank.position))));
                    // One that respawns is off the field in between.
                    let was = others(before).find(|was| was.seat == tank.seat);
                    self.jumps.extend(was.map(|was| jump(was, tank)));
                }
            }
            last = scenes;
        }
    }
}

fn others(scene: &Scene) -> impl Iterator<Item = &Tank> {
    scene.tanks.iter().filter(|tank| scene.me.as_ref().is_some_and(|me| me.seat != tank.seat))
}

fn jump(was: &Tank, is: &Tank) -> f64 {
    let driven = was.speed.max(is.speed) * Ticks::from(FRAME);
    pixels(was.position.distance(is.position) - driven).max(0.0)
}

fn pixels(length: Wu) -> f64 {
    length.0 / Wu::SQUARE.0 * PIXELS_PER_SQUARE
}
