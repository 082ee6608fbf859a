//! Runs a station on its own thread, because resolving a host name can take seconds.

use anyhow::{Context, Result};
use bolo_store::settings::Settings;

use crate::launch::{self, LaunchRequest, WindowEvent, WindowOptions};
use crate::station_progress::StationProgress;
use crate::task::Task;

/// Starts a station that the menus have asked for, and passes on its events.
pub struct StationTask {
    pub status: StationProgress,
    /// Kept in case it must be tried again with a password.
    pub request: LaunchRequest,
    task: Task<Result<()>>,
}

impl StationTask {
    pub fn begin(request: LaunchRequest, settings: Settings, options: WindowOptions) -> Self {
        let progress = StationProgress::default();
        let (status, given) = (progress.clone(), request.clone());
        let task = Task::spawn(move || {
            let Some(station) = launch::launch(given, &settings, &options, &status)? else {
                return Ok(());
            };
            for event in &station.events {
                (options.report)(WindowEvent::Game(&event));
                status.on_event(&event);
            }
            launch::outcome(&station.game)
        });
        Self { status: progress, request, task }
    }

    /// Whether the station has ended, and its recording is whole.
    pub fn has_ended(&self) -> bool {
        self.task.is_finished()
    }

    /// Waits for the station to end, and says why if it failed.
    pub fn outcome(self) -> Result<()> {
        self.task.join().context("the game stopped unexpectedly")?
    }
}

#[test]
fn an_address_that_cannot_be_used_is_named_in_the_failure() {
    let launch = StationTask::begin(
        LaunchRequest::Address("50001".into(), bolo_core::role::Role::Player, None),
        Settings::default(),
        WindowOptions::new(|_| {}),
    );
    let failure = format!("{:#}", launch.outcome().unwrap_err());
    assert!(failure.contains("\"50001\"") && failure.contains("no host"), "{failure}");
}
