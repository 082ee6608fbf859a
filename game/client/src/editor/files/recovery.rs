//! An autosave: a folder with a plain map file in it, which a running editor keeps locked.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use bolo_core::map::Level;
use bolo_store::storage::{self, FolderLock};
use bolo_store::{areas, maps};

use super::path_list;

const MAP: &str = "draft.map";
/// Lists the file that the work belongs in, if it has one.
const ORIGIN: &str = "origin.txt";

pub struct RecoveryFile {
    folder: PathBuf,
    _lock: FolderLock,
}

impl RecoveryFile {
    pub fn begin(root: &Path) -> Result<Self> {
        let now = bolo_store::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let folder = root.join(format!("{}-{}", now.as_nanos(), storage::instance()));
        storage::create_folder(&folder)?;
        Self::claim(folder)
    }

    /// The newest recovery file that no running editor has locked.
    pub fn abandoned(root: &Path) -> Option<Self> {
        let folders = storage::list(root).into_iter().map(|entry| entry.path);
        let mut found: Vec<_> = folders.filter_map(|it| Some((written(&it)?, it))).collect();
        found.sort_by_key(|(written, _)| Reverse(*written));
        found.into_iter().find_map(|(_, folder)| Self::claim(folder).ok())
    }

    fn claim(folder: PathBuf) -> Result<Self> {
        Ok(Self { _lock: FolderLock::take(&folder)?, folder })
    }

    pub fn write(&self, level: &Level, origin: Option<&PathBuf>) -> Result<()> {
        if self.origin().as_ref() != origin {
            path_list::write(&self.folder.join(ORIGIN), origin.cloned().as_slice())?;
        }
        areas::save(&level.areas, &self.folder.join(MAP))?;
        maps::save(&level.map, &self.folder.join(MAP))
    }

    pub fn level(&self) -> Result<Level> {
        maps::load_level(&self.folder.join(MAP))
    }

    pub fn origin(&self) -> Option<PathBuf> {
        path_list::read(&self.folder.join(ORIGIN)).pop()
    }

    pub fn age(&self) -> Duration {
        written(&self.folder)
            .and_then(|time| bolo_store::now().duration_since(time).ok())
            .unwrap_or_default()
    }

    /// Deletes the recovery file. Merely dropping it leaves it on disk.
    pub fn discard(self) {
        // The map goes first, so that no other editor offers it once the lock is free.
        storage::remove_file(self.folder.join(MAP)).ok();
        let folder = self.unlock();
        storage::remove_folder(folder).ok();
    }

    fn unlock(self) -> PathBuf {
        self.folder
    }
}

fn written(folder: &Path) -> Option<SystemTime> {
    Some(storage::entry(&folder.join(MAP)).ok()?.modified)
}
