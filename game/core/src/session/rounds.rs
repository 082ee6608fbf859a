//! Another game on the same ring.
//!
//! One station makes the new world and says so. When that is delivered it takes the world up, and
//! every other fetches it as a latecomer would, keeping whatever rows of the last are the same.

use super::rejoining::Former;
use super::{Role, Session};
use crate::ids::StationId;
use crate::map::Map;
use crate::private::Chronicle;
use crate::results::Results;
use crate::wire::{self, Opcode};
use crate::world::{Options, Replica};

impl Session {
    /// Whether this station is the one to close the lobby, and to choose the next round.
    pub fn is_host(&self) -> bool {
        self.role != Role::Spectator
            && self.world().is_some_and(|world| world.host() == self.station)
    }

    /// Has everyone play this next. It is ignored unless the game is over or in its lobby, and
    /// this station is the host.
    pub fn propose_round(&mut self, map: &Map, options: Options) {
        self.next_round = Some(Replica::found(map, options, self.rng.u64(..)));
    }

    /// How the round has gone, since it began or this station joined it.
    pub fn results(&self) -> Option<Results> {
        self.world().map(|world| self.private.chronicle.results(world))
    }

    /// The packet that starts the proposed round, if this station is now to send it.
    pub(super) fn announce_round(&mut self, me: StationId) -> Option<Vec<u8>> {
        let is_allowed = self.world()?.may_be_replaced_by(me) && !self.quitting;
        self.next_round.take_if(|_| !is_allowed);
        self.next_round.is_some().then(|| wire::encode([&Opcode::NewRound]))
    }

    pub(super) fn change_round(&mut self, from: StationId) {
        let own = self.next_round.take().filter(|_| Some(from) == self.station);
        let own = own.zip(self.world()).map(|(next, last)| next.following(last, &self.stations));
        if self.world().is_some() {
            self.former = None;
        }
        self.start_over();
        self.former.iter_mut().for_each(Former::close_round);
        self.memories.clear();
        self.private.journal.turn_over();
        self.private.chronicle = Chronicle::default();
        if let Some(replica) = own {
            (self.newcomer, self.former, self.replica) = (None, None, Some(replica));
            self.progress.has_attended = true;
            self.roster(&self.stations.clone());
        }
    }
}
