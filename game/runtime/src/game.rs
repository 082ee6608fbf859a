use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use bolo_core::input::{Command, Input, Tool};
use bolo_core::job::{JobError, JobEstimate};
use bolo_core::map::Map;
use bolo_core::results::Results;
use bolo_core::scene::Scene;
use bolo_core::units::Square;
use bolo_core::world::{Options, Tally, World};
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::shared::Shared;
use crate::{Error, RingHealth, RingStatus, RingTotals};

/// A running station, from any thread.
#[derive(Clone)]
pub struct GameHandle {
    pub(crate) shared: Arc<Mutex<Shared>>,
    pub(crate) handle: ringnet::Handle,
    pub(crate) asked_to_leave: Arc<Notify>,
    pub(crate) thread: Arc<Mutex<Option<JoinHandle<()>>>>,
    pub(crate) address: Option<SocketAddr>,
    pub(crate) is_local: bool,
    pub(crate) has_password: bool,
}

impl GameHandle {
    /// Sets the player's controls, moves the game on to now, and gives what the player sees.
    pub fn frame(&self, input: Input) -> Scene {
        let mut shared = self.shared.lock();
        let Some(player) = shared.player else { return Scene::default() };
        shared.session_mut().set_input(player, input);
        shared.advance_to_now();
        shared.session().scene(player)
    }

    /// Ignored until the player has a seat. If it cannot be done, the scene's news will say why.
    pub fn command(&self, command: Command) {
        let mut shared = self.shared.lock();
        if let Some(player) = shared.player {
            shared.session_mut().command(player, command);
        }
    }

    /// What the builder would do if he were given this order now, or why he would not go.
    pub fn estimate_job(&self, tool: Tool, square: Square) -> Result<JobEstimate, JobError> {
        let shared = self.shared.lock();
        shared.session().estimate_job(shared.player.ok_or(JobError::NoTank)?, tool, square)
    }

    pub fn ring(&self) -> RingStatus {
        let shared = self.shared.lock();
        RingStatus::of(&shared.peer, shared.now())
    }

    /// Whether the round is over, and ended while this station was cut off from the others.
    pub fn ended_alone(&self) -> bool {
        self.shared.lock().peer.ended_alone()
    }

    /// How the ring is doing, and how it has done of late.
    pub fn health(&self) -> RingHealth {
        let (totals, shared) = (self.totals(), self.shared.lock());
        RingHealth::of(&shared.peer, shared.now(), totals)
    }

    pub(crate) fn totals(&self) -> RingTotals {
        let (stats, shared) = (self.handle.stats(), self.shared.lock());
        RingTotals {
            stations: stats.stations,
            tanks: shared.session().world().map_or(0, World::players_present),
            laps: stats.laps,
            bytes_sent: stats.bytes_sent,
            map_changes: shared.session().map_changes(),
            failures: shared.peer.stats().history().failures(),
        }
    }

    /// Where this station listens, if it is on TCP.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// Whether its links are encrypted, and closed to those without the password.
    pub fn has_password(&self) -> bool {
        self.has_password
    }

    /// Whether it takes newcomers with no password from outside its own networks.
    pub fn is_public(&self) -> bool {
        !self.has_password && self.handle.is_public()
    }

    /// How much of the world has come, from 0 to 1.
    pub fn share_fetched(&self) -> f32 {
        self.shared.lock().session().share_fetched()
    }

    /// Each round has another. None until the world has come.
    pub fn round_id(&self) -> Option<u64> {
        self.shared.lock().session().world().map(World::id)
    }

    /// What the host chose, once the world has come.
    pub fn options(&self) -> Option<Options> {
        Some(self.shared.lock().session().world()?.options().clone())
    }

    /// Zero until the world has come.
    pub fn played(&self) -> Duration {
        self.shared.lock().session().world().map(World::played).unwrap_or_default()
    }

    pub fn tally(&self) -> Tally {
        self.shared.lock().session().world().map(World::tally).unwrap_or_default()
    }

    /// How the round has gone, as far as this station has seen. None until the world has come.
    pub fn results(&self) -> Option<Results> {
        self.shared.lock().session().results()
    }

    /// Whether this station is the one to close the lobby, and to choose the next round.
    pub fn is_lobby_leader(&self) -> bool {
        self.shared.lock().session().is_lobby_leader()
    }

    /// Has everyone on the ring play this next, in the same seats. It is for when the game is over,
    /// and for the host in the lobby.
    pub fn propose_round(&self, map: &Map, options: Options) {
        self.shared.lock().session_mut().propose_round(map, options);
    }

    /// Stops or restarts the clock of a local game. Any other goes on regardless.
    pub fn set_paused(&self, is_paused: bool) {
        let mut shared = self.shared.lock();
        let now = shared.now();
        shared.peer.set_paused(now, is_paused && self.is_local);
    }

    /// Whether it is a ring of one that nobody else can join.
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// Gives up this station's seats and has it leave the ring politely. It returns at once.
    pub fn leave(&self) {
        let mut shared = self.shared.lock();
        shared.session_mut().quit();
        shared.is_asked_to_leave = true;
        self.asked_to_leave.notify_one();
    }

    /// Whether the station has left the ring, or failed to join it.
    pub fn has_ended(&self) -> bool {
        self.thread.lock().as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the station to end. The first to call this is told if it failed.
    pub fn wait(&self) -> Result<(), Error> {
        let thread = self.thread.lock().take();
        thread.map_or(Ok(()), JoinHandle::join).map_err(|_| Error::Crashed)?;
        self.shared.lock().failure.take().map_or(Ok(()), Err)
    }

    /// The world as a map, if all of it has come.
    pub fn map(&self) -> Option<Map> {
        let world: World = self.shared.lock().session().world()?.clone();
        Some(world.to_map())
    }
}
