//! Finding the crew their seats: those held for them, or new ones.

use super::Notice;
use super::crew::Member;
use crate::identity::{Fingerprint, Identity};
use crate::ids::{SeatSet, StationId};
use crate::text::Name;
use crate::turn::Author;
use crate::wire::{Occupant, Opcode};

/// Finds the crew its seats, and gives up any others: a station may come back with fewer tanks
/// than it had. What does not fit in this turn is done in the next. Gives the names of the bots
/// that there is no seat for, which are dropped.
pub(super) fn seat_crew(
    author: &mut Author,
    crew: &mut Vec<Member>,
    identity: &Identity,
    me: StationId,
) -> Result<Vec<Name>, Notice> {
    let (key, mut left_out) = (identity.fingerprint(), Vec::new());
    while crew.iter().any(|member| member.seat.is_none())
        && let Err(refusal) = seat_waiting(author, crew, key, me)
    {
        let lacks_seat = |member: &Member| lacks_seat(author, member.occupant(key), me);
        let is_in_game = !crew.iter().all(lacks_seat);
        let is_full = matches!(refusal, Notice::GameFull { .. });
        let has_person = crew.iter().any(|member| !member.is_bot());
        match crew.iter().rposition(|member| member.is_bot() && lacks_seat(member)) {
            Some(last) if is_in_game || is_full && has_person => {
                left_out.push(crew.remove(last).name)
            }
            None if !author.has_room() => break,
            None if author.displace_bot() => {}
            _ => return Err(refusal),
        }
    }
    if crew.iter().all(|member| member.seat.is_some()) {
        let taken: SeatSet = crew.iter().filter_map(|member| member.seat).collect();
        for seat in author.world().own_seats_at(me).iter().filter(|&id| !taken.contains(id)) {
            author.vacate(seat);
        }
    }
    Ok(left_out)
}

fn lacks_seat(author: &Author, occupant: Occupant, me: StationId) -> bool {
    author.seat_here_of(occupant, me).is_none() && author.world().seat_held_for(occupant).is_none()
}

/// Seats all who are waiting, or none of them.
fn seat_waiting(
    author: &mut Author,
    crew: &mut [Member],
    key: Fingerprint,
    me: StationId,
) -> Result<(), Notice> {
    let occupant = |member: &Member| member.occupant(key);
    let new: Vec<_> = crew.iter().filter(|it| lacks_seat(author, occupant(it), me)).collect();
    let (free, wanted) = (author.free_seats().count(), new.len());
    if !author.world().options().bots_allowed && new.iter().any(|member| member.is_bot()) {
        return Err(Notice::BotsBarred);
    }
    // Seats that were held on because the game stood empty give way to those who have come.
    let mut spare = author.abandoned_seats();
    spare.retain(|&id| author.world().seat(id).is_some_and(|seat| !seat.is_kept_for(key)));
    if wanted > free + spare.len() {
        return Err(Notice::GameFull { free: free + spare.len(), wanted });
    }
    spare.iter().take(wanted.saturating_sub(free)).for_each(|&seat| author.vacate(seat));
    // Property can only be returned to those who have seats, so it waits for them all.
    if new.iter().all(|member| author.sit(&member.name, occupant(member))) {
        author.draft().push(Opcode::Return);
    }
    if author.world().owes(key) {
        return Ok(());
    }
    for member in crew.iter_mut() {
        member.seat = author.seat_here_of(occupant(member), me);
    }
    Ok(())
}
