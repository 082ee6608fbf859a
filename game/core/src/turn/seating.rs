//! Taking and giving up seats, and choosing where a tank starts.

use super::PacketBuilder;
use crate::bot::{self, Skill};
use crate::ids::{SeatId, StationId};
use crate::random;
use crate::rules::tank;
use crate::text::Name;
use crate::units::Square;
use crate::wire::{Bits, Occupant, Opcode};

impl PacketBuilder<'_> {
    pub(crate) fn free_seats(&self) -> impl Iterator<Item = SeatId> {
        SeatId::all().filter(|&seat| self.world().seat(seat).is_none())
    }

    pub(crate) fn seat_here_of(&self, occupant: Occupant, here: StationId) -> Option<SeatId> {
        let mut seats = self.world().seats().filter(|(_, seat)| seat.station() == Some(here));
        seats.find(|(_, seat)| seat.occupant == occupant).map(|(id, _)| id)
    }

    pub(crate) fn sit(&mut self, wished: &Name, occupant: Occupant) -> bool {
        let seat = self.free_seats().next();
        seat.zip(self.unused_name(wished))
            .is_some_and(|(seat, name)| self.draft.push(Opcode::TakeSeat { seat, name, occupant }))
    }

    /// Gives the game a bot, if there is a seat and this station may.
    pub(crate) fn add_bot(&mut self, skill: Skill) {
        let mut names = (0..SeatId::COUNT).map(|index| Name::new(bot::name(index)));
        let name = names.find(|name| self.world().is_name_free(name));
        let seat = self.free_seats().next();
        if let Some((seat, name)) = seat.zip(name) {
            self.draft.push(Opcode::AddBot { seat, name, skill });
        }
    }

    /// Says whether the world allowed it.
    pub(crate) fn dismiss_bot(&mut self, seat: SeatId) -> bool {
        let is_dismissed = self.draft.push(Opcode::DismissBot { seat });
        if is_dismissed {
            self.vacate(seat);
        }
        is_dismissed
    }

    /// Frees a seat of a full game for a person, and says whether it could. Guests' bots go before
    /// the game's, and of those the last of whoever has most.
    pub(crate) fn displace_bot(&mut self) -> bool {
        let bots = || self.world().seats().filter(|(_, seat)| seat.occupant.is_bot);
        let peers = |key| bots().filter(|(_, seat)| seat.occupant.key == key).count();
        let chosen = bots().max_by_key(|(_, it)| (it.game_bot.is_none(), peers(it.occupant.key)));
        chosen.map(|(id, _)| id).is_some_and(|seat| self.dismiss_bot(seat))
    }

    pub(super) fn rename(&mut self, seat: SeatId, wished: &Name) -> bool {
        let is_new = self.world().seat(seat).is_some_and(|seat| seat.name != *wished);
        let name = self.unused_name(wished).filter(|_| is_new);
        name.is_some_and(|name| self.draft.push(Opcode::Rename { seat, name }))
    }

    /// The name itself, or with the lowest number after it that tells it from the others.
    fn unused_name(&self, wished: &Name) -> Option<Name> {
        let stem: String = wished.as_str().chars().take(Name::MAX_CHARS - " 16".len()).collect();
        let numbered = (2..=SeatId::COUNT + 1).map(|number| Name::new(&format!("{stem} {number}")));
        let mut names = std::iter::once(wished.clone()).chain(numbered);
        names.find(|name| self.world().is_name_free(name))
    }

    pub(crate) fn vacate(&mut self, seat: SeatId) {
        if self.has_room() {
            let carried = self.world().carried_by(seat).collect();
            self.drop_round_tank(seat, carried, true);
            self.draft.push(Opcode::Vacate { seat });
        }
    }

    pub(super) fn spawn(&mut self, seat: SeatId) -> bool {
        let starts = self.world().starts();
        let (own, all) = (self.world().starts_of(seat), Vec::from_iter(0..starts.len()));
        let clear = |among: &[usize], counts: &dyn Fn(Option<SeatId>) -> bool| -> Vec<usize> {
            among.iter().copied().filter(|&at| self.is_clear(starts[at].square, counts)).collect()
        };
        let is_enemy = |owner| !self.world().allegiance(seat, owner).is_friendly();
        // A team whose own starts are all under the enemy's guns starts elsewhere.
        let is_opponent = |owner: Option<SeatId>| owner.is_some() && is_enemy(owner);
        let choices = [
            clear(&own, &|_| true),
            clear(&own, &is_enemy),
            clear(&own, &is_opponent),
            clear(&all, &is_opponent),
            own,
        ];
        let mut best = choices.into_iter().find(|starts| !starts.is_empty()).unwrap_or_default();
        if self.world().seat(seat).is_some_and(|seat| seat.deaths == 0) {
            // A first tank starts as far as it can from the others, so that nobody begins in a fight.
            let room = |at: usize| self.clearance(starts[at].square);
            let most = best.iter().map(|&at| room(at)).max();
            best.retain(|&at| Some(room(at)) == most);
        }
        let start = random::index(self.rng, best.len()).map(|index| best[index]);
        start.is_some_and(|at| self.draft.push(Opcode::Spawn { seat, start: Bits(at as u16) }))
    }

    /// In squares, to the nearest tank.
    fn clearance(&self, start: Square) -> u8 {
        let tanks = self.world().seats().filter(|(_, seat)| seat.is_on_field());
        tanks.map(|(_, seat)| seat.square.axis_distance(start)).min().unwrap_or(u8::MAX)
    }

    /// Whether no tank or pillbox is near whose owner `counts`.
    fn is_clear(&self, start: Square, counts: &dyn Fn(Option<SeatId>) -> bool) -> bool {
        let tanks = self.world().seats().filter(|(_, seat)| seat.is_on_field());
        let tanks = tanks.map(|(id, seat)| (Some(id), seat.square, tank::START_CLEAR_OF_TANKS));
        let pillboxes = self.world().pillboxes().filter_map(|(_, pillbox)| {
            Some((pillbox.owner, pillbox.live_square()?, tank::START_CLEAR_OF_PILLBOXES))
        });
        !tanks
            .chain(pillboxes)
            .any(|(owner, at, near)| counts(owner) && at.axis_distance(start) <= near)
    }
}
