//! Decides when unsaved changes are written to a recovery file, and when that is deleted.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bolo_core::map::Map;
use web_time::Instant;

use super::document::Document;
use super::recovery::RecoveryFile;

/// The time from a change to its autosave.
pub const DELAY: Duration = Duration::from_secs(2);

pub struct Autosave {
    root: Option<PathBuf>,
    recovery: Option<RecoveryFile>,
    /// The map that the recovery file holds.
    written_map: Option<Map>,
    due: Option<Instant>,
    pub problem: Option<String>,
}

impl Autosave {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, recovery: None, written_map: None, due: None, problem: None }
    }

    pub fn abandoned(&self) -> Option<RecoveryFile> {
        RecoveryFile::abandoned(self.root.as_ref()?)
    }

    pub fn adopt(&mut self, recovery: RecoveryFile) {
        self.discard();
        self.recovery = Some(recovery);
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some()
    }

    pub fn update(&mut self, document: &Document, map: &Map, now: Instant) {
        if !document.differs_from(map) {
            self.discard();
        } else if self.written_map.as_ref() == Some(map) {
            self.due = None;
        } else if now >= *self.due.get_or_insert(now + DELAY) {
            self.flush(document, map);
        }
    }

    pub fn flush(&mut self, document: &Document, map: &Map) {
        if !document.differs_from(map) {
            return self.discard();
        }
        self.due = None;
        let written = self.write(document, map).context("autosave has failed");
        self.written_map = written.is_ok().then(|| map.clone());
        let problem = written.err().map(|error| format!("{error:#}"));
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.problem) {
            tracing::info!("{problem}");
        }
        self.problem = problem;
    }

    fn write(&mut self, document: &Document, map: &Map) -> Result<()> {
        let recovery = match self.recovery.take() {
            Some(recovery) => recovery,
            None => RecoveryFile::begin(self.root.as_ref().context("you have no home folder")?)?,
        };
        self.recovery.insert(recovery).write_map(map, document.path())
    }

    pub fn discard(&mut self) {
        (self.written_map, self.due, self.problem) = (None, None, None);
        if let Some(recovery) = self.recovery.take() {
            recovery.discard();
        }
    }
}
