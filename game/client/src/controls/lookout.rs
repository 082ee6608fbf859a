//! Chooses the pillbox to look out from.

use bolo_core::ids::PillboxId;
use bolo_core::scene::Scene;
use bolo_core::units::Square;

use super::Compass;

fn lookouts(scene: &Scene) -> impl Iterator<Item = (PillboxId, Square)> {
    let manned = scene.pillboxes.iter().filter(|p| p.armour > 0 && p.allegiance.is_friendly());
    manned.filter_map(|pillbox| Some((pillbox.id, pillbox.square?)))
}

/// The one that is being viewed.
pub fn current(scene: &Scene) -> Option<(PillboxId, Square)> {
    let viewing = scene.me.as_ref()?.viewing?;
    lookouts(scene).find(|&(id, _)| id == viewing)
}

/// In order of number, and round again.
pub fn next(scene: &Scene) -> Option<PillboxId> {
    let viewing = current(scene).map(|(id, _)| id);
    lookouts(scene).map(|(id, _)| id).min_by_key(|&id| (Some(id) <= viewing, id))
}

/// The nearest that lies mostly that way or, failing that, at all that way.
pub fn towards(scene: &Scene, way: Compass) -> Option<PillboxId> {
    let ((_, from), (east, south)) = (current(scene)?, way.step());
    let ahead = lookouts(scene).filter_map(|(id, to)| {
        let (x, y) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        let (along, across) = (x * east + y * south, (x * south + y * east).abs());
        (along > 0).then_some((across > along, x * x + y * y, id))
    });
    ahead.min().map(|(.., id)| id)
}
