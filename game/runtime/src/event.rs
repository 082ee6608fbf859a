//! What a running station reports.

use std::net::SocketAddr;

use bolo_core::event::GameEvent;

use crate::RingTotals;
use crate::brain::BrainReport;

/// The peer's events, and those of the things that run beside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Game(GameEvent),
    Listening(SocketAddr),
    /// A new game cannot have [`DEFAULT_PORT`](crate::DEFAULT_PORT), and listens on this one.
    UsualPortTaken {
        port: u16,
    },
    /// Never `Admitted` or `Route`.
    #[cfg(not(target_arch = "wasm32"))]
    Invite(bolo_invite::OverlayEvent),
    /// Every second.
    Status(RingTotals),
    Brain(BrainReport),
    /// The recording cannot be written. Play waits in memory, and the write is tried every second.
    RecordingStopped {
        path: String,
        reason: String,
    },
    RecordingResumed {
        path: String,
    },
}
