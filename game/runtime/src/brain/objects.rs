//! The objects in an observation, in squares, degrees and seconds.

use bolo_core::allegiance::Allegiance;
use bolo_core::ids::{BaseId, PillboxId, SeatId};
use bolo_core::input::{self, Audience};
use bolo_core::news::{self, NewsKind};
use bolo_core::scene::{self, Activity, BuilderStatus, EffectKind, Loudness, OwnTank, SoundKind};
use bolo_core::units::{Heading, Position, Speed, Square, Ticks, Wu};
use bolo_text::InWords;
use serde::Serialize;

use super::reply::{PingKind, Tool};

/// Declares a type on the wire, with how each field is got from the game's type.
macro_rules! shown {
    ($name:ident $(<$life:lifetime>)? from $it:ident: $source:ty {
        $($(#[$how:meta])* $field:ident: $type:ty = $value:expr,)*
    }) => {
        #[derive(Serialize)]
        pub(super) struct $name $(<$life>)? {
            $($(#[$how])* $field: $type,)*
        }

        impl $(<$life>)? From<$source> for $name $(<$life>)? {
            fn from($it: $source) -> Self {
                Self { $($field: $value,)* }
            }
        }
    };
}

shown! { Point from it: Position {
    x: f64 = squares(Wu(it.x)),
    y: f64 = squares(Wu(it.y)),
}}

shown! { Job from it: (input::Tool, Square) {
    tool: Tool = it.0.into(),
    x: u8 = it.1.x,
    y: u8 = it.1.y,
}}

shown! { Me from it: &OwnTank {
    seat: SeatId = it.seat,
    #[serde(flatten)]
    at: Point = it.position.into(),
    heading: f64 = degrees(it.heading),
    speed: f64 = squares_a_second(it.speed),
    afloat: bool = it.afloat,
    alive: bool = it.respawn_in.is_none(),
    respawn_in: Option<f64> = it.respawn_in.map(seconds),
    armour: u8 = it.stocks.armour,
    shells: u8 = it.stocks.shells,
    mines: u8 = it.stocks.mines,
    wood: u8 = it.stocks.wood,
    pillboxes: u8 = it.pillboxes,
    gunsight: f64 = squares(it.gunsight),
    viewing: Option<PillboxId> = it.viewing,
    builder: OwnBuilder = it.into(),
}}

shown! { OwnBuilder from it: &OwnTank {
    state: &'static str = match it.builder {
        BuilderStatus::Aboard => "aboard",
        BuilderStatus::Dead(..) => "dead",
        _ => "out",
    },
    #[serde(flatten)]
    at: Point = match it.builder {
        BuilderStatus::Out(at) | BuilderStatus::Dead(at, _) => at.into(),
        _ => it.position.into(),
    },
    lands_in: Option<f64> = match it.builder {
        BuilderStatus::Dead(_, left) => Some(seconds(left)),
        _ => None,
    },
    job: Option<Job> = it.order.map(Job::from),
    next_job: Option<Job> = it.queued_order.map(Job::from),
}}

shown! { Player<'a> from it: &'a scene::Player {
    seat: SeatId = it.seat,
    name: &'a str = &it.name,
    allegiance: &'static str = allegiance(it.allegiance),
    side: SeatId = it.side,
    asks: Option<SeatId> = it.asks,
    alive: bool = it.alive,
    connected: bool = it.connected,
    bot: bool = it.is_bot,
    kills: u32 = it.kills,
    deaths: u32 = it.deaths,
}}

shown! { Base from it: &scene::Base {
    id: BaseId = it.id,
    x: u8 = it.square.x,
    y: u8 = it.square.y,
    owner: Option<SeatId> = it.owner,
    allegiance: &'static str = allegiance(it.allegiance),
    solid: bool = it.solid,
    stocks: Option<BaseStocks> = it.stocks.map(BaseStocks::from),
}}

shown! { BaseStocks from it: bolo_core::stocks::Stocks {
    armour: u8 = it.armour,
    shells: u8 = it.shells,
    mines: u8 = it.mines,
}}

shown! { Pillbox from it: &scene::Pillbox {
    id: PillboxId = it.id,
    x: Option<u8> = it.square.map(|square| square.x),
    y: Option<u8> = it.square.map(|square| square.y),
    owner: Option<SeatId> = it.owner,
    allegiance: &'static str = allegiance(it.allegiance),
    armour: u8 = it.armour,
}}

shown! { Tank from it: &scene::Tank {
    seat: SeatId = it.seat,
    allegiance: &'static str = allegiance(it.allegiance),
    #[serde(flatten)]
    at: Point = it.position.into(),
    heading: f64 = degrees(it.heading),
    speed: f64 = squares_a_second(it.speed),
    afloat: bool = it.afloat,
}}

shown! { Builder from it: &scene::Builder {
    seat: SeatId = it.seat,
    allegiance: &'static str = allegiance(it.allegiance),
    activity: &'static str = match it.activity {
        Activity::Walking => "walking",
        Activity::Working => "working",
        Activity::Parachuting => "parachuting",
        _ => "standing",
    },
    #[serde(flatten)]
    at: Point = it.position.into(),
    heading: f64 = degrees(it.heading),
}}

shown! { Shell from it: &scene::Shell {
    #[serde(flatten)]
    at: Point = it.position.into(),
    heading: f64 = degrees(it.heading),
}}

shown! { Effect from it: &scene::Effect {
    kind: &'static str = match it.kind {
        EffectKind::Explosion => "explosion",
        EffectKind::Blast => "blast",
        EffectKind::Splash => "splash",
        EffectKind::MuzzleFlash => "muzzle_flash",
        EffectKind::Wreck => "wreck",
    },
    #[serde(flatten)]
    at: Point = it.position.into(),
}}

shown! { Sound from it: &scene::Sound {
    kind: &'static str = match it.kind {
        SoundKind::Gun => "gun",
        SoundKind::TankHit => "tank_hit",
        SoundKind::TreeHit => "tree_hit",
        SoundKind::StructureHit => "structure_hit",
        SoundKind::Blast => "blast",
        SoundKind::LargeBlast => "large_blast",
        SoundKind::Sinking => "sinking",
        SoundKind::Harvesting => "harvesting",
        SoundKind::Building => "building",
        SoundKind::BuilderKilled => "builder_killed",
        SoundKind::MineLaid => "mine_laid",
        SoundKind::Bubbles => "bubbles",
        SoundKind::Message => "message",
    },
    distance: &'static str = match it.earshot {
        Loudness::Own => "own",
        Loudness::Near => "near",
        Loudness::Far => "far",
    },
    direction: f64 = degrees(it.direction),
}}

