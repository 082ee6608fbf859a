//! Remote stations. One has a whole world of its own, and a single stream to a gateway on the ring.
//!
//! The [`Gateway`] sends it the world and then all that is delivered. The remote's [`Uplink`] sends
//! back requests, which the gateway checks against the world while it holds the token. Nothing here
//! does I/O. docs/internals/protocol.md describes the stream.

mod clock;
mod delays;
mod gateway;
mod link;
mod message;
mod queue;
mod removed_mines;
mod uplink;

pub(crate) use delays::Delays;
pub(crate) use gateway::Gateway;
#[cfg(test)]
pub(crate) use message::{Batch, Request, Up, frame};
pub(crate) use message::{Down, Flush, MOST_OPCODE_BYTES};
pub(crate) use removed_mines::RemovedMines;
pub(crate) use uplink::{Forgery, Uplink};
