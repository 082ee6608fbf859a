//! Joining a game that does not stop.
//!
//! A [`SnapshotReceiver`] asks for boot data, and from where that was taken applies every opcode. It then
//! asks for the rows it lacks. Each comes as it stands at that place in the order, so whatever was
//! done to a row before it came is in it, and whatever is done later is applied.

mod desync;
mod receiver;
mod sender;

pub(crate) use desync::DesyncDetector;
pub(crate) use receiver::SnapshotReceiver;
pub(crate) use sender::{ByteBudget, SnapshotSender};

use crate::ids::StationId;
use crate::wire::Opcode;

/// One place in the order.
#[derive(Clone, Debug)]
pub(crate) enum Delivery {
    Packet { from: StationId, opcodes: Vec<Opcode> },
    Roster { stations: Vec<StationId> },
}
