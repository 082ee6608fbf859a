//! One station's game. Time, packets and turns are handed in; packets and scenes come out.

mod admission_timeouts;
mod attending;
mod commands;
mod crew;
mod game_bots;
mod hearing;
mod hosting;
mod overview;
mod refereeing;
mod rejoining;
mod rounds;
mod saving;
mod seating;
mod sight;
mod speaking;
mod survey;
mod taping;

use std::time::Duration;

#[cfg(test)]
pub(crate) use admission_timeouts::TURNS_TO_ATTEND;
pub use crew::LocalPlayerId;
use crew::{BotPilot, Control};
pub use hosting::{Ban, HostAction, HostError, Member, MemberId, MemberList};
pub use saving::{SaveError, SavedGame};
pub use speaking::Outgoing;

use crate::breach::Breach;
use crate::identity::{Identity, KeyGenerator};
use crate::ids::StationId;
use crate::input::Input;
use crate::join::{DesyncDetector, SnapshotReceiver, SnapshotSender};
use crate::map::Map;
use crate::motion::LocalSim;
use crate::peer::{CableFault, Misconduct};
use crate::pilot::{BotFactory, Pilot};
use crate::private::{PrivateState, Seals};
use crate::recording::ReplayWriter;
use crate::referee::Referee;
use crate::role::Role;
use crate::scene::Scene;
use crate::text::Name;
use crate::units::Ticks;
use crate::world::{Digest, Expulsion, Options, Replica, World};

/// Stations play together only if this is the same. It covers opcodes, boot data and rules.
pub const PROTOCOL_VERSION: u16 = 2;

/// With no turn for this long the ring has stopped, and so does play.
const MAX_TURN_GAP: Ticks = Ticks::seconds(3.0);

/// Something that whoever runs the session should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The ring has stopped, and is mending itself.
    RingFailed(ringnet::Reason),
    RingRecovered {
        stations: usize,
    },
    /// It comes again if the fault changes.
    CableFault(CableFault),
    Misconduct(Misconduct),
    /// This station was to start a game, but found one on its cables and is joining that.
    GameFound,
    Boot(BootStage),
    /// The world is whole.
    Ready {
        rows_fetched: usize,
    },
    /// About once a second, at the same places in the order at every station.
    Checkpoint {
        seq: u64,
        digest: Digest,
    },
    /// At this place in the order the others had another digest. The world is being fetched again.
    Desync {
        seq: u64,
    },
    GameFull {
        free: usize,
        wanted: usize,
    },
    /// One of this station's own bots was dismissed, or there is no seat for it.
    BotUnseated(Name),
    /// That was the last of its tanks, so the station leaves.
    NoTanksLeft,
    /// The ring has lost every other player and monitor, and this station goes on alone.
    CutOff,
    /// It is no longer alone, and its world has survived.
    Reunited,
    /// This station has given up its world for the others', and has fetched that.
    Rejoined {
        /// How much play is undone.
        lost: Duration,
    },
    /// The host allows none, and this station has some.
    BotsBarred,
    /// The host allows none, or no longer does, and this station is one.
    SpectatorsBarred,
    MonitorsBarred,
    /// This station has been put out, or turned away.
    PutOut(Expulsion),
    /// Somebody else has been put out.
    Expelled(Name, Expulsion),
    Locked(bool),
    /// The host's powers have passed on.
    Host {
        name: Name,
        is_here: bool,
    },
    /// This station has seen another break the rules, and says so. Its word alone does nothing.
    Accusing {
        name: Name,
        breach: Breach,
    },
    /// Enough have said so. The next time, that station is removed.
    Warned {
        name: Name,
        breach: Breach,
        is_here: bool,
    },
    /// No station on the ring has the world to give.
    Stranded,
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BootStage {
    Pillboxes,
    Bases,
    Header,
}

