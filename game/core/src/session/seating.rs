//! Finding the crew their seats: those held for them, or new ones.

use super::Notice;
use super::crew::Member;
use crate::identity::Identity;
use crate::ids::StationId;
use crate::turn::Author;
use crate::wire::Occupant;

/// Seats all who are waiting, or none of them. What does not fit in this turn is done in the next.
pub(super) fn seat_crew(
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
    if crew.iter().all(|member| member.seat.is_some()) {
        return Ok(());
    }

    let new: Vec<_> = crew.iter().filter(|member| lacks_seat(author, member)).collect();
    let (free, wanted) = (author.free_seats().count(), new.len());
    if !author.world().options().bots_allowed && new.iter().any(|member| member.is_bot()) {
        return Err(Notice::BotsBarred);
    } else if wanted > free {
        return Err(Notice::GameFull { free, wanted });
    }
    // Property can only be returned to those who have seats, so it waits for them all.
    if new.iter().all(|member| author.sit(&member.name, occupant(member))) {
        author.claim_dues(identity, me);
    }
    if author.world().owes(key) {
        return Ok(());
    }
    for member in crew.iter_mut() {
        member.seat = author.seat_here_of(occupant(member), me);
    }

    // A station may come back with fewer tanks than it had.
    let here = author.world().seats().filter(|(_, seat)| seat.station() == Some(me));
    let spare = here.map(|(id, _)| id).filter(|&id| crew.iter().all(|m| m.seat != Some(id)));
    spare.collect::<Vec<_>>().into_iter().for_each(|seat| author.vacate(seat));
    Ok(())
}
