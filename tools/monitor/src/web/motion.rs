//! All that moves, in squares and degrees.

use bolo_core::scene::{Activity, EffectKind, Scene};
use bolo_core::units::{Heading, Position, Square, Ticks, Wu};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Motion {
    now_ms: u64,
    tanks: Vec<Posed<Tank>>,
    builders: Vec<Posed<Builder>>,
    shells: Vec<Posed<Shell>>,
    effects: Vec<Posed<Effect>>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Pose {
    pub x: f64,
    pub y: f64,
    heading: u16,
}

#[derive(Serialize)]
struct Posed<T> {
    #[serde(flatten)]
    pose: Pose,
    #[serde(flatten)]
    thing: T,
}

#[derive(Serialize)]
struct Tank {
    seat: usize,
    afloat: bool,
}

#[derive(Serialize)]
struct Builder {
    seat: usize,
    parachuting: bool,
}

#[derive(Serialize)]
struct Shell {
    /// Squares a second.
    speed: f64,
}

#[derive(Serialize)]
struct Effect {
    kind: &'static str,
    progress: f64,
}

impl Pose {
    pub fn at_centre_of(square: Square) -> Self {
        Self::new(square.centre(), Heading::default())
    }

    fn new(Position { x, y }: Position, heading: Heading) -> Self {
        let heading = (heading.bradians() * 360.0 / Heading::CIRCLE) as u16;
        Self { x: squares(Wu(x)), y: squares(Wu(y)), heading }
    }

    fn of<T>(self, thing: T) -> Posed<T> {
        Posed { pose: self, thing }
    }
}

impl Motion {
    pub fn of(scene: &Scene) -> Self {
        let tanks = scene.tanks.iter().map(|it| {
            Pose::new(it.position, it.heading).of(Tank { seat: it.seat.index(), afloat: it.afloat })
        });
        let builders = scene.builders.iter().map(|it| {
            let parachuting = it.activity == Activity::Parachuting;
            Pose::new(it.position, it.heading).of(Builder { seat: it.seat.index(), parachuting })
        });
        let speed = squares(scene.rules.shell.speed * Ticks::seconds(1.0));
        let shells = scene.shells.iter().map(|it| Pose::new(it.position, it.heading));
        let effects = scene.effects.iter().map(|it| {
            let kind = match it.kind {
                EffectKind::Blast => "blast",
                EffectKind::Splash => "splash",
                EffectKind::MuzzleFlash => "muzzle_flash",
                EffectKind::Wreck => "wreck",
                EffectKind::Explosion => "explosion",
            };
            Pose::new(it.position, it.heading).of(Effect { kind, progress: rounded(it.progress) })
        });
        Self {
            now_ms: scene.now.as_millis(),
            tanks: tanks.collect(),
            builders: builders.collect(),
            shells: shells.map(|pose| pose.of(Shell { speed })).collect(),
            effects: effects.collect(),
        }
    }

    pub fn tank_at(&self, seat: usize) -> Option<Pose> {
        self.tanks.iter().find(|tank| tank.thing.seat == seat).map(|tank| tank.pose)
    }
}

fn squares(length: Wu) -> f64 {
    rounded(length.0 / Wu::SQUARE.0)
}

/// More digits would only lengthen the JSON.
fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
