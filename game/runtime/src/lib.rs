//! Runs a game of Bolo on a ringnet station: on a thread of its own, or in a browser's event loop. It
//! knows no window.
//!
//! [`start`] takes a [`LaunchConfig`] and gives a [`GameHandle`], for a frame loop to drive and draw, and a
//! stream of [`Event`]s, which ends when the station has left the ring.

pub mod brain;
mod config;
mod error;
mod event;
mod game;
mod health;
mod match_events;
mod password;
mod shared;

pub use config::{DEFAULT_PORT, LaunchConfig, PROTOCOL_NAME, StartMode};
pub use error::Error;
pub use event::Event;
pub use game::{GameHandle, GameSummary};
pub use health::{RingHealth, RingIncident, RingTotals};
pub use match_events::MatchEvents;
pub use password::PASSWORD_VARIABLE;
pub use ringnet::endpoint::{Bookmark, LEAST_BAUD};
pub use ringnet::{BadPassword, DEFAULT_BAUD, LinkMode, Password, PortInfo, Ports};

#[cfg(not(target_arch = "wasm32"))]
mod address;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod discovery;
#[cfg_attr(target_arch = "wasm32", path = "browser/driver.rs")]
mod driver;
#[cfg(not(target_arch = "wasm32"))]
mod invites;
#[cfg(not(target_arch = "wasm32"))]
mod launch;
#[cfg(not(target_arch = "wasm32"))]
mod own_networks;
#[cfg(not(target_arch = "wasm32"))]
mod recorder;

#[cfg(target_arch = "wasm32")]
pub use browser::{PAGE_STATION, start};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    address::{joining, reachable_at, resolve},
    bolo_invite::{InviteCode, InviteError, OverlayEvent, Relay},
    config::InviteConfig,
    discovery::{LanBrowser, LanGame},
    invites::{InviteStatus, Invites},
    launch::start,
    own_networks::is_on_own_network,
    recorder::{RecordingFile, ReplayEvents},
    ringnet::serial::available_ports,
    ringnet::tcp::Tunnel,
};
