//! Flashes, explosions and splashes. They run on time, and change nothing.

use crate::scene::{Effect, EffectKind};
use crate::units::{Heading, Position, Ticks};

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

fn duration(kind: EffectKind) -> Ticks {
    match kind {
        EffectKind::MuzzleFlash => Ticks(4.0),
        // Eight frames of three ticks.
        _ => Ticks(24.0),
    }
}

impl Effects {
    pub(super) fn begin(&mut self, kind: EffectKind, position: Position, heading: Heading) {
        self.0.push(Effect { kind, position, heading, progress: 0.0 });
    }

    pub(super) fn step(&mut self, dt: Ticks) {
        self.0.retain_mut(|effect| {
            effect.progress += dt / duration(effect.kind);
            effect.progress < 1.0
        });
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = Effect> {
        self.0.iter().cloned()
    }
}
