//! An accountant for the tests, who knows the rules' prices and nothing of how they are applied.

use crate::ids::SeatId;
use crate::job::Job;
use crate::wire::{Opcode, Supply};
use crate::world::World;

/// Wood, shells and mines, in a seat's tank and its builder's hands together.
fn holdings(world: &World, id: SeatId) -> Option<[i32; 3]> {
    let (stocks, load) = world.seat(id).map(|seat| (seat.stocks, seat.builder.load()))?;
    Some(
        [stocks.wood + load.wood, stocks.shells, stocks.mines + u8::from(load.mine)].map(i32::from),
    )
}

/// The most that an opcode lets a seat's holdings rise by.
fn allowance(opcode: &Opcode, id: SeatId) -> [i32; 3] {
    match *opcode {
        Opcode::Spawn { seat, .. } if seat == id => [40, 40, 40],
        Opcode::Refuel { seat, supply: Supply::Shell } if seat == id => [0, 1, 0],
        Opcode::Refuel { seat, supply: Supply::Mine } if seat == id => [0, 0, 1],
        Opcode::Fire { shell, .. } if shell.seat == id => [0, -1, 0],
        Opcode::DropMine { seat } if seat == id => [0, 0, -1],
        Opcode::Work { seat, job } if seat == id => match job {
            Job::Harvest => [4, 0, 0],
            Job::Road | Job::Wall => [-2, 0, 0],
            Job::MendWall => [-1, 0, 0],
            Job::Boat => [-20, 0, 0],
            Job::PlacePillbox => [-4, 0, 0],
            Job::RepairPillbox => [0, 0, 0],
            Job::Mine => [0, 0, -1],
        },
        _ => [0; 3],
    }
}

/// Checks what one packet from an honest station did.
pub(super) fn audit(before: &World, packet: &[Opcode], after: &World) -> Result<(), String> {
    let fault = |is_valid: bool, what: String| is_valid.then_some(()).ok_or(what);
    for id in SeatId::all() {
        let Some((had, has)) = holdings(before, id).zip(holdings(after, id)) else { continue };
        for good in 0..3 {
            let allowed: i32 = packet.iter().map(|opcode| allowance(opcode, id)[good]).sum();
            fault(has[good] <= had[good] + allowed, format!("{id:?}: {had:?} became {has:?}"))?;
        }
    }
    for (id, seat) in after.seats() {
        let stocks = seat.stocks;
        let fits = stocks.armour <= 9 && stocks.shells.max(stocks.mines).max(stocks.wood) <= 40;
        fault(fits && seat.alive == (stocks.armour > 0), format!("{id:?} has {stocks:?}"))?;
    }
    for (id, base) in after.bases() {
        let stocks = base.stocks;
        fault(
            stocks.armour.max(stocks.shells).max(stocks.mines) <= 90,
            format!("{id:?}: {stocks:?}"),
        )?;
    }
    let is_somewhere = |pillbox: &crate::world::Pillbox| {
        pillbox.square.is_some() || pillbox.owner.is_some_and(|seat| after.seat(seat).is_some())
    };
    let found = after.pillboxes().filter(|(_, p)| p.armour <= 15 && is_somewhere(p)).count();
    fault(found == before.pillboxes().count(), format!("{found} pillboxes are accounted for"))
}
