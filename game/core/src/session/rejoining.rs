//! Fetching the world again: after the ring went on without this station, or outvoted its digest.

use super::{Notice, Session};
use crate::join::{Newcomer, Poll, Source};
use crate::motion::Field;
use crate::private::Minefield;
use crate::scene::Scene;
use crate::world::Replica;

/// Any station with the world answers within a lap, so after this many turns none has.
const BOOT_PATIENCE: u32 = 25;
/// Rows wait for room, so they are given longer.
const ROW_PATIENCE: u32 = 100;
/// Stations give up in order of standing, this many turns apart, so that only one revives a world.
const STAGGER: u32 = 5;

/// What a station had before it had to start over. It is kept until its tanks are back.
pub(super) struct Former {
    pub(super) replica: Replica,
    mines: Minefield,
    /// What each of the crew last saw, to be shown meanwhile.
    pub(super) scenes: Vec<Scene>,
}

impl Session {
    /// Whether this station has been in the game, and is waiting to get back into it.
    pub fn is_rejoining(&self) -> bool {
        self.former.is_some()
    }

    pub(super) fn start_over(&mut self) {
        let scenes = self.crew.iter().map(|member| self.scene_of(member.seat)).collect();
        let mines = std::mem::take(&mut self.private.mines);
        // One that was never back in the game still has the better memory from before.
        if let Some(replica) = self.replica.take().filter(Replica::is_whole) {
            self.former.get_or_insert(Former { replica, mines, scenes });
        }
        self.newcomer = Some(Newcomer::new(&self.stations, self.former.is_some()));
        (self.source, self.poll, self.field) =
            (Source::default(), Poll::default(), Field::default());
        self.private.post.outgoing.clear();
        self.progress.start_over();
        self.crew.iter_mut().for_each(|member| member.seat = None);
    }

    /// Called after each delivery. Once the crew is back, so are those of its mines that can be.
    pub(super) fn finish_rejoining(&mut self) {
        let (Some(world), Some(me)) = (self.world().filter(|_| self.is_rejoining()), self.station)
        else {
            return;
        };
        let own = world.seats_at(me);
        if (world.is_over() || own.iter().count() >= self.crew.len())
            && let (Some(former), Some(replica)) = (self.former.take(), &self.replica)
        {
            self.private.mines.recall(&former.mines, former.replica.world(), replica.world(), own);
        }
    }

    /// Counts a turn that was spent waiting for the world, and acts if it is not coming.
    pub(super) fn lose_patience(&mut self) {
        let turns = &mut self.progress.turns_unanswered;
        *turns = turns.saturating_add(1);
        let turns = *turns;
        let standing =
            self.stations.iter().take_while(|&&other| Some(other) != self.station).count();
        let last_hope = 2 * ROW_PATIENCE + STAGGER * self.stations.len() as u32;
        match &mut self.newcomer {
            None if turns >= ROW_PATIENCE => self.start_over(),
            None => {}
            Some(_)
                if self.former.is_some() && turns >= BOOT_PATIENCE + STAGGER * standing as u32 =>
            {
                self.revive_former_world();
            }
            Some(_) if turns >= last_hope && !self.quitting => {
                self.notices.push(Notice::Stranded);
                self.quitting = true;
            }
            Some(newcomer) if turns.is_multiple_of(BOOT_PATIENCE) => newcomer.ask_again(),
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
