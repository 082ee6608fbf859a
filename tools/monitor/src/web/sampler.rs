//! The one place that looks at the game. It encodes what it sees once, for every visitor to share.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use bolo_core::ids::SeatId;
use bolo_core::scene::ViewOptions;
use bolo_core::world::World;
use bolo_runtime::GameHandle;
use serde::Serialize;
use tokio::sync::watch;

use super::join::JoinDetails;
use super::metrics;
use super::motion::Motion;
use super::state::{Board, Clock, Health, NewsFeed, PublicState};
use super::terrain::TerrainEncoder;
use crate::history::SharedHistory;

pub(super) const PERIOD: Duration = Duration::from_millis(100);

/// The latest server-sent event of each [`Topic`]. One that has not changed keeps its address.
pub(super) type Events = [Bytes; Topic::Motion as usize + 1];

/// The kinds of server-sent event, in the order in which a browser needs them.
#[derive(Clone, Copy, Debug)]
enum Topic {
    Terrain,
    Changes,
    Join,
    Board,
    Clock,
    Wire,
    Health,
    Motion,
}

pub(super) struct Sampler {
    game: GameHandle,
    history: SharedHistory,
    terrain_encoder: TerrainEncoder,
    events: watch::Sender<Events>,
    /// The second of the monitor's uptime in which browsers were last told of the ring's health.
    health_sent_at: Option<u64>,
    latest: Option<Sample>,
}

pub(super) struct Sample {
    taken: Instant,
    state: PublicState,
    json: OnceCell<Bytes>,
    metrics: OnceCell<Bytes>,
}

impl Sample {
    pub fn json(&self) -> Bytes {
        self.json.get_or_init(|| json(&self.state).into()).clone()
    }

    pub fn metrics(&self) -> Bytes {
        self.metrics.get_or_init(|| metrics::text(&self.state).into()).clone()
    }
}

impl Sampler {
    pub fn new(game: GameHandle, history: SharedHistory) -> Self {
        let events = watch::Sender::default();
        Self {
            game,
            history,
            terrain_encoder: TerrainEncoder::default(),
            events,
            health_sent_at: None,
            latest: None,
        }
    }

    pub fn browsers(&self) -> usize {
        self.events.receiver_count()
    }

    pub fn subscribe(&mut self) -> watch::Receiver<Events> {
        let receiver = self.events.subscribe();
        self.recent();
        receiver
    }

    /// However often this is called, the game is looked at only once in a [`PERIOD`].
    pub fn recent(&mut self) -> &Sample {
        let kept = self.latest.take().filter(|sample| sample.taken.elapsed() < PERIOD);
        let sample = kept.unwrap_or_else(|| self.take());
        self.latest.insert(sample)
    }

    pub fn tick(&mut self) {
        if self.browsers() > 0 {
            self.latest = Some(self.take());
        } else {
            // The next visitor is told when things happened.
            drop(self.history.updated(&self.game));
        }
    }

    fn take(&mut self) -> Sample {
        let scene = self.game.overview(ViewOptions::default());
        let map = self
            .game
            .world(|world| world.options().clone())
            .map(|options| options.map_name.to_string());
        let members =
            self.game.world(|world| SeatId::all().map(|it| world.member_in(it)).collect());
        let members: Vec<_> = members.unwrap_or_default();
        let history = self.history.updated(&self.game);
        let mut state = PublicState::new(
            Clock::of(&scene, self.game.world(World::played).unwrap_or_default()),
            JoinDetails::of(&self.game),
            Board::of(&scene, map, &members),
            NewsFeed::of(&scene, &history),
            Health::of(self.game.health(), &history.saved.failures, self.browsers()),
        );
        drop(history);
        let (motion, terrain) = (Motion::of(&scene), self.terrain_encoder.encode(&scene.known_map));
        let second = Some(state.health.uptime_seconds);
        let is_health_due = std::mem::replace(&mut self.health_sent_at, second) != second;
        self.events.send_modify(|events| {
            if let Some(whole) = &terrain.whole {
                update(events, Topic::Terrain, whole);
            }
            update(events, Topic::Changes, &terrain.changes);
            update(events, Topic::Join, &state.join);
            update(events, Topic::Board, &state.board);
            update(events, Topic::Clock, &state.clock);
            update(events, Topic::Wire, &state.wire);
            if is_health_due {
                update(events, Topic::Health, &state.health);
            }
            update(events, Topic::Motion, &motion);
        });
        state.place_tanks(&motion);
        Sample { taken: Instant::now(), state, json: OnceCell::new(), metrics: OnceCell::new() }
    }
}

fn update(events: &mut Events, topic: Topic, value: &impl Serialize) {
    let name = format!("{topic:?}").to_lowercase();
    let event = format!("event: {name}\ndata: {}\n\n", json(value));
    if events[topic as usize] != event {
        events[topic as usize] = event.into();
    }
}

/// `value` as JSON on one line, as an event's data must be.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no map here has keys that are not text")
}
