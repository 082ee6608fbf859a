//! The players and bots that this station carries.

use super::Session;
use crate::ids::SeatId;
use crate::input::Pilot;
use crate::rules::PILOT_INTERVAL;
use crate::text::Name;
use crate::units::Ticks;

/// One of a session's players or bots, whichever seat it has or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrewId(usize);

pub(super) struct Member {
    pub(super) name: Name,
    pub(super) seat: Option<SeatId>,
    control: Control,
}

pub(super) enum Control {
    Player,
    Bot { pilot: Box<dyn Pilot>, thinks_in: Ticks },
}

impl Session {
    pub(super) fn enlist(&mut self, name: Name, control: Control) -> CrewId {
        self.crew.push(Member { name, seat: None, control });
        CrewId(self.crew.len() - 1)
    }

    pub(super) fn seat_of(&self, who: CrewId) -> Option<SeatId> {
        self.crew.get(who.0)?.seat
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
                let input = pilot.steer(&self.scene_of(Some(seat)));
                self.field.set_input(seat, input);
            }
            *thinks_in -= dt;
        }
        self.crew = crew;
    }
}
