//! Another round on the same ring.
//!
//! One station makes the new world and says so. When that is delivered it takes the world up, and
//! every other fetches it as a latecomer would, keeping whatever rows of the last are the same.

use crate::ids::StationId;
use crate::map::Map;
use crate::world::{Replica, World};

/// A round that has been proposed here, and not yet delivered.
struct Proposal {
    replica: Replica,
    /// Whether it may cut short the one that is being played.
    is_restart: bool,
}

#[derive(Default)]
pub(super) struct Rounds {
    proposal: Option<Proposal>,
    /// The latest round that this station saw begin, as it was then.
    start: Option<World>,
}

impl Rounds {
    pub(super) fn propose(&mut self, replica: Replica, is_restart: bool) {
        self.proposal = Some(Proposal { replica, is_restart });
    }

    /// Drops the proposal, unless this station may send it now.
    pub(super) fn drop_stale_proposal(&mut self, world: &World, me: StationId, is_leaving: bool) {
        self.proposal.take_if(|proposal| {
            is_leaving
                || !(world.awaits_round_from(me) || proposal.is_restart && world.runs_round(me))
        });
    }

    pub(super) fn proposal(&self) -> Option<&World> {
        self.proposal.as_ref().map(|proposal| proposal.replica.world())
    }

    pub(super) fn take_proposal(&mut self) -> Option<Replica> {
        self.proposal.take().map(|proposal| proposal.replica)
    }

    /// Called after each delivery.
    pub(super) fn note_start(&mut self, world: &World) {
        if self.start.as_ref().is_none_or(|it| !it.is_same_game(world)) && world.played().is_zero()
        {
            self.start = Some(world.clone());
        }
    }

    pub(super) fn starting_map(&self, world: &World) -> Option<Map> {
        self.start.as_ref().filter(|start| start.is_same_game(world)).map(World::to_map)
    }
}
