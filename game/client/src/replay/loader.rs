//! Reads a recording off the frame loop: a long one takes seconds.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Result, anyhow};
use bolo_core::replay::Replay;

use crate::launch::StationThread;
use crate::recordings;

pub struct ReplayLoader {
    name: String,
    outcome: Receiver<Result<Replay>>,
}

impl ReplayLoader {
    /// Starts loading. It first waits for `recorder`, a leaving station that may still be writing
    /// the file.
    pub fn begin(path: PathBuf, recorder: Option<StationThread>) -> Self {
        let (name, (sender, outcome)) = (recordings::name_of(&path), mpsc::channel());
        thread::spawn(move || {
            drop(recorder.map(StationThread::outcome));
            drop(sender.send(bolo_store::recordings::open(&path)));
        });
        Self { name, outcome }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn outcome(&self) -> Option<Result<Replay>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("cannot read {}", self.name))),
        }
    }
}
