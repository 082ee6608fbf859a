//! The program's end for sending.

use std::sync::Arc;

use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::fragment::StationSet;
use super::inbox::ReadProgress;
use crate::StationId;

/// How many messages may wait in an [`Outbox`].
pub const OUTBOX_MESSAGES: usize = 1024;

/// Who is to get a message. It is no secret from the rest, who pass it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum To<'a> {
    /// Every station, the sender included.
    All,
    /// Those of these that are still on the ring.
    Stations(&'a [StationId]),
}

/// Why a message was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// Only from [`Outbox::try_send`].
    #[error("the outbox is full ({OUTBOX_MESSAGES} messages)")]
    Full,
    /// The node has left the ring, or never got on to it.
    #[error("the station has stopped")]
    Stopped,
}

#[derive(Debug)]
pub(super) struct QueuedMessage {
    /// With none, it is for all.
    pub to: Option<StationSet>,
    pub bytes: Vec<u8>,
    /// How many rosters the program had read when it wrote this.
    pub rosters_read: u64,
}

/// Takes messages from any thread, even before the station has joined. Clones share one queue.
///
/// What is still queued when the station leaves is lost. To be sure of a message, wait for it to
/// come back.
#[derive(Clone, Debug)]
pub struct Outbox {
    queue: Sender<QueuedMessage>,
    progress: Arc<ReadProgress>,
}

impl Outbox {
    /// Queues a message, waiting for room if need be.
    pub async fn send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.send(self.message(to, bytes.into())).await.map_err(|_| SendError::Stopped)
    }

    /// Like [`send`](Self::send), for an ordinary thread.
    ///
    /// # Panics
    /// If called from async code.
    pub fn blocking_send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.blocking_send(self.message(to, bytes.into())).map_err(|_| SendError::Stopped)
    }

    /// Queues a message if there is room now.
    pub fn try_send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.try_send(self.message(to, bytes.into())).map_err(|error| match error {
            TrySendError::Full(_) => SendError::Full,
            TrySendError::Closed(_) => SendError::Stopped,
        })
    }

    fn message(&self, to: To<'_>, bytes: Vec<u8>) -> QueuedMessage {
        let to = match to {
            To::All => None,
            To::Stations(chosen) => Some(chosen.iter().copied().collect()),
        };
        QueuedMessage { to, bytes, rosters_read: self.progress.rosters() }
    }
}

pub(super) fn open(progress: Arc<ReadProgress>) -> (Outbox, Receiver<QueuedMessage>) {
    let (queue, receiver) = mpsc::channel(OUTBOX_MESSAGES);
    (Outbox { queue, progress }, receiver)
}
