//! A recording on its way to a file. What cannot be written yet waits in memory, so a disk that
//! fills and is freed, or a pipe that stalls, leaves no hole.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bolo_core::recording::MOST_BYTES;
use bolo_core::session::Session;

use super::part::Part;
use crate::{Error, Event};

/// After this much a new file is begun, so that each stays quick to open.
const PART_BYTES: u64 = MOST_BYTES / 4;
/// The least time that the reader of a full pipe is given.
const PIPE_TIMEOUT: Duration = Duration::from_secs(1);
const PIPE_RETRY_INTERVAL: Duration = Duration::from_millis(10);

pub struct RecordingFile {
    /// As it was given, for messages.
    path: PathBuf,
    /// None while the next file has yet to be opened.
    part: Option<Part>,
    part_bytes: u64,
    unwritten: Vec<u8>,
    /// The start of the next file, if `unwritten` ends this one.
    next: Option<Vec<u8>>,
    /// Why the last write failed, if it did.
    stopped_by: Option<ErrorKind>,
}

impl RecordingFile {
    /// Opens the file now. For a named pipe, that waits for a reader.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let mut file = Self::deferred(path);
        file.part = Some(Part::open(path).map_err(|cause| file.failure(cause))?);
        Ok(file)
    }

    /// Leaves the file and its folder to be made by the first write that can.
    pub(super) fn deferred(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            part: None,
            part_bytes: PART_BYTES,
            unwritten: Vec::new(),
            next: None,
            stopped_by: None,
        }
    }

    /// Has `session` start recording, without touching the disk.
    pub fn begin(&mut self, session: &mut Session) {
        session.record();
        self.unwritten = session.take_recorded();
    }

    /// Takes what has been recorded, without touching the disk. While earlier bytes wait it takes
    /// nothing: the session bounds what it keeps, and marks any gap that this leaves.
    pub fn collect(&mut self, session: &mut Session) {
        if !self.unwritten.is_empty() || self.next.is_some() {
            return;
        }
        if self.part.as_ref().is_some_and(|part| part.has_reached(self.part_bytes)) {
            self.unwritten = session.finish_recording();
            session.record();
            self.next = Some(session.take_recorded());
        } else {
            self.unwritten = session.take_recorded();
        }
    }

    /// Writes what has been collected, to find out before a game whether that can be done.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.write(|| true).map_err(|cause| self.failure(cause))
    }

    /// Writes what has been collected, and gives an event if writing has stopped or started again.
    /// A full pipe is waited for until `may_give_up`.
    pub fn write_pending(&mut self, may_give_up: impl Fn() -> bool) -> Option<Event> {
        let failure = self.write(may_give_up).err();
        let stopped_by = failure.as_ref().map(io::Error::kind);
        let was_stopped = std::mem::replace(&mut self.stopped_by, stopped_by).is_some();
        let path = self.path.display().to_string();
        match failure {
            Some(cause) if !was_stopped => {
                Some(Event::RecordingStopped { path, reason: in_plain_words(cause).to_string() })
            }
            None if was_stopped => Some(Event::RecordingResumed { path }),
            _ => None,
        }
    }

    /// `rest` is what [`Session::finish_recording`] gave.
    pub fn finish(mut self, rest: Vec<u8>, may_give_up: impl Fn() -> bool) -> Result<(), Error> {
        self.next.as_mut().unwrap_or(&mut self.unwritten).extend(rest);
        let written = self.write(may_give_up);
        let synced = written.and_then(|()| self.part.as_mut().map_or(Ok(()), Part::sync));
        synced.map_err(|cause| self.failure(cause))
    }

    fn write(&mut self, may_give_up: impl Fn() -> bool) -> io::Result<()> {
        // Another reader of a named pipe would start in the middle of a recording.
        if self.stopped_by == Some(ErrorKind::BrokenPipe) {
            return Err(ErrorKind::BrokenPipe.into());
        }
        let deadline = Instant::now() + PIPE_TIMEOUT;
        loop {
            match self.try_write() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if Instant::now() >= deadline && may_give_up() {
                        return Err(error);
                    }
                    std::thread::sleep(PIPE_RETRY_INTERVAL);
                }
                outcome => return outcome,
            }
        }
    }

    fn try_write(&mut self) -> io::Result<()> {
        loop {
            let part = match &mut self.part {
                Some(part) => part,
                None => {
                    self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                    self.part.insert(Part::open(&self.path)?)
                }
            };
            part.append(&mut self.unwritten)?;
            let Some(start) = &mut self.next else { return Ok(()) };
            part.sync()?;
            // Closing the file releases its lock, so that it can be moved aside.
            (self.unwritten, self.next, self.part) = (std::mem::take(start), None, None);
        }
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::Recording { path: self.path.clone(), cause: in_plain_words(cause) }
    }
}

