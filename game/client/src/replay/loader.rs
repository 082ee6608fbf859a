//! Reads a recording off the frame loop: a long one takes seconds.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use bolo_core::replay::Replay;

use crate::recordings;
use crate::station_task::StationTask;
use crate::task::Task;

pub struct ReplayLoader {
    name: String,
    path: PathBuf,
    /// How far into the last round to start playing, if not at the start.
    played: Option<Duration>,
    /// A leaving station that may still be writing the file.
    recorder: Option<StationTask>,
    reading: Option<Task<Result<Replay>>>,
}

impl ReplayLoader {
    pub fn begin(path: PathBuf, recorder: Option<StationTask>, played: Option<Duration>) -> Self {
        Self { name: recordings::name_of(&path), path, played, recorder, reading: None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Call it in each frame, until it gives something.
    pub fn outcome(&mut self) -> Option<Result<Replay>> {
        if self.reading.is_none() && self.recorder.as_ref().is_none_or(StationTask::has_ended) {
            let (path, played) = (self.path.clone(), self.played);
            self.reading = Some(Task::spawn(move || {
                let mut replay = bolo_store::recordings::open(&path)?;
                if let Some(time) = played {
                    replay.seek_in_last_round(time);
                }
                Ok(replay)
            }));
        }
        let read = self.reading.take_if(|task| task.is_finished())?.join();
        Some(read.unwrap_or_else(|| Err(anyhow!("cannot read {}", self.name))))
    }
}
