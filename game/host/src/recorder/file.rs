//! The file that is recorded to. Its path always has the newest recording, and none is destroyed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bolo_core::recording::{self, MOST_BYTES};
use bolo_core::session::Session;

use crate::Error;

/// After this much a new file is begun, so that each stays quick to open.
const PART_BYTES: u64 = MOST_BYTES / 4;
/// A power cut loses no more than this. Any oftener would wear a small server's memory card.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

pub struct RecordingFile {
    /// As it was given, for messages.
    path: PathBuf,
    part: Part,
    part_bytes: u64,
}

/// Bytes on their way from a session to the disk.
pub struct Batch {
    bytes: Vec<u8>,
    /// The start of the next file, if those end this one.
    next: Option<Vec<u8>>,
}

impl RecordingFile {
    /// Has `session` start recording, and makes sure that the file can be written.
    pub fn create(path: &Path, session: &mut Session) -> Result<Self, Error> {
        session.record();
        let part = Part::create(path, &session.take_recorded()).map_err(|cause| {
            session.finish_recording();
            failure(path, cause)
        })?;
        Ok(Self { path: path.to_owned(), part, part_bytes: PART_BYTES })
    }

    /// Takes what has been recorded, without touching the disk.
    pub fn collect(&self, session: &mut Session) -> Batch {
        if self.part.path.is_none() || self.part.length < self.part_bytes {
            return Batch { bytes: session.take_recorded(), next: None };
        }
        let bytes = session.finish_recording();
        session.record();
        Batch { bytes, next: Some(session.take_recorded()) }
    }

    pub fn write(&mut self, batch: Batch) -> Result<(), Error> {
        let written = self.part.append(&batch.bytes).and_then(|()| {
            let Some(start) = batch.next else { return Ok(()) };
            self.part.sync()?;
            // It is this station's own lock that would keep the file from being moved aside.
            let _ = self.part.file.unlock();
            Part::create(&self.path, &start).map(|next| self.part = next)
        });
        written.map_err(|cause| failure(&self.path, cause))
    }

    /// `rest` is what [`Session::finish_recording`] gave.
    pub fn finish(mut self, rest: &[u8]) -> Result<(), Error> {
        let written = self.part.append(rest).and_then(|()| self.part.sync());
        written.map_err(|cause| failure(&self.path, cause))
    }
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::Recording { path: path.to_owned(), cause }
}

struct Part {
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
    fn create(path: &Path, start: &[u8]) -> io::Result<Self> {
        let (is_new, mut earlier) = (!path.exists(), None);
        let (file, path) = if is_new || path.is_file() {
            let mut file = open_locked(path)?;
            let path = path.canonicalize()?;
            if holds_play(&file)? {
                let aside = unused_name(&path)?;
                fs::rename(&path, &aside)?;
                tracing::warn!("the recording in {} is now {}", path.display(), aside.display());
                (file, earlier) = (open_locked(&path)?, Some(aside));
            }
            file.set_len(0)?;
            io::Seek::rewind(&mut file)?;
            (file, Some(path))
        } else {
            (File::options().write(true).open(path)?, None)
        };
        let mut part = Self { file, path, earlier, is_new, length: 0, synced_at: Instant::now() };
        part.append(start)?;
        Ok(part)
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.length += bytes.len() as u64;
        let is_due = !bytes.is_empty() && self.synced_at.elapsed() >= SYNC_INTERVAL;
        if is_due { self.sync() } else { Ok(()) }
    }

    fn sync(&mut self) -> io::Result<()> {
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

/// On a file system that has no locks, it does without.
fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another game is recording there")),
        _ => Ok(file),
    }
}

/// It is an error if the file holds anything but a recording.
fn holds_play(file: &File) -> io::Result<bool> {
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
        path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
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

#[test]
fn a_long_recording_goes_on_in_files_that_each_play() {
    let map = bolo_core::map::Map::read(include_bytes!("../../../../maps/kestrel-island.map"));
    let mut session = Session::found(&map.unwrap(), Default::default(), 1);
    session.enlist_player(bolo_core::text::Name::new("Ada"));
    let folder = tempfile::tempdir().unwrap();
    let mut file = RecordingFile::create(&folder.path().join("a.rec"), &mut session).unwrap();
    file.part_bytes = 100;
    let mut digests = Vec::new();
    for _ in 0..3 {
        (0..50).for_each(|_| session.tick_alone());
        digests.push(session.world().unwrap().digest());
        file.write(file.collect(&mut session)).unwrap();
    }
    file.finish(&session.finish_recording()).unwrap();
    for (name, second) in [("a.1.rec", 1), ("a.2.rec", 2), ("a.rec", 2)] {
        let mut replay = recording::Replay::open(fs::read(folder.path().join(name)).unwrap());
        let replay = replay.as_mut().unwrap();
        replay.seek(Duration::MAX);
        assert_eq!((replay.world().digest(), replay.was_cut_off()), (digests[second], false));
    }
}
