//! What the ring delivers.

use super::{BootStage, Notice, Session, refereeing};
use crate::ids::{SeatSet, StationId};
use crate::join::Delivery;
use crate::motion::LocalSim;
use crate::private::SecretSound;
use crate::referee::PacketKind;
use crate::role::Role;
use crate::scene::SoundKind;
use crate::units::Position;
use crate::wire::{self, Opcode, Stage};
use crate::world::{Replica, World};

/// How far the session has got, for the notices that are given once.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) map_changes: u64,
    /// Turns taken since any of the world last came.
    pub(super) turns_unanswered: u32,
    pub(super) rows_to_fetch: usize,
    pub(super) has_attended: bool,
    is_ready: bool,
    is_over: bool,
}

impl Progress {
    pub(super) fn start_over(&mut self) {
        *self = Self { map_changes: self.map_changes, is_over: self.is_over, ..Self::default() };
    }
}

impl Session {
    /// The ring has let this station in as `me`. All but its founder are sent the world.
    pub fn joined(&mut self, me: StationId, stations: &[StationId], founder: bool) {
        let is_first_time = self.station.replace(me).is_none();
        self.private.station = Some(me);
        self.is_founder = founder;
        self.stations = stations.to_vec();
        if !(founder && is_first_time && self.replica.is_some()) {
            self.start_over();
        }
        self.admission_timeouts.keep_only(&[]);
        self.roster(stations);
        // Nobody else has a founder's world yet, so this need not go round.
        if !self.is_admitted()
            && let Some(payload) = self.introduce_self(me)
        {
            self.deliver(me, &payload);
        }
    }

    /// The stations on the ring, longest-standing first, have changed at this place in the order.
    pub fn roster(&mut self, stations: &[StationId]) {
        self.stations = stations.to_vec();
        self.admission_timeouts.keep_only(stations);
        self.hear(Delivery::Roster { stations: stations.to_vec() });
    }

