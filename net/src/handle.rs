//! Reaching a running node from any thread.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::Stats;
use crate::endpoint::Bookmark;

/// Watches a node and asks it to leave, from any thread.
#[derive(Clone, Debug)]
pub struct Handle {
    stats: watch::Sender<Stats>,
    bookmark: watch::Sender<Bookmark>,
    is_public: watch::Sender<bool>,
    leave: watch::Sender<bool>,
}

impl Handle {
    /// The node's totals so far.
    pub fn stats(&self) -> Stats {
        *self.stats.borrow()
    }

    /// The TCP ring as it was when it last ran, for [`resume`](crate::tcp::Node::resume).
    pub fn bookmark(&self) -> Bookmark {
        self.bookmark.borrow().clone()
    }

    /// Whether a TCP node takes newcomers from outside its
    /// [own networks](crate::tcp::Node::with_own_networks), as of when its ring last ran.
    pub fn is_public(&self) -> bool {
        *self.is_public.borrow()
    }

    /// Has the node leave politely, in place of its next turn. It returns at once.
    pub fn leave(&self) {
        self.leave.send_replace(true);
    }

    pub(crate) fn new() -> Self {
        Self {
            stats: watch::Sender::default(),
            bookmark: watch::Sender::default(),
            is_public: watch::Sender::default(),
            leave: watch::Sender::default(),
        }
    }
}

/// A driver's clock, and its end of the [`Handle`]s.
pub(crate) struct DriverClock {
    handle: Handle,
    started: Instant,
    leaving: bool,
}

pub(crate) enum Wake {
    Deadline,
    Leave,
}

impl DriverClock {
    pub fn start(handle: Handle) -> Self {
        Self { handle, started: Instant::now(), leaving: false }
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn publish(&self, stats: Stats) {
        self.handle.stats.send_replace(stats);
    }

    #[cfg(feature = "tcp")]
    pub fn publish_ring(&self, bookmark: Bookmark, is_public: bool) {
        self.handle.bookmark.send_replace(bookmark);

        self.handle.is_public.send_replace(is_public);
    }

    /// Sleeps until `deadline`, or until first asked to leave. It is safe to cancel.
    pub async fn sleep(&mut self, deadline: Duration) -> Wake {
        let mut leave = self.handle.leave.subscribe();
        tokio::select! {
            _ = leave.wait_for(|&leave| leave), if !self.leaving => {
                self.leaving = true;
                Wake::Leave
            }
            () = sleep_until(self.started + deadline) => Wake::Deadline,
        }
    }
}
