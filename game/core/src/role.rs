//! Players, spectators and monitors.

use serde::Serialize;

/// What a station is on the ring for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It carries tanks.
    #[default]
    Player,
    /// It listens, and changes nothing.
    Spectator,
    /// It does chores, and keeps every hidden mine.
    Monitor,
}
