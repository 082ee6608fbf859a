//! The handle through which a front end drives and reads a running station.

use std::net::SocketAddr;
use std::sync::Arc;

use bolo_core::event::LinkKind;
use bolo_core::input::{Command, Input, Tool};
use bolo_core::job::{JobError, JobEstimate};
use bolo_core::map::Map;
use bolo_core::peer::{Peer, RingStatus};
use bolo_core::save::SavedGame;
use bolo_core::scene::{Scene, ViewOptions};
use bolo_core::session::Session;
use bolo_core::text::Name;
use bolo_core::units::Square;
use bolo_core::world::World;
use parking_lot::Mutex;

use crate::driver::Driver;
use crate::shared::Shared;
use crate::{Error, RingHealth, RingTotals};

/// A running station, from any thread.
#[derive(Clone)]
pub struct GameHandle {
    pub(crate) shared: Arc<Mutex<Shared>>,
    pub(crate) driver: Driver,
    pub(crate) address: Option<SocketAddr>,
    pub(crate) is_local: bool,
    pub(crate) has_password: bool,
}

/// Which game is on, and how far it has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    /// Each round has another.
    pub id: u64,
    pub map_name: Name,
    pub seq: u64,
    pub is_over: bool,
    pub stations: usize,
    /// Whether this station started the ring that it is on.
    pub was_founded_here: bool,
}

impl GameHandle {
    /// Reads the peer. The ring waits meanwhile, so `read` should be quick, and must not use this
    /// handle. The same holds for the next three.
    pub fn peer<T>(&self, read: impl FnOnce(&Peer) -> T) -> T {
        read(&self.shared.lock().peer)
    }

    pub fn session<T>(&self, read: impl FnOnce(&Session) -> T) -> T {
        read(self.shared.lock().session())
    }

    pub fn session_mut<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        change(self.shared.lock().session_mut())
    }

    /// None until all of the world has come.
    pub fn world<T>(&self, read: impl FnOnce(&World) -> T) -> Option<T> {
        self.session(|session| session.world().map(read))
    }

    /// Sets the player's controls, moves the game on to now, and gives what the player sees.
    pub fn frame(&self, input: Input) -> Scene {
        let mut shared = self.shared.lock();
        let Some(player) = shared.player else { return Scene::default() };
        shared.session_mut().set_input(player, input);
        shared.advance_to_now();
        shared.session().scene(player)
    }

    /// Whether a person drives a tank at this station.
    pub fn has_player(&self) -> bool {
        self.shared.lock().player.is_some()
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
        shared.peer.status(shared.now())
    }

    /// How the ring is doing, and how it has done of late.
    pub fn health(&self) -> RingHealth {
        let (totals, shared) = (self.totals(), self.shared.lock());
        RingHealth::of(&shared.peer, shared.now(), totals)
    }

    pub(crate) fn totals(&self) -> RingTotals {
        let (stats, shared) = (self.driver.stats(), self.shared.lock());
        let (session, reported) = (shared.session(), shared.peer.stats());
        RingTotals {
            stations: match session.link() {
                LinkKind::Ring => stats.stations,
                LinkKind::Remote => reported.stations(),
            },
            remotes: session.world().map_or(0, |world| world.remotes().count()),
            round_trip: session.round_trip(),
            route: session.route(),
            tanks: session.world().map_or(0, World::players_present),
            laps: stats.laps + reported.reported_laps(),
            bytes_sent: stats.bytes_sent,
            map_changes: session.map_changes(),
            failures: reported.history().failures(),
        }
    }

    /// Where this station listens, if it is on TCP.
    pub fn address(&self) -> Option<SocketAddr> {
        self.address
    }

    /// What others can type to reach it, the likeliest first. A remote may take no calls, and has none.
    pub fn public_addresses(&self) -> Vec<SocketAddr> {
        cfg_select! {
            target_arch = "wasm32" => Vec::new(),
            _ => {
                let address = self.address.filter(|_| self.session(Session::link) == LinkKind::Ring);
                address.map(crate::reachable_at).unwrap_or_default()
            }
        }
    }

    /// Whether its links are encrypted, and closed to those without the password.
    pub fn has_password(&self) -> bool {
        self.has_password
    }

    /// Whether it takes newcomers with no password from outside its own networks.
    pub fn is_public(&self) -> bool {
        !self.has_password && self.driver.is_public()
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
        self.driver.wake();
    }

    /// Whether the station has left the ring, or failed to join it.
    pub fn has_ended(&self) -> bool {
        self.driver.has_ended()
    }

    /// Waits for the station to end. The first to call this is told if it failed.
    pub fn wait(&self) -> Result<(), Error> {
        self.driver.wait()?;
        self.shared.lock().failure.take().map_or(Ok(()), Err)
    }

    /// The world as a map, if all of it has come. It holds the ring up only for a copy.
    pub fn map(&self) -> Option<Map> {
        self.world(World::clone).as_ref().map(World::to_map)
    }

    /// Moves the game on to now, and gives what the public may see of it. Forest always hides.
    pub fn overview(&self, options: ViewOptions) -> Scene {
        let mut shared = self.shared.lock();
        shared.advance_to_now();
        shared.session().overview(ViewOptions { sees_under_forest: false, ..options })
    }

    /// None until the ring has run and the world is whole.
    pub fn summary(&self) -> Option<GameSummary> {
        let (has_run, shared) = (self.has_run(), self.shared.lock());
        let world = shared.session().world().filter(|_| has_run)?;
        Some(GameSummary {
            id: world.id(),
            map_name: world.options().map_name.clone(),
            seq: world.seq(),
            is_over: world.is_over(),
            stations: shared.peer.stats().stations(),
            was_founded_here: shared.session().is_founder(),
        })
    }

    /// The game as it stands, unless some of it has yet to come. It costs the ring only a copy.
    pub fn save(&self) -> Option<SavedGame> {
        self.has_run().then(|| self.shared.lock().session().save())?
    }

    /// The way back to this ring, for [`crate::StartMode::Resume`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn bookmark(&self) -> crate::Bookmark {
        self.driver.handle.bookmark()
    }

    /// The way in for browsers, if this station listens.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn tunnel(&self) -> Option<&crate::Tunnel> {
        self.driver.tunnel.as_ref()
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn invites(&self) -> &crate::Invites {
        &self.driver.invites
    }

    fn has_run(&self) -> bool {
        self.totals().laps > 0
    }
}
