//! The people and pilots that this station carries under its own key.

mod seating;

use crate::identity::Fingerprint;
use crate::ids::{SeatId, SeatSet};
use crate::pilot::Pilot;
use crate::rules::PILOT_INTERVAL;
use crate::text::Name;
use crate::units::Ticks;
use crate::wire::{Bits, Occupant};

/// One of a session's people or pilots, whichever seat it has or is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalPlayerId(usize);

/// A pilot, and when it is next to be asked.
pub(super) struct TimedPilot {
    pilot: Box<dyn Pilot>,
    due_in: Ticks,
}

impl TimedPilot {
    pub(super) fn new(pilot: Box<dyn Pilot>) -> Self {
        Self { pilot, due_in: Ticks::ZERO }
    }

    /// Gives the pilot, if it is to steer at the start of this step.
    pub(super) fn step(&mut self, dt: Ticks) -> Option<&mut dyn Pilot> {
        let is_due = self.due_in.is_over();
        if is_due {
            self.due_in += PILOT_INTERVAL;
        }
        self.due_in -= dt;
        if is_due { Some(self.pilot.as_mut()) } else { None }
    }
}

struct LocalPlayer {
    id: LocalPlayerId,
    name: Name,
    seat: Option<SeatId>,
    /// Among this station's people, or among its bots. It finds the same seat again by this.
    number: Bits<4>,
    /// None for a person.
    pilot: Option<TimedPilot>,
}

impl LocalPlayer {
    fn is_bot(&self) -> bool {
        self.pilot.is_some()
    }

    fn occupant(&self, key: Fingerprint) -> Occupant {
        Occupant { key, is_bot: self.is_bot(), number: self.number }
    }
}

#[derive(Default)]
pub(super) struct LocalPlayers {
    players: Vec<LocalPlayer>,
    added: usize,
}

impl LocalPlayers {
    pub(super) fn add(&mut self, name: Name, pilot: Option<Box<dyn Pilot>>) -> LocalPlayerId {
        let id = LocalPlayerId(self.added);
        self.added += 1;
        let alike = || self.players.iter().filter(|other| other.is_bot() == pilot.is_some());
        let free = (0..).find(|&number| alike().all(|other| other.number.0 != number));
        let number = Bits::nearest(free.unwrap_or_default().into());
        self.players.push(LocalPlayer {
            id,
            name,
            seat: None,
            number,
            pilot: pilot.map(TimedPilot::new),
        });
        id
    }

    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    pub(super) fn has_person(&self) -> bool {
        self.players.iter().any(|player| !player.is_bot())
    }

    pub(super) fn first_name(&self) -> Option<&Name> {
        self.players.first().map(|player| &player.name)
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (LocalPlayerId, Option<SeatId>)> {
        self.players.iter().map(|player| (player.id, player.seat))
    }

    pub(super) fn seat_of(&self, id: LocalPlayerId) -> Option<SeatId> {
        self.players.iter().find(|player| player.id == id)?.seat
    }

    pub(super) fn pilots(&mut self) -> impl Iterator<Item = (SeatId, &mut TimedPilot)> {
        self.players.iter_mut().filter_map(|player| player.seat.zip(player.pilot.as_mut()))
    }

    pub(super) fn unseat_all(&mut self) {
        for player in &mut self.players {
            player.seat = None;
        }
    }

    /// At a remote, a seat that was drafted is not had until it has been delivered.
    pub(super) fn keep_only(&mut self, seats: SeatSet) {
        for player in &mut self.players {
            player.seat.take_if(|seat| !seats.contains(*seat));
        }
    }

    /// Drops the bot that was in this seat, if it was one of these, and gives its name.
    pub(super) fn remove_bot(&mut self, seat: SeatId) -> Option<Name> {
        let index = self.players.iter().position(|it| it.is_bot() && it.seat == Some(seat))?;
        Some(self.players.remove(index).name)
    }
}
