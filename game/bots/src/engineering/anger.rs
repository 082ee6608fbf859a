//! How angry each pillbox is, reckoned as a player does: from the hits that it has been taking.

use bolo_core::ids::PillboxId;
use bolo_core::rules::pillbox::{ANGRY_DELAY, CALM_DELAY, COOLING};
use bolo_core::scene::Scene;
use bolo_core::units::{GameTime, Ticks};

/// An estimate of every pillbox's rate of fire.
#[derive(Default)]
pub(super) struct AngerTracker([PillboxAnger; PillboxId::COUNT]);

#[derive(Clone, Copy, Default)]
struct PillboxAnger {
    armour: u8,
    calm_at: GameTime,
}

impl PillboxAnger {
    fn reload(self, now: GameTime) -> Ticks {
        Ticks(f64::from(CALM_DELAY) - self.calm_at.since(now).0 / COOLING.0)
    }
}

impl AngerTracker {
    pub fn observe(&mut self, scene: &Scene) {
        for pillbox in &scene.pillboxes {
            let anger = &mut self.0[pillbox.id.index()];
            for _ in pillbox.armour..anger.armour {
                let reload = (anger.reload(scene.now).0 / 2.0).max(f64::from(ANGRY_DELAY));
                anger.calm_at = scene.now + COOLING * (f64::from(CALM_DELAY) - reload);
            }
            anger.armour = pillbox.armour;
        }
    }

    /// How long until this pillbox takes at least `reload` between shots.
    pub fn time_to_cool(&self, pillbox: PillboxId, reload: Ticks, now: GameTime) -> Ticks {
        (COOLING * (reload - self.0[pillbox.index()].reload(now)).0).max(Ticks::ZERO)
    }
}
