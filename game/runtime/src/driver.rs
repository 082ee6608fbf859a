//! A front end's hold on the thread that runs its station.

use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use ringnet::tcp::Tunnel;
use ringnet::{Handle, Stats};
use tokio::sync::Notify;

use crate::{Error, Invites};

#[derive(Clone)]
pub(crate) struct Driver {
    pub handle: Handle,
    /// The TCP side of a station on cables.
    pub gateway: Option<Handle>,
    pub tunnel: Option<Tunnel>,
    pub invites: Invites,
    pub asked_to_leave: Arc<Notify>,
    pub thread: Arc<Mutex<Option<JoinHandle<()>>>>,
}

impl Driver {
    pub fn stats(&self) -> Stats {
        self.handle.stats()
    }

    pub fn is_public(&self) -> bool {
        self.gateway.as_ref().unwrap_or(&self.handle).is_public()
    }

    pub fn wake(&self) {
        self.asked_to_leave.notify_one();
    }

    pub fn has_ended(&self) -> bool {
        self.thread.lock().as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(&self) -> Result<(), Error> {
        let thread = self.thread.lock().take();
        thread.map_or(Ok(()), JoinHandle::join).map_err(|_| Error::Crashed)
    }
}
