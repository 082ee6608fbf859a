//! The program's end for sending.

use std::sync::Arc;

use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::inbox::Reading;
use super::piece::Stations;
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
pub(super) struct Letter {
    /// With none, it is for all.
    pub to: Option<Stations>,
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
    queue: Sender<Letter>,
    reading: Arc<Reading>,
}

impl Outbox {
    /// Queues a message, waiting for room if need be.
    pub async fn send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.send(self.letter(to, bytes.into())).await.map_err(|_| SendError::Stopped)
    }

    /// Like [`send`](Self::send), for an ordinary thread.
    ///
    /// # Panics
    /// If called from async code.
    pub fn blocking_send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.blocking_send(self.letter(to, bytes.into())).map_err(|_| SendError::Stopped)
    }

    /// Queues a message if there is room now.
    pub fn try_send(&self, to: To<'_>, bytes: impl Into<Vec<u8>>) -> Result<(), SendError> {
        self.queue.try_send(self.letter(to, bytes.into())).map_err(|error| match error {
            TrySendError::Full(_) => SendError::Full,
            TrySendError::Closed(_) => SendError::Stopped,
        })
    }

    fn letter(&self, to: To<'_>, bytes: Vec<u8>) -> Letter {
        let to = match to {
            To::All => None,
            To::Stations(chosen) => Some(chosen.iter().copied().collect()),
        };
        Letter { to, bytes, rosters_read: self.reading.rosters() }
    }
}

pub(super) fn open(reading: Arc<Reading>) -> (Outbox, Receiver<Letter>) {
    let (queue, letters) = mpsc::channel(OUTBOX_MESSAGES);
    (Outbox { queue, reading }, letters)
}
