//! Reading recordings, and the folder of recent games that the client keeps by itself.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bolo_core::recording::{self, Error, MOST_BYTES, ReplaySummary};
use bolo_core::replay::Replay;

use crate::{storage, user_dirs};

pub const EXTENSION: &str = "bolorec";
/// The name of an automatic recording: the time in UTC, then random digits. `#` is a hexadecimal
/// digit.
const AUTOMATIC_NAME: &str = "game-####-##-##T######Z-####";

pub fn open(path: &Path) -> Result<Replay> {
    read(path).and_then(|bytes| Ok(Replay::open(bytes)?)).with_context(|| cannot_play(path))
}

pub fn summarise(path: &Path) -> Result<ReplaySummary> {
    read(path).and_then(|bytes| Ok(ReplaySummary::of(&bytes)?)).with_context(|| cannot_play(path))
}

pub fn cannot_play(path: &Path) -> String {
    format!("cannot play the recording {}", path.display())
}

/// Reads a recording whole, or only the start of any other file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let ((mut file, stated), mut bytes) = (storage::open(path)?, Vec::new());
    (&mut file).take(64).read_to_end(&mut bytes)?;
    if recording::is_recording(&bytes) {
        ensure!(stated <= MOST_BYTES, Error::TooLarge);
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Where to record a game that starts now, if the user has a home. The recorder makes the folder.
pub fn fresh_path() -> Option<PathBuf> {
    Some(user_dirs::recordings()?.join(fresh_name()?))
}

fn fresh_name() -> Option<String> {
    let time = humantime::format_rfc3339_seconds(crate::now()).to_string().replace(':', "");
    Some(format!("game-{time}-{:04x}.{EXTENSION}", getrandom::u32().ok()? as u16))
}

/// Every recording in the folder of recent games, whoever put it there, newest first.
pub fn list() -> Vec<PathBuf> {
    let found = user_dirs::recordings().map(|folder| newest_first(&folder)).unwrap_or_default();
    found.into_iter().map(|(path, _)| path).collect()
}

/// Deletes the oldest recent games until the rest fit. It spares any that is being written, and
/// any that has been given another name.
pub fn prune(limit_bytes: u64) {
    user_dirs::recordings().into_iter().for_each(|folder| prune_in(&folder, limit_bytes));
}

fn prune_in(folder: &Path, limit_bytes: u64) {
    let mut total = 0;
    for (path, bytes) in
        newest_first(folder).into_iter().filter(|(path, _)| has_automatic_name(path))
    {
        total += bytes;
        if total > limit_bytes && !is_being_written(&path) {
            // One that cannot be deleted now is tried again after the next game.
            match storage::remove_file(&path) {
                Ok(()) => tracing::info!(?path, "deleted an old recording"),
                Err(error) => tracing::info!(?path, %error, "cannot delete an old recording"),
            }
        }
    }
}

/// The recordings in `folder` and their sizes.
fn newest_first(folder: &Path) -> Vec<(PathBuf, u64)> {
    let mut found = storage::list(folder);
    found.retain(|it| {
        it.is_file && it.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
    });
    found.sort_by_key(|it| (it.modified, it.path.clone()));
    found.into_iter().rev().map(|it| (it.path, it.bytes)).collect()
}

/// A very long game's earlier parts have a number after a dot.
fn has_automatic_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (name, part) = stem.split_once('.').unwrap_or((&stem, "1"));
    let fits = |(c, wanted): (char, char)| c == wanted || wanted == '#' && c.is_ascii_hexdigit();
    name.len() == AUTOMATIC_NAME.len()
        && name.chars().zip(AUTOMATIC_NAME.chars()).all(fits)
        && part.parse::<u32>().is_ok()
}

/// A recorder holds a lock on its file.
fn is_being_written(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

#[test]
fn pruning_takes_the_oldest_of_its_own_that_nobody_is_writing() {
    let folder = tempfile::tempdir().unwrap();
    let own = |n: u8| format!("game-2026-01-01T00000{n}Z-00af.bolorec");
    let names = ["best.bolorec".to_owned(), own(1), own(2), own(3), fresh_name().unwrap()];
    let files = (0..).zip(&names).map(|(second, name)| {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_len(100).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(second)).unwrap();
        file
    });
    let files: Vec<_> = files.collect();
    files[1].lock().unwrap();
    prune_in(folder.path(), 250);
    let left: Vec<_> = newest_first(folder.path()).into_iter().map(|(path, _)| path).collect();
    assert_eq!(left, [4, 3, 1, 0].map(|index| folder.path().join(&names[index])));
}
