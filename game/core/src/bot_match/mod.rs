//! A match between pilots, on a simulated clock. The same seed and pilots give the same match.

mod mishaps;
#[cfg(test)]
mod tests;

use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use mishaps::{Mishap, MishapKind};

use crate::bot::{self, Skill};
use crate::event::GameEvent;
use crate::ids::{SeatId, TeamId};
use crate::map::Map;
use crate::pilot::{BotFactory, Pilot};
use crate::scene::Scene;
use crate::session::{LocalPlayerId, Session};
use crate::text::Name;
use crate::world::{Options, Tally, World};
use mishaps::MishapDetector;

/// How long a match lasts at most, unless its options set a limit.
pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_mins(15);

/// One tank's pilot in a match.
pub enum Entrant {
    /// A bot, named and seeded from its seat and the match's seed.
    Bot(Skill),
    Pilot(Name, Box<dyn Pilot>),
}

impl Entrant {
    fn into_pilot(self, seat: usize, seed: u64, bots: BotFactory) -> (Name, Box<dyn Pilot>) {
        match self {
            Self::Bot(skill) => {
                let seed = xxh3_64_with_seed(&(seat as u64).to_le_bytes(), seed);
                (Name::new(bot::name(seat)), bots(skill, seed))
            }
            Self::Pilot(name, pilot) => (name, pilot),
        }
    }
}

/// A whole game on one station with no ring, played a tick at a time.
pub struct BotMatch {
    session: Session,
    players: Vec<LocalPlayerId>,
    detector: MishapDetector,
}

/// The scores of a match, so far or at its end.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchResult {
    /// In the order of the entrants, and then any bots that a mode has added.
    pub seats: Vec<SeatResult>,
    /// Indices into `seats`, best first.
    pub ranking: Vec<usize>,
    pub played: Duration,
    pub tally: Tally,
    pub mishaps: Vec<Mishap>,
}

/// One entrant's scores.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SeatResult {
    pub name: Name,
    /// Only for a bot that a mode has added.
    #[serde(skip)]
    pub skill: Option<Skill>,
    pub team: Option<TeamId>,
    /// The rank of its side, from 1. Tied sides share one.
    pub place: usize,
    /// False for everyone in a draw, and until the game is over.
    pub won: bool,
    /// Its side's, if a mode keeps scores.
    pub points: Option<i32>,
    /// The bases that the seat owns now.
    pub bases: usize,
    pub pillboxes: usize,
    pub kills: u32,
    pub deaths: u32,
}

impl BotMatch {
    /// Entrants take seats in order, and are dealt in turn into the teams that `options` ask for.
    /// Any beyond the last seat are left out.
    pub fn new(
        map: &Map,
        mut options: Options,
        seed: u64,
        entrants: Vec<Entrant>,
        bots: BotFactory,
    ) -> Self {
        (options.lobby, options.bots_allowed) = (false, true);
        options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        let mut session = Session::found(map, options, seed, bots);
        let seated = entrants.into_iter().take(SeatId::COUNT).enumerate();
        let pilots = seated.map(|(seat, entrant)| entrant.into_pilot(seat, seed, bots));
        let players = pilots.map(|(name, pilot)| session.add_pilot(name, pilot)).collect();
        Self { session, players, detector: MishapDetector::default() }
    }

    /// Plays one tick.
    pub fn step(&mut self) -> Vec<GameEvent> {
        self.session.tick_alone();
        self.detector.on_tick(world_of(&self.session), |seat| self.session.position_of(seat));
        self.session.take_events()
    }

    pub fn play_to_end(mut self) -> MatchResult {
        while !self.is_over() {
            self.step();
        }
        self.outcome()
    }

    pub fn is_over(&self) -> bool {
        self.world().is_over()
    }

    pub fn world(&self) -> &World {
        world_of(&self.session)
    }

    /// The session, so that the match can be recorded.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// What this entrant sees.
    pub fn scene(&self, entrant: usize) -> Scene {
        self.players.get(entrant).map(|&who| self.session.scene(who)).unwrap_or_default()
    }

    /// How many opcodes have changed a square.
    pub fn map_changes(&self) -> u64 {
        self.session.map_changes()
    }

    pub fn outcome(&self) -> MatchResult {
        let world = self.world();
        let sides = world.ranking();
        let ranked = || {
            let sides = sides.iter();
            sides.flat_map(|side| side.players.iter().map(|&(id, score)| (id, side.place, score)))
        };
        let seats = world.seats().filter_map(|(id, seat)| {
            let (_, place, score) = ranked().find(|&(other, ..)| other == id)?;
            Some(SeatResult {
                name: seat.name.clone(),
                skill: world.skill_of(id),
                team: seat.side.team(),
                place,
                won: world.winners().is_some_and(|winners| winners.contains(&seat.name)),
                points: score.points,
                bases: score.bases,
                pillboxes: score.pillboxes,
                kills: score.kills,
                deaths: score.deaths,
            })
        });
        let index_of = |seat| world.seats().position(|(other, _)| other == seat);
        MatchResult {
            seats: seats.collect(),
            ranking: ranked().filter_map(|(seat, ..)| index_of(seat)).collect(),
            played: world.played(),
            tally: world.tally(),
            mishaps: self.detector.mishaps.clone(),
        }
    }
}

fn world_of(session: &Session) -> &World {
    session.world().expect("a station that founds a game and is alone in it never loses the world")
}
