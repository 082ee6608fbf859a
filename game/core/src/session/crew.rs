//! The players and bots that this station carries.

use super::Session;
use crate::ids::SeatId;
use crate::input::Pilot;
use crate::rules::PILOT_INTERVAL;
use crate::text::Name;
use crate::units::{Position, Ticks};
use crate::wire::Small;

/// One of a session's players or bots, whichever seat it has or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CrewId(usize);

pub(super) struct Member {
    pub(super) id: CrewId,
    pub(super) name: Name,
    pub(super) seat: Option<SeatId>,
    /// Among this station's players, or among its bots. It finds the same seat again by this.
    pub(super) number: Small<4>,
    control: Control,
}

impl Member {
    pub(super) fn is_bot(&self) -> bool {
        matches!(self.control, Control::Bot { .. })
    }
}

pub(super) enum Control {
    Player,
    Bot { pilot: Box<dyn Pilot>, thinks_in: Ticks },
}

impl Session {
    pub(super) fn enlist(&mut self, name: Name, control: Control) -> CrewId {
        let id = CrewId(self.enlisted);
        self.enlisted += 1;
        let mut member = Member { id, name, seat: None, number: Small(0), control };
        let alike = || self.crew.iter().filter(|other| other.is_bot() == member.is_bot());
        let free = (0..).find(|&number| alike().all(|other| other.number.0 != number));
        member.number = Small::nearest(free.unwrap_or_default().into());
        self.crew.push(member);
        id
    }

    /// Takes this station's bot out of that seat, which is given up at the next turn.
    pub fn dismiss_bot(&mut self, seat: SeatId) {
        self.crew.retain(|member| !(member.is_bot() && member.seat == Some(seat)));
    }

    /// Whether a player or a bot in the game, or waiting here for a seat, is called this.
    pub fn knows_name(&self, name: &Name) -> bool {
        self.crew.iter().any(|member| member.name == *name)
            || self.world().is_some_and(|world| !world.is_name_free(name))
    }

    /// Exactly where the tank of a seat at this station is.
    pub(crate) fn position_of(&self, seat: SeatId) -> Option<Position> {
        self.field.driver(seat)?.position()
    }

    pub(super) fn seat_of(&self, who: CrewId) -> Option<SeatId> {
        self.crew.iter().find(|member| member.id == who)?.seat
    }

    pub(super) fn let_bots_think(&mut self, dt: Ticks) {
        // A scene is made from the session, so the crew steps out of it meanwhile.
        let mut crew = std::mem::take(&mut self.crew);
        for member in &mut crew {
            let (Some(seat), Control::Bot { pilot, thinks_in }) =
                (member.seat, &mut member.control)
            else {
                continue;
            };
            if thinks_in.is_over() {
                *thinks_in += PILOT_INTERVAL;
                let scene = self.scene_of(Some(seat));
                self.field.set_input(seat, pilot.steer(&scene));
                pilot.command(&scene).into_iter().for_each(|command| self.obey(seat, command));
            }
            *thinks_in -= dt;
        }
        self.crew = crew;
    }
}
