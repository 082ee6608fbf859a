//! The program's end for reading, and the mailbox's for filling it.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::StationId;

/// With more than this unread, a station has the ring hold its mail back from the next lap on.
pub const INBOX_BYTES: usize = 1 << 20;

/// What comes to an [`Inbox`], in the ring's one order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mail {
    /// This station's history starts here, or starts afresh after the ring went on without it.
    Joined {
        /// This station's number.
        me: StationId,
        /// Every station, this one included, longest-standing first.
        members: Vec<StationId>,
        /// Whether this station made the ring.
        founder: bool,
    },
    /// Stations came or went.
    Roster {
        /// Every station, longest-standing first.
        members: Vec<StationId>,
    },
    /// A whole message. A station gets its own, if it is among the addressees.
    Message {
        /// Who sent it.
        from: StationId,
        /// What it sent.
        bytes: Vec<u8>,
    },
}

impl Mail {
    /// The memory that it takes, so that even empty messages fill an inbox.
    fn weight(&self) -> usize {
        size_of::<Self>() + if let Self::Message { bytes, .. } = self { bytes.len() } else { 0 }
    }
}

/// How far the program has read.
#[derive(Debug, Default)]
pub(super) struct ReadProgress {
    unread_bytes: AtomicUsize,
    rosters: AtomicU64,
}

impl ReadProgress {
    /// How many rosters have been read, counting each [`Mail::Joined`] as one.
    pub fn rosters(&self) -> u64 {
        self.rosters.load(SeqCst)
    }
}

/// Where mail comes. Dropping it throws all mail away, and holds nobody up.
#[derive(Debug)]
pub struct Inbox {
    mail: UnboundedReceiver<Mail>,
    progress: Arc<ReadProgress>,
}

impl Inbox {
    /// Waits for mail. `None` once the node has stopped and all is read. It is safe to cancel.
    pub async fn recv(&mut self) -> Option<Mail> {
        self.mail.recv().await.inspect(|mail| self.note(mail))
    }

    /// Like [`recv`](Self::recv), for an ordinary thread.
    ///
    /// # Panics
    /// If called from async code.
    pub fn blocking_recv(&mut self) -> Option<Mail> {
        self.mail.blocking_recv().inspect(|mail| self.note(mail))
    }

    /// The next mail, if there is any now.
    pub fn try_recv(&mut self) -> Option<Mail> {
        self.mail.try_recv().ok().inspect(|mail| self.note(mail))
    }

    fn note(&self, mail: &Mail) {
        self.progress.unread_bytes.fetch_sub(mail.weight(), SeqCst);
        if matches!(mail, Mail::Joined { .. } | Mail::Roster { .. }) {
            self.progress.rosters.fetch_add(1, SeqCst);
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        // A program that never reads is never behind.
        self.progress.rosters.store(u64::MAX, SeqCst);
    }
}

/// The mailbox's end of the inbox. It is unbounded, since the order has no gaps: senders hold back
/// while it is full.
#[derive(Debug)]
pub(super) struct InboxSender {
    mail: UnboundedSender<Mail>,
    progress: Arc<ReadProgress>,
}

impl InboxSender {
    pub fn put(&self, mail: Mail) {
        if !self.mail.is_closed() {
            self.progress.unread_bytes.fetch_add(mail.weight(), SeqCst);
            drop(self.mail.send(mail));
        }
    }

    pub fn is_full(&self) -> bool {
        !self.mail.is_closed() && self.progress.unread_bytes.load(SeqCst) > INBOX_BYTES
    }

    pub fn progress(&self) -> Arc<ReadProgress> {
        self.progress.clone()
    }
}

pub(super) fn open() -> (InboxSender, Inbox) {
    let (sender, mail) = mpsc::unbounded_channel();
    let progress = Arc::<ReadProgress>::default();
    (InboxSender { mail: sender, progress: progress.clone() }, Inbox { mail, progress })
}
