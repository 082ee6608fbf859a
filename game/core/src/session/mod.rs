//! One station's game. Time, packets and turns are handed in; packets, scenes and events come out.
//!
//! A [`Session`] holds parts that each own their state, and passes things between them. This file
//! has what its user calls, `delivery` has what the ring delivers, `outgoing` has its turn, and
//! `remote` has both of those for a station that is not on the ring.

mod admission_timeouts;
mod commands;
mod credentials;
mod delivery;
mod game_bots;
mod host;
mod members;
mod outgoing;
mod players;
mod progress;
mod recorder;
mod rejoin;
mod remote;
mod rounds;
mod sync;
#[cfg(any(test, fuzzing))]
mod test_access;

use std::sync::Arc;
use std::time::Duration;

use admission_timeouts::AdmissionTimeouts;
#[cfg(test)]
pub(crate) use admission_timeouts::TURNS_TO_IDENTIFY;
use credentials::Credentials;
use game_bots::GameBots;
use host::HostQueue;
pub use host::{HostAction, HostError};
use members::AccessWatcher;
pub use members::{Ban, Member, MemberId, MemberList};
pub use outgoing::Outgoing;
pub use players::LocalPlayerId;
use players::LocalPlayers;
use progress::ProgressReporter;
use recorder::Recorder;
use rejoin::RejoinMemory;
use rounds::Rounds;
use sync::{SyncServices, WorldSync};

use crate::bot::Skill;
use crate::event::{GameEvent, LeaveReason};
use crate::identity::{Identity, KeyGenerator};
use crate::ids::{SeatId, StationId};
use crate::input::{Command, Input, Tool};
use crate::job::{JobError, JobEstimate};
use crate::map::Map;
use crate::motion::LocalSim;
use crate::news::News;
use crate::pilot::{BotFactory, NoPilot, Pilot};
use crate::private::{PrivateState, Seals};
use crate::referee::Referee;
use crate::remote::{Delays, Gateway, Uplink};
use crate::results::Results;
use crate::role::Role;
use crate::save::SavedGame;
use crate::scene::{Scene, ViewOptions};
use crate::script::ScriptRunner;
use crate::sight::{Fog, SceneInputs};
use crate::text::Name;
use crate::units::{Position, Square, Ticks};
use crate::world::{Options, Replica, World};

/// Stations play together only if this is the same. It covers opcodes, boot data and rules.
pub const PROTOCOL_VERSION: u16 = 2;

/// With no turn for this long the ring has stopped, and so does play. A slow ring is given longer.
const LEAST_TURN_GAP: Ticks = Ticks::seconds(3.0);

/// This station's number, and the ring that it is on or is a remote of.
struct RingPlace {
    me: StationId,
    /// Longest-standing first.
    stations: Vec<StationId>,
    is_founder: bool,
}

/// One station's game: its copy of the world, its tanks and what only it knows.
pub struct Session {
    /// None until the ring has let this station in.
    ring: Option<RingPlace>,
    /// Present while this station is a remote.
    uplink: Option<Uplink>,
    gateway: Gateway,
    delays: Delays,
    credentials: Credentials,
    sync: WorldSync,
    services: SyncServices,
    rejoin: RejoinMemory,
    rounds: Rounds,
    sim: LocalSim,
    private: PrivateState,
    fog: Fog,
    referee: Referee,
    script: ScriptRunner,
    players: LocalPlayers,
    game_bots: GameBots,
    host: HostQueue,
    admission_timeouts: AdmissionTimeouts,
    progress: ProgressReporter,
    /// From when the station is first let in.
    access_watcher: Option<AccessWatcher>,
    recorder: Recorder,
    /// The world that another station's has just replaced, until [`Self::take_displaced`].
    displaced: Option<World>,
    events: Vec<GameEvent>,
    rng: fastrand::Rng,
    /// How much longer play goes on if no turn comes.
    play_left: Ticks,
    ring_timeout: Duration,
    is_leaving: bool,
}

