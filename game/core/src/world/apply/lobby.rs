//! Choosing teams, saying that one is ready, and closing the lobby.

use super::{Applied, require};
use crate::ids::{SeatId, StationId, TeamId};
use crate::rules::game::COUNTDOWN;
use crate::units::Ticks;
use crate::world::{Side, World};

impl World {
    /// In the lobby, a seat's own station or the host puts it in a team, or on its own.
    pub(super) fn set_team(
        &mut self,
        from: StationId,
        id: SeatId,
        team: Option<TeamId>,
    ) -> Applied {
        let is_entitled =
            self.seat_mut(id)?.station() == Some(from) || self.lobby_leader() == Some(from);
        require(self.is_in_lobby() && is_entitled)?;
        self.seat_mut(id)?.side = team.map_or(self.unused_side(), |team| Side(team.into()));
        self.forget_requests_of_the_allied();
        Ok(())
    }

    pub(super) fn set_ready(&mut self, id: SeatId, is_ready: bool) -> Applied {
        require(self.is_in_lobby())?;
        require(std::mem::replace(&mut self.seat_mut(id)?.is_ready, is_ready) != is_ready)
    }

    /// Closes the lobby. The start delay begins after `wait`.
    pub(super) fn begin(&mut self, from: StationId, wait: Ticks) -> Applied {
        require(self.is_in_lobby() && self.lobby_leader() == Some(from))?;
        self.header.opened_at = Some(self.clock() + wait);
        let begins_at = self.begins_at();
        for pillbox in self.pillboxes.iter_mut() {
            pillbox.cooling_since = begins_at;
        }
        Ok(())
    }

    /// The teams' tanks were placed before their teams were settled, so they start again.
    pub(super) fn count_down(&mut self, from: StationId) -> Applied {
        self.begin(from, (COUNTDOWN - self.options().start_delay.into()).max(Ticks::ZERO))?;
        for seat in self.header.seats.iter_mut().flatten().filter(|it| it.side.team().is_some()) {
            (seat.alive, seat.stocks.armour) = (false, 0);
        }
        Ok(())
    }
}
