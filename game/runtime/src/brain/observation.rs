//! What a brain is told. These names are the protocol: they do not follow the game's own types.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bolo_core::ids::SeatId;
use bolo_core::rules::{Figure, PILOT_INTERVAL};
use bolo_core::scene::{ModeScene, OwnTank, Phase, Scene};
use bolo_core::terrain::{KnownMap, Terrain};
use bolo_core::units::Square;
use serde::Serialize;

use super::BrainTiming;
use super::objects::{
    Base, Builder, Effect, Me, News, Pillbox, Player, Shell, Sound, Tank, allegiance, seconds,
};

/// Raised when something changes its meaning or goes. New fields, messages and words may come.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message<'a> {
    Hello(Hello),
    Observation(Box<Observation<'a>>),
    Goodbye { winners: Option<Vec<String>> },
}

#[derive(Serialize)]
pub(super) struct Hello {
    version: u32,
    seat: SeatId,
    lockstep: bool,
    interval: f64,
    timeout: f64,
    map: Vec<String>,
    mines: Vec<Square>,
}

impl Hello {
    pub(super) fn new(
        known_map: &KnownMap,
        seat: SeatId,
        pace: BrainTiming,
        timeout: Duration,
    ) -> Self {
        let row = |y| (0..=u8::MAX).map(|x| symbol(known_map.terrain(Square::new(x, y)))).collect();
        Self {
            version: VERSION,
            seat,
            lockstep: matches!(pace, BrainTiming::Lockstep { .. }),
            interval: seconds(PILOT_INTERVAL),
            timeout: timeout.as_secs_f64(),
            map: (0..=u8::MAX).map(row).collect(),
            mines: Square::all().filter(|&at| !at.is_border() && known_map.has_mine(at)).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Observation<'a> {
    turn: u64,
    time: f64,
    phase: &'static str,
    time_left: Option<f64>,
    winners: Option<&'a [Arc<str>]>,
    holding: Option<Holding>,
    /// Only at first, and when they have changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<BTreeMap<&'static str, f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode<'a>>,
    me: Me,
    changes: Vec<Change>,
    players: Vec<Player<'a>>,
    bases: Vec<Base>,
    pillboxes: Vec<Pillbox>,
    tanks: Vec<Tank>,
    builders: Vec<Builder>,
    shells: Vec<Shell>,
    effects: Vec<Effect>,
    sounds: Vec<Sound>,
    news: Vec<News<'a>>,
}

#[derive(Serialize)]
struct Holding {
    allegiance: &'static str,
    wins_in: f64,
}

#[derive(Serialize)]
struct Mode<'a> {
    title: &'a str,
    /// The side's.
    points: Option<i32>,
    markers: Vec<Marker<'a>>,
    order: Option<Order>,
}

#[derive(Serialize)]
struct Marker<'a> {
    label: &'a str,
    from: Square,
    to: Square,
}

#[derive(Serialize)]
struct Order {
    kind: &'static str,
    x: u8,
    y: u8,
}

impl<'a> Mode<'a> {
    fn new(mode: &'a ModeScene, scene: &Scene, me: &OwnTank) -> Self {
        let markers = mode.markers.iter().map(|marker| {
            let (from, to) = marker.area.corners();
            Marker { label: marker.label.as_str(), from, to }
        });
        Self {
            title: mode.title.as_str(),
            points: scene.player(me.seat).and_then(|player| player.points),
            markers: markers.collect(),
            order: me.mode_order.map(|it| Order {
                kind: it.kind.name(),
                x: it.square.x,
                y: it.square.y,
            }),
        }
    }
}

#[derive(Serialize)]
struct Change {
    x: u8,
    y: u8,
    terrain: char,
    mine: bool,
}

impl<'a> Observation<'a> {
    /// `shown` is the scene of the observation before, if there was one.
    pub(super) fn new(turn: u64, scene: &'a Scene, me: &OwnTank, shown: Option<&Scene>) -> Self {
        let (phase, time_left, winners) = match &scene.phase {
            Phase::Lobby => ("lobby", None, None),
            Phase::Waiting { left } => ("waiting", Some(*left), None),
            Phase::Playing { left } => ("playing", *left, None),
            Phase::Over { winners } => ("over", None, Some(&winners[..])),
            _ => ("waiting", None, None),
        };
        let last_told = shown.and_then(|shown| shown.news.last()).map(|it| (it.serial, it.at));
        let told = scene.news.iter().rposition(|it| Some((it.serial, it.at)) == last_told);
        let outputs = shown.map_or(&[][..], |shown| &shown.sounds);
        let sounds = scene.sounds.iter().filter(|it| outputs.iter().all(|o| o.serial != it.serial));
        Self {
            turn,
            time: scene.now.as_millis() as f64 / 1000.0,
            phase,
            time_left: time_left.map(seconds),
            winners,
            holding: (scene.holding).map(|(side, left)| Holding {
                allegiance: allegiance(side),
                wins_in: seconds(left),
            }),
            rules: shown.is_none_or(|shown| shown.rules != scene.rules).then(|| {
                Figure::all().map(|it| (it.name(), scene.rules.get(it).value())).collect()
            }),
            mode: scene.mode.as_ref().map(|mode| Mode::new(mode, scene, me)),
            me: me.into(),
            changes: shown
                .map_or_else(Vec::new, |shown| changes(&scene.known_map, &shown.known_map)),
            players: each(&scene.players),
            bases: each(&scene.bases),
            pillboxes: each(&scene.pillboxes),
            tanks: each(scene.tanks.iter().filter(|tank| tank.seat != me.seat)),
            builders: each(&scene.builders),
            shells: each(&scene.shells),
            effects: each(&scene.effects),
            sounds: each(sounds),
            news: each(scene.news.iter().skip(told.map_or(0, |last| last + 1))),
        }
    }
}

fn each<T: Into<U>, U>(objects: impl IntoIterator<Item = T>) -> Vec<U> {
    objects.into_iter().map(Into::into).collect()
}

fn changes(known_map: &KnownMap, older: &KnownMap) -> Vec<Change> {
    let mut squares = known_map.changes_since(older);
    squares.sort_unstable();
    squares.dedup();
    let change = |at: Square| Change {
        x: at.x,
        y: at.y,
        terrain: symbol(known_map.terrain(at)),
        mine: known_map.has_mine(at),
    };
    squares.into_iter().map(change).collect()
}

fn symbol(terrain: Terrain) -> char {
    match terrain {
        Terrain::DeepSea => '~',
        Terrain::River => '-',
        Terrain::Boat => 'b',
        Terrain::Grass => '.',
        Terrain::Road => '=',
        Terrain::Forest => 'T',
        Terrain::Swamp => 's',
        Terrain::Crater => 'o',
        Terrain::Rubble => ':',
        Terrain::Wall => '#',
        Terrain::DamagedWall => '%',
    }
}
