//! This station's turn.

use super::seating::seat_crew;
use super::{Notice, Session, refereeing};
use crate::join::ByteBudget;
use crate::role::Role;
use crate::turn::PacketBuilder;
use crate::units::Ticks;
use crate::wire;
use crate::world::Draft;

/// One packet.
#[derive(Clone, Debug, Default)]
pub struct Outgoing {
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
    /// `room_bytes` be at least 336, as ringnet guarantees.
    pub fn next_packet(&mut self, room_bytes: usize) -> Outgoing {
        self.since_last_turn = Ticks::ZERO;
        let Some(me) = self.station else { return Outgoing::default() };
        let budget = ByteBudget { packet_bytes: room_bytes, bulk_bytes: self.bulk_bytes };
        if let Some(payload) = self.introduce_self(me).or_else(|| self.announce_round(me)) {
            return Outgoing { payload, keep_token: false };
        }
        self.place_brought_bots();
        let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole()) else {
            return Outgoing { payload: self.ask_for_world(budget), keep_token: false };
        };
        let world = replica.world();
        if let Some(chunk) = self.source.next_chunk(world, budget) {
            return Outgoing { payload: wire::encode([&chunk]), keep_token: true };
        }

        if self.role == Role::Player {
            self.bots.match_seats(world, me, &mut self.rng);
        }
        let (now, private) = (self.sim.now(), &mut self.private);
        let mut packet = PacketBuilder::new(world, me, now, room_bytes, private, &mut self.rng);
        if let Some(opcode) = self.poll.say(world, me, now) {
            packet.draft().push(opcode);
        }
        if self.role == Role::Spectator || !world.may_act(me) {
            self.source.exchange_rows(packet.draft(), replica.missing_rows(), budget);
            return Outgoing { payload: packet.finish(), keep_token: false };
        }
        self.orders.give(&mut packet);
        refereeing::accuse(&mut packet, &mut self.referee, &mut self.notices);
        packet.ask_for_missed_secrets();
        packet.report(&mut self.sim);
        packet.do_chores();
        packet.vacate_forfeit_seats();
        packet.hand_over_mines(self.bulk_bytes, self.stations.len());
        // On a slow wire, coming back can take longer than a seat is held.
        if !self.source.is_busy() {
            packet.vacate_abandoned_seats();
        }
        packet.send_chat();
        if self.quitting {
            world.own_seats_at(me).iter().for_each(|seat| packet.vacate(seat));
            self.crew.iter_mut().for_each(|member| member.seat = None);
        } else if !packet.world().is_over() {
            match seat_crew(&mut packet, &mut self.crew, &self.identity, me) {
                Ok(left_out) => {
                    self.notices.extend(left_out.into_iter().map(Notice::BotUnseated));
                    self.bots.take_turn(&mut packet);
                }
                Err(refusal) => {
                    self.notices.push(refusal);
                    self.quitting = true;
                }
            }
        }
        packet.close_deserted_lobby();
        self.source.exchange_rows(packet.draft(), replica.missing_rows(), budget);
        Outgoing { payload: packet.finish(), keep_token: false }
    }

    fn ask_for_world(&mut self, budget: ByteBudget) -> Vec<u8> {
        self.on_unanswered_turn();
        match (&self.replica, &self.newcomer, self.station) {
            (Some(replica), _, Some(me)) => {
                let mut draft = Draft::new(replica.world(), me, budget.packet_bytes);
                self.source.exchange_rows(&mut draft, replica.missing_rows(), budget);
                draft.payload()
            }
            (_, Some(newcomer), _) => wire::encode(&newcomer.request()),
            _ => Vec::new(),
        }
    }
}
