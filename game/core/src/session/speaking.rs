//! This station's turn.

use super::seating::seat_crew;
use super::{Notice, Role, Session, refereeing};
use crate::join::Allowance;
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
    /// Keeps what all stations together send to newcomers down to about this much a lap.
    pub(crate) fn limit_bulk(&mut self, bytes_per_lap: usize) {
        self.bulk_bytes = bytes_per_lap.max(1);
    }

    /// Takes a turn. Every earlier packet of this station's must have been delivered, and
    /// `room_bytes` be at least [`super::LEAST_ROOM_BYTES`].
    pub fn speak(&mut self, room_bytes: usize) -> Speech {
        self.since_last_turn = Ticks::ZERO;
        let Some(me) = self.station else { return Speech::default() };
        let allowance = Allowance { packet_bytes: room_bytes, bulk_bytes: self.bulk_bytes };
        if let Some(payload) = self.introduce_self(me).or_else(|| self.announce_round(me)) {
            return Speech { payload, keep_token: false };
        }
        self.place_brought_bots();
        let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole()) else {
            return Speech { payload: self.ask_for_world(allowance), keep_token: false };
        };
        let world = replica.world();
        if let Some(chunk) = self.source.next_chunk(world, allowance) {
            return Speech { payload: wire::encode([&chunk]), keep_token: true };
        }

        if self.role == Role::Player {
            self.bots.match_seats(world, me, &mut self.rng);
        }
        let (now, private) = (self.field.now(), &mut self.private);
        let mut author = Author::new(world, me, now, room_bytes, private, &mut self.rng);
        if let Some(opcode) = self.poll.say(world, me, now) {
            author.draft().push(opcode);
        }
        if self.role == Role::Spectator || !world.heeds(me) {
            self.source.trade_rows(author.draft(), replica.missing_rows(), allowance);
            return Speech { payload: author.finish(), keep_token: false };
        }
        self.orders.give(&mut author);
        refereeing::accuse(&mut author, &mut self.referee, &mut self.notices);
        author.ask_for_missed_secrets();
        author.report(&mut self.field);
        author.do_chores();
        author.vacate_forfeit_seats();
        author.hand_over_mines(self.bulk_bytes, self.stations.len());
        // On a slow wire, coming back can take longer than a seat is held.
        if !self.source.is_busy() {
            author.vacate_abandoned_seats();
        }
        author.send_letters();
        if self.quitting {
            world.own_seats_at(me).iter().for_each(|seat| author.vacate(seat));
            self.crew.iter_mut().for_each(|member| member.seat = None);
        } else if !author.world().is_over() {
            match seat_crew(&mut author, &mut self.crew, &self.identity, me) {
                Ok(left_out) => {
                    self.notices.extend(left_out.into_iter().map(Notice::BotUnseated));
                    self.bots.take_turn(&mut author);
                }
                Err(refusal) => {
                    self.notices.push(refusal);
                    self.quitting = true;
                }
            }
        }
        author.close_deserted_lobby();
        self.source.trade_rows(author.draft(), replica.missing_rows(), allowance);
        Speech { payload: author.finish(), keep_token: false }
    }

    fn ask_for_world(&mut self, allowance: Allowance) -> Vec<u8> {
        self.lose_patience();
        match (&self.replica, &self.newcomer, self.station) {
            (Some(replica), _, Some(me)) => {
                let mut draft = Draft::new(replica.world(), me, allowance.packet_bytes);
                self.source.trade_rows(&mut draft, replica.missing_rows(), allowance);
                draft.payload()
            }
            (_, Some(newcomer), _) => wire::encode(&newcomer.request()),
            _ => Vec::new(),
        }
    }
}
