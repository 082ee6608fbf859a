//! What a brain writes. These names are the protocol: they do not follow the game's own types.

use bolo_core::ids::{PillboxId, SeatId};
use bolo_core::input::{self, Audience, Input};
use bolo_core::text::{Message, Name};
use bolo_core::units::Square;
use serde::{Deserialize, Serialize};

/// Unknown fields are refused, so that a misspelt control is reported rather than ignored.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reply {
    pub(super) turn: u64,
    #[serde(default)]
    accelerate: bool,
    #[serde(default)]
    brake: bool,
    #[serde(default)]
    left: bool,
    #[serde(default)]
    right: bool,
    #[serde(default)]
    fire: bool,
    #[serde(default)]
    drop_mine: bool,
    #[serde(default)]
    sight_out: bool,
    #[serde(default)]
    sight_in: bool,
    command: Option<Command>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Command {
    Build { tool: Tool, x: u8, y: u8 },
    Say { text: Message, to: Option<ReplyAudience> },
    Whisper { text: Message, seats: Vec<SeatId> },
    Ping { kind: PingKind, x: u8, y: u8 },
    RequestAlliance { seat: Option<SeatId> },
    AcceptAlliance { seat: SeatId },
    LeaveAlliance {},
    View { pillbox: Option<PillboxId> },
    Rename { name: Name },
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tool {
    Harvest,
    Road,
    Wall,
    Pillbox,
    Mine,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PingKind {
    Look,
    Attack,
    Defend,
    Help,
    OnMyWay,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ReplyAudience {
    Everyone,
    Allies,
    Nearby,
}

impl Reply {
    pub(super) fn into_orders(self) -> (Input, Option<input::Command>) {
        let mut held = Input::default();
        (held.accelerate, held.brake) = (self.accelerate, self.brake);
        (held.left, held.right) = (self.left, self.right);
        (held.fire, held.drop_mine) = (self.fire, self.drop_mine);
        (held.sight_out, held.sight_in) = (self.sight_out, self.sight_in);
        (held, self.command.map(Into::into))
    }
}

impl From<Command> for input::Command {
    fn from(command: Command) -> Self {
        match command {
            Command::Build { tool, x, y } => Self::Build(tool.into(), Square::new(x, y)),
            Command::Say { text, to } => {
                let audience = match to {
                    None | Some(ReplyAudience::Everyone) => Audience::Everyone,
                    Some(ReplyAudience::Allies) => Audience::Allies,
                    Some(ReplyAudience::Nearby) => Audience::Nearby,
                };
                Self::Say(audience, text)
            }
            Command::Whisper { text, seats } => {
                Self::Say(Audience::Chosen(seats.into_iter().collect()), text)
            }
            Command::Ping { kind, x, y } => Self::Ping(kind.into(), Square::new(x, y)),
            Command::RequestAlliance { seat } => Self::RequestAlliance(seat),
            Command::AcceptAlliance { seat } => Self::AcceptAlliance(seat),
            Command::LeaveAlliance {} => Self::LeaveAlliance,
            Command::View { pillbox } => Self::View(pillbox),
            Command::Rename { name } => Self::Rename(name),
        }
    }
}

/// Between two enums with the same names, in each direction.
macro_rules! convert {
    ($one:ty, $other:ty: $($name:ident)*) => {
        impl From<$one> for $other {
            fn from(one: $one) -> Self {
                match one { $(<$one>::$name => Self::$name),* }
            }
        }

        impl From<$other> for $one {
            fn from(other: $other) -> Self {
                match other { $(<$other>::$name => Self::$name),* }
            }
        }
    };
}
convert!(Tool, input::Tool: Harvest Road Wall Pillbox Mine);
convert!(PingKind, input::PingKind: Look Attack Defend Help OnMyWay);
