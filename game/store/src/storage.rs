//! Files on a disk. A browser has the same functions for its storage.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
pub use std::path::absolute;

pub use fs::{create_dir_all as create_folder, remove_dir_all as remove_folder, remove_file};

use crate::Entry;

/// Links are followed.
pub fn entry(path: &Path) -> io::Result<Entry> {
    let found = path.metadata()?;
    let modified = found.modified().unwrap_or(std::time::UNIX_EPOCH);
    Ok(Entry { path: path.to_owned(), is_file: found.is_file(), bytes: found.len(), modified })
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// A folder that is missing has nothing in it.
pub fn list(folder: &Path) -> Vec<Entry> {
    folder.read_dir().into_iter().flatten().flatten().flat_map(|it| entry(&it.path())).collect()
}

/// Gives the length that the file states, too. It refuses pipes and devices, which may never answer
/// or never end.
pub(crate) fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    // Asked first, since opening a pipe waits for a writer.
    let found = fs::metadata(path)?;
    if found.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else if found.is_file() {
        Ok((File::open(path)?, found.len()))
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}

/// Differs between the copies of the game that are running.
pub fn instance() -> u32 {
    std::process::id()
}

/// Keeps other copies of the game from taking a folder, until it is dropped.
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        let file =
            File::options().create(true).append(true).read(true).open(folder.join("lock"))?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }
}
