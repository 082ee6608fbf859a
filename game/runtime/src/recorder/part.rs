//! One open file of a recording. Its path always has the newest recording, and none is destroyed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bolo_core::recording;

/// A power cut loses no more than this. Any oftener would wear a small server's memory card.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Part {
    file: File,
    /// With links followed. There is none for a pipe or a device, which is only written to.
    path: Option<PathBuf>,
    /// Where the recording that had this path is now.
    earlier: Option<PathBuf>,
    is_new: bool,
    length: u64,
    synced_at: Instant,
}

impl Part {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let (is_new, mut earlier) = (!path.exists(), None);
        let (file, path) = if is_new || path.is_file() {
            let mut file = open_locked(path)?;
            let path = path.canonicalize()?;
            if has_recorded_play(&file)? {
                let aside = unused_name(&path)?;
                fs::rename(&path, &aside)?;
                tracing::warn!("the recording in {} is now {}", path.display(), aside.display());
                (file, earlier) = (open_locked(&path)?, Some(aside));
            }
            file.set_len(0)?;
            io::Seek::rewind(&mut file)?;
            (file, Some(path))
        } else {
            (open_stream(path)?, None)
        };
        Ok(Self { file, path, earlier, is_new, length: 0, synced_at: Instant::now() })
    }

    /// Whether it has this many bytes, and another file can take its place.
    pub(super) fn has_reached(&self, bytes: u64) -> bool {
        self.path.is_some() && self.length >= bytes
    }

    /// Takes from `bytes` as much as it writes, so that after an error the rest can follow on.
    pub(super) fn append(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let is_sync_due = !bytes.is_empty() && self.synced_at.elapsed() >= SYNC_INTERVAL;
        while !bytes.is_empty() {
            let written = match self.file.write(bytes) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                written => written?,
            };
            bytes.drain(..written);
            self.length += written as u64;
        }
        if is_sync_due { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> io::Result<()> {
        self.synced_at = Instant::now();
        if self.path.is_some() { self.file.sync_data() } else { Ok(()) }
    }
}

impl Drop for Part {
    /// A station that never got into a game leaves things as it found them, if it can.
    fn drop(&mut self) {
        let is_blank = self.file.metadata().is_ok_and(|facts| recording::is_blank(facts.len()));
        match (self.path.as_ref().filter(|_| is_blank), &self.earlier) {
            (Some(path), Some(earlier)) => drop(fs::rename(earlier, path)),
            (Some(path), None) if self.is_new => drop(fs::remove_file(path)),
            _ => {}
        }
    }
}

/// A pipe or a device. A write to one that is full fails with `WouldBlock`, and does not wait.
fn open_stream(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).open(path)?;
    #[cfg(unix)]
    rustix::fs::fcntl_setfl(&file, rustix::fs::OFlags::NONBLOCK)?;
    Ok(file)
}

/// On a file system that has no locks, it does without.
fn open_locked(path: &Path) -> io::Result<File> {
    if path.metadata().is_ok_and(|found| found.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another game is recording there")),
        _ => Ok(file),
    }
}

/// It is an error if the file holds anything but a recording.
fn has_recorded_play(file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(64).read_to_end(&mut start)?;
    if start.is_empty() || recording::is_recording(&start) {
        return Ok(!recording::is_blank(file.metadata()?.len()));
    }
    Err(io::Error::other("a file that is not a recording is there already"))
}

/// For `game.bolorec`, `game.1.bolorec` or the number after the highest that is there.
fn unused_name(path: &Path) -> io::Result<PathBuf> {
    let numbered = |number: u64| {
        let mut name = OsString::from(path.file_stem().unwrap_or_default());
        name.push(format!(".{number}"));
        if let Some(extension) = path.extension() {
            name.extend([".".as_ref(), extension]);
        }
        path.with_file_name(name)
    };
    let mut highest = 0;
    for entry in fs::read_dir(path.parent().unwrap_or(path))? {
        let sibling = entry?.path();
        let name = sibling.file_name().unwrap_or_default().to_string_lossy();
        let numbers = name.split('.').filter_map(|word| word.parse().ok());
        highest = numbers.filter(|&number| numbered(number) == sibling).fold(highest, u64::max);
    }
    let next = highest.checked_add(1).map(numbered);
    next.ok_or_else(|| io::Error::other("no number is left for the recording that is there"))
}
