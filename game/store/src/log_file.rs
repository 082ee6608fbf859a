//! The rotating log file, which any number of running copies of the game share.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The current file, then the older ones.
const NAMES: [&str; 3] = ["bolo.log", "bolo.1.log", "bolo.2.log"];
/// A file is rotated once it has reached this size.
const ROTATE_AT_BYTES: u64 = 1 << 20;
const MAX_LINE_BYTES: usize = 2000;
/// An empty file, which is there from a crash until the player has been told of it.
const CRASH_MARKER: &str = "crashed";

/// Appends lines to `bolo.log`, and rotates it when it is full.
///
/// The file is opened again for each line, so a process never goes on writing to one that another
/// has rotated. Nothing waits for a lock, so a frozen process cannot block the others.
pub struct LogFile {
    folder: PathBuf,
}

impl LogFile {
    /// Creates the folder if need be, and checks that the log can be written.
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let log = Self { folder: folder.to_owned() };
        open_to_append(&log.path())?;
        Ok(log)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(NAMES[0])
    }

    /// Appends one line, cut to a limit. The line is dropped if the log is full and cannot rotate.
    pub fn append(&self, line: &str) -> io::Result<()> {
        if self.size() >= ROTATE_AT_BYTES
            && let Err(error) = self.rotate()
            // Another process may be rotating it just now, so some excess is allowed.
            && self.size() >= 2 * ROTATE_AT_BYTES
        {
            return Err(error);
        }
        let line = line.trim_end();
        let line = format!("{}\n", &line[..line.floor_char_boundary(MAX_LINE_BYTES)]);
        // One write in append mode, so that two processes' lines never mix.
        open_to_append(&self.path())?.write_all(line.as_bytes())
    }

    /// Leaves word for the next window that the log holds the report of a crash.
    pub fn note_crash(&self) -> io::Result<()> {
        open_to_append(&self.folder.join(CRASH_MARKER)).map(drop)
    }

    /// Whether there has been a crash since this was last asked.
    pub fn take_crash(&self) -> bool {
        fs::remove_file(self.folder.join(CRASH_MARKER)).is_ok()
    }

    fn size(&self) -> u64 {
        self.path().metadata().map_or(0, |metadata| metadata.len())
    }

    fn rotate(&self) -> io::Result<()> {
        let lock = open_to_append(&self.folder.join("lock"))?;
        lock.try_lock()?;
        // Another process may have rotated it before the lock was taken.
        if self.size() >= ROTATE_AT_BYTES {
            let paths = NAMES.map(|name| self.folder.join(name));
            for pair in paths.windows(2).rev().filter(|pair| pair[0].exists()) {
                fs::rename(&pair[0], &pair[1])?;
            }
        }
        Ok(())
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    // Opening a named pipe could block.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut options = OpenOptions::new();
    // The log holds other players' names and addresses.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Windows locks only a file that is open for reading too.
    options.create(true).append(true).read(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Appends `count` numbered lines of 1,000 bytes.
    fn fill(log: &LogFile, writer: usize, count: usize) {
        for number in 0..count {
            log.append(&format!("{writer} {number:997}")).ok();
        }
    }

    /// The numbers of one writer's lines, oldest first.
    fn numbers(folder: &Path, writer: usize) -> Vec<usize> {
        let read = |name| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let text: String = NAMES.into_iter().rev().map(read).collect();
        assert!(text.lines().all(|line| line.len() == 999));
        let own = text.lines().filter_map(|line| line.strip_prefix(&format!("{writer} ")));
        own.map(|number| number.trim().parse().unwrap()).collect()
    }

    #[test]
    fn three_small_files_keep_the_latest_lines() {
        let folder = tempfile::tempdir().unwrap();
        fill(&LogFile::open(folder.path()).unwrap(), 0, 6000);
        let kept = numbers(folder.path(), 0);
        assert!((2000..3200).contains(&kept.len()), "{}", kept.len());
        assert_eq!(kept, Vec::from_iter(6000 - kept.len()..6000));
        assert_eq!(folder.path().read_dir().unwrap().count(), NAMES.len() + 1);
    }

    #[test]
    fn writers_that_share_a_rotation_lose_and_mix_no_line() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                let log = LogFile::open(folder.path()).unwrap();
                scope.spawn(move || fill(&log, writer, 500));
            }
        });
        assert!(folder.path().join(NAMES[1]).exists());
        for writer in 0..4 {
            assert_eq!(numbers(folder.path(), writer), Vec::from_iter(0..500));
        }
    }

    #[test]
    fn a_process_that_froze_while_rotating_blocks_nobody_and_the_size_stays_bounded() {
        let folder = tempfile::tempdir().unwrap();
        let lock = File::create(folder.path().join("lock")).unwrap();
        lock.lock().unwrap();
        let log = LogFile::open(folder.path()).unwrap();
        fill(&log, 0, 3000);
        assert!(log.size() < 2 * ROTATE_AT_BYTES + 1000);
        drop(lock);
        log.append("again").unwrap();
        assert_eq!(fs::read_to_string(log.path()).unwrap(), "again\n");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let folder = tempfile::tempdir().unwrap();
        let log = LogFile::open(folder.path()).unwrap();
        log.append(&"€".repeat(5000)).unwrap();
        assert_eq!(fs::read_to_string(log.path()).unwrap(), "€".repeat(666) + "\n");
    }
}