shown! { News<'a> from it: &'a news::News {
    kind: &'static str = match it.kind {
        NewsKind::Personal(_) => "personal",
        NewsKind::Refusal(_) => "refusal",
        NewsKind::Message { .. } => "message",
        NewsKind::Ping(_) => "ping",
        NewsKind::Newswire(_) | NewsKind::Warning { .. } => "newswire",
    },
    text: String = it.in_words(),
    #[serde(flatten)]
    envelope: Option<MessageHeader<'a>> = MessageHeader::of(&it.kind),
    #[serde(skip_serializing_if = "Option::is_none")]
    ping: Option<Ping> = if let NewsKind::Ping(ping) = &it.kind { Some(ping.into()) } else { None },
}}

shown! { Ping from it: &news::Ping {
    seat: SeatId = it.seat,
    kind: PingKind = it.kind.into(),
    x: u8 = it.square.x,
    y: u8 = it.square.y,
}}

#[derive(Serialize)]
struct MessageHeader<'a> {
    from: &'a str,
    allegiance: &'static str,
    to: &'static str,
}

impl<'a> MessageHeader<'a> {
    fn of(kind: &'a NewsKind) -> Option<Self> {
        let NewsKind::Message { from, allegiance: side, audience, .. } = kind else { return None };
        let to = match audience {
            Audience::Everyone => "everyone",
            Audience::Allies => "allies",
            Audience::Nearby => "nearby",
            _ => "chosen",
        };
        Some(Self { from: from.as_str(), allegiance: allegiance(*side), to })
    }
}

pub(super) fn allegiance(side: Allegiance) -> &'static str {
    match side {
        Allegiance::Own => "own",
        Allegiance::Ally => "ally",
        Allegiance::Enemy => "enemy",
        Allegiance::Neutral => "neutral",
    }
}

pub(super) fn seconds(time: Ticks) -> f64 {
    (time.as_seconds() * 1000.0).round() / 1000.0
}

/// Downwards, so that a position stays in its square and a heading under 360.
fn shortened(figure: f64) -> f64 {
    (figure * 1000.0).floor() / 1000.0
}

fn squares(length: Wu) -> f64 {
    shortened(length / Wu::SQUARE)
}

fn squares_a_second(speed: Speed) -> f64 {
    squares(speed * Ticks::seconds(1.0))
}

fn degrees(heading: Heading) -> f64 {
    shortened(heading.bradians() * 360.0 / Heading::CIRCLE) % 360.0
}
