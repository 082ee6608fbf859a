//! A token ring: every station hears the same packets in the same order, with no server.

mod app;

pub use app::{Application, Config, Event, MAX_STATIONS, Reason, StationId, Stats, Turn};
