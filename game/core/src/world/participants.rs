//! Who each station is: its key, and whether it plays, watches or monitors.

use super::access::{AccessControl, Expulsion};
use super::cheat_votes::CheatVotes;
use super::remotes::Remote;
use super::{Playtime, Seat, World};
use crate::bot;
use crate::identity::{Fingerprint, Identity, SealingKey};
use crate::ids::StationId;
use crate::role::Role;
use crate::text::Name;
use crate::wire::Opcode;

/// A station that has said who it is, and proved it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Participant {
    pub station: StationId,
    pub role: Role,
    pub name: Name,
    pub(crate) key: Fingerprint,
    pub(super) sealing_key: SealingKey,
    pub(crate) admission: Admission,
    /// How many had arrived before it. The parts of a split can compare this, and not their rosters.
    pub(super) arrival: u64,
}

/// One that is not admitted stays on the list until it leaves, so that it cannot ask again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Admission {
    Admitted,
    Expelled(Expulsion),
}

/// Unlike the rest of the world, this goes on changing after the game is over, and carries into
/// the next round.
#[derive(Clone, Debug, Default)]
pub(super) struct Participants {
    /// In the order that they came.
    pub(super) list: Vec<Participant>,
    /// How many ever have. A remote is counted again for its ticket.
    pub(super) arrivals: u64,
    /// From when a gateway attaches one, which is before it says who it is.
    pub(super) remotes: Vec<Remote>,
    /// The key of the monitor that started the game, if one did.
    pub(super) founding_monitor: Option<Fingerprint>,
    pub(super) access: AccessControl,
    pub(super) cheat_votes: CheatVotes,
    pub(super) playtime: Playtime,
    /// How many bots the game has ever been given.
    pub(super) bots_added: u64,
}

impl Participant {
    pub(crate) fn is_admitted(&self) -> bool {
        self.admission == Admission::Admitted
    }

    pub(super) fn may_act(&self) -> bool {
        self.is_admitted() && self.role != Role::Spectator
    }

    /// What it is called, given its seats: its person's name, or else its own, or else its first
    /// bot's.
    pub(super) fn name_with<'a>(&'a self, seats: impl Iterator<Item = &'a Seat>) -> &'a Name {
        match seats.min_by_key(|seat| seat.occupant.is_bot) {
            Some(seat) if !seat.occupant.is_bot || self.is_named_after(seat) => &seat.name,
            _ => &self.name,
        }
    }

    /// A station with no name of its own gives the one that its first bot wished for. The bot may
    /// have been seated with a number after that.
    fn is_named_after(&self, bot_seat: &Seat) -> bool {
        let name = self.name.as_str();
        let numbered = bot_seat.name.as_str().rsplit_once(' ');
        name.is_empty()
            || bot::is_name(name)
            || numbered.is_some_and(|(stem, number)| stem == name && number.parse::<u8>().is_ok())
    }
}

impl World {
    /// The spectators and monitors that are allowed here, in the order that they came.
    pub fn onlookers(&self) -> impl Iterator<Item = &Participant> {
        self.admitted().filter(|participant| participant.role != Role::Player)
    }

    /// The monitor that started the game, while it is here.
    pub fn founding_monitor(&self) -> Option<StationId> {
        self.admitted().find(|it| self.is_founding_monitor(it.key, it.role)).map(|it| it.station)
    }

    pub(crate) fn admitted(&self) -> impl Iterator<Item = &Participant> {
        self.participants.list.iter().filter(|participant| participant.is_admitted())
    }

    pub(crate) fn monitors(&self) -> impl Iterator<Item = StationId> {
        self.admitted().filter(|it| it.role == Role::Monitor).map(|it| it.station)
    }

    pub(crate) fn is_monitor(&self, station: StationId) -> bool {
        self.monitors().any(|monitor| monitor == station)
    }

    pub(crate) fn participant(&self, station: StationId) -> Option<&Participant> {
        self.participants.list.iter().find(|participant| participant.station == station)
    }

    /// The key that an admitted station has signed for.
    pub(crate) fn key_of(&self, station: StationId) -> Option<Fingerprint> {
        self.participant(station).filter(|it| it.is_admitted()).map(|it| it.key)
    }

    /// The same, if the station is one that may have seats.
    pub(super) fn player_at(&self, station: StationId) -> Option<Fingerprint> {
        let is_player = |it: &&Participant| it.is_admitted() && it.role == Role::Player;
        self.participant(station).filter(is_player).map(|it| it.key)
    }

    /// What an admitted station has signed for as the key to seal its secrets with.
    pub(crate) fn sealing_key(&self, station: StationId) -> Option<SealingKey> {
        self.participant(station).filter(|it| it.is_admitted()).map(|it| it.sealing_key)
    }

    /// Whether anything that this station says can change the world.
    pub(crate) fn may_act(&self, station: StationId) -> bool {
        self.participant(station).is_some_and(Participant::may_act)
    }

    pub(super) fn is_founding_monitor(&self, key: Fingerprint, role: Role) -> bool {
        role == Role::Monitor && self.participants.founding_monitor == Some(key)
    }

    /// What a station says first, to be let in.
    pub(crate) fn introduction(
        &self,
        station: StationId,
        (identity, sealing_key): (&Identity, SealingKey),
        role: Role,
        name: Name,
        is_back: bool,
    ) -> Opcode {
        let proof = Box::new(identity.prove(&self.challenge(station, role, sealing_key)));
        Opcode::Identify { role, name, is_back, sealing_key, proof }
    }
}
