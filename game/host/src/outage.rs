//! A fault in the cables, in the players' terms.

use bolo_core::world::World;
use ringnet::{Outage, StationId};

use crate::table::station_id;

/// A host that is switched on first has nothing wrong with it.
pub(crate) const NOBODY_YET: &str = "the game starts when every other player on the cables has \
                                     joined; if they have, check the cable that comes in here";

/// One line that says what to check, with the stations at a break named by their players.
pub(crate) fn describe(outage: Outage, world: Option<&World>, is_unmet_host: bool) -> String {
    let name = |id: StationId| Some(world?.name_at(station_id(id))?.to_string());
    let between = |hops, from: Option<StationId>, to: Option<StationId>| {
        let to = if hops == 0 { "this station".to_owned() } else { name(to?)? };
        Some(format!(
            "the ring is broken between {} and {to}: check that cable, and that both are running",
            name(from?)?
        ))
    };
    match outage {
        Outage::Break { hops: 0, .. } if is_unmet_host => Some(NOBODY_YET.to_owned()),
        Outage::Break { hops, from, to } => between(hops, from, to),
        _ => None,
    }
    .unwrap_or_else(|| outage.to_string())
}
