//! How angry each pillbox is, reckoned as a player does: from the hits that it has been taking.

use bolo_core::ids::PillboxId;
use bolo_core::rules::Rules;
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
    fn reload(self, now: GameTime, Rules { pillbox: figures, .. }: &Rules) -> Ticks {
        figures.calm_reload - Ticks(self.calm_at.since(now) / figures.cooling)
    }
}

impl AngerTracker {
    pub fn observe(&mut self, scene: &Scene) {
        let figures = &scene.rules.pillbox;
        for pillbox in &scene.pillboxes {
            let anger = &mut self.0[pillbox.id.index()];
            for _ in pillbox.armour..anger.armour {
                let reload =
                    (anger.reload(scene.now, &scene.rules) * 0.5).max(figures.angry_reload);
                anger.calm_at = scene.now + figures.cooling * (figures.calm_reload - reload).0;
            }
            anger.armour = pillbox.armour;
        }
    }

    /// How long until this pillbox takes at least `reload` between shots.
    pub fn time_to_cool(&self, pillbox: PillboxId, reload: Ticks, scene: &Scene) -> Ticks {
        let (now, rules) = (scene.now, &scene.rules);
        let reload = reload.min(rules.pillbox.calm_reload);
        (rules.pillbox.cooling * (reload - self.0[pillbox.index()].reload(now, rules)).0)
            .max(Ticks::ZERO)
    }
}
