//! The obvious fixes, and the order in which they are made.

use bolo_core::map::{Level, Map};
use bolo_core::terrain::Terrain;

use super::{Problem, ProblemKind, area, find_without_routing, objects, starts};

type Fix = fn(&mut Map);

/// In order: fixes that keep something come before those that would remove it.
const FIXES: [(ProblemKind, Fix); 13] = [
    (ProblemKind::Outside, area::centre),
    (ProblemKind::LastColumn, |map| {
        area::last_column().for_each(|s| map.grid.set(s, Terrain::DeepSea))
    }),
    (ProblemKind::StartOnRim, |map| map.starts.retain(|start| !start.square.is_border())),
    (ProblemKind::RepeatedStart, starts::drop_repeats),
    (ProblemKind::TooMany, objects::drop_extras),
    (ProblemKind::OutOfRange, objects::limit_values),
    (ProblemKind::InvalidOwner, objects::clear_invalid_owners),
    (ProblemKind::SharedSquare, objects::spread_out),
    (ProblemKind::BadGround, objects::fix_ground),
    (ProblemKind::StartAshore, starts::move_to_sea),
    (ProblemKind::NoStart, starts::add_default_starts),
    (ProblemKind::OffCentre, area::centre),
    (ProblemKind::FacingAway, starts::face_land),
];

pub(super) fn has_fix(kind: ProblemKind) -> bool {
    FIXES.iter().any(|&(fixed, _)| fixed == kind)
}

/// `map` with those of `problems` mended that can be, and whatever their mending brings about:
/// a start that is moved out to sea is also turned to face land.
#[must_use]
pub fn mend(map: &Map, problems: &[Problem]) -> Map {
    mend_level(map.clone().into(), problems).map
}

/// As [`mend`]. The named areas move with a map that is centred.
#[must_use]
pub fn mend_level(Level { mut map, mut areas }: Level, problems: &[Problem]) -> Level {
    let mendable = |map: &Map| -> Vec<ProblemKind> {
        find_without_routing(map).iter().filter(|it| it.can_be_mended).map(|it| it.kind).collect()
    };
    let mut left_alone = mendable(&map);
    left_alone.retain(|&kind| problems.iter().all(|problem| problem.kind != kind));
    // One fix can call for another again, but not for ever.
    for _ in 0..3 * FIXES.len() {
        let due = mendable(&map);
        let next = FIXES.iter().find(|(kind, _)| due.contains(kind) && !left_alone.contains(kind));
        let Some((kind, fix)) = next else { break };
        let moves_map = matches!(kind, ProblemKind::Outside | ProblemKind::OffCentre);
        if let Some((east, south)) = area::shift_to_centre(&map).filter(|_| moves_map) {
            for area in areas.values_mut() {
                let moved = |edge: u8, by: i32| (i32::from(edge) + by).clamp(0, 255) as u8;
                let [x1, y1, x2, y2] = (*area).into();
                *area =
                    [moved(x1, east), moved(y1, south), moved(x2, east), moved(y2, south)].into();
            }
        }
        fix(&mut map);
    }
    Level { map, areas }
}
