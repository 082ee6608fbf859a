//! Who wins, and what was done on the way.

use serde::Serialize;

use super::{Side, World};
use crate::ids::SeatId;
use crate::ranking::{self, RankedSide, Score};
use crate::results::Ending;
use crate::text::Name;
use crate::units::{GameTime, Ticks};

/// Counts over the whole game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
pub(super) struct VictoryState {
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
        self.header.victory.winners.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.winners().is_some()
    }

    /// When the game will end if nothing changes.
    pub(crate) fn decided_at(&self) -> Option<GameTime> {
        let held = self.holder().map(|(_, wins_at)| wins_at);
        held.into_iter().chain(self.ends_at()).min()
    }

    pub(crate) fn ending(&self) -> Ending {
        let is_past = |time: Option<GameTime>| time.is_some_and(|it| it <= self.clock());
        match (is_past(self.holder().map(|(_, wins_at)| wins_at)), is_past(self.ends_at())) {
            _ if self.mode_ending().is_some() => Ending::Mode,
            (true, _) => Ending::HeldEveryBase,
            (_, true) => Ending::TimeLimit,
            _ => Ending::Host,
        }
    }

    /// The countdown to show, which there is only once play has begun.
    pub(crate) fn holding(&self) -> Option<(SeatId, GameTime)> {
        self.holder().filter(|_| self.clock() >= self.begins_at())
    }

    /// Whether a count to a win dates from the start delay, as it can on a map whose bases begin
    /// with owners. A chore puts that right. [`Self::update_victory`] does not, since a recording in which
    /// the delay counted has to end as its game did.
    pub(crate) fn is_holding_before_play(&self) -> bool {
        self.header.victory.holding.is_some_and(|(_, since)| since < self.begins_at())
    }

    /// Has such a count start with play. Says whether there was one.
    pub(super) fn defer_hold(&mut self) -> bool {
        let (is_early, begins_at) = (self.is_holding_before_play(), self.begins_at());
        if let Some((_, since)) = &mut self.header.victory.holding {
            *since = begins_at.max(*since);
        }
        is_early
    }

    /// The sides, best first. Those that are level are in the order of their seats.
    pub fn ranking(&self) -> Vec<RankedSide<SeatId>> {
        ranking::rank(self.seats().map(|(id, seat)| {
            let bases = self.bases.iter().filter(|base| base.owner == Some(id)).count();
            let pillboxes = self.pillboxes.iter().filter(|it| it.owner == Some(id)).count();
            (
                id,
                seat.side,
                Score {
                    points: self.points_of(seat.side),
                    bases,
                    pillboxes,
                    kills: seat.kills,
                    deaths: seat.deaths,
                },
            )
        }))
    }

    /// None unless the mode keeps scores.
    pub(crate) fn points_of(&self, side: Side) -> Option<i32> {
        let scores = &self.script()?.table.scores;
        (!scores.is_empty()).then(|| scores.get(&side).copied().unwrap_or(0))
    }

    /// A seat of the side that holds every base, and when it will have won by that.
    fn holder(&self) -> Option<(SeatId, GameTime)> {
        let (side, since) = self.header.victory.holding?;
        Some((
            self.seats().find(|(_, seat)| seat.side == side)?.0,
            since + self.rules().game.hold_to_win,
        ))
    }

    /// Called after each packet.
    pub(super) fn update_victory(&mut self) {
        if self.is_in_lobby() {
            return;
        }
        let first = self.seats().next().map(|(_, seat)| seat.side);
        let is_opposed = self.seats().any(|(_, seat)| Some(seat.side) != first);
        self.header.victory.opposed |= is_opposed;
        // Nobody wins an empty game, and the count starts only with one of the side here.
        let (is_played, counted) = (self.players_present() > 0, self.header.victory.holding);
        let counted = counted.map(|(side, _)| side);
        let is_here = |side| self.seats().any(|(_, it)| it.side == side && it.station().is_some());
        let holder = self.holder_of_every_base().filter(|&side| {
            self.rules().game.hold_to_win > Ticks::ZERO
                && self.header.victory.opposed
                && is_played
                && (counted == Some(side) || is_here(side))
        });
        if counted != holder {
            self.header.victory.holding = holder.map(|side| (side, self.clock()));
        }
        if self.decided_at().is_some_and(|end| self.clock() >= end) {
            self.end();
        }
    }

    /// The side that leads has won, unless nobody is here.
    pub(super) fn end(&mut self) {
        self.end_won_by(self.leader().filter(|_| self.players_present() > 0));
    }

    pub(super) fn end_won_by(&mut self, side: Option<Side>) {
        let winners = self.seats().filter(|(_, seat)| Some(seat.side) == side);
        self.header.victory.winners = Some(winners.map(|(_, s)| s.name.clone()).collect());
    }

    pub(crate) fn side_of(&self, owner: Option<SeatId>) -> Option<Side> {
        Some(self.seat(owner?)?.side)
    }

    fn holder_of_every_base(&self) -> Option<Side> {
        let side = self.side_of(self.bases.first()?.owner)?;
        self.bases.iter().all(|base| self.side_of(base.owner) == Some(side)).then_some(side)
    }

    fn leader(&self) -> Option<Side> {
        self.side_of(ranking::leader(&self.ranking())?.players.first().map(|&(seat, _)| seat))
    }
}
