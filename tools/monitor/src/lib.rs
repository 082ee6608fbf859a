//! What a monitor station does beside the ring: it goes from map to map, saves the game, and
//! serves a web page of it.

mod keeper;
mod monitor;
mod rota;
mod state;
mod state_file;
pub mod web;

pub use monitor::{Duties, Monitor, Note};
pub use rota::Round;
pub use state_file::StateFile;