    /// The next packet in the order, which may be this station's own. One that is malformed
    /// counts as empty, at every station alike.
    pub fn deliver(&mut self, from: StationId, payload: &[u8]) {
        let opcodes = wire::decode(payload).unwrap_or_default();
        if let Some(newcomer) = &mut self.newcomer {
            newcomer.note_asker(from, &opcodes);
            if let [Opcode::Boot { .. }] = opcodes[..] {
                self.progress.turns_unanswered = 0;
            }
        }
        self.source.weigh(&opcodes, payload.len());
        let packet = PacketKind::of(&opcodes, payload.len());
        if !opcodes.is_empty() {
            self.hear(Delivery::Packet { from, opcodes });
        }
        if let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole())
            && Some(from) != self.station
        {
            self.referee.on_packet_end(replica.world(), from, packet);
        }
        self.count_turn(from);
        if Some(from) == self.station {
            self.sim.outbox.came_back();
        }
    }

    fn hear(&mut self, delivery: Delivery) {
        let Some(newcomer) = &mut self.newcomer else { return self.apply(&delivery) };
        let booted = newcomer.hear(delivery, |stage| {
            self.notices.push(Notice::Boot(match stage {
                Stage::Pillboxes => BootStage::Pillboxes,
                Stage::Bases => BootStage::Bases,
                Stage::Header => BootStage::Header,
            }));
        });
        let older = self.former.as_ref().map(|former| former.replica.world());
        if let Some((data, backlog)) = booted
            && let Ok(replica) = Replica::boot(&data, older)
        {
            self.progress.turns_unanswered = 0;
            self.progress.rows_to_fetch = replica.missing_rows().iter().count();
            (self.newcomer, self.replica) = (None, Some(replica));
            backlog.iter().for_each(|delivery| self.apply(delivery));
        }
    }

    pub(super) fn apply(&mut self, delivery: &Delivery) {
        let (Some(replica), Some(me)) = (&mut self.replica, self.station) else { return };
        let second_before = replica.world().clock().as_millis() / 1000;
        // A finished world can still give seats to a station that had this number before.
        let plays = self.role == Role::Player && !replica.world().has_stale_seats_at(me);
        let mut dismissed = Vec::new();
        let own_in = |world: &World| if plays { world.seats_at(me) } else { SeatSet::default() };
        match delivery {
            Delivery::Roster { stations } => {
                for headline in replica.deliver_roster(stations) {
                    self.private.read(replica.world(), headline, own_in(replica.world()));
                }
                self.source.hear_roster();
                self.referee.remove_departed(replica.world());
                self.sim.match_seats(replica.world(), me);
            }
            Delivery::Packet { from, opcodes }
                if opcodes[..] == [Opcode::NewRound] && replica.world().runs_round(*from) =>
            {
                return self.change_round(*from);
            }
            Delivery::Packet { from, opcodes } => {
                if replica.is_whole()
                    && let Some(seq) =
                        self.poll.hear(replica.world(), (*from, opcodes), me, self.sim.now())
                {
                    self.notices.push(Notice::Desync { seq });
                    return self.start_over();
                }
                opcodes.iter().for_each(|opcode| self.source.hear(opcode));
                let missing = replica.missing_rows();
                let watcher = |world: &World, opcode: &Opcode| {
                    self.notices.extend(refereeing::warning(world, (*from, opcode), me));
                    if missing.is_empty() && world.may_act(me) {
                        self.referee.on_opcode(world, *from, opcode, me);
                    }
                };
                replica.deliver(*from, opcodes, watcher, |world, opcode, headline| {
                    let own = own_in(world);
                    self.sim.on_opcode(world, opcode, *from, me);
                    if let Some(overheard) = self.private.hear(world, (*from, opcode), own) {
                        sound(&mut self.sim, overheard);
                    }
                    headline
                        .into_iter()
                        .for_each(|headline| self.private.read(world, headline, own));
                    if let Opcode::DismissBot { seat } = *opcode {
                        dismissed.push(seat);
                    }
                    self.progress.map_changes += u64::from(changes_map(opcode));
                });
                if replica.missing_rows() != missing {
                    self.progress.turns_unanswered = 0;
                }
            }
        }
        for seat in dismissed {
            self.on_bot_dismissed(seat);
        }
        self.record_delivery(delivery);
        self.report_progress(second_before);
        self.finish_rejoining();
        self.check_admission();
        self.report_access_changes();
    }

    pub(super) fn report_progress(&mut self, second_before: u64) {
        let Some(replica) = self.replica.as_ref().filter(|replica| replica.is_whole()) else {
            return;
        };
        let world = replica.world();
        self.private.score_history.note(world);
        if !std::mem::replace(&mut self.progress.is_ready, true) {
            self.notices.push(Notice::Ready { rows_fetched: self.progress.rows_to_fetch });
        }
        if world.played().is_zero()
            && self.round_start.as_ref().is_none_or(|it| !it.is_same_game(world))
        {
            self.round_start = Some(world.clone());
        }
        if world.clock().as_millis() / 1000 != second_before {
            self.notices.push(Notice::Checkpoint { seq: world.seq(), digest: world.digest() });
        }
        if !std::mem::replace(&mut self.progress.is_over, world.is_over()) && world.is_over() {
            self.notices.push(Notice::GameOver);
        }
    }
}

fn sound(sim: &mut LocalSim, overheard: SecretSound) {
    let (by, kind, at) = match overheard {
        SecretSound::Mine { square, by } => (by, SoundKind::MineLaid, square.centre()),
        SecretSound::Message { by } => (by, SoundKind::Message, Position::default()),
    };
    sim.effects.sound_only_for(by, kind, at);
}

fn changes_map(opcode: &Opcode) -> bool {
    match opcode {
        Opcode::Work { job, .. } => job.result().is_some(),
        Opcode::Grow { site, .. } => site.is_some(),
        Opcode::HitGround { .. } | Opcode::Reshape { .. } => true,
        Opcode::Blast { .. } | Opcode::Flood { .. } => true,
        _ => false,
    }
}
