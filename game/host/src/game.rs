use std::sync::Arc;
use std::thread::JoinHandle;

use bolo_core::input::{Command, Input, Tool};
use bolo_core::job::{Quote, Refusal};
use bolo_core::map::Map;
use bolo_core::scene::Scene;
use bolo_core::units::Square;
use bolo_core::world::World;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::Error;
use crate::table::Table;

/// A running station, from any thread.
#[derive(Clone)]
pub struct Game {
    pub(crate) table: Arc<Mutex<Table>>,
    pub(crate) asked_to_leave: Arc<Notify>,
    pub(crate) thread: Arc<Mutex<Option<JoinHandle<()>>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RingStatus {
    pub stations: usize,
    /// The ring has stopped, and is mending itself; or this station is catching up with it.
    pub reconnecting: bool,
    /// What is wrong with the serial cables, in one line that says what to check.
    pub paused: Option<String>,
}

impl Game {
    /// Sets the player's controls, moves the game on to now, and gives what the player sees.
    pub fn frame(&self, input: Input) -> Scene {
        let mut table = self.table.lock();
        let Some(player) = table.player else { return Scene::default() };
        table.session.set_input(player, input);
        table.advance_to_now();
        table.session.scene(player)
    }

    /// Ignored until the player has a seat. If it cannot be done, the scene's news will say why.
    pub fn command(&self, command: Command) {
        let mut table = self.table.lock();
        if let Some(player) = table.player {
            table.session.command(player, command);
        }
    }

    /// What the builder would do if he were given this order now, or why he would not go.
    pub fn quote(&self, tool: Tool, square: Square) -> Result<Quote, Refusal> {
        let table = self.table.lock();
        table.session.quote(table.player.ok_or(Refusal::NoTank)?, tool, square)
    }

    pub fn ring(&self) -> RingStatus {
        let table = self.table.lock();
        let reconnecting = table.reconnecting || table.session.is_rejoining();
        RingStatus { stations: table.stations, reconnecting, paused: table.paused.clone() }
    }

    /// Gives up this station's seats and has it leave the ring politely. It returns at once.
    pub fn leave(&self) {
        self.table.lock().session.quit();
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
        self.table.lock().failure.take().map_or(Ok(()), Err)
    }

    /// The world as a map, if all of it has come.
    pub fn map(&self) -> Option<Map> {
        let world: World = self.table.lock().session.world()?.clone();
        Some(world.to_map())
    }
}
