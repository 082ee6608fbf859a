//! Which bases a tank can get to, worked out from the rules and with none of the bots' code.

use std::collections::HashSet;

use bolo_core::map::Map;
use bolo_core::terrain::Terrain;
use bolo_core::units::Square;

/// Walls and pillboxes can be shot away, and a boat built on any river. So all that stops a tank
/// is the map's edge, and deep sea that it cannot bring a boat to.
pub fn reachable_bases(map: &Map) -> Vec<Square> {
    let map = map.mended_for_play();
    let terrain = |square| map.grid.terrain(square);
    let mut frontier: Vec<_> = map.starts.iter().map(|start| start.square).collect();
    let mut reached: HashSet<_> = frontier.iter().copied().collect();
    while let Some(from) = frontier.pop() {
        let can_enter = |to: Square| {
            !to.is_border() && (terrain(to) != Terrain::DeepSea || terrain(from).is_water())
        };
        frontier.extend(from.neighbours().filter(|&to| can_enter(to) && reached.insert(to)));
    }
    map.bases.iter().map(|base| base.square).filter(|square| reached.contains(square)).collect()
}
