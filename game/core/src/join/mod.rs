//! Joining a game that does not stop.
//!
//! A [`Newcomer`] asks for boot data, and from where that was taken applies every opcode. It then
//! asks for the rows it lacks. Each comes as it stands at that place in the order, so whatever was
//! done to a row before it came is in it, and whatever is done later is applied.

mod newcomer;
mod poll;
mod source;

pub(crate) use newcomer::Newcomer;
pub(crate) use poll::Poll;
pub(crate) use source::{Allowance, Source};

use crate::ids::StationId;
use crate::wire::Opcode;

/// One place in the order.
#[derive(Clone, Debug)]
pub(crate) enum Delivery {
    Packet { from: StationId, opcodes: Vec<Opcode> },
    Roster { stations: Vec<StationId> },
}