/// Starting.
impl Session {
    /// The session of a station that will be sent the world.
    pub fn join(seed: u64, bots: BotFactory) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (identity, seals) = make_keys(std::array::from_fn(|_| rng.u8(..)));
        Self {
            ring: None,
            uplink: None,
            gateway: Gateway::default(),
            delays: Delays::default(),
            credentials: Credentials::new(identity),
            sync: WorldSync::default(),
            services: SyncServices::default(),
            rejoin: RejoinMemory::default(),
            rounds: Rounds::default(),
            sim: LocalSim::default(),
            private: PrivateState::new(seals),
            fog: Fog::default(),
            referee: Referee::default(),
            script: ScriptRunner::default(),
            players: LocalPlayers::default(),
            game_bots: GameBots::new(bots),
            host: HostQueue::default(),
            admission_timeouts: AdmissionTimeouts::default(),
            progress: ProgressReporter::default(),
            access_watcher: None,
            recorder: Recorder::default(),
            displaced: None,
            events: Vec::new(),
            rng,
            play_left: LEAST_TURN_GAP,
            ring_timeout: Duration::ZERO,
            is_leaving: false,
        }
    }

    /// The session of the station that starts a game. The same seed and inputs give the same game.
    pub fn found(map: &Map, options: Options, seed: u64, bots: BotFactory) -> Self {
        let mut session = Self::join(seed, bots);
        session.sync.install(Replica::found(map, options, session.rng.u64(..)));
        session
    }

    /// The session of a monitor that starts a ring with a saved game. Every seat is held for its
    /// player. [`Self::with_role`] gives it a name.
    pub fn resume(saved: SavedGame, seed: u64, bots: BotFactory) -> Self {
        let (mut session, mut replica) = (Self::join(seed, bots), saved.replica.clone());
        replica.deliver_roster(&[]);
        session.sync.install(replica);
        session.with_saved_mines(saved).with_role(Role::Monitor, Name::new("Monitor"))
    }

    /// For a monitor that starts a game: makes that the next round of the saved one, with its
    /// bans, its lock and its bots.
    #[must_use]
    pub fn after_round(mut self, saved: SavedGame) -> Self {
        let mut last = saved.replica;
        self.host.remember(last.world());
        last.deliver_roster(&[]);
        if let Some(next) = self.sync.whole().cloned() {
            self.sync.install(next.following(last.world(), &[]));
        }
        self
    }

    /// A spectator that has this world, and that nobody on the ring knows of.
    pub(crate) fn replaying(replica: Replica) -> Self {
        let (me, clock) = (StationId::NOBODY, replica.world().clock());
        let mut session = Self::join(0, |_, _| Box::new(NoPilot));
        session.ring = Some(RingPlace { me, stations: Vec::new(), is_founder: false });
        session.credentials.role = Role::Spectator;
        session.private.score_history.note(replica.world());
        session.sync.install(replica);
        session.reset_sim();
        session.after_delivery(me, clock);
        session
    }

    /// For a monitor that joins: if the game is the saved one, it gets back those of its mines
    /// whose squares have not changed.
    #[must_use]
    pub fn with_saved_mines(mut self, saved: SavedGame) -> Self {
        self.host.remember(saved.world());
        self.rejoin.keep_save(saved);
        self
    }

    /// Makes this station's keys from 32 random bytes that are never used again. Without this they
    /// come from the seed, and anyone could guess them. Call it before [`Self::with_identity`].
    #[must_use]
    pub fn with_entropy(mut self, entropy: [u8; 32]) -> Self {
        (self.credentials.identity, self.private.seals) = make_keys(entropy);
        self.with_founder_noted()
    }

    /// Who this station's tanks belong to. Without this it is someone made up for the one run.
    #[must_use]
    pub fn with_identity(mut self, identity: Identity) -> Self {
        self.credentials.identity = identity;
        self.with_founder_noted()
    }

    /// Makes this a spectator or a monitor, known to the others by this name. It should add no
    /// tanks. A monitor that starts a game is always allowed in it.
    #[must_use]
    pub fn with_role(mut self, role: Role, name: Name) -> Self {
        (self.credentials.role, self.credentials.name) = (role, name);
        self.with_founder_noted()
    }

    /// Writes into a world that has yet to be shared whether a monitor started it, and which.
    fn with_founder_noted(mut self) -> Self {
        if let Some(replica) = self.sync.replica_mut().filter(|_| self.ring.is_none()) {
            let is_monitor = self.credentials.role == Role::Monitor;
            replica.set_founding_monitor(is_monitor.then(|| self.credentials.key()));
        }
        self
    }
}

/// Playing.
impl Session {
    /// Adds a tank that is driven through [`Self::set_input`]. It takes a seat as soon as it can.
    pub fn add_player(&mut self, name: Name) -> LocalPlayerId {
        self.players.add(name, None)
    }

    /// Adds a tank of this station's own that a pilot drives. Once the station is in the game, one
    /// for which there turns out to be no seat is dropped.
    pub fn add_pilot(&mut self, name: Name, pilot: Box<dyn Pilot>) -> LocalPlayerId {
        self.players.add(name, Some(pilot))
    }

