//! The players and bots that this station carries.

use super::Session;
use crate::ids::SeatId;
use crate::input::Pilot;
use crate::rules::PILOT_INTERVAL;
use crate::text::Name;
use crate::units::Ticks;
use crate::wire::Small;

/// One of a session's players or bots, whichever seat it has or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrewId(pub(super) usize);

pub(super) struct Member {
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
        let mut member = Member { name, seat: None, number: Small(0), control };
        let alike = self.crew.iter().filter(|other| other.is_bot() == member.is_bot());
        member.number = Small::nearest(alike.count() as f64);
        self.crew.push(member);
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
                let scene = self.scene_of(Some(seat));
                self.field.set_input(seat, pilot.steer(&scene));
                pilot.command(&scene).into_iter().for_each(|command| self.obey(seat, command));
            }
            *thinks_in -= dt;
        }
        self.crew = crew;
    }
}
