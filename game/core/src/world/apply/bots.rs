//! The game's own bots, which belong to no key and pass from station to station.

use super::{Applied, Refused, require};
use crate::bot::Skill;
use crate::ids::{SeatId, Side, StationId};
use crate::text::Name;
use crate::wire::{Bits, Occupant};
use crate::world::seat::Presence;
use crate::world::{GameBot, Seat, World};

impl World {
    /// Whether this station may give the game another bot, if there is a seat.
    pub(crate) fn may_add_bots(&self, station: StationId) -> bool {
        let is_entitled =
            self.runs_round(station) || self.is_in_lobby() && self.player_at(station).is_some();
        is_entitled && self.options().bots_allowed && !self.is_over()
    }

    /// The host may dismiss any bot. In the lobby, so may the station that runs it.
    pub(crate) fn may_dismiss(&self, station: StationId, id: SeatId) -> bool {
        let bot = self.seat(id).filter(|seat| seat.occupant.is_bot && !seat.is_forfeit());
        let is_own = |seat: &Seat| self.is_in_lobby() && seat.station() == Some(station);
        bot.is_some_and(|seat| self.runs_round(station) || is_own(seat)) && !self.is_over()
    }

    /// The station that takes over the game's bots when theirs goes.
    pub(crate) fn bot_heir(&self) -> Option<StationId> {
        self.admitted().map(|it| it.station).find(|&station| self.player_at(station).is_some())
    }

    pub(crate) fn has_held_bots(&self) -> bool {
        self.seats().any(|(_, seat)| seat.game_bot.is_some() && seat.is_held())
    }

    pub(super) fn add_bot(
        &mut self,
        from: StationId,
        id: SeatId,
        name: &Name,
        skill: Skill,
    ) -> Applied {
        require(self.may_add_bots(from) && self.seat(id).is_none() && self.is_name_free(name))?;
        let host = self.key_of(from).filter(|_| self.host() == Some(from));
        // A monitor runs no bots, so its own wait for a player.
        let station = self.player_at(from).map(|_| from);
        let bot = GameBot { skill, host, is_scripted: false };
        self.seat_game_bot(id, name, bot, (station, self.next_side(true)))
    }

    /// With no station to run it, its seat is held.
    pub(super) fn seat_game_bot(
        &mut self,
        id: SeatId,
        name: &Name,
        bot: GameBot,
        (station, side): (Option<StationId>, Side),
    ) -> Applied {
        // Numbers go round, so that a new bot is not taken for the last one to have been dismissed.
        let first = self.participants.bots_added % SeatId::COUNT as u64;
        let numbers = (first..).take(SeatId::COUNT).map(|it| (it % SeatId::COUNT as u64) as u16);
        let mut occupants = numbers.map(|number| Occupant::game_bot(Bits(number)));
        let is_free =
            |&occupant: &Occupant| self.seats().all(|(_, seat)| seat.occupant != occupant);
        let occupant = occupants.find(is_free).ok_or(Refused)?;
        let presence = station.map_or(Presence::HeldSince(self.clock()), Presence::At);
        let seat = Seat::new(name.clone(), occupant, presence, side);
        self.header.seats[id.index()] = Some(Seat { game_bot: Some(bot), ..seat });
        self.queue_join(id);
        super::count(&mut self.participants.bots_added);
        self.forget_requests_of_the_allied();
        Ok(())
    }

    pub(super) fn adopt_bots(&mut self, from: StationId) -> Applied {
        require(self.bot_heir() == Some(from) && self.has_held_bots())?;
        for seat in self.header.seats.iter_mut().flatten() {
            if seat.game_bot.is_some() && seat.is_held() {
                seat.presence = Presence::At(from);
            }
        }
        Ok(())
    }

    pub(super) fn dismiss_bot(&mut self, from: StationId, id: SeatId) -> Applied {
        require(self.may_dismiss(from, id) || self.may_displace(from, id))?;
        self.seat_mut(id)?.presence = Presence::Forfeit;
        self.leave_field(id);
        Ok(())
    }

    /// A person who finds every seat taken may have a bot's.
    fn may_displace(&self, station: StationId, id: SeatId) -> bool {
        let has_no_seat =
            |key| self.seats().all(|(_, seat)| seat.occupant.is_bot || !seat.is_kept_for(key));
        self.seats().filter(|(_, seat)| !seat.is_forfeit()).count() == SeatId::COUNT
            && self.seat(id).is_some_and(|seat| seat.occupant.is_bot)
            && self.player_at(station).is_some_and(has_no_seat)
    }
}
