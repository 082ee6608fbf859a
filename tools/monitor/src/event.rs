//! The monitor's own events.

use std::net::SocketAddr;

use serde::Serialize;

/// What a monitor reports beside its station's events, and in the same form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum MonitorEvent {
    Listening {
        http: SocketAddr,
        /// What to open in a browser, with any token.
        url: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<String>,
    },
    /// The state file held a game that was still on.
    Resuming,
    /// The file holds the game up to at least this place in the order.
    StateSaved {
        seq: u64,
        /// How many hidden ones it holds.
        mines: usize,
        /// The attempt before this one failed.
        #[serde(skip)]
        is_mended: bool,
    },
    /// Another game or world has taken the place of the saved one, which has been copied here.
    StateKept {
        path: String,
    },
    /// Not repeated while the reason stays the same.
    SaveFailed {
        reason: String,
    },
    NextMap {
        map: String,
    },
}