    /// Starts the station with a bot. If the station starts the game, the bot is the game's, and
    /// plays on without it. A guest's leave with the guest.
    pub fn bring_bot(&mut self, skill: Skill) {
        self.game_bots.bring(skill);
    }

    /// For a station that was to start a game, and has found one to join.
    pub(crate) fn bring_bots_again(&mut self) {
        self.game_bots.bring_again();
    }

    pub fn set_input(&mut self, who: LocalPlayerId, input: Input) {
        if let Some(seat) = self.players.seat_of(who) {
            self.sim.set_input(seat, input);
        }
    }

    /// Ignored until this player has a seat. Once the round is over, one can only chat.
    pub fn command(&mut self, who: LocalPlayerId, command: Command) {
        if let Some((seat, replica)) = self.players.seat_of(who).zip(self.sync.replica()) {
            commands::execute(replica.world(), &mut self.sim, &mut self.private, seat, command);
        }
    }

    /// Moves the game on by any length of time.
    pub fn advance(&mut self, elapsed: Duration) {
        self.private.chat.advance(elapsed);
        self.referee.advance(elapsed.into());
        self.gateway.advance(elapsed);
        self.delays.advance(elapsed);
        let (here, elapsed) = (self.me(), Ticks::from(elapsed));
        let elapsed = self.uplink.as_mut().map_or(elapsed, |uplink| uplink.clock.pace(elapsed));
        for dt in self.play_left.min(elapsed).steps() {
            self.play_left -= dt;
            // A row that has not come would pass for deep sea.
            let Some(world) = self.sync.world() else { continue };
            for (seat, pilot) in self.players.pilots().chain(self.game_bots.pilots()) {
                let Some(pilot) = pilot.step(dt) else { continue };
                let source = SceneInputs {
                    world: Some(world),
                    sim: &self.sim,
                    private: &self.private,
                    fog: &self.fog,
                    here,
                };
                let scene = source.seen_from(Some(seat));
                self.sim.set_input(seat, pilot.steer(&scene));
                if let Some(command) = pilot.command(&scene) {
                    commands::execute(world, &mut self.sim, &mut self.private, seat, command);
                }
            }
            // With only spectators left, nobody moves the clock on.
            if self.credentials.role != Role::Spectator
                || self.sim.now() < world.clock() + LEAST_TURN_GAP
            {
                self.sim.step(world, &mut self.private, dt);
            }
        }
    }

    /// Stops play, and the clock, until this station's next turn.
    pub(crate) fn pause(&mut self) {
        self.play_left = Ticks::ZERO;
    }

    /// The ring has shown that it runs.
    pub(crate) fn play_on(&mut self) {
        self.play_left = LEAST_TURN_GAP.max(self.ring_timeout.into());
    }

    /// How long a working ring may go without a turn. Whatever waits for the ring goes by this.
    pub fn ring_timeout(&self) -> Duration {
        self.ring_timeout
    }

    pub(crate) fn set_ring_timeout(&mut self, timeout: Duration) {
        self.ring_timeout = timeout;
    }

    /// For a replay: moves things on between deliveries, though no turn ever comes.
    pub(crate) fn advance_without_turns(&mut self, elapsed: Duration) {
        self.play_on();
        self.advance(elapsed);
    }

    /// For a replay: forgets the shells and the effects that piled up while nothing moved.
    pub(crate) fn reset_sim(&mut self) {
        self.sim = LocalSim::default();
        if let Some(world) = self.sync.world() {
            self.sim.match_seats(world, StationId::NOBODY);
        }
    }

    /// Plays one tick as a ring of one station, with no ring at all.
    pub fn tick_alone(&mut self) {
        let me = self.me().unwrap_or_default();
        if self.ring.is_none() {
            self.joined(me, &[me], true);
        }
        self.advance(Duration::from_millis(Ticks::ONE.as_millis()));
        let outgoing = self.next_packet(usize::from(u16::MAX), usize::MAX);
        self.deliver(me, &outgoing.payload);
    }

    /// Gives up this station's seats at its next turn.
    pub fn quit(&mut self) {
        self.is_leaving = true;
    }

    fn leave(&mut self, reason: LeaveReason) {
        self.events.push(GameEvent::Leaving(reason));
        self.is_leaving = true;
    }

