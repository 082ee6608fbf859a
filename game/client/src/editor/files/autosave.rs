//! Decides when unsaved changes are written to a recovery file, and when that is deleted.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bolo_core::map::Level;
use web_time::Instant;

use super::document::Document;
use super::recovery::RecoveryFile;

/// The time from a change to its autosave.
pub const DELAY: Duration = Duration::from_secs(2);

pub struct Autosave {
    root: Option<PathBuf>,
    recovery: Option<RecoveryFile>,
    /// The map that the recovery file holds.
    written: Option<Level>,
    due: Option<Instant>,
    pub problem: Option<String>,
}

impl Autosave {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, recovery: None, written: None, due: None, problem: None }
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

    pub fn update(&mut self, document: &Document, level: &Level, now: Instant) {
        if !document.differs_from(level) {
            self.discard();
        } else if self.written.as_ref() == Some(level) {
            self.due = None;
        } else if now >= *self.due.get_or_insert(now + DELAY) {
            self.flush(document, level);
        }
    }

    pub fn flush(&mut self, document: &Document, level: &Level) {
        if !document.differs_from(level) {
            return self.discard();
        }
        self.due = None;
        let result = self.write(document, level).context("autosave has failed");
        self.written = result.is_ok().then(|| level.clone());
        let problem = result.err().map(|error| format!("{error:#}"));
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.problem) {
            tracing::info!("{problem}");
        }
        self.problem = problem;
    }

    fn write(&mut self, document: &Document, level: &Level) -> Result<()> {
        let recovery = match self.recovery.take() {
            Some(recovery) => recovery,
            None => RecoveryFile::begin(self.root.as_ref().context("you have no home folder")?)?,
        };
        self.recovery.insert(recovery).write(level, document.path())
    }

    pub fn discard(&mut self) {
        (self.written, self.due, self.problem) = (None, None, None);
        if let Some(recovery) = self.recovery.take() {
            recovery.discard();
        }
    }
}
