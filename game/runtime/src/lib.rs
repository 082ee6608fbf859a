//! Runs a game of Bolo on a ringnet station, on a thread of its own. It knows no window.
//!
//! [`start`] takes a [`LaunchConfig`] and gives a [`GameHandle`], for a frame loop to drive and draw, and a
//! stream of [`Event`]s, which ends when the station has left the ring.

mod address;
pub mod brain;
mod config;
mod discovery;
mod error;
mod event;
mod game;
mod health;
mod launch;
mod match_events;
mod own_networks;
mod password;
mod recorder;
mod shared;

pub use address::{reachable_at, resolve};
pub use config::{DEFAULT_PORT, LaunchConfig, PROTOCOL_NAME, StartMode};
pub use discovery::{LanBrowser, LanGame};
pub use error::Error;
pub use event::Event;
pub use game::{GameHandle, GameSummary};
pub use health::{RingHealth, RingIncident, RingTotals};
pub use launch::start;
pub use match_events::MatchEvents;
pub use own_networks::is_on_own_network;
pub use password::PASSWORD_VARIABLE;
pub use recorder::{RecordingFile, ReplayEvents};
pub use ringnet::serial::{DEFAULT_BAUD, LEAST_BAUD, PortInfo, Ports, available_ports};
pub use ringnet::tcp::Bookmark;
pub use ringnet::{BadPassword, LinkMode, Password};
