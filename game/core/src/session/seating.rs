//! Finding the crew their seats: those held for them, or new ones.

use super::Notice;
use super::crew::LocalPlayer;
use crate::identity::{Fingerprint, Identity};
use crate::ids::{SeatSet, StationId};
use crate::text::Name;
use crate::turn::PacketBuilder;
use crate::wire::{Occupant, Opcode};

/// Finds the crew its seats, and gives up any others: a station may come back with fewer tanks
/// than it had. What does not fit in this turn is done in the next. Gives the names of the bots
/// that there is no seat for, which are dropped.
pub(super) fn seat_crew(
    packet: &mut PacketBuilder,
    crew: &mut Vec<LocalPlayer>,
    identity: &Identity,
    me: StationId,
) -> Result<Vec<Name>, Notice> {
    let (key, mut left_out) = (identity.fingerprint(), Vec::new());
    while crew.iter().any(|member| member.seat.is_none())
        && let Err(refusal) = seat_waiting(packet, crew, key, me)
    {
        let lacks_seat = |member: &LocalPlayer| lacks_seat(packet, member.occupant(key), me);
        let is_in_game = !crew.iter().all(lacks_seat);
        let is_full = matches!(refusal, Notice::GameFull { .. });
        let has_person = crew.iter().any(|member| !member.is_bot());
        match crew.iter().rposition(|member| member.is_bot() && lacks_seat(member)) {
            Some(last) if is_in_game || is_full && has_person => {
                left_out.push(crew.remove(last).name)
            }
            None if !packet.has_room() => break,
            None if packet.displace_bot() => {}
            _ => return Err(refusal),
        }
    }
    if crew.iter().all(|member| member.seat.is_some()) {
        let taken: SeatSet = crew.iter().filter_map(|member| member.seat).collect();
        for seat in packet.world().own_seats_at(me).iter().filter(|&id| !taken.contains(id)) {
            packet.vacate(seat);
        }
    }
    Ok(left_out)
}

fn lacks_seat(packet: &PacketBuilder, occupant: Occupant, me: StationId) -> bool {
    packet.seat_here_of(occupant, me).is_none() && packet.world().seat_held_for(occupant).is_none()
}

/// Seats all who are waiting, or none of them.
fn seat_waiting(
    packet: &mut PacketBuilder,
    crew: &mut [LocalPlayer],
    key: Fingerprint,
    me: StationId,
) -> Result<(), Notice> {
    let occupant = |member: &LocalPlayer| member.occupant(key);
    let new: Vec<_> = crew.iter().filter(|it| lacks_seat(packet, occupant(it), me)).collect();
    let (free, wanted) = (packet.free_seats().count(), new.len());
    if !packet.world().options().bots_allowed && new.iter().any(|member| member.is_bot()) {
        return Err(Notice::BotsBarred);
    }
    // Seats that were held on because the game stood empty give way to those who have come.
    let mut spare = packet.abandoned_seats();
    spare.retain(|&id| packet.world().seat(id).is_some_and(|seat| !seat.is_kept_for(key)));
    if wanted > free + spare.len() {
        return Err(Notice::GameFull { free: free + spare.len(), wanted });
    }
    spare.iter().take(wanted.saturating_sub(free)).for_each(|&seat| packet.vacate(seat));
    // Property can only be returned to those who have seats, so it waits for them all.
    if new.iter().all(|member| packet.sit(&member.name, occupant(member))) {
        packet.draft().push(Opcode::Return);
    }
    if packet.world().owes(key) {
        return Ok(());
    }
    for member in crew.iter_mut() {
        member.seat = packet.seat_here_of(occupant(member), me);
    }
    Ok(())
}