pub struct Session {
    /// None until the ring has let this station in.
    station: Option<StationId>,
    /// Longest-standing first.
    stations: Vec<StationId>,
    replica: Option<Replica>,
    /// Present while there is no replica, once on the ring.
    newcomer: Option<SnapshotReceiver>,
    former: Option<rejoining::PreviousWorld>,
    /// Proposed here, and not yet delivered.
    next_round: Option<rounds::NextRound>,
    source: SnapshotSender,
    bulk_bytes: usize,
    poll: DesyncDetector,
    referee: Referee,
    sim: LocalSim,
    private: PrivateState,
    identity: Identity,
    role: Role,
    /// What a spectator or a monitor is called.
    name: Name,
    /// Whether the game has ever let this station in.
    has_been_in: bool,
    orders: hosting::Orders,
    door_seen: Option<hosting::DoorSeen>,
    admission_timeouts: admission_timeouts::AdmissionTimeouts,
    /// What a monitor had before it came, until it has been let in.
    memories: Vec<SavedGame>,
    crew: Vec<crew::LocalPlayer>,
    enlisted: usize,
    bots: game_bots::GameBots,
    /// Whether this station started the ring that it is on.
    is_founder: bool,
    /// The round as it began, if this station was there.
    round_start: Option<World>,
    rng: fastrand::Rng,
    progress: hearing::Progress,
    since_last_turn: Ticks,
    quitting: bool,
    notices: Vec<Notice>,
    tape: Option<ReplayWriter>,
}

impl Session {
    /// The session of the station that starts a game. The same seed and inputs give the same game.
    pub fn found(map: &Map, options: Options, seed: u64, bots: BotFactory) -> Self {
        let mut session = Self::join(seed, bots);
        session.replica = Some(Replica::found(map, options, session.rng.u64(..)));
        session
    }

    /// The session of a station that will be sent the world.
    pub fn join(seed: u64, bots: BotFactory) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (identity, seals) = make_keys(std::array::from_fn(|_| rng.u8(..)));
        Self {
            station: None,
            stations: Vec::new(),
            replica: None,
            newcomer: None,
            former: None,
            next_round: None,
            source: SnapshotSender::default(),
            bulk_bytes: usize::MAX,
            poll: DesyncDetector::default(),
            referee: Referee::default(),
            sim: LocalSim::default(),
            crew: Vec::new(),
            enlisted: 0,
            bots: game_bots::GameBots::new(bots),
            is_founder: false,
            round_start: None,
            private: PrivateState::new(seals),
            identity,
            role: Role::Player,
            name: Name::default(),
            has_been_in: false,
            orders: hosting::Orders::default(),
            door_seen: None,
            admission_timeouts: admission_timeouts::AdmissionTimeouts::default(),
            memories: Vec::new(),
            rng,
            progress: hearing::Progress::default(),
            since_last_turn: Ticks::ZERO,
            quitting: false,
            notices: Vec::new(),
            tape: None,
        }
    }

    /// Makes this station's keys from 32 random bytes that are never used again. Without this they
    /// come from the seed, and anyone could guess them. Call it before [`Self::played_by`].
    #[must_use]
    pub fn with_entropy(mut self, entropy: [u8; 32]) -> Self {
        (self.identity, self.private.seals) = make_keys(entropy);
        self.signed()
    }

    /// Who this station's tanks belong to. Without this it is someone made up for the one run.
    #[must_use]
    pub fn played_by(self, identity: Identity) -> Self {
        Self { identity, ..self }.signed()
    }

    /// Adds a tank that is driven through [`Self::set_input`]. It takes a seat as soon as it can.
    pub fn add_player(&mut self, name: Name) -> LocalPlayerId {
        self.enlist(name, Control::Player)
    }

    /// Once this station is in the game, one for which there turns out to be no seat is dropped.
    pub fn add_pilot(&mut self, name: Name, pilot: Box<dyn Pilot>) -> LocalPlayerId {
        self.enlist(name, Control::Bot(BotPilot::new(pilot)))
    }

    pub fn set_input(&mut self, who: LocalPlayerId, input: Input) {
        if let Some(seat) = self.seat_of(who) {
            self.sim.set_input(seat, input);
        }
    }

    /// Moves the game on by any length of time.
    pub fn advance(&mut self, elapsed: Duration) {
        self.private.chat.advance(elapsed);
        self.referee.advance(elapsed.into());
        let allowed = (MAX_TURN_GAP - self.since_last_turn).min(elapsed.into());
        for dt in allowed.steps() {
            self.since_last_turn += dt;
            self.let_bots_think(dt);
            // A row that has not come would pass for deep sea.
            if let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole())
                // With only spectators left, nobody moves the clock on.
                && (self.role != Role::Spectator
                    || self.sim.now() < replica.world().clock() + MAX_TURN_GAP)
            {
                self.sim.step(replica.world(), &mut self.private, dt);
            }
        }
    }

    /// Stops play, and the clock, until this station's next turn.
    pub fn pause(&mut self) {
        self.since_last_turn = MAX_TURN_GAP;
    }

    /// Plays one tick as a ring of one station, with no ring at all.
    pub fn tick_alone(&mut self) {
        let me = self.station.unwrap_or_default();
        if self.station.is_none() {
            self.joined(me, &[me], true);
        }
        self.advance(Duration::from_millis(Ticks::ONE.as_millis()));
        let outgoing = self.next_packet(usize::from(u16::MAX));
        self.deliver(me, &outgoing.payload);
    }

    /// What this member of the crew can see.
    pub fn scene(&self, who: LocalPlayerId) -> Scene {
        let frozen = self.former.as_ref().and_then(|former| former.scenes.get(&who));
        frozen.cloned().unwrap_or_else(|| self.scene_of(self.seat_of(who)))
    }

    /// The world, once all of it has come.
    pub fn world(&self) -> Option<&World> {
        self.replica.as_ref().filter(|replica| replica.is_whole()).map(Replica::world)
    }

    /// The world, even while rows of it are missing.
    pub(crate) fn partial_world(&self) -> Option<&World> {
        self.replica.as_ref().map(Replica::world)
    }

    /// Whether this station started the ring that it is on.
    pub fn is_founder(&self) -> bool {
        self.is_founder
    }

    /// How much of the world has come, from 0 to 1.
    pub fn share_fetched(&self) -> f32 {
        const BOOT_DATA: f32 = 0.2;
        let missing = self.replica.as_ref().map(|replica| replica.missing_rows().iter().count());
        missing.map_or(0.0, |missing| {
            1.0 - (1.0 - BOOT_DATA) * missing as f32 / self.progress.rows_to_fetch.max(1) as f32
        })
    }

    /// Gives up this station's seats at its next turn.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the station can now leave the ring with no seat left waiting for it.
    pub fn has_quit(&self) -> bool {
        let is_seated =
            |world: &World| self.station.is_some_and(|me| !world.own_seats_at(me).is_empty());
        let is_sitting_down = self.crew.iter().any(|member| member.seat.is_some());
        self.quitting
            && self.world().is_none_or(|w| w.is_over() || !is_seated(w) && !is_sitting_down)
    }

    /// How many opcodes that change a square this station has applied.
    pub fn map_changes(&self) -> u64 {
        self.progress.map_changes
    }

    pub(crate) fn notify(&mut self, notice: impl Into<Option<Notice>>) {
        self.notices.extend(notice.into());
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }
}

