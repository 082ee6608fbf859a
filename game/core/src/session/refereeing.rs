//! The referee's place in a session: what it is shown, and what is said of its findings.

use super::Notice;
use crate::ids::StationId;
use crate::referee::Referee;
use crate::turn::PacketBuilder;
use crate::wire::Opcode;
use crate::world::{Verdict, World};

/// Accuses those that the referee has found out.
pub(super) fn accuse(packet: &mut PacketBuilder, referee: &mut Referee, notices: &mut Vec<Notice>) {
    for (station, breach) in referee.take_turn(packet.world()) {
        let name = packet.world().name_at(station).cloned().unwrap_or_default();
        if packet.draft().push(Opcode::Accuse { station, breach }) {
            notices.push(Notice::Accusing { name, breach });
        }
    }
}

/// If the opcode, which is about to be applied, brings a warning. A removal is an expulsion like
/// any other.
pub(super) fn warning(
    world: &World,
    (from, opcode): (StationId, &Opcode),
    me: StationId,
) -> Option<Notice> {
    let &Opcode::Accuse { station, breach } = opcode else { return None };
    let name = world.name_at(station)?.clone();
    (world.verdict_on(station, from)? == Verdict::Warning).then_some(Notice::Warned {
        name,
        breach,
        is_here: station == me,
    })
}
