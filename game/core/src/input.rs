//! The one way to play, shared by keyboard, bots and tests.

use crate::ids::{PillboxId, SeatId, SeatSet, TeamId};
use crate::text::{Message, Name};
use crate::units::Square;

/// The controls that are held down. They stay so until the next `Input`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub accelerate: bool,
    pub brake: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
    pub drop_mine: bool,
    pub sight_out: bool,
    pub sight_in: bool,
}

/// Something that is asked for once. If it cannot be done, the seat's news says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Sends the builder, or is remembered until he is back.
    Build(Tool, Square),
    Say(Audience, Message),
    /// Marks a place for the seat's allies.
    Ping(PingKind, Square),
    /// Asks to join this player's alliance. With nobody, takes the request back.
    RequestAlliance(Option<SeatId>),
    AcceptAlliance(SeatId),
    LeaveAlliance,
    Rename(Name),
    /// Looks out from a friendly pillbox or, with none, from the tank.
    View(Option<PillboxId>),
    /// In the lobby, puts a seat in a team or on its own. The host may move any; others, their
    /// own station's.
    SetTeam(SeatId, Option<TeamId>),
    /// In the lobby, says whether the player is ready to start.
    Ready(bool),
    /// Closes the lobby and starts the countdown. It is for the host alone.
    Begin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Harvest,
    Road,
    Wall,
    Pillbox,
    Mine,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Harvest, Self::Road, Self::Wall, Self::Pillbox, Self::Mine];
}

/// What a ping says of its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PingKind {
    #[default]
    Look,
    Attack,
    Defend,
    Help,
    OnMyWay,
}

impl PingKind {
    pub const ALL: [Self; 5] = [Self::Look, Self::Attack, Self::Defend, Self::Help, Self::OnMyWay];
}

/// Who is to get a message. Its sender always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Everyone,
    Allies,
    /// The tanks close by, of any side.
    Nearby,
    Chosen(SeatSet),
}
