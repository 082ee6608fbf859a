//! What spectators and monitors ask of a [`GameHandle`].

use bolo_core::role::Role;
use bolo_core::scene::{Scene, ViewOptions};
use bolo_core::session::SavedGame;
use bolo_core::text::Name;
use ringnet::tcp::Bookmark;

use crate::GameHandle;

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
    pub fn role(&self) -> Role {
        self.shared.lock().session().role()
    }

    /// Moves the game on to now, and gives what the public may see of it. Forest always hides.
    pub fn overview(&self, mut lens: ViewOptions) -> Scene {
        lens.sees_under_forest = false;
        let mut shared = self.shared.lock();
        shared.advance_to_now();
        shared.session().overview(lens)
    }

    /// Whether a monitor started the game and is still there, to bring each next map.
    pub fn is_run_by_monitor(&self) -> bool {
        self.shared.lock().session().world().is_some_and(|world| world.founding_monitor().is_some())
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
    pub fn bookmark(&self) -> Bookmark {
        self.handle.bookmark()
    }

    fn has_run(&self) -> bool {
        self.handle.stats().laps > 0
    }
}
