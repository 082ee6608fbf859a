//! Before play and after it: who may start another round, who sits down again for it, and where.

use super::seat::Presence;
use super::{Seat, World};
use crate::ids::{SeatId, StationId, TeamId};
use crate::map::team_starts;
use crate::role::Role;

impl World {
    pub fn is_in_lobby(&self) -> bool {
        self.header.opened_at.is_none()
    }

    /// Whether this station may choose the next round now, without cutting one short.
    pub(crate) fn awaits_round_from(&self, station: StationId) -> bool {
        (self.is_over() || self.is_in_lobby()) && self.lobby_leader() == Some(station)
            || self.is_over() && self.host() == Some(station)
    }

    /// Gives those who are still on the ring the seats, teams and roles that they had in `last`.
    pub(super) fn follow_on_from(&mut self, last: &Self, stations: &[StationId]) {
        self.header.seq = last.seq().wrapping_add(1);
        self.header.stations = stations.iter().copied().chain(last.remotes()).collect();
        self.participants = last.participants.clone();
        let options = &mut self.header.options;
        (options.spectators, options.monitors) =
            (last.options().spectators, last.options().monitors);
        for (id, seat) in last.seats() {
            let is_allowed = self.options().bots_allowed || !seat.occupant.is_bot;
            let presence = match seat.game_bot {
                Some(bot) if seat.is_forfeit() || bot.is_scripted => None,
                Some(_) => {
                    Some(last.bot_heir().map_or(Presence::HeldSince(self.clock()), Presence::At))
                }
                None => last.holder_of(seat).map(Presence::At),
            };
            if let Some(presence) = presence.filter(|_| is_allowed) {
                let dealing = |it: &Self| (it.options().teams, it.options().people_against_bots);
                let keeps_team = seat.side.team().is_some() && dealing(self) == dealing(last);
                let side =
                    if keeps_team { seat.side } else { self.next_side(seat.occupant.is_bot) };
                let fresh = Seat::new(seat.name.clone(), seat.occupant, presence, side);
                self.header.seats[id.index()] = Some(Seat { game_bot: seat.game_bot, ..fresh });
            }
        }
    }

    /// The indices of the starts on this seat's side of the map. With no team, or no other, it has all.
    pub(crate) fn starts_of(&self, seat: SeatId) -> Vec<usize> {
        self.starts_of_team(self.seat(seat).and_then(|it| it.side.team()))
    }

    pub(crate) fn starts_of_team(&self, team: Option<TeamId>) -> Vec<usize> {
        let is_playing = |team: &TeamId| {
            team.index() < usize::from(self.options().teams)
                || self.seats().any(|(_, it)| it.side.team() == Some(*team))
        };
        let teams: Vec<_> = TeamId::all().filter(is_playing).collect();
        let place = teams.iter().position(|&it| Some(it) == team);
        let squares: Vec<_> = self.starts().iter().map(|start| start.square).collect();
        let dealt = team_starts(&squares, teams.len());
        let is_own = |&start: &usize| place.is_none_or(|it| dealt[start] == it % squares.len());
        (0..squares.len()).filter(is_own).collect()
    }

    /// Where the seat's key is now. In a finished game, its station's number may be another's.
    fn holder_of(&self, seat: &Seat) -> Option<StationId> {
        let players = self.admitted().filter(|it| it.role == Role::Player);
        let holders = players.filter(|it| seat.is_kept_for(it.key)).map(|it| it.station);
        holders.min_by_key(|&station| seat.station() != Some(station))
    }

    /// Whether a finished game still shows somebody else's seats at this station's number.
    pub(crate) fn has_stale_seats_at(&self, station: StationId) -> bool {
        let mut here = self.seats().filter(|(_, seat)| seat.station() == Some(station));
        let is_anothers = |seat: &Seat| {
            seat.game_bot.is_none() && Some(seat.occupant.key) != self.player_at(station)
        };
        self.is_over() && here.any(|(_, seat)| is_anothers(seat))
    }
}
