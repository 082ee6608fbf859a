//! Version 2 of the world's format: version 1, with these additions after its header stage.

use serde::{Deserialize, Serialize};

use super::v1;
use crate::ids::StationId;

type Key = u64;
/// Milliseconds that people's seats have been played, and bots'.
type SeatTime = (u64, u64);

#[derive(Serialize, Deserialize)]
pub struct Additions {
    pub game_bots: [Option<GameBot>; 16],
    pub participants: ParticipantAdditions,
    pub options: OptionAdditions,
    /// One for each seat that is taken.
    pub seats: Vec<SeatAdditions>,
    pub rules: RuleAdditions,
    pub mode: Option<Mode>,
}

#[derive(Serialize, Deserialize)]
pub struct Mode {
    pub title: String,
    pub about: String,
    pub source: String,
    pub handlers: u16,
    pub areas: Vec<(String, [u8; 4])>,
    pub has_started: bool,
    /// The line, and the message.
    pub fault: Option<(Option<u16>, String)>,
    pub ending: Option<String>,
    /// These two are packed as in `wire/script.rs`.
    pub events: Vec<u8>,
    pub table: Vec<u8>,
    pub handled: u64,
    pub busy_until: u64,
    /// Whose it is, its bytes, whether that is all of them, and when the last came.
    pub proposal: Option<(StationId, Vec<u8>, bool, u64)>,
}

/// Each figure that is not standard: its number, and its value in thousandths.
pub type Rules = Vec<(u8, u32)>;

#[derive(Default, Serialize, Deserialize)]
pub struct RuleAdditions {
    pub chosen: Rules,
    pub in_force: Rules,
}

#[derive(Default, Serialize, Deserialize)]
pub struct OptionAdditions {
    pub fog: bool,
    pub people_against_bots: bool,
    pub fixed_teams: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SeatAdditions {
    pub is_ready: bool,
    pub stats: PlayerStats,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerStats {
    pub bases_taken: u32,
    pub pillboxes_taken: u32,
    pub shots: u32,
    pub hits: u32,
    pub built: u32,
}

#[derive(Serialize, Deserialize)]
pub struct GameBot {
    pub skill: Skill,
    pub host: Option<Key>,
    pub is_scripted: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Skill {
    Easy,
    Normal,
    Hard,
}

#[derive(Serialize, Deserialize)]
pub struct ParticipantAdditions {
    /// One for each participant.
    pub arrivals: Vec<u64>,
    pub absent_hosts: Vec<Key>,
    /// One for each key that has been put out.
    pub banned_by: Vec<Option<Key>>,
    pub lock_players: Vec<Key>,
    pub playtime: Playtime,
    pub bots_added: u64,
    pub remotes: Vec<Remote>,
}

#[derive(Serialize, Deserialize)]
pub struct Remote {
    pub station: StationId,
    pub gateway: StationId,
    pub ticket: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Playtime {
    pub series: u64,
    pub players: Vec<(Key, SeatTime)>,
    pub others: SeatTime,
}

impl Additions {
    /// Migrates a world of version 1. It has no fog or fixed teams, and its bots stay with their keys.
    /// It did not count play, so its clock stands in for that, which still ranks the saves of one round.
    pub fn for_v1(v1::HeaderStage { header, participants, .. }: &v1::HeaderStage) -> Self {
        let playtime =
            Playtime { series: header.game_id, players: Vec::new(), others: (header.clock, 0) };
        let arrivals = (0..).take(participants.list.len()).collect();
        let participants = ParticipantAdditions {
            arrivals,
            absent_hosts: Vec::new(),
            banned_by: Vec::new(),
            lock_players: Vec::new(),
            playtime,
            bots_added: 0,
            remotes: Vec::new(),
        };
        let (game_bots, options, seats, rules, mode) = Default::default();
        Self { game_bots, participants, options, seats, rules, mode }
    }
}
