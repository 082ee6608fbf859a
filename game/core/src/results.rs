//! How a round went, for the results screen: everyone who played, and their bases over time.

use std::sync::Arc;
use std::time::Duration;

use crate::ids::SeatId;
use crate::ranking::Score;

/// It covers as much of the round as this station has seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    pub played: Duration,
    /// In the order of the [ranking](crate::ranking), and then the sides that have left.
    pub sides: Vec<SideResult>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideResult {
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
