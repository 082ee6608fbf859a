//! Which file is being edited, and what it held when it was last read or written.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bolo_core::map::Level;
use bolo_store::storage::{self, absolute};
use bolo_store::{areas, maps};

#[derive(Default)]
pub struct Document {
    path: Option<PathBuf>,
    /// The suggested name, if this is a copy of a bundled map.
    copy_of: Option<String>,
    saved: Level,
}

impl Document {
    /// A file that is there, or else a copy of the bundled map of that name.
    pub fn open(path: &Path) -> Result<Self> {
        let saved = maps::load_level(path)?;
        Ok(if storage::is_file(path) {
            Self { path: Some(absolute(path)?), copy_of: None, saved }
        } else {
            Self { path: None, copy_of: Some(format!("{}-copy", stem(path))), saved }
        })
    }

    /// As [`open`](Self::open), but a name that matches no file or bundled map starts a new map.
    pub fn open_or_create(path: &Path) -> Result<Self> {
        let is_bundled = maps::BUNDLED.iter().any(|(name, _)| path == Path::new(name));
        if path.exists() || is_bundled {
            return Self::open(path);
        }
        let path = with_extension(path, "map");
        if path.exists() { Self::open(&path) } else { Ok(Self::blank(Some(absolute(path)?))) }
    }

    pub fn blank(path: Option<PathBuf>) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.path.as_ref()
    }

    pub fn saved(&self) -> &Level {
        &self.saved
    }

    /// The file's name, without folder or extension.
    pub fn name(&self) -> String {
        let name = self.path.as_deref().map(stem).or_else(|| self.copy_of.clone());
        name.unwrap_or_else(|| "untitled".to_owned())
    }

    pub fn differs_from(&self, level: &Level) -> bool {
        self.saved != *level
    }

    /// Whether `path` holds something other than what this editor read from it or wrote to it.
    pub fn would_overwrite(&self, path: &Path) -> bool {
        let is_as_left = || maps::load_level(path).is_ok_and(|found| found == self.saved);
        let is_taken = storage::is_file(path)
            || maps::is_named_as_map(path) && storage::is_file(&areas::path_beside(path));
        is_taken && !(self.path.as_deref() == Some(path) && is_as_left())
    }

    pub fn save(&mut self, level: &Level, path: &Path) -> Result<()> {
        // A mistake in the areas' file is found first, so that it cannot leave half a save.
        areas::load(path)?;
        // A file that holds this map already keeps its bytes, however another program laid them out.
        if !maps::load(path).is_ok_and(|found| found == level.map) {
            maps::save(&level.map, path)?;
        }
        areas::save(&level.areas, path)?;
        (self.path, self.saved) = (Some(path.to_owned()), level.clone());
        Ok(())
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Adds the extension unless it is there, so that `v1.2` becomes `v1.2.map`.
pub fn with_extension(path: &Path, extension: &str) -> PathBuf {
    let has_it = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    if has_it { path.to_owned() } else { path.with_added_extension(extension) }
}
