//! What a monitor station does beside the ring: it goes from map to map, saves the game, and
//! serves a web page of it.

mod event;
mod failure_log;
mod history;
mod monitor;
mod rotation;
mod sides;
mod state;
mod state_file;
pub mod web;
mod worker;

pub use event::MonitorEvent;
pub use monitor::{Monitor, MonitorConfig};
pub use rotation::RotationEntry;
pub use state_file::StateFile;
