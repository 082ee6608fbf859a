//! Follows a station from a browser's event loop, and records its game in memory.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use bolo_core::recording::MOST_BYTES;
use bolo_core::session::Session;
use bolo_runtime::GameHandle;
use bolo_store::settings::Settings;
use gloo_timers::future::sleep;

use crate::launch::{self, LaunchRequest, Launched, WindowEvent, WindowOptions};
use crate::station_progress::StationProgress;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Some hours of a full game. A recording that has reached this is finished there.
const MOST_RECORDED_BYTES: usize = MOST_BYTES as usize / 4;

/// Starts a station that the menus have asked for, and passes on its events.
pub struct StationTask {
    pub status: StationProgress,
    /// Kept in case it must be tried again with a password.
    pub request: LaunchRequest,
    game: Result<Option<GameHandle>>,
    is_running: Rc<Cell<bool>>,
}

impl StationTask {
    pub fn begin(request: LaunchRequest, settings: Settings, options: WindowOptions) -> Self {
        let (status, is_running) = (StationProgress::default(), Rc::new(Cell::new(false)));
        let follow = |station: Launched| {
            let (game, status, is_running) =
                (station.game.clone(), status.clone(), is_running.clone());
            if status.recording().is_some() {
                game.session_mut(Session::record);
            }
            is_running.set(true);
            let options = options.clone();
            wasm_bindgen_futures::spawn_local(async move {
                run(station, &status, &options).await;
                is_running.set(false);
            });
            game
        };
        let game =
            launch::launch(request.clone(), &settings, &options, &status).map(|it| it.map(follow));
        Self { status, request, game, is_running }
    }

    /// Whether the station has ended, and its recording is whole.
    pub fn has_ended(&self) -> bool {
        !self.is_running.get()
    }

    /// Says why the station failed, if it has.
    pub fn outcome(self) -> Result<()> {
        self.game?.as_ref().map_or(Ok(()), launch::outcome)
    }
}

async fn run(
    Launched { game, events, .. }: Launched,
    status: &StationProgress,
    options: &WindowOptions,
) {
    let (mut path, mut recorded) = (status.recording(), Vec::new());
    loop {
        let has_ended = game.has_ended();
        for event in events.try_iter() {
            (options.report)(WindowEvent::Game(&event));
            status.on_event(&event);
        }
        recorded.extend(game.session_mut(Session::take_recorded));
        if let Some(path) = path.take_if(|_| has_ended || recorded.len() > MOST_RECORDED_BYTES) {
            recorded.extend(game.session_mut(Session::finish_recording));
            if !bolo_core::recording::is_blank(recorded.len() as u64) {
                drop(bolo_store::atomic::write(&path, &std::mem::take(&mut recorded)));
            }
        }
        if has_ended {
            return;
        }
        sleep(POLL_INTERVAL).await;
    }
}
