//! Runs a game of Bolo on a ringnet station, on a thread of its own. It knows no window.
//!
//! [`start`] takes a [`Plan`] and gives a [`Game`], for a frame loop to drive and draw, and a
//! stream of [`Event`]s, which ends when the station has left the ring.

mod address;
pub mod brain;
mod commentator;
mod discovery;
mod error;
mod event;
mod game;
mod hosting;
mod launch;
mod onlooking;
mod own_networks;
mod plan;
mod recorder;
mod shared;
mod status;

pub use address::{reachable_at, resolve};
pub use bolo_core::peer::LapTimes;
pub use bolo_core::session::{Ban, Door, Member, MemberId, Order, OrderError};
pub use bolo_core::world::Expulsion;
pub use commentator::Commentator;
pub use discovery::{Browser, Sighting};
pub use error::Error;
pub use event::Event;
pub use game::Game;
pub use launch::start;
pub use onlooking::Outline;
pub use own_networks::is_on_own_network;
pub use plan::{DEFAULT_PORT, PASSWORD_VARIABLE, PROTOCOL_NAME, Plan, Ring};
pub use recorder::{Narrator, RecordingFile};
pub use ringnet::serial::{DEFAULT_BAUD, LEAST_BAUD, PortInfo, Ports, available_ports};
pub use ringnet::tcp::Bookmark;
pub use ringnet::{BadPassword, Password};
pub use status::{Failure, Health, RingStatus, StationStatus, Totals};
