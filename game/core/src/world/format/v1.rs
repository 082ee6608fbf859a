//! Version 1 of the world's format, in bincode. Released files hold it: never change these types.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::ids::{BaseId, PillboxId, SeatId, StationId};
use crate::text::Name;

macro_rules! stored {
    ($($item:item)*) => {$(#[derive(Serialize, Deserialize)] $item)*};
}

type Millis = u64;
type Key = u64;
type Square = (u8, u8);
type PackedPosition = (u16, u16);

stored! {
    pub struct Pillbox {
        pub square: Option<Square>,
        pub owner: Option<SeatId>,
        pub armour: u8,
        pub target: Option<SeatId>,
        pub delay: u8,
        pub cooling_since: Millis,
    }

    pub struct Base {
        pub square: Square,
        pub owner: Option<SeatId>,
        pub stocks: Stocks,
    }

    pub struct Stocks {
        pub armour: u8,
        pub shells: u8,
        pub mines: u8,
        pub wood: u8,
    }

    pub struct Header {
        pub game_id: u64,
        pub options: Options,
        pub starts: Vec<Start>,
        pub seq: u64,
        pub clock: Millis,
        pub opened_at: Option<Millis>,
        pub stations: Vec<StationId>,
        pub seats: [Option<Seat>; 16],
        pub deserted_at: Millis,
        pub leavers: Vec<Leaver>,
        pub chores: Vec<Chore>,
        pub restocking: i64,
        pub growing: i64,
        pub tally: Tally,
        pub victory: VictoryState,
    }

    pub struct Options {
        pub map_name: Name,
        pub lobby: bool,
        pub game_type: GameType,
        pub hidden_mines: bool,
        pub teams: u8,
        pub bots_allowed: bool,
        pub spectators: bool,
        pub monitors: bool,
        pub start_delay: Duration,
        pub time_limit: Option<Duration>,
    }

    pub enum GameType { Open, Tournament, Strict }

    pub struct Start {
        pub square: Square,
        pub facing: u8,
    }

    pub struct Seat {
        pub name: Name,
        pub occupant: Occupant,
        pub presence: Presence,
        pub side: u8,
        pub asks: Option<SeatId>,
        pub alive: bool,
        pub died_at: Option<Millis>,
        pub square: Square,
        pub entered_at: Millis,
        pub pose: Pose,
        pub stocks: Stocks,
        pub builder: Builder,
        pub kills: u32,
        pub deaths: u32,
        pub last_hit: Option<Hit>,
        pub unspent_shells: u64,
        pub pillbox_shells: u64,
    }

    pub struct Occupant {
        pub key: Key,
        pub is_bot: bool,
        pub number: u16,
    }

    pub enum Presence { At(StationId), HeldSince(Millis), Forfeit }

    pub struct Pose {
        pub spot: PackedPosition,
        pub bearing: u8,
        pub speed: u16,
        pub throttle: Axis,
        pub steering: Axis,
        pub afloat: bool,
    }

    pub enum Axis { Centred, Plus, Minus }

    pub enum Builder { Aboard, Out(Load, Option<Square>), Falling(Descent) }

    pub struct Load {
        pub wood: u8,
        pub mine: bool,
        pub pillbox: Option<PillboxId>,
    }

    pub struct Descent {
        pub from: Square,
        pub to: PackedPosition,
        pub since: Millis,
    }

    pub struct Hit {
        pub by: SeatId,
        pub at: Millis,
    }

    pub struct Leaver {
        pub occupant: Occupant,
        pub left_at: Millis,
        pub pillboxes: Vec<PillboxId>,
        pub bases: Vec<BaseId>,
    }

    pub struct Chore {
        pub due: Millis,
        pub task: ChoreKind,
        pub square: Square,
    }

    pub enum ChoreKind { Chain, Flood }

    pub struct Tally {
        pub shots: u64,
        pub kills: u64,
        pub drownings: u64,
        pub bases_captured: u64,
        pub pillboxes_taken: u64,
        pub pillboxes_placed: u64,
        pub trees_harvested: u64,
        pub roads_built: u64,
        pub walls_built: u64,
        pub mines_laid: u64,
        pub builders_lost: u64,
    }

    pub struct VictoryState {
        pub opposed: bool,
        pub holding: Option<(u8, Millis)>,
        pub winners: Option<Vec<Name>>,
    }

    pub struct Participants {
        pub list: Vec<Participant>,
        pub arrivals: u64,
        pub founding_monitor: Option<Key>,
        pub access: AccessControl,
        pub cheat_votes: CheatVotes,
    }

    pub struct Participant {
        pub station: StationId,
        pub role: Role,
        pub name: Name,
        pub key: Key,
        pub sealing_key: [u8; 32],
        pub admission: Admission,
    }

    pub enum Role { Player, Spectator, Monitor }

    pub enum Admission { Admitted, Expelled(Expulsion) }

    pub enum Expulsion { Kicked, Banned, Cheating, Locked, Unwanted }

    pub struct AccessControl {
        pub host: Option<StationId>,
        pub lock: Option<Lock>,
        pub expelled: Vec<ExpelledKey>,
    }

    pub struct Lock {
        pub onlookers: Vec<Key>,
    }

    pub struct ExpelledKey {
        pub key: Key,
        pub name: Name,
        pub why: Expulsion,
    }

    pub struct CheatVotes {
        pub accusations: Vec<Accusation>,
        pub warnings: Vec<Warning>,
    }

    pub struct Accusation {
        pub against: Key,
        pub by: Key,
    }

    pub struct Warning {
        pub key: Key,
        pub round: u64,
        pub at: Millis,
    }

    /// The last stage of boot data. The first two are the lists of pillboxes and of bases.
    pub struct HeaderStage {
        pub header: Header,
        pub participants: Participants,
        /// A bit for each row that holds land.
        pub land: [u64; 4],
        /// Of those rows, for a station that has an older world.
        pub row_hashes: Vec<[u8; 4]>,
    }
}
