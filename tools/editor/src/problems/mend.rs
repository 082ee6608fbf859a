//! The obvious fixes, and the order in which they are made.

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;

use super::{Kind, Problem, area, find_at_a_glance, objects, starts};

type Fix = fn(&mut Map);

/// Those that save something come before those that would throw it away.
const FIXES: [(Kind, Fix); 13] = [
    (Kind::Outside, area::centre),
    (Kind::LastColumn, |map| area::last_column().for_each(|s| map.grid.set(s, Terrain::DeepSea))),
    (Kind::StartOnRim, |map| map.starts.retain(|start| !start.square.is_border())),
    (Kind::RepeatedStart, starts::drop_repeats),
    (Kind::TooMany, objects::drop_extras),
    (Kind::OutOfRange, objects::limit_values),
    (Kind::OddOwner, objects::disown),
    (Kind::SharedSquare, objects::spread_out),
    (Kind::BadFooting, objects::firm_up),
    (Kind::StartAshore, starts::launch),
    (Kind::NoStart, starts::provide),
    (Kind::OffCentre, area::centre),
    (Kind::FacingAway, starts::face_land),
];

pub(super) fn has_fix(kind: Kind) -> bool {
    FIXES.iter().any(|&(fixed, _)| fixed == kind)
}

/// `map` with those of `problems` mended that can be, and whatever their mending brings about:
/// a start that is moved out to sea is also turned to face land.
#[must_use]
pub fn mend(map: &Map, problems: &[Problem]) -> Map {
    let mendable = |map: &Map| -> Vec<Kind> {
        find_at_a_glance(map).iter().filter(|it| it.can_be_mended).map(|it| it.kind).collect()
    };
    let mut left_alone = mendable(map);
    left_alone.retain(|&kind| problems.iter().all(|problem| problem.kind != kind));
    let mut map = map.clone();
    // One fix can call for another again, but not for ever.
    for _ in 0..3 * FIXES.len() {
        let due = mendable(&map);
        let next = FIXES.iter().find(|(kind, _)| due.contains(kind) && !left_alone.contains(kind));
        let Some((_, fix)) = next else { break };
        fix(&mut map);
    }
    map
}
