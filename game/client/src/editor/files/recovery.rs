//! An autosave: a folder with a plain map file in it, which a running editor keeps locked.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use bolo_core::map::Map;
use bolo_store::maps;

use super::path_list;

const MAP: &str = "draft.map";
/// Lists the file that the work belongs in, if it has one.
const ORIGIN: &str = "origin.txt";

pub struct RecoveryFile {
    folder: PathBuf,
    lock: File,
}

impl RecoveryFile {
    pub fn begin(root: &Path) -> Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let folder = root.join(format!("{}-{}", now.as_nanos(), std::process::id()));
        fs::create_dir_all(&folder)?;
        Self::claim(folder)
    }

    /// The newest recovery file that no running editor has locked.
    pub fn abandoned(root: &Path) -> Option<Self> {
        let folders = root.read_dir().ok()?.flatten().map(|entry| entry.path());
        let mut found: Vec<_> = folders.filter_map(|it| Some((written(&it)?, it))).collect();
        found.sort_by_key(|(written, _)| Reverse(*written));
        found.into_iter().find_map(|(_, folder)| Self::claim(folder).ok())
    }

    fn claim(folder: PathBuf) -> Result<Self> {
        let lock =
            File::options().create(true).append(true).read(true).open(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    pub fn write_map(&self, map: &Map, origin: Option<&PathBuf>) -> Result<()> {
        if self.origin().as_ref() != origin {
            path_list::write(&self.folder.join(ORIGIN), origin.cloned().as_slice())?;
        }
        maps::save(map, &self.folder.join(MAP))
    }

    pub fn map(&self) -> Result<Map> {
        maps::load(&self.folder.join(MAP))
    }

    pub fn origin(&self) -> Option<PathBuf> {
        path_list::read(&self.folder.join(ORIGIN)).pop()
    }

    pub fn age(&self) -> Duration {
        written(&self.folder).and_then(|time| time.elapsed().ok()).unwrap_or_default()
    }

    /// Deletes the recovery file. Merely dropping it leaves it on disk.
    pub fn discard(self) {
        // The map goes first, so that no other editor offers it once the lock is free.
        fs::remove_file(self.folder.join(MAP)).ok();
        drop(self.lock);
        fs::remove_dir_all(self.folder).ok();
    }
}

fn written(folder: &Path) -> Option<SystemTime> {
    folder.join(MAP).metadata().ok()?.modified().ok()
}
