//! Another game on the same ring.
//!
//! One station makes the new world and says so. When that is delivered it takes the world up, and
//! every other fetches it as a latecomer would, keeping whatever rows of the last are the same.

use super::rejoining::PreviousWorld;
use super::{HostError, Session};
use crate::ids::StationId;
use crate::map::Map;
use crate::private::ScoreHistory;
use crate::results::Results;
use crate::role::Role;
use crate::wire::{self, Opcode};
use crate::world::{Options, Replica, World};

/// A round that has been proposed here, and not yet delivered.
pub(super) struct NextRound {
    replica: Replica,
    /// Whether it may cut short the one that is being played.
    is_restart: bool,
}

impl Session {
    /// Whether this station is the one to close the lobby, and to choose the next round.
    pub fn is_lobby_leader(&self) -> bool {
        self.role != Role::Spectator
            && self.world().is_some_and(|world| world.lobby_leader() == self.station)
    }

    /// Has everyone play this next. It is ignored unless the game is over or in its lobby, and
    /// this station is the host.
    pub fn propose_round(&mut self, map: &Map, options: Options) {
        let replica = Replica::found(map, options, self.rng.u64(..));
        self.next_round = Some(NextRound { replica, is_restart: false });
    }

    /// The map as it was when this round began, if this station was there.
    pub fn starting_map(&self) -> Option<Map> {
        let world = self.world()?;
        self.round_start.as_ref().filter(|start| start.is_same_game(world)).map(World::to_map)
    }

    /// Has everyone start afresh on this map at once, with the same options, seats and teams. The
    /// round that is cut short has no result.
    pub fn restart_round(&mut self, map: &Map) -> Result<(), HostError> {
        let world = self.world().filter(|_| self.runs_round()).ok_or(HostError::NotHost)?;
        if world.is_in_lobby() {
            return Err(HostError::NotInPlay);
        }
        let options = Options { lobby: false, ..world.options().clone() };
        let replica = Replica::found(map, options, self.rng.u64(..));
        self.next_round = Some(NextRound { replica, is_restart: true });
        Ok(())
    }

    /// How the round has gone, since it began or this station joined it.
    pub fn results(&self) -> Option<Results> {
        self.world().map(|world| self.private.score_history.results(world))
    }

    /// The packet that starts the proposed round, if this station is now to send it.
    pub(super) fn announce_round(&mut self, me: StationId) -> Option<Vec<u8>> {
        let (world, is_restart) = (self.world()?, self.next_round.as_ref()?.is_restart);
        let is_allowed =
            !self.quitting && (world.awaits_round_from(me) || is_restart && world.runs_round(me));
        self.next_round.take_if(|_| !is_allowed);
        self.next_round.is_some().then(|| wire::encode([&Opcode::NewRound]))
    }

    pub(super) fn change_round(&mut self, from: StationId) {
        let own = self.next_round.take().filter(|_| Some(from) == self.station);
        let own =
            own.zip(self.world()).map(|(next, last)| next.replica.following(last, &self.stations));
        if self.world().is_some() {
            self.former = None;
        }
        self.start_over();
        self.former.iter_mut().for_each(PreviousWorld::close_round);
        self.memories.clear();
        self.private.news.start_round();
        self.private.score_history = ScoreHistory::default();
        if let Some(replica) = own {
            (self.newcomer, self.former, self.replica) = (None, None, Some(replica));
            self.progress.has_attended = true;
            self.roster(&self.stations.clone());
        }
    }
}
