//! The state that is equal at every station.
//!
//! Outside this module a [`World`] can only be read. The two types that hold one they can change
//! are `Replica`, for packets that have been delivered, and `Draft`, a scratch copy for one turn.

mod access;
mod apply;
mod base;
mod builder;
mod cheat_votes;
mod chore;
mod draft;
mod format;
mod ground;
mod headline;
mod job;
mod leaver;
mod lobby;
mod options;
mod outcome;
mod participants;
mod pillbox;
mod playtime;
mod precedence;
mod remotes;
mod replica;
mod script;
mod seat;
mod setup;
mod shared;
mod square_index;
#[cfg(test)]
mod test_setup;
mod time_budget;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

pub use access::Expulsion;
pub(crate) use access::{ExpelledKey, MOST_BANS};
pub(crate) use apply::owning_seat;
pub(crate) use base::Base;
pub(crate) use builder::{Builder, Descent};
pub(crate) use cheat_votes::Verdict;
pub(crate) use chore::{Chore, ChoreKind};
pub(crate) use draft::Draft;
pub(crate) use format::{BootData, Snapshot, Version};
pub(crate) use headline::Announcement;
pub use options::{GameType, Options};
pub use outcome::Tally;
pub(crate) use participants::Admission;
pub use participants::Participant;
pub(crate) use pillbox::Pillbox;
pub(crate) use playtime::Playtime;
pub(crate) use replica::Replica;
pub(crate) use script::{ScriptDraft, ScriptState, ScriptTable};
pub(crate) use seat::{GameBot, Seat};
use shared::Shared;
use square_index::SquareIndex;
use time_budget::TimeBudget;

use crate::ids::{BaseId, PillboxId, SeatId, Side, StationId};
use crate::rules::Rules;
use crate::terrain::Grid;
use crate::text::Name;
use crate::units::{Facing, GameTime, Square};

/// The terrain, pillboxes, bases, seats and participants that every station agrees on.
#[derive(Clone, Debug)]
pub struct World {
    grid: Grid,
    pillboxes: Shared<SquareIndex<Pillbox>>,
    bases: Shared<SquareIndex<Base>>,
    header: Header,
    participants: participants::Participants,
    /// An old recording is played with the digests and the rules that its game had. All else has the
    /// latest.
    version: Version,
}

/// All of the world but its terrain, pillboxes, bases and participants.
#[derive(Clone, Debug, Default)]
struct Header {
    /// Random, so that nothing signed for one game holds in another.
    game_id: u64,
    options: Shared<Options>,
    rules: Shared<Rules>,
    starts: Shared<Vec<Start>>,
    /// How many packets have been applied, not counting empty ones.
    seq: u64,
    clock: GameTime,
    /// When the start delay began; none while in the lobby.
    opened_at: Option<GameTime>,
    /// The ring's, longest-standing first, and then the remotes.
    stations: Vec<StationId>,
    seats: Shared<[Option<Seat>; SeatId::COUNT]>,
    /// When the clock last ran with no player here.
    deserted_at: GameTime,
    leavers: Vec<leaver::Leaver>,
    chores: BTreeSet<Chore>,
    restocking: TimeBudget,
    growing: TimeBudget,
    tally: Tally,
    victory: outcome::VictoryState,
    /// Shared, since the world is copied for every turn.
    script: Option<Arc<ScriptState>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) square: Square,
    pub(crate) facing: Facing,
}

/// A hash of a whole world. Stations at one place in the order have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub(crate) u64);

impl Digest {
    /// As much of it as is worth sending.
    pub(crate) fn short(self) -> u32 {
        self.0 as u32
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same at every station, and new for each round.
    pub fn id(&self) -> u64 {
        self.header.game_id
    }

    pub fn options(&self) -> &Options {
        &self.header.options
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.header.rules
    }

    /// This world's place in the order of packets.
    pub fn seq(&self) -> u64 {
        self.header.seq
    }

    /// How long the game has been played.
    pub fn played(&self) -> Duration {
        Duration::from_millis(self.clock().as_millis().saturating_sub(self.begins_at().as_millis()))
    }

    /// How many seats are in play: taken, and not waiting for a station that has dropped out.
    pub fn players_present(&self) -> usize {
        self.seats().filter(|(_, seat)| seat.station().is_some()).count()
    }

    /// Whether there is no seat for another person, not even a bot's.
    pub fn is_full_of_people(&self) -> bool {
        let is_taken = |seat: &Seat| !seat.occupant.is_bot && !seat.is_abandoned(self.clock());
        self.seats().filter(|(_, seat)| is_taken(seat)).count() == SeatId::COUNT
    }

    /// What players would call a station: by its own name, its person's or its first bot's.
    pub fn name_at(&self, station: StationId) -> Option<&Name> {
        let participant = self.participant(station)?;
        let here = self.seats().map(|(_, seat)| seat).filter(|it| it.station() == Some(station));
        Some(participant.name_with(here.filter(|seat| seat.occupant.key == participant.key)))
    }

    pub(crate) fn clock(&self) -> GameTime {
        self.header.clock
    }

    /// The ring's, longest-standing first, and then the remotes.
    pub(crate) fn stations(&self) -> &[StationId] {
        &self.header.stations
    }

    /// Whether this is the same game as `other`, earlier or later.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.header.game_id == other.header.game_id
    }

    pub(crate) fn starts(&self) -> &[Start] {
        &self.header.starts
    }

    pub(crate) fn seat(&self, id: SeatId) -> Option<&Seat> {
        self.header.seats[id.index()].as_ref()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        SeatId::all().filter_map(|id| Some((id, self.seat(id)?)))
    }

    pub(crate) fn pillbox(&self, id: PillboxId) -> Option<&Pillbox> {
        self.pillboxes.get(id.index())
    }

    pub(crate) fn pillboxes(&self) -> impl Iterator<Item = (PillboxId, &Pillbox)> {
        PillboxId::all().zip(self.pillboxes.iter())
    }

    pub(crate) fn base(&self, id: BaseId) -> Option<&Base> {
        self.bases.get(id.index())
    }

    pub(crate) fn bases(&self) -> impl Iterator<Item = (BaseId, &Base)> {
        BaseId::all().zip(self.bases.iter())
    }
}
