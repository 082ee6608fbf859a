//! What the ring holds against a station, in the players' terms.

use std::time::Duration;

use bolo_core::world::World;
use ringnet::{Offence, StationId};

use crate::Event;
use crate::table::station_id;
use crate::watch::{Watch, name_of};

impl Watch {
    pub(crate) fn suspected(
        &mut self,
        now: Duration,
        world: Option<&World>,
        suspects: &[StationId],
        offence: Offence,
    ) -> Event {
        let suspects: Vec<_> = suspects.iter().copied().map(station_id).collect();
        let names: Vec<_> = suspects.iter().map(|&id| name_of(id, world)).collect();
        self.accused(now, format!("{} is suspected of {offence}", names.join(" or ")), suspects);
        Event::Suspected { names, offence: offence.to_string() }
    }

    pub(crate) fn dropped(
        &mut self,
        now: Duration,
        world: Option<&World>,
        station: StationId,
        offence: Offence,
    ) -> Event {
        let id = station_id(station);
        let name = name_of(id, world);
        self.accused(now, format!("{name} was dropped for {offence}"), Vec::new());
        Event::Dropped { name, offence: offence.to_string(), is_here: id == self.me }
    }
}
