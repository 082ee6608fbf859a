//! What the page remembers and the game does not: the failures, the last result, and when each
//! item of news came.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use bolo_core::news::News;
use bolo_core::scene::{Phase, Scene, ViewOptions};
use bolo_core::session::Session;
use bolo_core::world::World;
use bolo_runtime::{GameHandle, GameSummary};
use parking_lot::{Mutex, MutexGuard};
use serde::{Deserialize, Serialize};

use crate::failure_log::{Failure, FailureTracker, unix_time};
use crate::sides::Side;

/// The part that is kept in a state file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedHistory {
    /// Oldest first.
    pub failures: Vec<Failure>,
    pub last_result: Option<GameResult>,
    /// The id of the game that had that result.
    last_game: Option<u64>,
}

/// It is in `/api/state` and in the state file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    unix_time: u64,
    map: String,
    seconds_played: u64,
    pub winners: Vec<String>,
    sides: Vec<Side>,
}

#[derive(Default)]
pub(crate) struct History {
    pub saved: SavedHistory,
    failure_tracker: FailureTracker,
    /// Unix times, by serial.
    news_times: BTreeMap<u64, u64>,
}

/// The web server and the thread that saves each bring it up to date before they read it.
#[derive(Clone, Default)]
pub(crate) struct SharedHistory(Arc<Mutex<History>>);

impl SharedHistory {
    pub fn resuming(saved: SavedHistory) -> Self {
        Self(Arc::new(Mutex::new(History { saved, ..History::default() })))
    }

    pub fn updated(&self, game: &GameHandle) -> MutexGuard<'_, History> {
        let mut history = self.0.lock();
        history.update(game, unix_time(SystemTime::now()));
        history
    }
}

impl History {
    pub fn time_of(&self, news: &News) -> u64 {
        self.news_times.get(&news.serial).copied().unwrap_or_else(|| unix_time(SystemTime::now()))
    }

    fn update(&mut self, game: &GameHandle, now: u64) {
        let summary = game.summary();
        // Until the ring has run, a resumed world lists those who were there when it was saved.
        let members = summary.as_ref().map(|_| game.session(Session::members).members);
        // Read after the members, so that a loss is never seen before the failure that caused it.
        let incidents = game.health().failures;
        let members = members.filter(|members| !members.is_empty());
        self.failure_tracker.update(&mut self.saved.failures, &incidents, members, now);

        let Some(summary) = summary else { return };
        let news = game.session(Session::public_news);
        let has_news = news.last().is_some_and(|it| !self.news_times.contains_key(&it.serial));
        let has_result = summary.is_over && self.saved.last_game != Some(summary.id);
        if !has_news && !has_result {
            return;
        }
        let scene = game.overview(ViewOptions::default());
        if scene.phase != Phase::Joining {
            self.date_news(&scene, now);
        }
        if has_result {
            let played = game.world(World::played).unwrap_or_default();
            self.keep_result(&scene, &summary, played.as_secs(), now);
        }
    }

    /// News that came before the page was served is dated by the game's clock.
    fn date_news(&mut self, scene: &Scene, now: u64) {
        let is_first_time = self.news_times.is_empty();
        let dated = scene.news.iter().map(|item| {
            let age = if is_first_time { scene.now.since(item.at).as_seconds() as u64 } else { 0 };
            let known = self.news_times.get(&item.serial).copied();
            (item.serial, known.unwrap_or(now.saturating_sub(age)))
        });
        self.news_times = dated.collect();
    }

    fn keep_result(&mut self, scene: &Scene, game: &GameSummary, seconds_played: u64, now: u64) {
        let Phase::Over { winners } = &scene.phase else { return };
        self.saved.last_game = Some(game.id);
        // A server that stands empty goes on through its maps, and nobody won or lost those.
        if !scene.players.is_empty() {
            self.saved.last_result = Some(GameResult {
                unix_time: now,
                map: game.map_name.to_string(),
                seconds_played,
                winners: winners.iter().map(ToString::to_string).collect(),
                sides: Side::all_in(scene),
            });
        }
    }
}
