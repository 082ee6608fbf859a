//! What the host can do to the others, and what becomes of those it is done to.

use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_core::map::Map;
use bolo_core::session::{HostAction, HostError, MemberList};
use bolo_core::world::Expulsion;

use crate::GameHandle;

impl GameHandle {
    /// Who is in the game and who is kept out. It is empty until the world has come.
    pub fn members(&self) -> MemberList {
        self.shared.lock().session().members()
    }

    /// Whether [`Self::order`] and [`Self::admit`] are this station's to call.
    pub fn is_host(&self) -> bool {
        self.shared.lock().session().is_host()
    }

    /// Kicks, bans or locks, at this station's next turn.
    pub fn order(&self, order: HostAction) -> Result<(), HostError> {
        self.shared.lock().session_mut().order(order)
    }

    /// Says who is allowed from now on. Those who no longer are leave.
    pub fn admit(&self, spectators: bool, monitors: bool) {
        self.shared.lock().session_mut().admit(spectators, monitors);
    }

    /// Whether this station may add and dismiss bots in play, and end or restart the round.
    pub fn runs_round(&self) -> bool {
        self.shared.lock().session().runs_round()
    }

    /// Gives the game a bot. In the lobby any player may.
    pub fn add_bot(&self, skill: Skill) -> Result<(), HostError> {
        self.shared.lock().session_mut().add_bot(skill)
    }

    /// Known for the game's own bots, and not for a guest's.
    pub fn skill_of(&self, seat: SeatId) -> Option<Skill> {
        self.shared.lock().session().world()?.skill_of(seat)
    }

    pub fn may_dismiss(&self, seat: SeatId) -> bool {
        self.shared.lock().session().may_dismiss(seat)
    }

    pub fn dismiss_bot(&self, seat: SeatId) -> Result<(), HostError> {
        self.shared.lock().session_mut().dismiss_bot(seat)
    }

    /// Whoever leads has won.
    pub fn end_round(&self) -> Result<(), HostError> {
        self.shared.lock().session_mut().end_round()
    }

    /// The map as it was when this round began, if this station was there.
    pub fn starting_map(&self) -> Option<Map> {
        self.shared.lock().session().starting_map()
    }

    /// Has everyone start afresh on this map at once.
    pub fn restart_round(&self, map: &Map) -> Result<(), HostError> {
        self.shared.lock().session_mut().restart_round(map)
    }

    /// Why this station was put out or turned away, if it was. It then leaves by itself, except
    /// on serial cables: there it passes the others' bytes on until it is told to [`Self::leave`].
    pub fn put_out(&self) -> Option<Expulsion> {
        self.shared.lock().peer.expulsion()
    }
}