fn make_keys(entropy: [u8; 32]) -> (Identity, Seals) {
    let mut secrets = KeyGenerator::new(entropy);
    (Identity::from_secret(secrets.draw()), Seals::new(secrets))
}

#[cfg(test)]
impl Session {
    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.replica.as_mut().unwrap().world_mut()
    }

    pub(crate) fn is_on_ring(&self) -> bool {
        self.station.is_some()
    }

    pub(crate) fn station_for_test(&self) -> StationId {
        self.station.unwrap()
    }

    pub(crate) fn keeps_mine(&self, square: crate::units::Square) -> bool {
        self.private.mines.keepers(square).is_some()
    }

    pub(crate) fn referee_mut(&mut self) -> &mut Referee {
        &mut self.referee
    }

    pub(crate) fn sim_mut(&mut self) -> &mut LocalSim {
        &mut self.sim
    }
}

#[cfg(any(test, fuzzing))]
impl Session {
    /// As though it had fetched this world.
    pub(crate) fn having(self, replica: Replica) -> Self {
        Self { replica: Some(replica), ..self }
    }

    pub(crate) fn identity_for_test(&self) -> &Identity {
        &self.identity
    }

    pub(crate) fn private_mut(&mut self) -> &mut PrivateState {
        &mut self.private
    }

    pub(crate) fn missing_rows(&self) -> Option<crate::wire::RowSet> {
        self.replica.as_ref().map(Replica::missing_rows)
    }
}
