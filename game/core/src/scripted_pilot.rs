//! A stand-in for the bots in this crate's tests and fuzz targets, which cannot depend on them.

use crate::bot::Skill;
use crate::input::{Command, Input, Tool};
use crate::pilot::Pilot;
use crate::scene::Scene;
use crate::units::{Position, Speed};

/// A [`crate::pilot::BotFactory`] whose pilots play alike at every skill.
pub(crate) fn scripted_pilot(_: Skill, seed: u64) -> Box<dyn Pilot> {
    Box::new(ScriptedPilot { rng: fastrand::Rng::with_seed(seed) })
}

/// Drives straight at the nearest base that it can take, whatever is in the way. Once ashore it
/// fires when an enemy is in range, and now and then gives its builder a random job.
struct ScriptedPilot {
    rng: fastrand::Rng,
}

impl Pilot for ScriptedPilot {
    fn steer(&mut self, scene: &Scene) -> Input {
        let Some(me) = &scene.me else { return Input::default() };
        let distance = |to: &Position| me.position.distance(*to);
        let wanted =
            scene.bases.iter().filter(|base| !base.allegiance.is_friendly() && !base.solid);
        let goal = wanted.map(|base| base.square.centre()).min_by_key(|at| distance(at).0 as u32);
        let turn = goal.map_or(0.0, |goal| me.heading.turn_to(me.position.heading_to(goal)));
        let is_blocked = me.speed < Speed(1.0);
        let mut enemies = scene.tanks.iter().filter(|tank| !tank.allegiance.is_friendly());
        Input {
            accelerate: true,
            left: turn < -4.0 && !is_blocked,
            right: turn > 4.0 || is_blocked,
            fire: !me.afloat
                && enemies.any(|tank| distance(&tank.position) < scene.rules.tank.range),
            ..Input::default()
        }
    }

    fn command(&mut self, scene: &Scene) -> Option<Command> {
        let me = scene.me.as_ref().filter(|_| self.rng.u8(..50) == 0)?;
        let site = me.position.square().offset(self.rng.i32(-1..=1), 1)?;
        Some(Command::Build(self.rng.choice(Tool::ALL)?, site))
    }
}
