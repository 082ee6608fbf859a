//! The settings file, which the game shares with the user's editor and with its other windows.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use web_time::Instant;

use super::{KeyboardLayout, Settings, reading, writing};
use crate::{atomic, storage, typed_file, user_dirs};

const MAX_KIB: usize = 64;
/// The least time between reads of the file, so that dragging a slider does not write every frame.
const SYNC_INTERVAL: Duration = Duration::from_millis(500);

/// Keeps the settings in memory and in the file in step, merging changes from both.
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// What the names of keys mean in a file of version 1.
    old_names: KeyboardLayout,
    /// The settings at the last sync. Any difference from these is still to be saved.
    last_synced: Settings,
    problem: Option<String>,
    last_sync: Instant,
}

impl SettingsFile {
    /// The user's own. It never fails: what cannot be read takes its default.
    pub fn open() -> (Self, Settings) {
        Self::open_on(KeyboardLayout::default())
    }

    /// The same, for a caller that uses the bindings. On Linux, give the keyboard's first layout.
    pub fn open_on(old_names: KeyboardLayout) -> (Self, Settings) {
        Self::at(user_dirs::settings_file(), old_names)
    }

    /// What is wrong with the user's file, for a command that only reads it.
    pub fn check() -> Option<String> {
        let path = user_dirs::settings_file()?;
        let text = load(&path).map_err(|error| format!("{error:#}"));
        let flaw = match text.and_then(|text| reading::read(&text, &KeyboardLayout::default())) {
            Ok(reading) => summary(&[reading.errors, reading.unknown_keys].concat())?,
            Err(fault) => fault,
        };
        Some(format!("{}, {flaw}", path.display()))
    }

    pub(super) fn at(path: Option<PathBuf>, old_names: KeyboardLayout) -> (Self, Settings) {
        let mut settings = Settings::default();
        let mut file = Self {
            path,
            old_names,
            last_synced: settings.clone(),
            problem: None,
            last_sync: Instant::now(),
        };
        file.sync_now(&mut settings);
        (file, settings)
    }

    /// What is wrong with the file, in words for the player.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Writes what the game has changed, and only that. A broken file is left alone.
    pub fn save(&mut self, settings: &Settings) {
        if self.has_unsaved(settings) && self.merge(settings).is_some_and(|merge| merge.is_saved) {
            self.last_synced = settings.clone();
        }
    }

    /// Saves changes and loads edits from outside, at most once in `SYNC_INTERVAL`. Call it every
    /// frame.
    pub fn sync(&mut self, settings: &mut Settings) {
        if self.last_sync.elapsed() >= SYNC_INTERVAL {
            self.sync_now(settings);
        }
    }

    pub(super) fn sync_now(&mut self, settings: &mut Settings) {
        self.last_sync = Instant::now();
        if let Some(Merge { found, merged, is_saved }) = self.merge(settings) {
            self.last_synced = if is_saved { merged.clone() } else { found };
            *settings = Settings { layout: std::mem::take(&mut settings.layout), ..merged };
        }
        settings.file_problem.clone_from(&self.problem);
    }

    fn has_unsaved(&self, settings: &Settings) -> bool {
        settings.bindings != self.last_synced.bindings
            || !settings.changes_since(&self.last_synced).is_empty()
    }

    /// None if nothing could be read.
    fn merge(&mut self, ours: &Settings) -> Option<Merge> {
        let Some(path) = &self.path else {
            self.problem = Some("Settings are not saved: there is no home folder.".to_owned());
            return None;
        };
        let shown = path.display();
        let broken = |fault: &str| {
            Some(format!("{shown}, {fault}. Changes are not saved until the file is mended."))
        };
        let has_unsaved = self.has_unsaved(ours);
        // Two windows must not both read and then both write. Where a folder cannot be locked, as
        // on Windows, the moment between the two is left open.
        let folder = path.parent().filter(|_| has_unsaved).and_then(|at| File::open(at).ok());
        if let Some(Err(fs::TryLockError::WouldBlock)) = folder.as_ref().map(File::try_lock) {
            return None;
        }
        let text = load(path).map_err(|error| format!("{error:#}"));
        let (reading, text) =
            match text.and_then(|text| Ok((reading::read(&text, &self.old_names)?, text))) {
                Ok(both) => both,
                Err(fault) => {
                    self.problem = broken(&fault);
                    return None;
                }
            };
        let mut merged = reading.settings.clone();
        merged.apply_changes(&self.last_synced, ours);
        let mut is_saved = reading.errors.is_empty();
        self.problem = match summary(&reading.errors) {
            Some(fault) => broken(&fault),
            None => {
                summary(&reading.unknown_keys).map(|unknown_key| format!("{shown}, {unknown_key}."))
            }
        };
        if is_saved
            && merged != reading.settings
            && let Err(error) = store(path, &text, &merged, &self.old_names)
        {
            self.problem = Some(format!("{shown} could not be saved: {error:#}."));
            is_saved = false;
        }
        Some(Merge { found: reading.settings, merged, is_saved })
    }
}

struct Merge {
    /// The settings that the file held.
    found: Settings,
    /// The file's settings with the game's changes applied.
    merged: Settings,
    is_saved: bool,
}

fn summary(flaws: &[String]) -> Option<String> {
    match flaws {
        [] => None,
        [only] => Some(only.clone()),
        [first, others @ ..] => Some(format!("{first} (and {} more)", others.len())),
    }
}

fn load(path: &Path) -> Result<String> {
    const UNREADABLE: &str = "which cannot be read";
    match storage::entry(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(writing::default_text()),
        found => ensure!(found.context(UNREADABLE)?.is_file, "which is not an ordinary file"),
    }
    typed_file::read(path, MAX_KIB)
}

fn store(path: &Path, text: &str, settings: &Settings, old_names: &KeyboardLayout) -> Result<()> {
    let text = writing::revised(text, settings, old_names)?;
    ensure!(text.len() <= MAX_KIB * 1024, "it would be over the limit of {MAX_KIB} KiB");
    storage::create_folder(path.parent().context("it is not in a folder")?)?;
    atomic::write(path, text.as_bytes())
}
