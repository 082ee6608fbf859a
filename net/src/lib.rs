#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod app;
pub mod endpoint;
mod error;
#[cfg(any(feature = "local", feature = "serial", feature = "tcp"))]
mod handle;
mod line;
mod link_profile;
#[cfg(feature = "local")]
pub mod local;
#[cfg(feature = "mailbox")]
pub mod mailbox;
mod mesh;
mod offence;
mod outage;
mod ports;
mod secure;
#[cfg(feature = "serial")]
pub mod serial;
#[cfg(feature = "sim")]
pub mod sim;
mod station;
mod station_id;
mod stream;
#[cfg(feature = "tcp")]
pub mod tcp;
mod wire;

pub use app::{Application, Config, Event, MAX_RANK_BYTES, Precedence, Reason, Stats, Turn};
pub use error::Error;
#[cfg(any(feature = "local", feature = "serial", feature = "tcp"))]
pub use handle::Handle;
pub use offence::Offence;
pub use outage::Outage;
pub use ports::{DEFAULT_BAUD, PortInfo, Ports};
pub use secure::{BadPassword, Password};
pub use station_id::{MAX_STATIONS, StationId};
pub use stream::{LinkMode, StreamAction, StreamEvent, StreamId};
