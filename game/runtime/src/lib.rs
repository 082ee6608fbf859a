//! Runs a game of Bolo on a ringnet station, on a thread of its own. It knows no window.
//!
//! [`start`] takes a [`LaunchConfig`] and gives a [`GameHandle`], for a frame loop to drive and draw, and a
//! stream of [`Event`]s, which ends when the station has left the ring.

mod address;
pub mod brain;
mod commentator;
mod config;
mod discovery;
mod error;
mod event;
mod game;
mod hosting;
mod launch;
mod onlooking;
mod own_networks;
mod recorder;
mod shared;
mod status;

pub use address::{reachable_at, resolve};
pub use bolo_core::peer::LapTimes;
pub use bolo_core::session::{Ban, HostAction, HostError, Member, MemberId, MemberList};
pub use bolo_core::world::Expulsion;
pub use commentator::Commentator;
pub use config::{DEFAULT_PORT, LaunchConfig, PASSWORD_VARIABLE, PROTOCOL_NAME, StartMode};
pub use discovery::{LanBrowser, LanGame};
pub use error::Error;
pub use event::Event;
pub use game::GameHandle;
pub use launch::start;
pub use onlooking::GameSummary;
pub use own_networks::is_on_own_network;
pub use recorder::{Narrator, RecordingFile};
pub use ringnet::serial::{DEFAULT_BAUD, LEAST_BAUD, PortInfo, Ports, available_ports};
pub use ringnet::tcp::Bookmark;
pub use ringnet::{BadPassword, Password};
pub use status::{RingHealth, RingIncident, RingStatus, RingTotals, StationStatus};
