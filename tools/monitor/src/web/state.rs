//! What the public is told. It is the JSON of `/api/state`, which docs/reference/web-page.md promises.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use bolo_core::ids::{SeatId, TeamId};
use bolo_core::news::NewsKind;
use bolo_core::peer::StationStatus;
use bolo_core::ranking::Score;
use bolo_core::role::Role;
use bolo_core::scene::{self, Phase, Scene};
use bolo_core::session::MemberId;
use bolo_core::units::Ticks;
use bolo_text::InWords;

use serde::Serialize;

use super::join::JoinDetails;
use super::motion::{Motion, Pose};
use crate::failure_log;
use crate::history::{GameResult, History};
use crate::sides::Side;

/// Raised only if a field goes, or changes its meaning.
const VERSION: u32 = 1;
const MAX_NEWS: usize = 30;

#[derive(Default, Serialize)]
pub(super) struct PublicState {
    version: u32,
    #[serde(flatten)]
    pub clock: Clock,
    pub join: Option<JoinDetails>,
    #[serde(flatten)]
    pub board: Board,
    #[serde(flatten)]
    pub wire: NewsFeed,
    #[serde(flatten)]
    pub health: Health,
}

/// The game's phase and times.
#[derive(Default, Serialize)]
pub(super) struct Clock {
    pub ready: bool,
    pub phase: &'static str,
    pub seconds_played: u64,
    seconds_left: Option<u64>,
    seconds_to_win: Option<u64>,
    winners: Vec<Arc<str>>,
}

/// The map's name, the scores and who owns what.
#[derive(Default, Serialize)]
pub(super) struct Board {
    map: Option<String>,
    pub tanks: Vec<Tank>,
    /// The seats, best first.
    ranking: Vec<usize>,
    sides: Vec<Side>,
    bases: Vec<Building>,
    pillboxes: Vec<Building>,
}

#[derive(Serialize)]
pub(super) struct Tank {
    pub seat: usize,
    pub name: Arc<str>,
    occupant: String,
    side: usize,
    team: Option<usize>,
    colour: String,
    place: usize,
    bot: bool,
    connected: bool,
    alive: bool,
    pub kills: u32,
    pub deaths: u32,
    pub bases: usize,
    pub pillboxes: usize,
    /// Filled in only for `/api/state`: browsers have it from the [`Motion`].
    position: Option<Pose>,
}

#[derive(Serialize)]
struct Building {
    id: usize,
    x: f64,
    y: f64,
    owner: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    armour: Option<u8>,
}

/// The recent news, the last result and the onlookers, sent as the `wire` event.
#[derive(Default, Serialize)]
pub(super) struct NewsFeed {
    news: Vec<News>,
    last_result: Option<GameResult>,
    pub onlookers: Vec<Onlooker>,
}

#[derive(Serialize)]
struct News {
    serial: u64,
    unix_time: u64,
    from: Option<Arc<str>>,
    text: Arc<str>,
}

#[derive(Serialize)]
pub(super) struct Onlooker {
    name: String,
    role: &'static str,
}

/// The ring's stations and statistics.
#[derive(Default, Serialize)]
pub(super) struct Health {
    pub stations: Vec<Station>,
    remotes: Vec<Station>,
    pub ring: Ring,
    pub browsers: usize,
    pub uptime_seconds: u64,
}

#[derive(Serialize)]
pub(super) struct Station {
    name: String,
    role: &'static str,
    here: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Ring {
    pub mending: bool,
    pub paused: Option<String>,
    pub lap_ms: f64,
    /// Seconds ago, mean and longest.
    recent_laps: Vec<(u64, f64, f64)>,
    failures: Vec<Failure>,
    pub laps_total: u64,
    pub failures_total: u64,
    pub bytes_sent_total: u64,
    pub map_changes_total: u64,
}

#[derive(Serialize)]
struct Failure {
    unix_time: u64,
    cause: String,
    lasted_ms: Option<f64>,
    stopped_ring: bool,
    lost: Vec<Lost>,
}

#[derive(Serialize)]
struct Lost {
    name: String,
    back_unix_time: Option<u64>,
}

impl PublicState {
    pub fn new(
        clock: Clock,
        join: Option<JoinDetails>,
        board: Board,
        wire: NewsFeed,
        health: Health,
    ) -> Self {
        Self { version: VERSION, clock, join, board, wire, health }
    }

