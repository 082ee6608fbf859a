//! Finding the crew their seats: those held for them, or new ones.

use super::Notice;
use super::crew::Member;
use crate::identity::Identity;
use crate::ids::{SeatSet, StationId};
use crate::turn::Author;
use crate::wire::{Occupant, Opcode};

/// Finds the crew its seats, and gives up any others: a station may come back with fewer tanks
/// than it had, or dismiss a bot. What does not fit in this turn is done in the next.
pub(super) fn seat_crew(
    author: &mut Author,
    crew: &mut Vec<Member>,
    identity: &Identity,
    me: StationId,
) -> Result<(), Notice> {
    if crew.iter().any(|member| member.seat.is_none()) {
        match seat_waiting(author, crew, identity, me) {
            Err(_) if crew.iter().any(|member| member.seat.is_some()) => {
                crew.remove(crew.iter().rposition(|it| it.seat.is_none()).unwrap_or_default());
            }
            outcome => outcome?,
        }
    }
    if crew.iter().all(|member| member.seat.is_some()) {
        let taken: SeatSet = crew.iter().filter_map(|member| member.seat).collect();
        let here = author.world().seats_at(me);
        let spare = here.iter().filter(|&id| !taken.contains(id));
        spare.for_each(|seat| author.vacate(seat));
    }
    Ok(())
}

/// Seats all who are waiting, or none of them.
fn seat_waiting(
    author: &mut Author,
    crew: &mut [Member],
    identity: &Identity,
    me: StationId,
) -> Result<(), Notice> {
    let key = identity.fingerprint();
    let occupant =
        |member: &Member| Occupant { key, is_bot: member.is_bot(), number: member.number };
    let lacks_seat = |author: &Author, member: &Member| {
        author.seat_here_of(occupant(member), me).is_none()
            && author.world().seat_held_for(occupant(member)).is_none()
    };
    let new: Vec<_> = crew.iter().filter(|member| lacks_seat(author, member)).collect();
    let (free, wanted) = (author.free_seats().count(), new.len());
    if !author.world().options().bots_allowed && new.iter().any(|member| member.is_bot()) {
        return Err(Notice::BotsBarred);
    }
    // Seats that were held on because the game stood empty give way to those who have come.
    let mut spare = author.abandoned_seats();
    spare.retain(|&id| author.world().seat(id).is_some_and(|seat| seat.occupant.key != key));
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
