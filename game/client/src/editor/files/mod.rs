//! Opening, saving and closing maps without losing work. It has no UI: it sets a `FilePrompt` for
//! the dialogs to show.

mod autosave;
mod document;
mod path_list;
pub mod pictures;
mod recovery;
pub mod stamps;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Result;
use bolo_core::map::Level;
use bolo_store::file_kind::FileKind;
use bolo_store::storage;
use web_time::Instant;

use self::autosave::Autosave;
use self::document::Document;
pub use self::document::with_extension;
pub use self::recovery::RecoveryFile;

const MAX_RECENT_FILES: usize = 8;

/// An action that closes the current map, and so may wait for a save.
pub enum PendingAction {
    New,
    Open(PathBuf),
    Leave,
    Quit,
}

/// What the editor is to do now.
#[derive(Debug, PartialEq)]
pub enum FileOutcome {
    Edit(Box<Level>),
    Leave,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileFormat {
    Map,
    Picture,
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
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
pub enum FilePrompt {
    Unsaved,
    Name(FileFormat),
    Replace(FileFormat, PathBuf),
    Recover(RecoveryFile),
    Error(String),
}

/// The open file, its autosave, the recent files, and any prompt that awaits an answer.
pub struct FileManager {
    document: Document,
    autosave: Autosave,
    maps: Option<PathBuf>,
    recent_file: Option<PathBuf>,
    recent: Vec<PathBuf>,
    prompt: Option<FilePrompt>,
    /// Waits until the changes have been saved or discarded.
    pending: Option<PendingAction>,
    outcome: Option<FileOutcome>,
    written: Option<(FileFormat, PathBuf)>,
}

impl FileManager {
    /// `maps` is the user's folder of maps, and `own` the editor's, for autosaves and recent files.
    pub fn start(path: Option<&Path>, maps: Option<PathBuf>, own: Option<&Path>) -> (Self, Level) {
        let recent_file = own.map(|own| own.join("recent.txt"));
        let mut files = Self {
            document: Document::default(),
            autosave: Autosave::new(own.map(|own| own.join("autosave"))),
            maps,
            recent: recent_file.as_deref().map(path_list::read).unwrap_or_default(),
            recent_file,
            prompt: None,
            pending: None,
            outcome: None,
            written: None,
        };
        files.offer_recovery();
        match path.map(Document::open_or_create) {
            Some(Ok(document)) => files.adopt(document),
            Some(Err(error)) => files.fail(&error),
            None => {}
        }
        let level = files.document.saved().clone();
        (files, level)
    }

    pub fn name(&self) -> String {
        self.document.name()
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.document.path()
    }

    /// The script beside the map's file.
    pub fn mode(&self) -> Option<PathBuf> {
        bolo_store::modes::beside(self.path()?)
    }

    /// Where a file is saved unless the user says otherwise.
    pub fn folder(&self) -> PathBuf {
        let beside = || Some(self.path()?.parent()?.to_owned());
        self.maps.clone().or_else(beside).unwrap_or_else(|| ".".into())
    }

    pub fn recent(&self) -> &[PathBuf] {
        &self.recent
    }

    pub fn is_unsaved(&self, level: &Level) -> bool {
        self.document.differs_from(level)
    }

    pub fn prompt(&self) -> Option<&FilePrompt> {
        self.prompt.as_ref()
    }

    pub fn take_outcome(&mut self) -> Option<FileOutcome> {
        self.outcome.take()
    }

    pub fn take_written(&mut self) -> Option<(FileFormat, PathBuf)> {
        self.written.take()
    }

    /// Performs the action, after asking about any unsaved changes.
    pub fn request(&mut self, pending: PendingAction, level: &Level) {
        self.pending = Some(pending);
        if self.is_unsaved(level) {
            self.prompt = Some(FilePrompt::Unsaved)
        } else {
            self.proceed()
        }
    }

    /// Performs the pending action, discarding any unsaved changes.
    pub fn proceed(&mut self) {
        self.prompt = None;
        let Some(pending) = self.pending.take() else { return };
        let outcome = match pending {
            PendingAction::New => self.edit(Document::default()),
            PendingAction::Open(path) => match Document::open(&path) {
                Ok(document) => self.edit(document),
                Err(error) => return self.fail(&error),
            },
            PendingAction::Leave => FileOutcome::Leave,
            PendingAction::Quit => FileOutcome::Quit,
        };
        self.autosave.discard();
        self.outcome = Some(outcome);
    }

    pub fn cancel(&mut self) {
        (self.prompt, self.pending) = (None, None);
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        tracing::info!("showing an error: {error:#}");
        (self.prompt, self.pending) = (Some(FilePrompt::Error(format!("{error:#}"))), None);
    }

    pub fn save(&mut self, level: &Level) {
        match self.path().cloned() {
            Some(path) => self.write_unless_overwriting(FileFormat::Map, path, level),
            None => self.ask_name(FileFormat::Map),
        }
    }

    pub fn ask_name(&mut self, format: FileFormat) {
        self.prompt = Some(FilePrompt::Name(format));
    }

    pub fn save_as(&mut self, format: FileFormat, path: &Path, level: &Level) {
        self.write_unless_overwriting(format, with_extension(path, format.extension()), level);
    }

    fn write_unless_overwriting(&mut self, format: FileFormat, path: PathBuf, level: &Level) {
        if !self.document.would_overwrite(&path) {
            return self.write(format, path, level);
        }
        match format.kind().check_writable(&path) {
            Ok(()) => self.prompt = Some(FilePrompt::Replace(format, path)),
            Err(error) => self.fail(&error),
        }
    }

    /// Writes the file without asking, then performs any pending action.
    pub fn write(&mut self, format: FileFormat, path: PathBuf, level: &Level) {
        if let Some(maps) = self.maps.as_ref().filter(|maps| path.starts_with(maps)) {
            // If this fails, so does the write, which says why.
            storage::create_folder(maps).ok();
        }
        let written = match format {
            FileFormat::Map => self.document.save(level, &path),
            FileFormat::Picture => pictures::export(&level.map, &path),
        };
        if let Err(error) = written {
            return self.fail(&error);
        }
        if format == FileFormat::Map {
            self.autosave.discard();
            self.remember();
        }
        self.written = Some((format, path));
        self.proceed();
    }

    /// Answers [`FilePrompt::Recover`] with yes.
    pub fn recover(&mut self) {
        let Some(FilePrompt::Recover(recovery)) = self.prompt.take() else { return };
        let level = match recovery.level() {
            Ok(level) => level,
            Err(error) => return self.fail(&error),
        };
        let origin = recovery.origin();
        let on_disk = origin.as_deref().map(Document::open).and_then(Result::ok);
        self.adopt(on_disk.unwrap_or_else(|| Document::blank(origin)));
        self.autosave.adopt(recovery);
        self.outcome = Some(FileOutcome::Edit(level.into()));
    }

    /// Answers [`FilePrompt::Recover`] by deleting the recovery file.
    pub fn discard_recovery(&mut self) {
        if let Some(FilePrompt::Recover(recovery)) = self.prompt.take() {
            recovery.discard();
        }
    }

    fn offer_recovery(&mut self) {
        self.prompt = self.autosave.abandoned().map(FilePrompt::Recover);
    }

    /// Call it often, between strokes.
    pub fn autosave(&mut self, level: &Level, now: Instant) {
        self.autosave.update(&self.document, level, now);
    }

    pub fn autosave_now(&mut self, level: &Level) {
        self.autosave.flush(&self.document, level);
    }

    pub fn is_autosave_due(&self) -> bool {
        self.autosave.is_due()
    }

    pub fn autosave_problem(&self) -> Option<&str> {
        self.autosave.problem.as_deref()
    }

    fn edit(&mut self, document: Document) -> FileOutcome {
        self.adopt(document);
        FileOutcome::Edit(self.document.saved().clone().into())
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
        self.recent = all.filter(|path| storage::is_file(path)).take(MAX_RECENT_FILES).collect();
        // The list is a convenience, and no reason to interrupt.
        if let Err(error) = path_list::write(file, &self.recent) {
            tracing::info!(?file, "cannot write the list of recent maps: {error:#}");
        }
    }
}
