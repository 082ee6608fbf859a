//! What a seat or an onlooker can see at one moment: all that a window draws and a bot knows.

use std::sync::Arc;
use std::time::Duration;

use crate::allegiance::Allegiance;
use crate::ids::{BaseId, PillboxId, SeatId, SideColour, TeamId};
use crate::input::Tool;
use crate::mode::{ModeFault, ModeOrder, PanelText};
use crate::news::{News, NewsKind, Ping};
use crate::ranking::{self, RankedSide, Score};
use crate::role::Role;
use crate::rules::Rules;
use crate::stocks::Stocks;
use crate::terrain::KnownMap;
use crate::text::{Message, Name};
use crate::units::{Area, GameTime, Heading, Position, Speed, Square, Ticks, Wu};

/// All that one viewer may know at one moment.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub now: GameTime,
    /// Since the lobby and the start delay ended.
    pub played: Duration,
    pub phase: Phase,
    pub known_map: KnownMap,
    /// Under fog, what the viewer sees now. The ground and the pillboxes elsewhere are as last seen.
    pub sight: Option<Sight>,
    /// The viewer's own tank, in sight or not.
    pub me: Option<OwnTank>,
    /// Every seat in the game, wherever its tank is.
    pub players: Vec<Player>,
    /// The spectators and monitors on the ring.
    pub onlookers: Vec<Onlooker>,
    pub pillboxes: Vec<Pillbox>,
    pub bases: Vec<Base>,
    /// The live tanks in sight, the viewer's among them.
    pub tanks: Vec<Tank>,
    /// The builders in sight that are out of their tanks.
    pub builders: Vec<Builder>,
    pub shells: Vec<Shell>,
    pub effects: Vec<Effect>,
    /// Those of the last moment, oldest first. Each is in several scenes, with the same serial.
    pub sounds: Vec<Sound>,
    /// The latest that the viewer has been told, oldest first.
    pub news: Arc<Vec<News>>,
    /// When a side holds every base: its allegiance, and how long until it has won.
    pub holding: Option<(Allegiance, Ticks)>,
    /// Whether the host has shut newcomers out.
    pub is_locked: bool,
    /// Whether players must stay in their teams.
    pub has_fixed_teams: bool,
    pub rules: Rules,
    pub mode: Option<ModeScene>,
}

/// What a mode shows to everyone.
#[derive(Clone, Debug, Default)]
pub struct ModeScene {
    pub title: Name,
    pub about: Message,
    pub markers: Vec<Marker>,
    /// From the top. A line may count down to a time.
    pub panel: Vec<(PanelText, Option<GameTime>)>,
    pub fault: Option<ModeFault>,
}

/// A labelled place on the map.
#[derive(Clone, Debug)]
pub struct Marker {
    pub label: Name,
    pub area: Area,
    /// A seat of the side whose colour it has.
    pub side: Option<SeatId>,
}

/// The parts of the map that a player sees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight(pub Vec<SightArea>);

/// A square area round a tank or a pillbox.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightArea {
    pub centre: Position,
    /// Per axis.
    pub range: Wu,
}

impl Sight {
    pub fn covers(&self, position: Position) -> bool {
        self.0.iter().any(|area| area.centre.axis_distance(position) <= area.range)
    }
}

impl Scene {
    pub fn player(&self, seat: SeatId) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    /// Whether what the scene shows here is how it is now.
    pub fn is_in_sight(&self, square: Square) -> bool {
        self.sight.as_ref().is_none_or(|sight| sight.covers(square.centre()))
    }

    /// The pings of the last `period` with their ages, newest first, and only the last of each player's.
    pub fn pings(&self, period: Ticks) -> impl Iterator<Item = (&Ping, Ticks)> {
        let aged = self.news.iter().rev().map(|news| (&news.kind, self.now.since(news.at)));
        let mut senders = [false; SeatId::COUNT];
        aged.take_while(move |&(_, age)| age < period).filter_map(move |(kind, age)| match kind {
            NewsKind::Ping(ping) if !std::mem::replace(&mut senders[ping.seat.index()], true) => {
                Some((ping, age))
            }
            _ => None,
        })
    }

    /// The sides, best first. Those that are level are in the order of their seats.
    pub fn ranking(&self) -> Vec<RankedSide<&Player>> {
        ranking::rank(self.players.iter().map(|player| {
            let owner = Some(player.seat);
            let bases = self.bases.iter().filter(|base| base.owner == owner).count();
            let Player { points, pillboxes, kills, deaths, .. } = *player;
            (player, player.side, Score { points, bases, pillboxes, kills, deaths })
        }))
    }
}

/// How a game is looked at from no seat. The default shows what anyone may know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewOptions {
    /// Where sounds are heard from. With none, the scene is silent.
    pub ear: Option<Position>,
    /// Whose side counts as friendly, which reveals nothing. With none, every side is an enemy.
    pub side: Option<SeatId>,
    /// Whether tanks and builders show under forest. Only for a game that is past.
    pub sees_under_forest: bool,
}

/// A station that watches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Onlooker {
    pub name: Arc<str>,
    pub role: Role,
}

