//! Takes a session's recording to disk, on a thread that the ring never waits for.

mod file;
mod narrator;

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use file::RecordingFile;
pub use narrator::Narrator;
use parking_lot::Mutex;

use crate::table::Table;
use crate::{Error, Plan};

/// A crash loses no more play than this.
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);

/// Dropping it finishes the file, and waits for that.
pub(crate) struct Recorder {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Recorder {
    /// None if the plan asks for no recording, or can do without one that cannot be made.
    pub(crate) fn start(plan: &Plan, table: &Arc<Mutex<Table>>) -> Result<Option<Self>, Error> {
        let Some(path) = &plan.record else { return Ok(None) };
        let is_optional = plan.record_is_optional;
        let file = match RecordingFile::create(path, &mut table.lock().session) {
            Err(error) if is_optional => {
                tracing::warn!("{error}");
                return Ok(None);
            }
            created => created?,
        };
        let ((stop, stopped), table) = (mpsc::channel(), table.clone());
        let keep_up = move |mut file: RecordingFile, table: &Mutex<Table>| {
            while stopped.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let batch = file.collect(&mut table.lock().session);
                file.write(batch).inspect_err(|error| {
                    tracing::warn!("{error}. The game goes on, unrecorded");
                })?;
            }
            let rest = table.lock().session.finish_recording();
            file.finish(&rest)
        };
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || {
            if let Err(error) = keep_up(file, &table) {
                let mut table = table.lock();
                table.session.finish_recording();
                if !is_optional {
                    table.failure.get_or_insert(error);
                }
            }
        });
        Ok(Some(Self { stop, thread: Some(thread.map_err(Error::Thread)?) }))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // It has gone already if the disk failed it.
        let _ = self.stop.send(());
        drop(self.thread.take().map(JoinHandle::join));
    }
}
