//! Finding local players their seats: those held for them, or new ones.

use super::{LocalPlayer, LocalPlayers};
use crate::event::LeaveReason;
use crate::identity::Fingerprint;
use crate::ids::{SeatSet, StationId};
use crate::text::Name;
use crate::turn::PacketBuilder;
use crate::wire::{Occupant, Opcode};

impl LocalPlayers {
    /// Finds the local players their seats, and gives up any others: a station may come back with
    /// fewer tanks than it had. What does not fit in this turn is done in the next. Gives the names of
    /// the bots that there is no seat for, which are dropped.
    pub(crate) fn take_seats(
        &mut self,
        packet: &mut PacketBuilder,
        key: Fingerprint,
        me: StationId,
    ) -> Result<Vec<Name>, LeaveReason> {
        let (players, mut left_out) = (&mut self.players, Vec::new());
        while players.iter().any(|player| player.seat.is_none())
            && let Err(refusal) = seat_waiting(packet, players, key, me)
        {
            let lacks_seat = |player: &LocalPlayer| lacks_seat(packet, player.occupant(key), me);
            let is_in_game = !players.iter().all(lacks_seat);
            let is_full = matches!(refusal, LeaveReason::GameFull { .. });
            let has_person = players.iter().any(|player| !player.is_bot());
            match players.iter().rposition(|player| player.is_bot() && lacks_seat(player)) {
                Some(last) if is_in_game || is_full && has_person => {
                    left_out.push(players.remove(last).name)
                }
                None if !packet.has_room() => break,
                None if packet.displace_bot() => {}
                _ => return Err(refusal),
            }
        }
        if players.iter().all(|player| player.seat.is_some()) {
            let taken: SeatSet = players.iter().filter_map(|player| player.seat).collect();
            for seat in packet.world().own_seats_at(me).iter().filter(|&id| !taken.contains(id)) {
                packet.vacate(seat);
            }
        }
        Ok(left_out)
    }
}

fn lacks_seat(packet: &PacketBuilder, occupant: Occupant, me: StationId) -> bool {
    packet.seat_here_of(occupant, me).is_none() && packet.world().seat_held_for(occupant).is_none()
}

/// Seats all who are waiting, or none of them.
fn seat_waiting(
    packet: &mut PacketBuilder,
    players: &mut [LocalPlayer],
    key: Fingerprint,
    me: StationId,
) -> Result<(), LeaveReason> {
    let occupant = |player: &LocalPlayer| player.occupant(key);
    let new: Vec<_> = players.iter().filter(|it| lacks_seat(packet, occupant(it), me)).collect();
    let (free, wanted) = (packet.free_seats().count(), new.len());
    if !packet.world().options().bots_allowed && new.iter().any(|player| player.is_bot()) {
        return Err(LeaveReason::BotsBarred);
    }
    // Seats that were held on because the game stood empty give way to those who have come.
    let mut spare = packet.abandoned_seats();
    spare.retain(|&id| packet.world().seat(id).is_some_and(|seat| !seat.is_kept_for(key)));
    if wanted > free + spare.len() {
        return Err(LeaveReason::GameFull { free: free + spare.len(), wanted });
    }
    for &seat in spare.iter().take(wanted.saturating_sub(free)) {
        packet.vacate(seat);
    }
    // Property can only be returned to those who have seats, so it waits for them all.
    if new.iter().all(|player| packet.sit(&player.name, occupant(player))) {
        packet.draft().push(Opcode::Return);
    }
    if packet.world().has_unclaimed_property(key) {
        return Ok(());
    }
    for player in players.iter_mut() {
        player.seat = packet.seat_here_of(occupant(player), me);
    }
    Ok(())
}
