//! What each command does.

pub mod cable;
pub mod extras;
pub mod game;
pub mod map;
pub mod matches;
pub mod monitor;
pub mod ports;
pub mod replay;
