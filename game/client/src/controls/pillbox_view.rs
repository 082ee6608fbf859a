//! Chooses the pillbox to look out from.

use bolo_core::ids::PillboxId;
use bolo_core::scene::Scene;
use bolo_core::units::Square;

use super::Compass;

fn viewable(scene: &Scene) -> impl Iterator<Item = (PillboxId, Square)> {
    let manned = scene.pillboxes.iter().filter(|p| p.armour > 0 && p.allegiance.is_friendly());
    manned.filter_map(|pillbox| Some((pillbox.id, pillbox.square?)))
}

/// The pillbox that the player is looking out from.
pub fn current(scene: &Scene) -> Option<(PillboxId, Square)> {
    let viewing = scene.me.as_ref()?.viewing?;
    viewable(scene).find(|&(id, _)| id == viewing)
}

/// The next viewable pillbox by number, wrapping round.
pub fn next(scene: &Scene) -> Option<PillboxId> {
    let viewing = current(scene).map(|(id, _)| id);
    viewable(scene).map(|(id, _)| id).min_by_key(|&id| (Some(id) <= viewing, id))
}

/// The nearest viewable pillbox in that direction, preferring those within 45° of it.
pub fn towards(scene: &Scene, way: Compass) -> Option<PillboxId> {
    let ((_, from), (east, south)) = (current(scene)?, way.step());
    let ahead = viewable(scene).filter_map(|(id, to)| {
        let (x, y) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        let (along, across) = (x * east + y * south, (x * south + y * east).abs());
        (along > 0).then_some((across > along, x * x + y * y, id))
    });
    ahead.min().map(|(.., id)| id)
}