    /// Whether the station can now leave the ring with no seat left waiting for it.
    pub fn has_quit(&self) -> bool {
        let is_seated = |world: &World| {
            self.me().is_some_and(|me| !world.own_seats_at(me).is_empty())
                || self.players.seats().any(|(_, seat)| seat.is_some())
        };
        self.is_leaving && self.world().is_none_or(|world| world.is_over() || !is_seated(world))
    }

    pub(crate) fn push_event(&mut self, event: impl Into<Option<GameEvent>>) {
        self.events.extend(event.into());
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.events)
    }
}

/// Hosting.
impl Session {
    pub fn is_host(&self) -> bool {
        self.has_right(|world, me| world.host() == Some(me))
    }

    /// Whether this station is the one to close the lobby, and to choose the next round.
    pub fn is_lobby_leader(&self) -> bool {
        self.has_right(|world, me| world.lobby_leader() == Some(me))
    }

    /// Whether this station may add and dismiss bots in play, and end or restart the round.
    pub fn runs_round(&self) -> bool {
        self.has_right(World::runs_round)
    }

    pub fn may_dismiss(&self, seat: SeatId) -> bool {
        self.has_right(|world, me| world.may_dismiss(me, seat))
    }

    fn has_right(&self, test: impl FnOnce(&World, StationId) -> bool) -> bool {
        self.credentials.role != Role::Spectator
            && self.world().zip(self.me()).is_some_and(|(world, me)| test(world, me))
    }

    /// It is carried out at this station's next turn.
    pub fn request(&mut self, action: HostAction) -> Result<(), HostError> {
        let (is_host, runs_round) = (self.is_host(), self.runs_round());
        let (world, me) = self.sync.world().zip(self.me()).ok_or(HostError::NotHost)?;
        match action {
            HostAction::AddBot(skill) => self.game_bots.add(world, me, skill),
            HostAction::DismissBot(seat) => self.game_bots.dismiss(world, me, seat),
            HostAction::EndRound if runs_round => self.host.end_round(world),
            HostAction::EndRound => Err(HostError::NotHost),
            _ if !is_host => Err(HostError::NotHost),
            HostAction::Kick(id) => self.host.kick(world, me, id),
            HostAction::Ban(id) => self.host.ban(world, me, id),
            HostAction::Unban(id) => self.host.unban(world, id),
            HostAction::Lock(locked) => self.host.lock(locked),
            HostAction::Admit { spectators, monitors } => self.host.admit(spectators, monitors),
        }
    }

    /// Has everyone play this next. It is ignored unless the round is over or in its lobby, and this
    /// station is the one to choose.
    pub fn propose_round(&mut self, map: &Map, options: Options) {
        self.rounds.propose(Replica::found(map, options, self.rng.u64(..)), false);
    }

    /// Has everyone start afresh on this map at once, with the same options, seats and teams. The
    /// round that is cut short has no result.
    pub fn restart_round(&mut self, map: &Map) -> Result<(), HostError> {
        let world = self.world().filter(|_| self.runs_round()).ok_or(HostError::NotHost)?;
        if world.is_in_lobby() {
            return Err(HostError::NotInPlay);
        }
        let options = Options { lobby: false, ..world.options().clone() };
        self.rounds.propose(Replica::found(map, options, self.rng.u64(..)), true);
        Ok(())
    }

    /// Whether the ring should drop this station: it was put out and has not gone, or has never
    /// said who it is.
    pub fn is_unwelcome(&self, station: StationId) -> bool {
        self.admission_timeouts.has_timed_out(station)
    }
}

/// Looking.
impl Session {
    /// The world, once all of it has come.
    pub fn world(&self) -> Option<&World> {
        self.sync.world()
    }

    /// The world, even while rows of it are missing.
    pub(crate) fn partial_world(&self) -> Option<&World> {
        self.sync.replica().map(Replica::world)
    }

    /// How much of the world has come, from 0 to 1.
    pub fn share_fetched(&self) -> f32 {
        self.sync.share_fetched()
    }

    /// What this player can see.
    pub fn scene(&self, who: LocalPlayerId) -> Scene {
        let frozen = self.rejoin.last_scene(who).cloned();
        frozen.unwrap_or_else(|| self.scene_inputs().seen_from(self.players.seat_of(who)))
    }

    /// The whole map, as seen from no seat. Whatever else this station knows stays out of it.
    pub fn overview(&self, options: ViewOptions) -> Scene {
        self.scene_inputs().overview(options)
    }

