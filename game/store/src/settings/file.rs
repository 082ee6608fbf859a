//! The settings file, which the game shares with the user's editor and with its other windows.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Settings, reading, writing};
use crate::{atomic, places};

const MOST_KIB: usize = 64;
/// Between looks at the file, so that a dragged slider is not a write a frame.
const REST: Duration = Duration::from_millis(500);

pub struct SettingsFile {
    path: Option<PathBuf>,
    /// What differs from these is the game's own change, still to be saved.
    agreed: Settings,
    problem: Option<String>,
    last_look: Instant,
}

impl SettingsFile {
    /// The user's own. It never fails: what cannot be read takes its default.
    pub fn open() -> (Self, Settings) {
        Self::at(places::settings_file())
    }

    /// What is wrong with the user's file, for a command that only reads it.
    pub fn check() -> Option<String> {
        let path = places::settings_file()?;
        let text = load(&path).map_err(|error| format!("{error:#}"));
        let flaw = match text.and_then(|text| reading::read(&text)) {
            Ok(reading) => summary(&[reading.faults, reading.strangers].concat())?,
            Err(fault) => fault,
        };
        Some(format!("{}, {flaw}", path.display()))
    }

    pub(super) fn at(path: Option<PathBuf>) -> (Self, Settings) {
        let mut settings = Settings::default();
        let mut file =
            Self { path, agreed: settings.clone(), problem: None, last_look: Instant::now() };
        file.exchange(&mut settings);
        (file, settings)
    }

    /// What is wrong with the file, in words for the player.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Writes what the game has changed, and only that. A broken file is left alone.
    pub fn save(&mut self, settings: &Settings) {
        if self.has_unsaved(settings) && self.merge(settings).is_some_and(|merge| merge.is_saved) {
            self.agreed = settings.clone();
        }
    }

    /// Saves, and takes in changes made from outside. Call it every frame: it seldom acts.
    pub fn sync(&mut self, settings: &mut Settings) {
        if self.last_look.elapsed() >= REST {
            self.exchange(settings);
        }
    }

    pub(super) fn exchange(&mut self, settings: &mut Settings) {
        self.last_look = Instant::now();
        if let Some(Merge { found, merged, is_saved }) = self.merge(settings) {
            self.agreed = if is_saved { merged.clone() } else { found };
            *settings = merged;
        }
        settings.file_problem.clone_from(&self.problem);
    }

    fn has_unsaved(&self, settings: &Settings) -> bool {
        settings.bindings != self.agreed.bindings
            || !settings.changes_since(&self.agreed).is_empty()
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
        let (reading, text) = match text.and_then(|text| Ok((reading::read(&text)?, text))) {
            Ok(both) => both,
            Err(fault) => {
                self.problem = broken(&fault);
                return None;
            }
        };
        let mut merged = reading.settings.clone();
        merged.replay(&self.agreed, ours);
        let mut is_saved = reading.faults.is_empty();
        self.problem = match summary(&reading.faults) {
            Some(fault) => broken(&fault),
            None => summary(&reading.strangers).map(|stranger| format!("{shown}, {stranger}.")),
        };
        if is_saved
            && merged != reading.settings
            && let Err(error) = store(path, &text, &merged)
        {
            self.problem = Some(format!("{shown} could not be saved: {error:#}."));
            is_saved = false;
        }
        Some(Merge { found: reading.settings, merged, is_saved })
    }
}

struct Merge {
    /// As the file had them.
    found: Settings,
    /// With the game's own changes on top.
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
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(writing::first_text()),
        found => ensure!(found.context(UNREADABLE)?.is_file(), "which is not an ordinary file"),
    }
    let (mut bytes, most) = (Vec::new(), MOST_KIB * 1024);
    let file = File::open(path).context(UNREADABLE)?;
    file.take(most as u64 + 1).read_to_end(&mut bytes).context(UNREADABLE)?;
    ensure!(bytes.len() <= most, "which is over the limit of {MOST_KIB} KiB");
    String::from_utf8(bytes).map_err(|error| {
        let line = reading::line_after(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        anyhow!("line {line}: the text must be saved as UTF-8")
    })
}

fn store(path: &Path, text: &str, settings: &Settings) -> Result<()> {
    let text = writing::revised(text, settings)?;
    ensure!(text.len() <= MOST_KIB * 1024, "it would be over the limit of {MOST_KIB} KiB");
    fs::create_dir_all(path.parent().context("it is not in a folder")?)?;
    atomic::write(path, text.as_bytes())
}
