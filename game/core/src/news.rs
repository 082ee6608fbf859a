//! What players are told, as facts. The `bolo-text` crate puts them into words.

use crate::allegiance::Allegiance;
use crate::breach::Breach;
use crate::ids::{BaseId, SeatId};
use crate::input::{Audience, PingKind};
use crate::job::JobError;
use crate::mode::ModeFault;
use crate::role::Role;
use crate::text::{Message, Name};
use crate::units::{GameTime, Square};

/// One item of a viewer's news.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    /// Higher for each new item.
    pub serial: u64,
    pub at: GameTime,
    pub kind: NewsKind,
    pub outcome: Outcome,
}

impl News {
    /// Whether it tells of a tank's end, and so belongs in the kill feed.
    pub fn is_death(&self) -> bool {
        use Headline::{HitMine, Sank, ShotByPillbox, TankLost};
        matches!(
            self.kind,
            NewsKind::Newswire(TankLost { .. } | ShotByPillbox(_) | HitMine(_) | Sank(_))
        )
    }
}

/// Who gained and who lost by a piece of news, as far as anyone did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<SeatId>,
    pub loser: Option<SeatId>,
    /// Only ever a base's, since everyone knows where those are.
    pub square: Option<Square>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NewsKind {
    /// Told to everyone.
    Newswire(Headline),
    /// Told only to those that it concerns.
    Personal(Headline),
    /// Why a command of the viewer's was not carried out.
    Refusal(CommandError),
    /// Somebody has been warned or removed for cheating. Told to everyone.
    Warning {
        name: Name,
        breach: Breach,
        is_removed: bool,
    },
    Message {
        seat: SeatId,
        from: Name,
        allegiance: Allegiance,
        audience: Audience,
        text: Message,
    },
    /// From an ally, or from the viewer.
    Ping(Ping),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ping {
    pub seat: SeatId,
    pub from: Name,
    pub kind: PingKind,
    pub square: Square,
    /// The nearest, if one is near enough to name the place.
    pub base: Option<BaseId>,
}

/// Something that happened in the game, with the names as they were then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Headline {
    /// With no `from`, it was neutral.
    Captured {
        property: Property,
        by: Name,
        from: Option<Name>,
    },
    /// With no `by`, no other tank is to blame.
    TankLost {
        name: Name,
        by: Option<Name>,
    },
    ShotByPillbox(Name),
    HitMine(Name),
    Sank(Name),
    BuilderLost(Name),
    /// One of the viewer's side's.
    BaseShelled(BaseId),

    Joined(Name, Role),
    /// A player left politely, or an onlooker in any way.
    Left(Name, Role),
    Disconnected(Name),
    Returned(Name),
    Renamed {
        from: Name,
        to: Name,
    },
    BotDismissed(Name),
    BotDisplaced {
        bot: Name,
        by: Name,
    },

    AllianceAsked {
        by: Name,
        of: Name,
    },
    AllianceRequestWithdrawn(Name),
    Allied {
        newcomer: Name,
        with: Name,
    },
    LeftAlliance(Name),

    NewHost(Name),
    HostReturned(Name),
    Kicked(Name),
    Banned(Name),
    Unbanned(Name),
    Locked(bool),
    /// Whether each kind of onlooker is allowed from now on, where that has changed.
    Admits {
        spectators: Option<bool>,
        monitors: Option<bool>,
    },
    RoundEnded,

    ModeSaid(Message),
    ModeFailed(ModeFault),
}

/// What can be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// A recording's highlights do not say which.
    Base(Option<BaseId>),
    Pillbox,
}

/// Why a [`crate::input::Command`] was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandError {
    Job(JobError),
    /// Only a player with no allies may ask for an alliance.
    AlreadyAllied,
    /// The host has not allowed changing sides.
    FixedTeams,
    EmptyName,
    /// Too many requests are waiting for the token.
    TooFast,
    ChatTooOften,
    /// Too much chat is waiting for the token.
    ChatBacklog,
    /// The message or the ping was for allies.
    NoAllies,
}

impl From<JobError> for CommandError {
    fn from(error: JobError) -> Self {
        Self::Job(error)
    }
}
