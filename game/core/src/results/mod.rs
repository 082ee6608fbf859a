//! How a round went, for the results screen: how it ended, who did what, and the bases held over time.

mod awards;
mod turning_points;

use std::sync::Arc;
use std::time::Duration;

pub use self::awards::Award;
pub use self::turning_points::{TurningPoint, TurningPointKind};
use crate::ids::{SeatId, SideColour};
use crate::ranking::Score;
use crate::text::Message;

/// Leavers and the bases held cover as much of the round as this station has seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    pub played: Duration,
    pub ending: Ending,
    /// What the mode said, if it ended the round.
    pub mode_ending: Option<Message>,
    /// In the order of the [ranking](crate::ranking), and then the sides that have left.
    pub sides: Vec<SideResult>,
}

impl Results {
    /// Whether any side has several players. Sides then go by their colours' names.
    pub fn has_teams(&self) -> bool {
        self.sides.iter().any(|side| side.players.len() > 1)
    }
}

/// What ended a round, or would if it ended now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    HeldEveryBase,
    TimeLimit,
    Mode,
    #[default]
    Host,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideResult {
    pub colour: SideColour,
    /// Those who left while on this side come last.
    pub players: Vec<PlayerResult>,
    /// In order, from when the side's first player came until its last left, or until now.
    pub bases: Vec<BasesHeld>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerResult {
    pub name: Arc<str>,
    pub status: PlayerStatus,
    /// A leaver holds nothing, and has the kills and deaths that they left with.
    pub score: Score,
    pub stats: PlayerStats,
}

/// What a player has done in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerStats {
    pub bases_taken: u32,
    /// From another side, or from nobody.
    pub pillboxes_taken: u32,
    pub shots: u32,
    /// On a tank, a pillbox or a base.
    pub hits: u32,
    /// Roads, walls, boats and pillboxes, made or repaired.
    pub built: u32,
}

impl PlayerStats {
    /// As a percentage. None with no shot fired.
    pub fn accuracy(&self) -> Option<u32> {
        let percent = (u64::from(self.hits) * 100).checked_div(self.shots.into())?;
        Some(percent.min(100) as u32)
    }
}

impl SideResult {
    pub fn total(&self) -> Score {
        self.players.iter().map(|player| player.score).sum()
    }

    fn bases_at(&self, time: Duration) -> usize {
        BasesHeld::count_at(&self.bases, time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerStatus {
    Seated(SeatId),
    /// After this much play.
    Left(Duration),
}

/// A number of bases, held from some time of play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasesHeld {
    pub from: Duration,
    pub count: usize,
}

impl BasesHeld {
    /// `history` is in order of time.
    pub(crate) fn count_at(history: &[Self], time: Duration) -> usize {
        let earlier = &history[..history.partition_point(|held| held.from <= time)];
        earlier.last().map_or(0, |held| held.count)
    }
}
