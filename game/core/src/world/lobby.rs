//! Before play and after it: who is host, and who sits down again for another round.

use super::{Seat, World};
use crate::ids::StationId;

impl World {
    pub fn is_in_lobby(&self) -> bool {
        self.header.opened_at.is_none()
    }

    pub(crate) fn host(&self) -> Option<StationId> {
        self.host_among(self.stations())
    }

    /// The longest-standing station with a person at it or, if there is none, of all that are
    /// not just watching.
    pub(crate) fn host_among(&self, stations: &[StationId]) -> Option<StationId> {
        let is_attended = |&&station: &&StationId| {
            self.seats().any(|(_, seat)| seat.station() == Some(station) && !seat.occupant.is_bot)
        };
        let mut heeded = stations.iter().filter(|&&station| self.heeds(station));
        let mut playing = stations.iter().filter(|&&station| self.attendee(station).is_none());
        playing.find(is_attended).or(heeded.next()).copied()
    }

    /// A finished world no longer follows who is on the ring, so it cannot tell who is host.
    pub(crate) fn may_be_replaced_by(&self, station: StationId) -> bool {
        self.is_over() && self.heeds(station) || self.is_in_lobby() && self.host() == Some(station)
    }

    /// Gives those who are still on the ring the seats, teams and roles that they had in `last`.
    pub(super) fn follow_on_from(&mut self, last: &Self, stations: &[StationId]) {
        self.header.seq = last.seq().wrapping_add(1);
        self.header.stations = stations.to_vec();
        self.gallery = last.gallery.clone();
        let options = &mut self.header.options;
        (options.spectators, options.monitors) =
            (last.options().spectators, last.options().monitors);
        let plays = |at: &StationId| stations.contains(at) && last.attendee(*at).is_none();
        for (id, seat) in last.seats() {
            let is_allowed = self.options().bots_allowed || !seat.occupant.is_bot;
            if let Some(station) = seat.station().filter(|at| is_allowed && plays(at)) {
                let keeps_team =
                    seat.side.team().is_some() && self.options().teams == last.options().teams;
                let side = if keeps_team { seat.side } else { self.next_side() };
                let seat = Seat::new(seat.name.clone(), seat.occupant, station, side);
                self.header.seats[id.index()] = Some(seat);
            }
        }
    }
}
