//! Takes a session's recording to disk, on a thread that the ring never waits for.

mod file;
mod part;
mod replay_events;

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub use file::RecordingFile;
use parking_lot::Mutex;
pub use replay_events::ReplayEvents;

use crate::shared::Shared;
use crate::{Error, Event, LaunchConfig};

/// A crash loses no more play than this.
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);

/// Dropping it finishes the file, and waits for that.
pub(crate) struct Recorder {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Recorder {
    /// None if `launch` asks for no recording.
    pub(crate) fn start(
        launch: &LaunchConfig,
        shared: &Arc<Mutex<Shared>>,
        events: Sender<Event>,
    ) -> Result<Option<Self>, Error> {
        let Some(path) = &launch.record else { return Ok(None) };
        let is_optional = launch.record_is_optional;
        let mut file =
            if is_optional { RecordingFile::deferred(path) } else { RecordingFile::create(path)? };
        file.begin(shared.lock().session_mut());
        if !is_optional {
            file.flush()?;
        }
        let ((stop, stopped), shared) = (mpsc::channel(), shared.clone());
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || {
            while stopped.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                file.collect(shared.lock().session_mut());
                if let Some(change) = file.write_pending(|| true) {
                    // Nobody has to be listening.
                    let _ = events.send(change);
                }
            }
            let rest = shared.lock().session_mut().finish_recording();
            match file.finish(rest, || shared.lock().is_asked_to_leave) {
                Err(error) if is_optional => tracing::warn!("{error}"),
                Err(error) => _ = shared.lock().failure.get_or_insert(error),
                Ok(()) => {}
            }
        });
        Ok(Some(Self { stop, thread: Some(thread.map_err(Error::Thread)?) }))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        drop(self.thread.take().map(JoinHandle::join));
    }
}