    pub fn place_tanks(&mut self, motion: &Motion) {
        for tank in &mut self.board.tanks {
            tank.position = motion.tank_at(tank.seat);
        }
    }
}

impl Clock {
    pub fn of(scene: &Scene, played: Duration) -> Self {
        let seconds = |ticks: Ticks| ticks.as_seconds().ceil() as u64;
        let (phase, left, winners) = match &scene.phase {
            Phase::Lobby => ("lobby", None, Vec::new()),
            Phase::Waiting { left } => ("waiting", Some(*left), Vec::new()),
            Phase::Playing { left } => ("playing", *left, Vec::new()),
            Phase::Over { winners } => ("over", None, winners.clone()),
            Phase::Joining => ("joining", None, Vec::new()),
        };
        Self {
            ready: scene.phase != Phase::Joining,
            phase,
            seconds_played: played.as_secs(),
            seconds_left: left.map(seconds),
            seconds_to_win: scene.holding.map(|(_, left)| seconds(left)),
            winners,
        }
    }
}

impl Board {
    /// `members` tells whose each seat is.
    pub fn of(scene: &Scene, map: Option<String>, members: &[Option<MemberId>]) -> Self {
        let building = |id, square, owner: Option<SeatId>, armour| {
            let Pose { x, y, .. } = Pose::at_centre_of(square);
            Building { id, x, y, owner: owner.map(SeatId::index), armour }
        };
        let tank = |player: &scene::Player, place, score: Score| Tank {
            seat: player.seat.index(),
            name: player.name.clone(),
            occupant: occupant(player, members.get(player.seat.index()).copied().flatten()),
            side: player.side.index(),
            team: player.team.map(TeamId::index),
            colour: player.colour.in_words(),
            place,
            bot: player.is_bot,
            connected: player.connected,
            alive: player.alive,
            kills: score.kills,
            deaths: score.deaths,
            bases: score.bases,
            pillboxes: score.pillboxes,
            position: None,
        };
        let mut tanks = Vec::new();
        for side in scene.ranking() {
            tanks.extend(side.players.iter().map(|&(it, score)| tank(it, side.place, score)));
        }
        let ranking = tanks.iter().map(|tank| tank.seat).collect();
        tanks.sort_by_key(|tank| tank.seat);
        let bases = scene.bases.iter().map(|it| building(it.id.index(), it.square, it.owner, None));
        let pillboxes = (scene.pillboxes.iter())
            .filter_map(|it| Some(building(it.id.index(), it.square?, it.owner, Some(it.armour))));
        let (bases, pillboxes) = (bases.collect(), pillboxes.collect());
        Self { map, tanks, ranking, sides: Side::all_in(scene), bases, pillboxes }
    }
}

/// Tells a seat's player from the next, who may have the same name. A person can be renamed, and a
/// member can have several bots.
fn occupant(player: &scene::Player, member: Option<MemberId>) -> String {
    let mut hasher = DefaultHasher::new();
    (member, player.is_bot.then_some(&player.name)).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl NewsFeed {
    pub fn of(scene: &Scene, history: &History) -> Self {
        let news = scene.news[scene.news.len().saturating_sub(MAX_NEWS)..].iter().map(|item| {
            let from = match &item.kind {
                NewsKind::Message { from, .. } => Some(from.as_str().into()),
                _ => None,
            };
            let unix_time = history.time_of(item);
            News { serial: item.serial, unix_time, from, text: item.in_words().into() }
        });
        let onlookers = (scene.onlookers.iter())
            .map(|it| Onlooker { name: it.name.to_string(), role: role_name(it.role) });
        let last_result = history.saved.last_result.clone();
        Self { news: news.collect(), last_result, onlookers: onlookers.collect() }
    }
}

impl Health {
    pub fn of(
        health: bolo_runtime::RingHealth,
        failures: &[failure_log::Failure],
        browsers: usize,
    ) -> Self {
        let bolo_runtime::RingHealth { ring, uptime, laps, totals, .. } = health;
        let station = |it: &StationStatus| Station {
            name: it.name.in_words(),
            role: role_name(it.role),
            here: it.is_here,
        };
        let stations = ring.order.iter().map(station).collect();
        let remotes = ring.remotes.iter().map(station).collect();
        let recent_laps = (laps.iter()).map(|it| {
            (uptime.saturating_sub(it.at).as_secs(), millis(it.mean), millis(it.longest))
        });
        let failures = failures.iter().map(|it| Failure {
            unix_time: it.unix_time,
            cause: it.cause.clone(),
            lasted_ms: it.lasted.map(millis),
            stopped_ring: it.stopped_ring,
            lost: (it.lost.iter())
                .map(|it| Lost { name: it.name.clone(), back_unix_time: it.back_unix_time })
                .collect(),
        });
        let ring = Ring {
            mending: ring.reconnecting,
            paused: ring.cable_fault.as_ref().map(InWords::in_words),
            lap_ms: millis(ring.lap),
            recent_laps: recent_laps.collect(),
            failures: failures.collect(),
            laps_total: totals.laps,
            failures_total: totals.failures,
            bytes_sent_total: totals.bytes_sent,
            map_changes_total: totals.map_changes,
        };
        Self { stations, remotes, ring, browsers, uptime_seconds: uptime.as_secs() }
    }
}

/// To one decimal place.
fn millis(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e4).round() / 10.0
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Spectator => "spectator",
        Role::Monitor => "monitor",
        Role::Player => "player",
    }
}

#[test]
fn a_tie_on_bases_is_ranked_by_pillboxes_and_tanks_stay_in_the_order_of_their_seats() {
    let mut scene = Scene::default();
    for seat in SeatId::all().take(2) {
        let player = scene::Player { seat, side: seat, ..scene::Player::default() };
        scene.players.push(player);
    }
    scene.players[1].pillboxes = 1;
    let board = Board::of(&scene, None, &[]);
    assert_eq!(board.ranking, [1, 0]);
    assert_eq!(Vec::from_iter(board.tanks.iter().map(|it| (it.seat, it.place))), [(0, 2), (1, 1)]);
}
