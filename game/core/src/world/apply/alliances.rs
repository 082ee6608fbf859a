//! Sides joined and left, and who gets a leaver's property.

use super::{Applied, Refused, require};
use crate::ids::{SeatId, TeamId};
use crate::world::{Side, World};

impl World {
    pub(super) fn ask(&mut self, id: SeatId, whom: Option<SeatId>) -> Applied {
        require(whom.is_none_or(|whom| {
            whom != id && self.seat(whom).is_some() && self.allies_of(id).is_empty()
        }))?;
        require(whom.is_none() || !self.is_bound_to_team(id))?;
        let asks = &mut self.seat_mut(id)?.asks;
        require(std::mem::replace(asks, whom) != whom)
    }

    pub(super) fn accept(&mut self, id: SeatId, newcomer: SeatId) -> Applied {
        let asked = self.seat_mut(newcomer)?.asks.ok_or(Refused)?;
        require(self.are_allied(id, asked) && !self.is_bound_to_team(newcomer))?;
        self.seat_mut(newcomer)?.side = self.seat_mut(id)?.side;
        self.forget_requests_of_the_allied();
        Ok(())
    }

    pub(super) fn leave_alliance(&mut self, id: SeatId) -> Applied {
        require(!self.allies_of(id).is_empty() && !self.is_bound_to_team(id))?;
        self.pass_on_property(id);
        self.seat_mut(id)?.side = self.unused_side();
        Ok(())
    }

    /// Only a player with no allies may ask, or accepting would tear them from their side.
    pub(super) fn forget_requests_of_the_allied(&mut self) {
        for id in SeatId::all() {
            if !self.allies_of(id).is_empty()
                && let Ok(seat) = self.seat_mut(id)
            {
                seat.asks = None;
            }
        }
    }

    /// For a new seat: the smallest team that it may be in, or a side of its own.
    pub(in crate::world) fn next_side(&self, is_bot: bool) -> Side {
        let size = |side: &Side| self.seats().filter(|(_, seat)| seat.side == *side).count();
        let suits = |&team: &u8| !self.options().people_against_bots || is_bot == (team > 0);
        (0..self.options().teams)
            .filter(suits)
            .map(Side)
            .min_by_key(size)
            .unwrap_or_else(|| self.unused_side())
    }

    /// One with no score, so that nobody inherits a mode's points.
    pub(super) fn unused_side(&self) -> Side {
        let is_unused = |&side: &Side| self.seats().all(|(_, seat)| seat.side != side);
        let has_score =
            |side: &Side| self.script().is_some_and(|it| it.table.scores.contains_key(side));
        let mut unused = (TeamId::COUNT as u8..=u8::MAX).map(Side).filter(is_unused);
        unused
            .clone()
            .find(|side| !has_score(side))
            .or_else(|| unused.next())
            .unwrap_or(Side(u8::MAX))
    }

    /// The lowest-numbered ally, dead or alive.
    pub(super) fn heir_of(&self, seat: SeatId) -> Option<SeatId> {
        self.allies_of(seat).iter().next()
    }

    /// Gives the placed pillboxes and the bases of `seat` to its heir, or to nobody.
    pub(super) fn pass_on_property(&mut self, seat: SeatId) {
        let heir = self.heir_of(seat);
        self.property_owners()
            .filter(|owner| **owner == Some(seat))
            .for_each(|owner| *owner = heir);
    }

    /// The owner of each base and placed pillbox.
    fn property_owners(&mut self) -> impl Iterator<Item = &mut Option<SeatId>> {
        let placed = self.pillboxes.iter_mut().filter(|pillbox| pillbox.square.is_some());
        placed.map(|pillbox| &mut pillbox.owner).chain(self.bases.iter_mut().map(|b| &mut b.owner))
    }
}
