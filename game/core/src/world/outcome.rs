//! Who wins, and what was done on the way.

use serde::Serialize;

use super::{Side, World};
use crate::ids::SeatId;
use crate::rules::game::HOLD_TO_WIN;
use crate::text::Name;
use crate::units::GameTime;

/// Counts over the whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Fired by tanks.
    pub shots: u64,
    /// Tanks destroyed, by whatever.
    pub kills: u64,
    pub drownings: u64,
    pub bases_captured: u64,
    pub pillboxes_taken: u64,
    pub pillboxes_placed: u64,
    pub trees_harvested: u64,
    pub roads_built: u64,
    pub walls_built: u64,
    pub mines_laid: u64,
    pub builders_lost: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contest {
    /// Whether two sides have ever been in the game together.
    pub(super) opposed: bool,
    /// The side that holds every base, and since when.
    pub(super) holding: Option<(Side, GameTime)>,
    /// Set when the game ends; empty for a draw.
    pub(super) winners: Option<Vec<Name>>,
}

impl World {
    pub fn tally(&self) -> Tally {
        self.header.tally
    }

    /// Once the game is over, those who won it: nobody in a draw.
    pub fn winners(&self) -> Option<&[Name]> {
        self.header.contest.winners.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.winners().is_some()
    }

    /// When the game will end if nothing changes.
    pub(crate) fn decided_at(&self) -> Option<GameTime> {
        let held = self.holding().map(|(_, wins_at)| wins_at);
        held.into_iter().chain(self.ends_at()).min()
    }

    /// A seat of the side that holds every base, and when it will have won by that.
    pub(crate) fn holding(&self) -> Option<(SeatId, GameTime)> {
        let (side, since) = self.header.contest.holding?;
        Some((self.seats().find(|(_, seat)| seat.side == side)?.0, since + HOLD_TO_WIN))
    }

    /// Called after each packet.
    pub(super) fn judge(&mut self) {
        if self.is_in_lobby() {
            return;
        }
        let first = self.seats().next().map(|(_, seat)| seat.side);
        let is_opposed = self.seats().any(|(_, seat)| Some(seat.side) != first);
        self.header.contest.opposed |= is_opposed;
        // Nobody wins an empty game, and the count starts only with one of the side here.
        let (is_played, counted) = (self.players_present() > 0, self.header.contest.holding);
        let counted = counted.map(|(side, _)| side);
        let is_here = |side| self.seats().any(|(_, it)| it.side == side && it.station().is_some());
        let holder = self.holder_of_every_base().filter(|&side| {
            self.header.contest.opposed && is_played && (counted == Some(side) || is_here(side))
        });
        if counted != holder {
            self.header.contest.holding = holder.map(|side| (side, self.clock()));
        }
        if self.decided_at().is_some_and(|end| self.clock() >= end) {
            let leader = self.leader().filter(|_| is_played);
            let winners = self.seats().filter(|(_, seat)| Some(seat.side) == leader);
            self.header.contest.winners = Some(winners.map(|(_, s)| s.name.clone()).collect());
        }
    }

    fn side_of(&self, owner: Option<SeatId>) -> Option<Side> {
        Some(self.seat(owner?)?.side)
    }

    fn holder_of_every_base(&self) -> Option<Side> {
        let side = self.side_of(self.bases.first()?.owner)?;
        self.bases.iter().all(|base| self.side_of(base.owner) == Some(side)).then_some(side)
    }

    /// The one side with most bases, and among those with most pillboxes.
    fn leader(&self) -> Option<Side> {
        let holdings = |side| {
            let owns = |&owner: &Option<SeatId>| self.side_of(owner) == Some(side);
            let bases = self.bases.iter().map(|base| base.owner).filter(owns).count();
            (bases, self.pillboxes.iter().map(|pillbox| pillbox.owner).filter(owns).count())
        };
        let sides = || self.seats().map(|(_, seat)| seat.side);
        let best = sides().max_by_key(|&side| holdings(side))?;
        sides().all(|side| side == best || holdings(side) < holdings(best)).then_some(best)
    }
}
