//! What a station keeps while it fetches the world again: after a split, a desync or a new round.

use std::collections::BTreeMap;

use super::LocalPlayerId;
use crate::ids::SeatSet;
use crate::private::Minefield;
use crate::save::SavedGame;
use crate::scene::Scene;
use crate::world::{Replica, World};

struct PreviousWorld {
    replica: Replica,
    mines: Minefield,
    /// One with more play, which the station has had since but never got its tanks back into.
    better: Option<Replica>,
    /// What each local player last saw, to be shown meanwhile. None if that round is past.
    scenes: Option<BTreeMap<LocalPlayerId, Scene>>,
}

#[derive(Default)]
pub(super) struct RejoinMemory {
    /// Kept until the station's tanks are back.
    previous: Option<PreviousWorld>,
    /// The mines that a monitor had before it came, until it has been let in.
    saves: Vec<SavedGame>,
}

impl RejoinMemory {
    pub(super) fn previous(&self) -> Option<&Replica> {
        self.previous.as_ref().map(|previous| &previous.replica)
    }

    /// Of the worlds that the station has given up, the one with most play.
    pub(super) fn most_played(&self) -> Option<&Replica> {
        self.previous.as_ref().map(|it| it.better.as_ref().unwrap_or(&it.replica))
    }

    /// Whether the station has been in the round that it is fetching.
    pub(super) fn is_rejoining(&self) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.scenes.is_some())
    }

    pub(super) fn last_scene(&self, player: LocalPlayerId) -> Option<&Scene> {
        self.previous.as_ref()?.scenes.as_ref()?.get(&player)
    }

    pub(super) fn has_saves(&self) -> bool {
        !self.saves.is_empty()
    }

    /// A station that never got back into the game keeps the world from before that.
    pub(super) fn keep(
        &mut self,
        replica: Replica,
        mines: Minefield,
        scenes: BTreeMap<LocalPlayerId, Scene>,
    ) {
        let is_better =
            self.most_played().is_some_and(|it| it.world().progress() < replica.world().progress());
        match &mut self.previous {
            Some(previous) if is_better => previous.better = Some(replica),
            Some(_) => {}
            None => {
                let scenes = Some(scenes);
                self.previous = Some(PreviousWorld { replica, mines, better: None, scenes });
            }
        }
    }

    pub(super) fn keep_save(&mut self, saved: SavedGame) {
        self.saves.push(saved);
    }

    pub(super) fn forget_world(&mut self) {
        self.previous = None;
    }

    /// Drops the last scenes and the saves, and keeps the old world for its rows.
    pub(super) fn on_new_round(&mut self) {
        if let Some(previous) = &mut self.previous {
            previous.scenes = None;
        }
        self.saves.clear();
    }

    /// Ends a rejoin, and restores the hidden mines of `own` seats whose squares have not changed.
    pub(super) fn finish(&mut self, world: &World, own: SeatSet, mines: &mut Minefield) {
        if let Some(previous) = self.previous.take() {
            mines.restore_after_rejoin(&previous.mines, previous.replica.world(), world, own);
        }
    }

    /// The same for all the mines that a monitor had.
    pub(super) fn restore_saves(&mut self, world: &World, mines: &mut Minefield) {
        for saved in self.saves.drain(..) {
            mines.restore(&saved.mines, saved.world(), world);
        }
    }
}
