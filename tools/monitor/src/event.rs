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
        /// Where a browser can play.
        play: String,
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

impl MonitorEvent {
    /// Logs the event, without the web page's token.
    pub(crate) fn log(&self) {
        match self {
            Self::Listening { http, token, .. } => {
                tracing::info!(%http, is_private = token.is_some(), "serving the web page");
            }
            Self::Resuming => tracing::info!("resuming the saved game"),
            Self::StateSaved { seq, is_mended: true, .. } => {
                tracing::info!(seq, "saving the game works again");
            }
            Self::StateSaved { seq, .. } => tracing::debug!(seq, "saved the game"),
            Self::StateKept { path } => tracing::info!(path, "kept a copy of the replaced game"),
            Self::SaveFailed { reason } => tracing::info!(reason, "cannot save the game"),
            Self::NextMap { map } => tracing::info!(map, "proposing the next round"),
        }
    }
}

impl MonitorEvent {
    pub fn listening(server: &crate::web::Server) -> Self {
        Self::Listening {
            http: server.address(),
            url: server.url(),
            play: server.play_url(),
            token: server.token().map(|token| token.as_str().to_owned()),
        }
    }
}
