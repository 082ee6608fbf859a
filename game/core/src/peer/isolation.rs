//! Noticing that this station has been cut off, and what came of it.

use std::time::Duration;

use crate::event::GameEvent;
use crate::ids::StationId;
use crate::world::{Playtime, World};

/// Whether this station's game is the one that the others are playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Contact {
    #[default]
    Unbroken,
    /// It has lost every other player and monitor, and goes on alone.
    CutOff { since: Duration },
    /// It gave up its world for theirs, which undid so much play.
    Rejoined { at: Duration, lost: Duration },
}

#[derive(Default)]
pub(super) struct IsolationDetector {
    contact: Contact,
    /// Whether there were other players or monitors when the ring last failed.
    had_other_active_station: bool,
    /// The round in which it was cut off.
    round: u64,
    /// How long that round had been played then.
    played_when_cut_off: Duration,
    ended_alone: bool,
    /// The play in the world that it has given up, until the other has come.
    given_up: Option<Playtime>,
    /// How long that world was played while this station was cut off, if it was.
    played_alone: Option<Duration>,
}

fn has_other_active_station(world: &World, me: StationId) -> bool {
    world.admitted().any(|it| it.station != me && world.may_act(it.station))
}

impl IsolationDetector {
    pub(super) fn contact(&self) -> Contact {
        self.contact
    }

    /// Whether the round that is over ended while this station was cut off.
    pub(super) fn ended_alone(&self) -> bool {
        self.ended_alone
    }

    pub(super) fn on_failure(&mut self, world: Option<&World>, me: StationId) {
        self.had_other_active_station =
            world.is_some_and(|world| has_other_active_station(world, me));
    }

    /// Follows [`Self::on_failure`]. Nobody is cut off from a gateway that has said goodbye.
    pub(super) fn on_gateway_left(&mut self, world: Option<&World>, me: StationId) {
        self.had_other_active_station = world.is_some_and(|world| {
            let mut others = world.admitted().map(|it| it.station).filter(|&it| it != me);
            others.any(|it| Some(it) != world.gateway_of(me) && world.may_act(it))
        });
    }

    pub(super) fn on_recovery(
        &mut self,
        now: Duration,
        world: Option<&World>,
        me: StationId,
    ) -> Option<GameEvent> {
        let world = world.filter(|world| {
            self.had_other_active_station && !has_other_active_station(world, me)
        })?;
        // Once a round is over, there is nothing to be cut off from.
        if world.is_over() {
            return None;
        }
        (self.contact, self.round) = (Contact::CutOff { since: now }, world.id());
        self.played_when_cut_off = world.played();
        Some(GameEvent::CutOff)
    }

    /// Called before the world is given up for that of another ring.
    pub(super) fn on_rejoining(&mut self, world: Option<&World>) {
        if let Some(world) = world.filter(|_| self.given_up.is_none()) {
            let is_cut_off =
                matches!(self.contact, Contact::CutOff { .. }) && world.id() == self.round;
            self.played_alone = (is_cut_off && world.players_present() > 0)
                .then(|| world.played().saturating_sub(self.played_when_cut_off));
            self.given_up = Some(world.playtime().clone());
        }
        (self.contact, self.had_other_active_station, self.ended_alone) =
            (Contact::Unbroken, false, false);
    }

    /// The same for the world that a gateway has sent. A change of gateway that loses no play is no news.
    pub(super) fn on_welcome(&mut self, old: Option<&World>, new: &World) {
        let loses_play =
            old.is_some_and(|old| old.playtime().missing_from(new.playtime()).as_secs() > 0);
        if loses_play || matches!(self.contact, Contact::CutOff { .. }) {
            self.on_rejoining(old);
        }
    }

    /// Called after each packet, once the world is whole.
    pub(super) fn on_packet(
        &mut self,
        now: Duration,
        world: &World,
        me: StationId,
    ) -> Option<GameEvent> {
        if let Some(given_up) = self.given_up.take() {
            // Playtime adds up a key's bots, and counts the game's bots in both worlds.
            let is_revived = given_up == *world.playtime();
            let alone = self.played_alone.filter(|_| !is_revived);
            let lost = alone.unwrap_or_else(|| given_up.missing_from(world.playtime()));
            self.contact = Contact::Rejoined { at: now, lost };
            return Some(GameEvent::Rejoined { lost });
        }
        let is_cut_off = matches!(self.contact, Contact::CutOff { .. });
        self.ended_alone =
            world.id() == self.round && world.is_over() && (self.ended_alone || is_cut_off);
        if is_cut_off && has_other_active_station(world, me) {
            self.contact = Contact::Unbroken;
            return Some(GameEvent::Reunited);
        } else if is_cut_off && world.id() != self.round {
            self.contact = Contact::Unbroken;
        }
        None
    }
}
