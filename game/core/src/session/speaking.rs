//! This station's turn.

use super::Session;
use super::seating::seat_crew;
use crate::turn::Author;
use crate::units::Ticks;
use crate::wire;
use crate::world::Draft;

/// One packet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Speech {
    /// Empty if there is nothing to say.
    pub payload: Vec<u8>,
    /// Whether to speak again, before anyone else, once this has come back.
    pub keep_token: bool,
}

impl Session {
    /// Takes a turn. Every earlier packet of this station's must have been delivered, and
    /// `room_bytes` be at least [`super::LEAST_ROOM_BYTES`].
    pub fn speak(&mut self, room_bytes: usize) -> Speech {
        self.since_last_turn = Ticks::ZERO;
        let Some(me) = self.station else { return Speech::default() };
        let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole()) else {
            return Speech { payload: self.ask_for_world(room_bytes), keep_token: false };
        };
        let world = replica.world();
        if let Some(chunk) = self.source.next_chunk(world, room_bytes) {
            return Speech { payload: wire::encode([&chunk]), keep_token: true };
        }

        let (now, private) = (self.field.now(), &mut self.private);
        let mut author = Author::new(world, me, now, room_bytes, private, &mut self.rng);
        if let Some(opcode) = self.poll.say(world, me, now) {
            author.draft().push(opcode);
        }
        author.report(&mut self.field);
        author.do_chores();
        author.send_letters();
        if self.quitting {
            world.seats_at(me).iter().for_each(|seat| author.vacate(seat));
            self.crew.iter_mut().for_each(|member| member.seat = None);
        } else if !world.is_over()
            && let Err(refusal) = seat_crew(&mut author, &mut self.crew, &self.identity, me)
        {
            self.notices.push(refusal);
            self.quitting = true;
        }
        self.source.trade_rows(author.draft(), replica.missing_rows());
        Speech { payload: author.finish(), keep_token: false }
    }

    fn ask_for_world(&mut self, room_bytes: usize) -> Vec<u8> {
        self.lose_patience();
        match (&self.replica, &self.newcomer, self.station) {
            (Some(replica), _, Some(me)) => {
                let mut draft = Draft::new(replica.world(), me, room_bytes);
                self.source.trade_rows(&mut draft, replica.missing_rows());
                draft.payload()
            }
            (_, Some(newcomer), _) => wire::encode(&newcomer.request()),
            _ => Vec::new(),
        }
    }
}
