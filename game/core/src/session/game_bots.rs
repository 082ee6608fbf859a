//! The game's own bots: adding and dismissing them, and running those that are at this station.

use std::collections::{BTreeMap, VecDeque};

use super::host::HostError;
use super::players::{LocalPlayers, TimedPilot};
use crate::bot::{self, Skill};
use crate::identity::Fingerprint;
use crate::ids::{SeatId, StationId};
use crate::pilot::BotFactory;
use crate::text::Name;
use crate::turn::PacketBuilder;
use crate::wire::{Occupant, Opcode};
use crate::world::World;

pub(super) struct GameBots {
    factory: BotFactory,
    /// Those that the station was started with.
    brought: Vec<(Name, Skill)>,
    has_placed_brought: bool,
    to_add: VecDeque<Skill>,
    to_dismiss: Vec<(SeatId, Occupant)>,
    pilots: BTreeMap<SeatId, (Occupant, TimedPilot)>,
}

impl GameBots {
    pub(super) fn new(factory: BotFactory) -> Self {
        Self {
            factory,
            brought: Vec::new(),
            has_placed_brought: false,
            to_add: VecDeque::new(),
            to_dismiss: Vec::new(),
            pilots: BTreeMap::new(),
        }
    }

    /// What to call a station that has only the bots that it was started with.
    pub(super) fn first_name(&self) -> Option<&Name> {
        self.brought.first().map(|(name, _)| name)
    }

    pub(super) fn pilots(&mut self) -> impl Iterator<Item = (SeatId, &mut TimedPilot)> {
        self.pilots.iter_mut().map(|(&seat, (_, pilot))| (seat, pilot))
    }

    pub(super) fn bring(&mut self, skill: Skill) {
        self.brought.push((Name::new(bot::name(self.brought.len())), skill));
    }

    pub(super) fn bring_again(&mut self) {
        (self.has_placed_brought, self.to_add) = (false, VecDeque::new());
    }

    /// Called at each turn once the station has been let in. At the first, a founder's bots become
    /// the game's, and a guest's its own.
    pub(super) fn place_brought(
        &mut self,
        world: &World,
        key: Fingerprint,
        is_founder: bool,
        players: &mut LocalPlayers,
        rng: &mut fastrand::Rng,
    ) {
        if std::mem::replace(&mut self.has_placed_brought, true) {
            return;
        }
        let bots = world.seats().filter_map(|(_, seat)| seat.game_bot);
        // A host that comes back with the same command finds its bots still playing.
        let earlier = bots.filter(|bot| bot.host == Some(key)).count();
        for (name, skill) in self.brought.iter().skip(earlier) {
            if is_founder && world.options().bots_allowed {
                self.to_add.push_back(*skill);
            } else {
                players.add(name.clone(), Some((self.factory)(*skill, rng.u64(..))));
            }
        }
    }

    pub(super) fn add(
        &mut self,
        world: &World,
        me: StationId,
        skill: Skill,
    ) -> Result<(), HostError> {
        if !world.options().bots_allowed {
            return Err(HostError::BotsBarred);
        } else if world.is_over() {
            return Err(HostError::NotInPlay);
        } else if !world.may_add_bots(me) {
            return Err(HostError::NotHost);
        } else if world.seats().count() + self.to_add.len() >= SeatId::COUNT {
            return Err(HostError::NoSeat);
        }
        self.to_add.push_back(skill);
        Ok(())
    }

    pub(super) fn dismiss(
        &mut self,
        world: &World,
        me: StationId,
        seat: SeatId,
    ) -> Result<(), HostError> {
        let bot = world.seat(seat).map(|seat| seat.occupant).filter(|it| it.is_bot);
        let bot = (seat, bot.ok_or(HostError::NotABot)?);
        if world.is_over() {
            return Err(HostError::NotInPlay);
        } else if !world.may_dismiss(me, seat) {
            return Err(HostError::NotHost);
        } else if !self.to_dismiss.contains(&bot) {
            self.to_dismiss.push(bot);
        }
        Ok(())
    }

    /// Seats mean nothing in the next world.
    pub(super) fn on_world_discarded(&mut self) {
        self.pilots.clear();
        self.to_dismiss.clear();
    }

    /// Has a pilot for each of the game's bots at this station, and for no other.
    pub(super) fn match_seats(&mut self, world: &World, me: StationId, rng: &mut fastrand::Rng) {
        let here = |id| world.seat(id).filter(|seat| seat.station() == Some(me));
        self.pilots
            .retain(|&id, (occupant, _)| here(id).is_some_and(|it| it.occupant == *occupant));
        for (id, seat) in world.seats().filter(|(_, seat)| seat.station() == Some(me)) {
            if let Some(bot) = seat.game_bot {
                self.pilots.entry(id).or_insert_with(|| {
                    (seat.occupant, TimedPilot::new((self.factory)(bot.skill, rng.u64(..))))
                });
            }
        }
    }

    /// What does not fit in this turn is done in the next.
    pub(super) fn write(&mut self, packet: &mut PacketBuilder) {
        if packet.world().has_held_bots() {
            packet.draft().push(Opcode::AdoptBots);
        }
        while packet.has_room()
            && let Some((seat, occupant)) = self.to_dismiss.pop()
        {
            if packet.world().seat(seat).is_some_and(|it| it.occupant == occupant) {
                packet.dismiss_bot(seat);
            }
        }
        while packet.has_room()
            && let Some(skill) = self.to_add.pop_front()
        {
            packet.add_bot(skill);
        }
    }
}
