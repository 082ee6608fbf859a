//! The game's own bots: adding and dismissing them, and running those that are at this station.

use std::collections::{BTreeMap, VecDeque};

use super::crew::BotPilot;
use super::{HostError, Session};
use crate::bot::{self, Skill};
use crate::ids::{SeatId, StationId};
use crate::pilot::BotFactory;
use crate::text::Name;
use crate::turn::PacketBuilder;
use crate::wire::{Occupant, Opcode};
use crate::world::World;

pub(super) struct GameBots {
    new_pilot: BotFactory,
    /// Those that the station was started with, until it is known whose they are to be.
    brought: Vec<(Name, Skill)>,
    has_placed_brought: bool,
    to_add: VecDeque<Skill>,
    to_dismiss: Vec<(SeatId, Occupant)>,
    pub(super) pilots: BTreeMap<SeatId, (Occupant, BotPilot)>,
}

impl GameBots {
    pub(super) fn new(new_pilot: BotFactory) -> Self {
        Self {
            new_pilot,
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

    /// Called as a world is given up. Seats mean nothing in the next.
    pub(super) fn stop(&mut self) {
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
                    (seat.occupant, BotPilot::new((self.new_pilot)(bot.skill, rng.u64(..))))
                });
            }
        }
    }

    /// What does not fit in this turn is done in the next.
    pub(super) fn take_turn(&mut self, packet: &mut PacketBuilder) {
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

impl Session {
    /// Starts the station with a bot. If the station starts the game, the bot is the game's, and
    /// plays on without it. A guest's leave with the guest.
    pub fn bring_bot(&mut self, skill: Skill) {
        let name = Name::new(bot::name(self.bots.brought.len()));
        self.bots.brought.push((name, skill));
    }

    /// For a station that was to start a game, and has found one to join.
    pub(crate) fn bring_bots_again(&mut self) {
        (self.bots.has_placed_brought, self.bots.to_add) = (false, VecDeque::new());
    }

    /// Called at each turn. It acts at the first in which the station has been let in.
    pub(super) fn place_brought_bots(&mut self) {
        let Some(world) = self.world().filter(|_| !self.bots.has_placed_brought) else { return };
        let key = Some(self.identity.fingerprint());
        let bots = world.seats().filter_map(|(_, seat)| seat.game_bot);
        // A host that comes back with the same command finds its bots still playing.
        let earlier = bots.filter(|bot| bot.host == key).count();
        let are_the_games = self.is_founder && world.options().bots_allowed;
        if self.is_admitted() {
            self.bots.has_placed_brought = true;
            for (name, skill) in self.bots.brought.clone().into_iter().skip(earlier) {
                if are_the_games {
                    self.bots.to_add.push_back(skill);
                } else {
                    let pilot = (self.bots.new_pilot)(skill, self.rng.u64(..));
                    self.add_pilot(name, pilot);
                }
            }
        }
    }

    /// Gives the game a bot, at this station's next turn. In the lobby any player may.
    pub fn add_bot(&mut self, skill: Skill) -> Result<(), HostError> {
        let (world, me) = self.world().zip(self.station).ok_or(HostError::NotHost)?;
        if !world.options().bots_allowed {
            return Err(HostError::BotsBarred);
        } else if world.is_over() {
            return Err(HostError::NotInPlay);
        } else if !world.may_add_bots(me) {
            return Err(HostError::NotHost);
        } else if world.seats().count() + self.bots.to_add.len() >= SeatId::COUNT {
            return Err(HostError::NoSeat);
        }
        self.bots.to_add.push_back(skill);
        Ok(())
    }

    pub fn may_dismiss(&self, seat: SeatId) -> bool {
        self.world().zip(self.station).is_some_and(|(world, me)| world.may_dismiss(me, seat))
    }

    /// Takes a bot out of the game, at this station's next turn.
    pub fn dismiss_bot(&mut self, seat: SeatId) -> Result<(), HostError> {
        let bot = self.world().and_then(|world| world.seat(seat)).map(|seat| seat.occupant);
        let bot = (seat, bot.filter(|it| it.is_bot).ok_or(HostError::NotABot)?);
        if self.world().is_some_and(World::is_over) {
            return Err(HostError::NotInPlay);
        } else if !self.may_dismiss(seat) {
            return Err(HostError::NotHost);
        } else if !self.bots.to_dismiss.contains(&bot) {
            self.bots.to_dismiss.push(bot);
        }
        Ok(())
    }
}