impl Onlooker {
    pub fn new(name: Arc<str>, role: Role) -> Self {
        Self { name, role }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phase {
    /// The world is on its way to this station.
    #[default]
    Joining,
    /// Players gather, choose teams and talk, until the host begins.
    Lobby,
    /// The start delay: players may join, but nothing moves.
    Waiting {
        left: Ticks,
    },
    Playing {
        left: Option<Ticks>,
    },
    /// With no winners, it was a draw.
    Over {
        winners: Vec<Arc<str>>,
    },
}

/// The viewer's tank, with what only its driver knows.
#[derive(Clone, Debug, Default)]
pub struct OwnTank {
    pub seat: SeatId,
    /// Where the tank is; while it is dead, where its wreck is or ended.
    pub position: Position,
    pub heading: Heading,
    pub speed: Speed,
    pub afloat: bool,
    /// Whether forest hides it from enemies who are not close.
    pub is_hidden: bool,
    /// How long until the next tank, if this one is dead.
    pub respawn_in: Option<Ticks>,
    pub stocks: Stocks,
    pub pillboxes: u8,
    /// How far from the tank a shell would fall.
    pub gunsight: Wu,
    pub builder: BuilderStatus,
    /// The job that the builder is on his way to.
    pub order: Option<(Tool, Square)>,
    /// The one that he is to do next.
    pub queued_order: Option<(Tool, Square)>,
    /// The pillbox that the player is looking out from.
    pub viewing: Option<PillboxId>,
    pub mode_order: Option<ModeOrder>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BuilderStatus {
    #[default]
    Aboard,
    Out(Position),
    /// The next is here, under his parachute, and lands in this long.
    Dead(Position, Ticks),
}

/// A seat, as the scoreboard shows it.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub seat: SeatId,
    pub name: Arc<str>,
    pub allegiance: Allegiance,
    pub alive: bool,
    pub kills: u32,
    pub deaths: u32,
    /// How many it owns, which everyone knows though fog may hide them.
    pub pillboxes: usize,
    /// Its side's, if a mode keeps scores.
    pub points: Option<i32>,
    pub is_bot: bool,
    /// False while the seat waits for a station that has dropped out.
    pub connected: bool,
    /// The lowest-numbered seat of its alliance, which is its own if it has no allies.
    pub side: SeatId,
    pub colour: SideColour,
    /// In the lobby, whether it has said so.
    pub is_ready: bool,
    /// Whom it has asked for an alliance. Shown only to those concerned.
    pub asks: Option<SeatId>,
    pub team: Option<TeamId>,
    /// Whether it has had its one warning for cheating.
    pub is_warned: bool,
    /// Whether its station is the host.
    pub is_at_lobby_leader: bool,
    /// Whether it is carried by the viewer's own station.
    pub is_here: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Pillbox {
    pub id: PillboxId,
    /// Where it stands; nowhere while it is carried, or has gone from where it was last seen.
    pub square: Option<Square>,
    pub owner: Option<SeatId>,
    pub allegiance: Allegiance,
    /// Dead at 0.
    pub armour: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Base {
    pub id: BaseId,
    pub square: Square,
    pub owner: Option<SeatId>,
    pub allegiance: Allegiance,
    /// Whether it bars the viewer's tank.
    pub solid: bool,
    /// Shown only for a friendly base close by.
    pub stocks: Option<Stocks>,
    /// Shown for one that has an owner, and is in sight.
    pub armour: Option<u8>,
}

/// A live tank that is in sight.
#[derive(Clone, Debug, Default)]
pub struct Tank {
    pub seat: SeatId,
    pub allegiance: Allegiance,
    pub position: Position,
    /// The gun's. The hull shows, and travels along, its facing.
    pub heading: Heading,
    pub speed: Speed,
    pub afloat: bool,
    /// Whether it is close to being destroyed.
    pub is_smoking: bool,
    /// Shown only to onlookers.
    pub fitness: Option<TankCondition>,
}

/// How fit a tank is to fight. A count of its mines would tell where it lays them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TankCondition {
    pub armour: u8,
    pub shells: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Shell {
    pub position: Position,
    pub heading: Heading,
}

/// Something short-lived that is seen and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub kind: EffectKind,
    pub position: Position,
    pub heading: Heading,
    /// From 0 as it begins to 1 as it ends.
    pub progress: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// A shell hits or falls.
    #[default]
    Explosion,
    /// A mine goes off, or a wreck blows up.
    Blast,
    /// A shell falls in water, or a tank sinks.
    Splash,
    MuzzleFlash,
    /// A destroyed tank, sliding and burning.
    Wreck,
}

#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub seat: SeatId,
    pub allegiance: Allegiance,
    pub position: Position,
    pub heading: Heading,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Activity {
    #[default]
    Standing,
    Walking,
    Working,
    Parachuting,
}

#[derive(Clone, Debug)]
pub struct Sound {
    /// Higher for each new sound.
    pub serial: u64,
    pub kind: SoundKind,
    pub earshot: Loudness,
    /// From the viewer's tank, or from where an onlooker listens.
    pub direction: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundKind {
    Gun,
    TankHit,
    TreeHit,
    /// A wall, pillbox, base or boat.
    StructureHit,
    Blast,
    LargeBlast,
    Sinking,
    Harvesting,
    Building,
    BuilderKilled,
    MineLaid,
    Bubbles,
    Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loudness {
    Own,
    Near,
    Far,
}
