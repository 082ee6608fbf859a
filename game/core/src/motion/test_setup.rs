//! Ways for tests to set a scene, which a game does not have.

use super::{LocalSeat, LocalSim, TankBody};
use crate::ids::SeatId;
use crate::intent::{Intent, IntentKind};
use crate::rules::Rules;
use crate::units::{Position, Wu};

impl LocalSim {
    pub(crate) fn put(&mut self, seat: SeatId, body: TankBody, rules: &Rules) {
        self.local_seats.get_mut(seat).unwrap().spawn_tank(body, rules);
        let kind = IntentKind::Enter { square: body.position.square() };
        self.outbox.raise(Intent { seat, kind, at: self.now() });
    }

    pub(crate) fn body_for_test(&mut self, seat: SeatId) -> &mut TankBody {
        self.local_seats.get_mut(seat).and_then(LocalSeat::body_mut).unwrap()
    }

    /// Moves a tank and our idea of what others predict with it, so that no pose gives it away.
    pub(crate) fn teleport_unseen(&mut self, seat: SeatId, to: Position) {
        self.body_for_test(seat).position = to;
        self.predicted_tanks.get_mut(seat).unwrap().body.position = to;
    }

    pub(crate) fn set_gunsight(&mut self, seat: SeatId, squares: f64) {
        let tank = self.local_seats.get_mut(seat).and_then(LocalSeat::tank_mut).unwrap();
        tank.gunsight = Wu::squares(squares);
    }
}
