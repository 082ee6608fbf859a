//! What the host chooses for a round.

use std::sync::Arc;
use std::time::Duration;

use super::World;
use crate::mode::Mode;
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::text::Name;
use crate::units::{GameTime, Ticks};

/// What the host chooses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What to call the map. It means nothing to the rules.
    pub map_name: Name,
    /// Whether players gather in a lobby until the host says go.
    pub lobby: bool,
    pub game_type: GameType,
    /// As the round begins. [`World::rules`] has those in force, which a mode can change.
    pub rules: Rules,
    pub mode: Option<Arc<Mode>>,
    pub hidden_mines: bool,
    /// Whether ground and pillboxes out of a side's sight show as it last saw them.
    pub fog: bool,
    /// How many alliances the seats are dealt into. With 0, everyone starts alone.
    pub teams: u8,
    /// Whether people are dealt into the first team, and bots into the others.
    pub people_against_bots: bool,
    /// Whether whoever is in a team when play begins must stay in it.
    pub fixed_teams: bool,
    pub bots_allowed: bool,
    /// Whether spectators are allowed. This and `monitors` carry over into each new round, and only
    /// the `Admit` opcode changes them.
    pub spectators: bool,
    /// Whether monitors are, which see every mine. One that starts a game always is.
    pub monitors: bool,
    /// After any lobby. Players may join meanwhile, but nothing moves.
    pub start_delay: Duration,
    /// Counted from the end of the start delay.
    pub time_limit: Option<Duration>,
}

/// The types differ only in what a new tank carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameType {
    /// Everything.
    #[default]
    Open,
    /// Shells, fewer as the bases are claimed.
    Tournament,
    /// Nothing.
    Strict,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            map_name: Name::default(),
            lobby: false,
            game_type: GameType::default(),
            rules: Rules::STANDARD,
            mode: None,
            hidden_mines: true,
            fog: true,
            teams: 0,
            people_against_bots: false,
            fixed_teams: true,
            bots_allowed: true,
            spectators: true,
            monitors: false,
            start_delay: Duration::ZERO,
            time_limit: None,
        }
    }
}

impl World {
    pub(crate) fn begins_at(&self) -> GameTime {
        let opened_at = self.header.opened_at.unwrap_or(GameTime::from_millis(u64::MAX));
        opened_at + Ticks::from(self.options().start_delay)
    }

    pub(crate) fn ends_at(&self) -> Option<GameTime> {
        self.options().time_limit.map(|limit| self.begins_at() + Ticks::from(limit))
    }

    pub(super) fn new_tank_stocks(&self) -> Stocks {
        let full = self.rules().full_tank();
        let bare = Stocks { armour: full.armour, ..Stocks::default() };
        let neutral = self.bases().filter(|(_, base)| base.owner.is_none()).count() as u8;
        let shells = neutral.saturating_mul(self.rules().game.tournament_shells).min(full.shells);
        match self.options().game_type {
            GameType::Open => full,
            GameType::Tournament => Stocks { shells, ..bare },
            GameType::Strict => bare,
        }
    }
}
