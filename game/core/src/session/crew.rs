//! The players and bots that this station carries.

use super::{Notice, Session};
use crate::identity::Fingerprint;
use crate::ids::SeatId;
use crate::pilot::Pilot;
use crate::rules::PILOT_INTERVAL;
use crate::text::Name;
use crate::units::{Position, Ticks};
use crate::wire::{Bits, Occupant};

/// One of a session's players or bots, whichever seat it has or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalPlayerId(usize);

pub(super) struct LocalPlayer {
    pub(super) id: LocalPlayerId,
    pub(super) name: Name,
    pub(super) seat: Option<SeatId>,
    /// Among this station's players, or among its bots. It finds the same seat again by this.
    pub(super) number: Bits<4>,
    control: Control,
}

impl LocalPlayer {
    pub(super) fn occupant(&self, key: Fingerprint) -> Occupant {
        Occupant { key, is_bot: self.is_bot(), number: self.number }
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.control, Control::Bot(_))
    }
}

pub(super) enum Control {
    Player,
    Bot(BotPilot),
}

/// A pilot, and when it is next to be asked.
pub(super) struct BotPilot {
    pilot: Box<dyn Pilot>,
    thinks_in: Ticks,
}

impl BotPilot {
    pub(super) fn new(pilot: Box<dyn Pilot>) -> Self {
        Self { pilot, thinks_in: Ticks::ZERO }
    }
}

impl Session {
    pub(super) fn enlist(&mut self, name: Name, control: Control) -> LocalPlayerId {
        let id = LocalPlayerId(self.enlisted);
        self.enlisted += 1;
        let mut member = LocalPlayer { id, name, seat: None, number: Bits(0), control };
        let alike = || self.crew.iter().filter(|other| other.is_bot() == member.is_bot());
        let free = (0..).find(|&number| alike().all(|other| other.number.0 != number));
        member.number = Bits::nearest(free.unwrap_or_default().into());
        self.crew.push(member);
        id
    }

    /// Drops the bot of this station's that was in a seat, if one was. A guest that has no tank
    /// left leaves.
    pub(super) fn on_bot_dismissed(&mut self, seat: SeatId) {
        let Some(index) = self.crew.iter().position(|it| it.is_bot() && it.seat == Some(seat))
        else {
            return;
        };
        self.notices.push(Notice::BotUnseated(self.crew.remove(index).name));
        if self.crew.is_empty() && !self.runs_round() {
            self.notices.push(Notice::NoTanksLeft);
            self.quitting = true;
        }
    }

    /// Exactly where the tank of a seat at this station is.
    pub(crate) fn position_of(&self, seat: SeatId) -> Option<Position> {
        self.sim.local_seat(seat)?.position()
    }

    pub(super) fn seat_of(&self, who: LocalPlayerId) -> Option<SeatId> {
        self.crew.iter().find(|member| member.id == who)?.seat
    }

    pub(super) fn let_bots_think(&mut self, dt: Ticks) {
        // A scene is made from the session, so the pilots step out of it meanwhile.
        let mut crew = std::mem::take(&mut self.crew);
        let mut game_bots = std::mem::take(&mut self.bots.pilots);
        let own_bots = crew.iter_mut().filter_map(|member| match &mut member.control {
            Control::Bot(pilot) => Some((member.seat?, pilot)),
            Control::Player => None,
        });
        let bots = own_bots.chain(game_bots.iter_mut().map(|(&seat, (_, pilot))| (seat, pilot)));
        for (seat, BotPilot { pilot, thinks_in }) in bots {
            if thinks_in.is_over() {
                *thinks_in += PILOT_INTERVAL;
                let scene = self.scene_of(Some(seat));
                self.sim.set_input(seat, pilot.steer(&scene));
                if let Some(command) = pilot.command(&scene) {
                    self.obey(seat, command);
                }
            }
            *thinks_in -= dt;
        }
        (self.crew, self.bots.pilots) = (crew, game_bots);
    }
}