    /// What the builder would do if he were given this order now, or why he would not go.
    pub fn estimate_job(
        &self,
        who: LocalPlayerId,
        tool: Tool,
        square: Square,
    ) -> Result<JobEstimate, JobError> {
        let (seat, world) = self.players.seat_of(who).zip(self.world()).ok_or(JobError::NoTank)?;
        self.sim.estimate_job(world, &self.private.mines, seat, (tool, square))
    }

    /// Exactly where the tank of a seat at this station is.
    pub(crate) fn position_of(&self, seat: SeatId) -> Option<Position> {
        self.sim.local_seat(seat)?.position()
    }

    /// Empty until the world has come.
    pub fn members(&self) -> MemberList {
        self.world().map(|world| MemberList::of(world, self.me())).unwrap_or_default()
    }

    /// The newswire and the messages to everyone, oldest first.
    pub fn public_news(&self) -> Arc<Vec<News>> {
        self.private.news.public()
    }

    /// How the round has gone, since it began or this station joined it.
    pub fn results(&self) -> Option<Results> {
        self.world().map(|world| self.private.score_history.results(world))
    }

    /// The map as it was when this round began, if this station was there.
    pub fn starting_map(&self) -> Option<Map> {
        self.rounds.starting_map(self.world()?)
    }

    pub fn role(&self) -> Role {
        self.credentials.role
    }

    /// Whether the game has let this station in.
    pub fn is_admitted(&self) -> bool {
        self.world().zip(self.me()).is_some_and(|(world, me)| world.key_of(me).is_some())
    }

    /// Whether this station started the ring that it is on.
    pub fn is_founder(&self) -> bool {
        self.ring.as_ref().is_some_and(|ring| ring.is_founder)
    }

    /// Whether this station has been in the round, and is waiting to get back into it.
    pub fn is_rejoining(&self) -> bool {
        self.rejoin.is_rejoining()
    }

    /// Whether the station has fetched a world with much less play than one that it gave up, and
    /// is about to have everyone take that instead.
    pub(crate) fn has_better_world(&self) -> bool {
        let Some((better, world)) = self.rejoin.most_played().zip(self.world()) else {
            return false;
        };
        self.me().is_some_and(|me| world.participant(me).is_none())
            && better.world().outplays(world)
    }

    pub(crate) fn take_displaced(&mut self) -> Option<World> {
        self.displaced.take()
    }

    /// How many times this station has taken up again a world that it had given up.
    pub fn revivals(&self) -> u32 {
        self.sync.revivals()
    }

    /// How many opcodes that change a square this station has applied.
    pub fn map_changes(&self) -> u64 {
        self.progress.map_changes()
    }

    fn me(&self) -> Option<StationId> {
        self.ring.as_ref().map(|ring| ring.me)
    }

    pub(crate) fn stations(&self) -> &[StationId] {
        self.ring.as_ref().map_or(&[], |ring| &ring.stations)
    }

    fn scene_inputs(&self) -> SceneInputs<'_> {
        SceneInputs {
            world: self.world(),
            sim: &self.sim,
            private: &self.private,
            fog: &self.fog,
            here: self.me(),
        }
    }
}

/// Saving and recording.
impl Session {
    /// The game as it stands. There is none while the world is being fetched, nor until a monitor
    /// has been let in and has its mines back, so that a save never replaces a fuller one.
    pub fn save(&self) -> Option<SavedGame> {
        let replica = self.sync.whole()?;
        let is_settled = self.role() != Role::Monitor
            || !self.rejoin.has_saves() && replica.world().is_monitor(self.me()?);
        let mines = self.private.mines.to_saved(replica.world());
        is_settled.then(|| SavedGame {
            replica: replica.clone(),
            mines,
            fetches: self.sync.fetches(),
        })
    }

    /// Starts a recording, whose bytes are all that [`Self::take_recorded`] gives and then what
    /// [`Self::finish_recording`] does.
    pub fn record(&mut self) {
        self.recorder.start(self.sync.world());
    }

    /// What has been recorded since the last call. A file can be played up to any such point.
    pub fn take_recorded(&mut self) -> Vec<u8> {
        self.recorder.take()
    }

    pub fn finish_recording(&mut self) -> Vec<u8> {
        self.recorder.finish(self.sync.world(), self.may_keep_world())
    }

    /// A founder has its world from before it is on a ring.
    fn may_keep_world(&self) -> bool {
        self.ring.is_none() || self.credentials.was_admitted() || self.is_admitted()
    }
}

fn make_keys(entropy: [u8; 32]) -> (Identity, Seals) {
    let mut keys = KeyGenerator::new(entropy);
    (Identity::from_secret(keys.draw()), Seals::new(keys))
}
