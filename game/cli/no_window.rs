//! What stands in for `window.rs` in a build for servers.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use bolo_monitor::web::Server;
use bolo_runtime::{Event, GameHandle, LaunchConfig};
use parking_lot::Mutex;

use crate::args::MenuOptions;

#[expect(dead_code, reason = "nothing is opened")]
pub enum FirstScreen {
    Title,
    Editor(Option<PathBuf>),
    Replay(PathBuf),
}

pub enum RejoinFile {}

impl RejoinFile {
    pub fn new(_: &Path, _: &LaunchConfig) -> Option<Self> {
        None
    }
}

#[derive(Clone)]
pub struct StationProgress(Arc<Mutex<Option<Server>>>);

impl StationProgress {
    pub fn of(_: GameHandle, _: Option<PathBuf>) -> Self {
        Self(Arc::default())
    }

    pub fn set_web_server(&self, server: Option<Server>) {
        *self.0.lock() = server;
    }

    pub fn set_rejoin_file(&self, _: Option<RejoinFile>) {}

    pub fn on_event(&self, _: &Event) {}
}

pub fn check() -> Result<()> {
    bail!(
        "this bolo was built with no window: use --headless where the command takes it, or a \
         build with the feature `window`"
    )
}

pub fn record_automatically(_: &mut LaunchConfig) {}

pub fn menus(_: &MenuOptions, _: FirstScreen) -> Result<ExitCode> {
    check().map(|()| ExitCode::FAILURE)
}

pub fn show(_: StationProgress, _: bool) -> Result<()> {
    check()
}
