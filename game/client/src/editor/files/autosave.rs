//! When unsaved work is written to a draft, and when the draft is thrown away.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bolo_core::map::Map;

use super::document::Document;
use super::draft::Draft;

/// From a change to its autosave.
pub const DELAY: Duration = Duration::from_secs(2);

pub struct Autosave {
    drafts: Option<PathBuf>,
    draft: Option<Draft>,
    /// What the draft holds.
    kept: Option<Map>,
    due: Option<Instant>,
    pub problem: Option<String>,
}

impl Autosave {
    pub fn new(drafts: Option<PathBuf>) -> Self {
        Self { drafts, draft: None, kept: None, due: None, problem: None }
    }

    pub fn abandoned(&self) -> Option<Draft> {
        Draft::abandoned(self.drafts.as_ref()?)
    }

    pub fn adopt(&mut self, draft: Draft) {
        self.discard();
        self.draft = Some(draft);
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some()
    }

    pub fn follow(&mut self, document: &Document, map: &Map, now: Instant) {
        if !document.differs_from(map) {
            self.discard();
        } else if self.kept.as_ref() == Some(map) {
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
        self.kept = written.is_ok().then(|| map.clone());
        self.problem = written.err().map(|error| format!("{error:#}"));
    }

    fn write(&mut self, document: &Document, map: &Map) -> Result<()> {
        let draft = match self.draft.take() {
            Some(draft) => draft,
            None => Draft::begin(self.drafts.as_ref().context("you have no home folder")?)?,
        };
        self.draft.insert(draft).keep(map, document.path())
    }

    pub fn discard(&mut self) {
        (self.kept, self.due, self.problem) = (None, None, None);
        if let Some(draft) = self.draft.take() {
            draft.discard();
        }
    }
}
