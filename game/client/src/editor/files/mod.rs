//! Opening, saving and leaving without losing work. It asks its questions through no window.

mod autosave;
mod document;
mod draft;
mod path_list;
pub mod pictures;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use bolo_core::map::Map;
use bolo_store::file_kind::FileKind;

use self::autosave::Autosave;
use self::document::Document;
pub use self::document::with_ending;
pub use self::draft::Draft;

const RECENT_KEPT: usize = 8;

/// A step that puts the present map away.
pub enum Step {
    New,
    Open(PathBuf),
    Leave,
    Quit,
}

/// What the editor is to do now.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Edit(Box<Map>),
    Leave,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Map,
    Picture,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Picture => "png",
        }
    }

    fn kind(self) -> FileKind {
        match self {
            Self::Map => FileKind::MAP,
            Self::Picture => FileKind::PNG,
        }
    }
}

/// What the user must answer before anything else happens.
pub enum Question {
    Unsaved,
    Name(Format),
    Replace(Format, PathBuf),
    Recover(Draft),
    Trouble(String),
}

pub struct Files {
    document: Document,
    autosave: Autosave,
    maps: Option<PathBuf>,
    recent_file: Option<PathBuf>,
    recent: Vec<PathBuf>,
    question: Option<Question>,
    /// Waits for the work to be saved or given up.
    step: Option<Step>,
    outcome: Option<Outcome>,
    written: Option<(Format, PathBuf)>,
}

impl Files {
    /// `maps` is the user's folder of maps, and `own` the editor's, for autosaves and recent files.
    pub fn start(path: Option<&Path>, maps: Option<PathBuf>, own: Option<&Path>) -> (Self, Map) {
        let recent_file = own.map(|own| own.join("recent.txt"));
        let mut files = Self {
            document: Document::default(),
            autosave: Autosave::new(own.map(|own| own.join("autosave"))),
            maps,
            recent: recent_file.as_deref().map(path_list::read).unwrap_or_default(),
            recent_file,
            question: None,
            step: None,
            outcome: None,
            written: None,
        };
        files.offer_recovery();
        match path.map(Document::open_or_begin) {
            Some(Ok(document)) => files.adopt(document),
            Some(Err(error)) => files.fail(&error),
            None => {}
        }
        let map = files.document.saved().clone();
        (files, map)
    }

    pub fn name(&self) -> String {
        self.document.name()
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.document.path()
    }

    /// Where a file is saved unless the user says otherwise.
    pub fn folder(&self) -> PathBuf {
        let beside = || Some(self.path()?.parent()?.to_owned());
        self.maps.clone().or_else(beside).unwrap_or_else(|| ".".into())
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn is_unsaved(&self, map: &Map) -> bool {
        self.document.differs_from(map)
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn take_outcome(&mut self) -> Option<Outcome> {
        self.outcome.take()
    }

    pub fn take_written(&mut self) -> Option<(Format, PathBuf)> {
        self.written.take()
    }

    /// Takes the step, after asking about any unsaved work.
    pub fn request(&mut self, step: Step, map: &Map) {
        self.step = Some(step);
        if self.is_unsaved(map) { self.question = Some(Question::Unsaved) } else { self.go_on() }
    }

    /// Takes the step that was waiting, whatever is unsaved.
    pub fn go_on(&mut self) {
        self.question = None;
        let Some(step) = self.step.take() else { return };
        let outcome = match step {
            Step::New => self.edit(Document::default()),
            Step::Open(path) => match Document::open(&path) {
                Ok(document) => self.edit(document),
                Err(error) => return self.fail(&error),
            },
            Step::Leave => Outcome::Leave,
            Step::Quit => Outcome::Quit,
        };
        self.autosave.discard();
        self.outcome = Some(outcome);
    }

    pub fn cancel(&mut self) {
        (self.question, self.step) = (None, None);
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        (self.question, self.step) = (Some(Question::Trouble(format!("{error:#}"))), None);
    }

    pub fn save(&mut self, map: &Map) {
        match self.path().cloned() {
            Some(path) => self.write_with_care(Format::Map, path, map),
            None => self.ask_name(Format::Map),
        }
    }

    pub fn ask_name(&mut self, format: Format) {
        self.question = Some(Question::Name(format));
    }

    pub fn save_as(&mut self, format: Format, path: &Path, map: &Map) {
        self.write_with_care(format, with_ending(path, format.ending()), map);
    }

    fn write_with_care(&mut self, format: Format, path: PathBuf, map: &Map) {
        if !self.document.would_overwrite(&path) {
            return self.write(format, path, map);
        }
        match format.kind().check_writable(&path) {
            Ok(()) => self.question = Some(Question::Replace(format, path)),
            Err(error) => self.fail(&error),
        }
    }

    /// Writes the file without asking, and takes any step that was waiting for that.
    pub fn write(&mut self, format: Format, path: PathBuf, map: &Map) {
        if let Some(maps) = self.maps.as_ref().filter(|maps| path.starts_with(maps)) {
            // If this fails, so does the write, which says why.
            fs::create_dir_all(maps).ok();
        }
        let written = match format {
            Format::Map => self.document.save(map, &path),
            Format::Picture => pictures::export(map, &path),
        };
        if let Err(error) = written {
            return self.fail(&error);
        }
        if format == Format::Map {
            self.autosave.discard();
            self.remember();
        }
        self.written = Some((format, path));
        self.go_on();
    }

    /// Answers [`Question::Recover`] with yes.
    pub fn recover(&mut self) {
        let Some(Question::Recover(draft)) = self.question.take() else { return };
        let map = match draft.map() {
            Ok(map) => map,
            Err(error) => return self.fail(&error),
        };
        let origin = draft.origin();
        let on_disk = origin.as_deref().map(Document::open).and_then(Result::ok);
        self.adopt(on_disk.unwrap_or_else(|| Document::blank(origin)));
        self.autosave.adopt(draft);
        self.outcome = Some(Outcome::Edit(map.into()));
    }

    /// Answers [`Question::Recover`] with never.
    pub fn discard_draft(&mut self) {
        if let Some(Question::Recover(draft)) = self.question.take() {
            draft.discard();
        }
    }

    fn offer_recovery(&mut self) {
        self.question = self.autosave.abandoned().map(Question::Recover);
    }

    /// Call it often, between strokes.
    pub fn autosave(&mut self, map: &Map, now: Instant) {
        self.autosave.follow(&self.document, map, now);
    }

    pub fn autosave_now(&mut self, map: &Map) {
        self.autosave.flush(&self.document, map);
    }

    pub fn is_autosave_due(&self) -> bool {
        self.autosave.is_due()
    }

    pub fn autosave_problem(&self) -> Option<&str> {
        self.autosave.problem.as_deref()
    }

    fn edit(&mut self, document: Document) -> Outcome {
        self.adopt(document);
        Outcome::Edit(self.document.saved().clone().into())
    }

    fn adopt(&mut self, document: Document) {
        self.document = document;
        self.remember();
    }

    fn remember(&mut self) {
        let (Some(path), Some(file)) = (self.document.path(), &self.recent_file) else { return };
        // Read afresh, since another editor may have added to it.
        let others = path_list::read(file).into_iter().filter(|other| other != path);
        let all = [path.clone()].into_iter().chain(others);
        self.recent = all.filter(|path| path.is_file()).take(RECENT_KEPT).collect();
        // The list is a convenience, and no reason to interrupt.
        path_list::write(file, &self.recent).ok();
    }
}
