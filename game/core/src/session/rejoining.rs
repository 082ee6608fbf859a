//! Fetching the world again: after the ring went on without this station, or outvoted its digest.

use std::collections::BTreeMap;

use super::{LocalPlayerId, Notice, SavedGame, Session};
use crate::join::{DesyncDetector, SnapshotReceiver, SnapshotSender};
use crate::motion::LocalSim;
use crate::private::Minefield;
use crate::role::Role;
use crate::scene::Scene;
use crate::world::Replica;

/// Any station with the world answers within a lap, so after this many turns none has.
const BOOT_TIMEOUT_TURNS: u32 = 25;
/// Rows wait for room, so they are given longer.
const ROW_TIMEOUT_TURNS: u32 = 100;
/// Long enough for those with part of a world to give up on it, and for an older one to be revived.
const GIVE_UP_TURNS: u32 = 2 * ROW_TIMEOUT_TURNS;

/// What a station had before it had to start over. It is kept until its tanks are back.
pub(super) struct PreviousWorld {
    pub(super) replica: Replica,
    mines: Minefield,
    /// What each of the crew last saw, to be shown meanwhile. There are none of a round that is past.
    pub(super) scenes: BTreeMap<LocalPlayerId, Scene>,
    /// Whether this station was in the round that it is fetching.
    was_in_round: bool,
}

impl PreviousWorld {
    pub(super) fn close_round(&mut self) {
        self.scenes.clear();
        self.was_in_round = false;
    }
}

impl Session {
    /// Whether this station has been in the game, and is waiting to get back into it.
    pub fn is_rejoining(&self) -> bool {
        self.former.as_ref().is_some_and(|former| former.was_in_round)
    }

    pub(super) fn start_over(&mut self) {
        self.tape.iter_mut().for_each(crate::recording::ReplayWriter::on_world_discarded);
        let scenes =
            self.crew.iter().map(|member| (member.id, self.scene_of(member.seat))).collect();
        let mines = std::mem::take(&mut self.private.mines);
        if self.replica.is_some() {
            self.private.seals.on_world_discarded();
        }
        // One that was never back in the game still has the better memory from before.
        if let Some(replica) = self.replica.take().filter(Replica::is_whole) {
            self.orders.remember(replica.world());
            let register = mines.register(replica.world());
            if self.role == Role::Monitor && register.len() > 0 {
                self.memories.push(SavedGame { replica: replica.clone(), mines: register });
            }
            self.former.get_or_insert(PreviousWorld { replica, mines, scenes, was_in_round: true });
        }
        self.newcomer = Some(SnapshotReceiver::new(&self.stations, self.former.is_some()));
        (self.source, self.poll, self.sim) =
            (SnapshotSender::default(), DesyncDetector::default(), LocalSim::default());
        self.private.chat.outgoing.clear();
        self.referee = Default::default();
        self.bots.stop();
        self.progress.start_over();
        self.crew.iter_mut().for_each(|member| member.seat = None);
    }

    /// Called after each delivery. Once the crew is back, so are those of its mines that can be.
    pub(super) fn finish_rejoining(&mut self) {
        let (Some(world), Some(me)) =
            (self.world().filter(|_| self.former.is_some()), self.station)
        else {
            return;
        };
        let own = world.seats_at(me);
        if (world.is_over() || world.own_seats_at(me).iter().count() >= self.crew.len())
            && let (Some(former), Some(replica)) = (self.former.take(), &self.replica)
        {
            self.private.mines.recall(&former.mines, former.replica.world(), replica.world(), own);
        }
    }

    /// Counts a turn that was spent waiting for the world, and acts if it is not coming.
    pub(super) fn on_unanswered_turn(&mut self) {
        let turns = &mut self.progress.turns_unanswered;
        *turns = turns.saturating_add(1);
        let turns = *turns;
        match &mut self.newcomer {
            None if turns >= ROW_TIMEOUT_TURNS => self.start_over(),
            None => {}
            // Any sooner, and its rows would be mixed with what others have of the newer world.
            Some(newcomer) if turns >= BOOT_TIMEOUT_TURNS && newcomer.heir() == self.station => {
                self.revive_former_world();
            }
            Some(_) if turns >= GIVE_UP_TURNS && !self.quitting => {
                self.notices.push(Notice::Stranded);
                self.quitting = true;
            }
            Some(newcomer) if turns.is_multiple_of(BOOT_TIMEOUT_TURNS) => newcomer.ask_again(),
            Some(_) => {}
        }
    }

    /// Everyone who had the newer world has gone. An older one is better than none.
    fn revive_former_world(&mut self) {
        let Some(former) = &self.former else { return };
        let mut replica = former.replica.clone();
        // Station numbers mean something else now, so every seat has to be claimed again.
        replica.deliver_roster(&[]);
        (self.newcomer, self.replica) = (None, Some(replica));
        self.roster(&self.stations.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::StationId;
    use crate::map::Map;
    use crate::scripted_pilot::scripted_pilot;
    use crate::wire::LEAST_ROOM_BYTES;
    use crate::world::Options;

    /// Gives each a turn. No boot data is cut short by this, only spread over several laps.
    fn lap(ring: &mut [&mut Session]) {
        for speaker in 0..ring.len() {
            let from = ring[speaker].station.unwrap();
            let payload = ring[speaker].next_packet(LEAST_ROOM_BYTES).payload;
            ring.iter_mut().for_each(|session| session.deliver(from, &payload));
        }
    }

    #[test]
    fn an_older_world_is_not_revived_while_anyone_has_part_of_the_newer() {
        let map = Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap();
        let [a, b, c] = [0, 1, 2].map(|index| StationId::new(index).unwrap());
        let [mut source, mut heir] =
            [1, 2].map(|it| Session::found(&map, Options::default(), it, scripted_pilot));
        let mut late = Session::join(3, scripted_pilot);
        heir.tick_alone();
        source.joined(a, &[a, b], true);
        late.joined(b, &[a, b], false);
        while late.replica.is_none() {
            lap(&mut [&mut source, &mut late]);
        }
        assert!(late.world().is_none());

        late.roster(&[b, c]);
        heir.joined(c, &[b, c], false);
        let mut laps = 0..GIVE_UP_TURNS;
        while heir.world().is_none() {
            laps.next().expect("the older world is revived");
            lap(&mut [&mut late, &mut heir]);
        }
        assert!(late.replica.is_none(), "it would fill its gaps with rows of another world");
        (0..50).for_each(|_| lap(&mut [&mut late, &mut heir]));
        assert_eq!(late.world().map(|it| it.digest()), heir.world().map(|it| it.digest()));
    }
}
