//! Asks each part of a session for its share of this station's packet, in order of urgency.

use super::Session;
use super::sync::Timeout;
use crate::event::{GameEvent, LeaveReason};
use crate::ids::StationId;
use crate::join::ByteBudget;
use crate::role::Role;
use crate::turn::PacketBuilder;
use crate::wire::{self, Opcode};

/// One packet.
#[derive(Clone, Debug, Default)]
pub struct Outgoing {
    /// Empty if there is nothing to say.
    pub payload: Vec<u8>,
    /// Whether to send again, before anyone else, once this has come back.
    pub keep_token: bool,
}

impl From<Vec<u8>> for Outgoing {
    fn from(payload: Vec<u8>) -> Self {
        Self { payload, keep_token: false }
    }
}

impl Session {
    /// Takes a turn. Every earlier packet of this station's must have been delivered.
    ///
    /// `room_bytes` is at least 336. What all stations together send to newcomers is kept to about
    /// `bulk_bytes` a lap.
    pub fn next_packet(&mut self, room_bytes: usize, bulk_bytes: usize) -> Outgoing {
        self.play_on();
        self.draft_packet(ByteBudget { packet_bytes: room_bytes, bulk_bytes: bulk_bytes.max(1) })
    }

    /// At a remote it has no clock, poses, intents or chores.
    pub(super) fn draft_packet(&mut self, budget: ByteBudget) -> Outgoing {
        let Some(me) = self.me() else { return Outgoing::default() };
        if let Some(payload) = self.introduction(me) {
            return payload.into();
        }
        let Some(world) = self.sync.world() else { return self.request_world(me, budget).into() };
        self.rounds.drop_stale_proposal(world, me, self.is_leaving);
        if self.rounds.proposal().is_some() {
            return wire::encode([&Opcode::NewRound]).into();
        }
        if world.key_of(me).is_some() {
            let (key, is_founder) = (self.credentials.key(), self.is_founder());
            self.game_bots.place_brought(world, key, is_founder, &mut self.players, &mut self.rng);
        }
        if self.uplink.is_none()
            && let Some(chunk) = self.services.sender.next_chunk(world, budget)
        {
            return Outgoing { payload: wire::encode([&chunk]), keep_token: true };
        }
        self.ordinary_packet(me, budget).into()
    }

    /// A station's first packet in a world that does not know it.
    pub(super) fn introduction(&mut self, me: StationId) -> Option<Vec<u8>> {
        let world = self.sync.world().filter(|_| !self.is_leaving)?;
        let name = self.players.first_name().or(self.game_bots.first_name());
        let name = name.filter(|_| self.players.has_person() || !self.credentials.has_name());
        let identify =
            self.credentials.identify((world, me), || self.private.seals.public_key(), name)?;
        let key = self.credentials.key();
        // A remote's earlier link may be given up while this is on its way.
        let may_be_absent = world.is_absent_host(key) || world.is_remote(me);
        let was_host = may_be_absent && self.host.was_host(key, world)
            || world.is_absent_host(key) && self.host.was_heir(key, world);
        let opcodes = [
            Some(&identify),
            was_host.then_some(&Opcode::ReclaimHost),
            self.has_better_world().then_some(&Opcode::RestoreWorld),
        ];
        Some(wire::encode(opcodes.into_iter().flatten()))
    }

    fn ordinary_packet(&mut self, me: StationId, budget: ByteBudget) -> Vec<u8> {
        let ring = self.ring.as_ref().map_or(&[][..], |ring| &ring.stations);
        let (is_on_ring, now) = (self.uplink.is_none(), self.sim.now());
        let Some(replica) = self.sync.whole() else { return Vec::new() };
        let world = replica.world();
        if self.credentials.role == Role::Player {
            self.game_bots.match_seats(world, me, &mut self.rng);
        }
        self.sim.keeper_delay = self.delays.keeper_delay(world, me);
        let (private, rng) = (&mut self.private, &mut self.rng);
        let mut packet = PacketBuilder::new(world, me, now, budget.packet_bytes, private, rng);
        let audit = is_on_ring.then(|| self.services.desync.next_opcode(world, me, now));
        for opcode in audit.flatten().into_iter().chain(self.delays.next_opcodes()) {
            packet.draft().push(opcode);
        }
        if world.may_act(me) && self.credentials.role != Role::Spectator {
            self.host.write(&mut packet);
            for (station, breach) in self.referee.take_turn(packet.world(), me) {
                let name = packet.world().name_at(station).cloned().unwrap_or_default();
                if packet.draft().push(Opcode::Accuse { station, breach }) {
                    self.events.push(GameEvent::Accusing { name, breach });
                }
            }
            packet.ask_for_missed_secrets();
            if is_on_ring {
                packet.report(&mut self.sim);
                packet.do_chores();
                self.script.write(packet.draft());
                packet.vacate_forfeit_seats();
            } else {
                packet.reveal_mines();
            }
            packet.hand_over_mines(budget.bulk_bytes, ring.len());
            // On a slow wire, coming back can take longer than a seat is held.
            if is_on_ring && !self.services.sender.is_busy() {
                packet.vacate_abandoned_seats();
            }
            packet.send_chat();
            if self.is_leaving {
                for seat in world.own_seats_at(me).iter() {
                    packet.vacate(seat);
                }
                // A remote plays on until that has been delivered.
                if is_on_ring {
                    self.players.unseat_all();
                }
            } else if !packet.world().is_over() {
                match self.players.take_seats(&mut packet, self.credentials.key(), me) {
                    Ok(left_out) => {
                        self.events.extend(left_out.into_iter().map(GameEvent::BotUnseated));
                        self.game_bots.write(&mut packet);
                    }
                    Err(reason) => {
                        self.events.push(GameEvent::Leaving(reason));
                        self.is_leaving = true;
                    }
                }
            }
            if is_on_ring {
                packet.close_deserted_lobby();
            }
        }
        if is_on_ring {
            // Rows for newcomers leave half of the packet to remotes.
            let for_rows =
                if self.gateway.remotes() > 0 { budget.packet_bytes / 2 } else { usize::MAX };
            let rows_budget = ByteBudget { bulk_bytes: budget.bulk_bytes.min(for_rows), ..budget };
            self.services.sender.exchange_rows(packet.draft(), replica.missing_rows(), rows_budget);
            let removed = &self.services.removed_mines;
            self.events.extend(self.gateway.write(
                &mut packet,
                (world, ring),
                removed,
                budget.bulk_bytes,
            ));
        }
        packet.finish()
    }

    fn request_world(&mut self, me: StationId, budget: ByteBudget) -> Vec<u8> {
        match self.sync.on_turn_waited(me) {
            Some(Timeout::Restart) => self.discard_world(),
            Some(Timeout::ReviveOlder) => self.revive_previous_world(),
            Some(Timeout::GiveUp) if !self.is_leaving => self.leave(LeaveReason::Stranded),
            Some(Timeout::GiveUp) | None => {}
        }
        self.sync.request(me, &mut self.services.sender, budget)
    }
}
