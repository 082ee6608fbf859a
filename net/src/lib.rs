#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod app;
mod error;
mod handle;
mod line;
pub mod local;
pub mod mailbox;
mod mesh;
mod offence;
mod outage;
mod secure;
pub mod serial;
pub mod sim;
mod station;
pub mod tcp;
mod wire;

pub use app::{
    Application, Config, Event, MAX_RANK_BYTES, MAX_STATIONS, Precedence, Reason, StationId, Stats,
    Turn,
};
pub use error::Error;
pub use handle::Handle;
pub use offence::Offence;
pub use outage::Outage;
pub use secure::{BadPassword, Password};