fn in_plain_words(cause: io::Error) -> io::Error {
    let words = match cause.kind() {
        ErrorKind::StorageFull => "the disk is full",
        ErrorKind::WouldBlock => "its reader is not keeping up",
        ErrorKind::BrokenPipe => "its reader has gone",
        _ => return cause,
    };
    io::Error::new(cause.kind(), words)
}

#[cfg(test)]
mod tests {
    use bolo_bots::new_pilot;
    use bolo_core::map::Map;
    use bolo_core::replay::Replay;
    use bolo_core::text::Name;

    use super::*;

    fn session() -> Session {
        let map = Map::read(include_bytes!("../../../../maps/kestrel-island.map")).unwrap();
        let mut session = Session::found(&map, Default::default(), 1, new_pilot);
        session.add_player(Name::new("Ada"));
        session
    }

    fn play_a_second(session: &mut Session, file: &mut RecordingFile) -> Option<Event> {
        for _ in 0..50 {
            session.tick_alone();
        }
        file.collect(session);
        file.write_pending(|| true)
    }

    /// The digest at its end.
    fn play_whole(path: &Path) -> String {
        let mut replay = Replay::open(fs::read(path).unwrap()).unwrap();
        assert!(!replay.was_cut_off());
        replay.seek(Duration::MAX);
        replay.world().digest().to_string()
    }

    #[test]
    fn a_long_recording_goes_on_in_files_that_each_play() {
        let (mut session, folder) = (session(), tempfile::tempdir().unwrap());
        let mut file = RecordingFile::create(&folder.path().join("a.rec")).unwrap();
        file.begin(&mut session);
        file.flush().unwrap();
        file.part_bytes = 100;
        let mut digests = Vec::new();
        for _ in 0..3 {
            assert_eq!(play_a_second(&mut session, &mut file), None);
            digests.push(session.world().unwrap().digest().to_string());
        }
        file.finish(session.finish_recording(), || true).unwrap();
        for (name, second) in [("a.1.rec", 1), ("a.2.rec", 2), ("a.rec", 2)] {
            assert_eq!(play_whole(&folder.path().join(name)), digests[second]);
        }
    }

    #[test]
    fn play_that_cannot_be_written_is_reported_once_and_written_later() {
        let (mut session, folder) = (session(), tempfile::tempdir().unwrap());
        let obstacle = folder.path().join("recordings");
        fs::write(&obstacle, "A file where the folder should be").unwrap();
        let path = obstacle.join("a.rec");
        let mut file = RecordingFile::deferred(&path);
        file.begin(&mut session);
        let mut play = || play_a_second(&mut session, &mut file);
        assert!(matches!([play(), play()], [Some(Event::RecordingStopped { .. }), None]));
        fs::remove_file(&obstacle).unwrap();
        assert!(matches!([play(), play()], [Some(Event::RecordingResumed { .. }), None]));

        file.finish(session.finish_recording(), || true).unwrap();
        assert_eq!(play_whole(&path), session.world().unwrap().digest().to_string());
        let length = Replay::open(fs::read(&path).unwrap()).unwrap().length();
        assert!(length > Duration::from_secs(3), "{length:?}");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_stalled_pipe_is_waited_for_and_its_reader_misses_nothing() {
        use std::io::Read;
        use std::os::fd::AsRawFd;

        let (mut reader, writer) = io::pipe().unwrap();
        let file = RecordingFile::create(Path::new(&format!("/dev/fd/{}", writer.as_raw_fd())));
        drop(writer);
        let (wake, woken) = std::sync::mpsc::channel();
        let reading = std::thread::spawn(move || {
            woken.recv().unwrap();
            let mut read = Vec::new();
            reader.read_to_end(&mut read).map(|_| read)
        });
        // The reader starts only once the writer has thought of giving up.
        let may_give_up = || {
            let _ = wake.send(());
            false
        };
        let bytes: Vec<_> = (0..=250).cycle().take(1 << 21).collect();
        file.unwrap().finish(bytes.clone(), may_give_up).unwrap();
        assert!(reading.join().unwrap().unwrap() == bytes);
    }
}
