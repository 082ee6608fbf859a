//! What the host can do to the others, and what becomes of those it is done to.

use bolo_core::session::{Door, Order, OrderError};
use bolo_core::world::Expulsion;

use crate::Game;

impl Game {
    /// Who is in the game and who is kept out. It is empty until the world has come.
    pub fn door(&self) -> Door {
        self.shared.lock().session().door()
    }

    /// Whether [`Self::order`] and [`Self::admit`] are this station's to call.
    pub fn may_admit(&self) -> bool {
        self.shared.lock().session().may_admit()
    }

    /// Kicks, bans or locks, at this station's next turn.
    pub fn order(&self, order: Order) -> Result<(), OrderError> {
        self.shared.lock().session_mut().order(order)
    }

    /// Says who is allowed from now on. Those who no longer are leave.
    pub fn admit(&self, spectators: bool, monitors: bool) {
        self.shared.lock().session_mut().admit(spectators, monitors);
    }

    /// Why this station was put out or turned away, if it was. It then leaves by itself, except
    /// on serial cables: there it passes the others' bytes on until it is told to [`Self::leave`].
    pub fn put_out(&self) -> Option<Expulsion> {
        self.shared.lock().peer.expulsion()
    }
}
