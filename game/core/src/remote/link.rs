//! A gateway's end of the stream from one remote, and its limits.

use std::time::Duration;

use super::RemovedMines;
use super::message::{Down, Flush, MessageReader, Request, Up, frame};
use super::queue::RequestQueue;
use crate::event::RemoteFault;
use crate::ids::StationId;
use crate::rules::game::MOST_REQUEST_AGE;
use crate::turn::PacketBuilder;
use crate::wire::{Count, MOST_BYTES_AN_INTENT, Opcode, Packed};
use crate::world::{Replica, Snapshot, Version, World};

/// Several times what a remote with sixteen tanks sends.
const BYTES_A_SECOND: u32 = 16_000;
const BURST: Duration = Duration::from_secs(2);
/// A snapshot does not go on the ring, so it counts for this much less.
const OFFER_DISCOUNT: usize = 8;
/// An honest remote holds back long before this.
const MOST_WAITING_REQUESTS: usize = 4096;
const TIME_TO_IDENTIFY: Duration = Duration::from_secs(30);
/// One that is refused costs no bytes, but takes time while the gateway holds the token.
const MOST_REQUESTS_A_TURN: usize = 128;
/// What a `Relay` takes at most, with the opcodes that may follow an `Identify`.
const RELAY_BYTES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has no number yet.
    New,
    AwaitingWorld(StationId),
    /// It has the world, and is sent every delivery.
    Served(StationId),
}

pub(super) struct Link {
    pub(super) stage: Stage,
    reader: MessageReader,
    queue: RequestQueue,
    /// Its batches are for an earlier world until it has answered every `Welcome`.
    unanswered_welcomes: u32,
    /// A snapshot of the world that it is about to have everyone take.
    offer: Option<Vec<u8>>,
    /// How many of its requests are in the packet that is going round.
    written: usize,
    /// What it may still put on the ring. It is below 0 after a large request.
    credit_bytes: isize,
    /// How long it would take to send all that has come, at the steady rate.
    backlog: Duration,
    unidentified_for: Duration,
    unsent: Flush,
}

impl Link {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::New,
            reader: MessageReader::default(),
            queue: RequestQueue::default(),
            unanswered_welcomes: 0,
            offer: None,
            written: 0,
            credit_bytes: 0,
            backlog: Duration::ZERO,
            unidentified_for: Duration::ZERO,
            unsent: Flush::default(),
        }
    }

    pub(super) fn station(&self) -> Option<StationId> {
        match self.stage {
            Stage::New => None,
            Stage::AwaitingWorld(station) | Stage::Served(station) => Some(station),
        }
    }

    pub(super) fn is_served(&self) -> bool {
        matches!(self.stage, Stage::Served(_))
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.backlog = self.backlog.saturating_sub(elapsed);
        if self.is_served() {
            self.unidentified_for = self.unidentified_for.saturating_add(elapsed);
        }
    }

    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<(), RemoteFault> {
        self.reader.extend(bytes);
        while let Some((message, bytes)) = self.reader.next()? {
            let cost = if matches!(message, Up::Offer { .. }) {
                bytes.div_ceil(OFFER_DISCOUNT)
            } else {
                bytes
            };
            self.backlog += Duration::from_secs(cost as u64) / BYTES_A_SECOND;
            match message {
                _ if self.backlog > BURST => return Err(RemoteFault::Flooding),
                Up::Welcomed => {
                    let left = self.unanswered_welcomes.checked_sub(1);
                    self.unanswered_welcomes = left.ok_or(RemoteFault::Malformed)?;
                }
                Up::Batch { batch } if !batch.is_valid() => return Err(RemoteFault::Malformed),
                _ if self.unanswered_welcomes > 0 || !self.is_served() => {}
                Up::Batch { batch } => self.queue.push(batch),
                Up::Offer { world } => self.offer = Some(world),
            }
        }
        match self.queue.requests().nth(MOST_WAITING_REQUESTS) {
            Some(_) => Err(RemoteFault::Flooding),
            None => Ok(()),
        }
    }

    pub(super) fn is_identified(&self, world: &World) -> bool {
        self.station().is_some_and(|station| world.participant(station).is_some())
    }

    /// Called at each of the gateway's turns.
    pub(super) fn check(&mut self, world: &World) -> Result<(), RemoteFault> {
        if self.is_identified(world) {
            self.unidentified_for = Duration::ZERO;
        }
        if self.unidentified_for > TIME_TO_IDENTIFY {
            Err(RemoteFault::Unidentified)
        } else if self.queue.oldest_at().is_some_and(|at| at + MOST_REQUEST_AGE < world.clock()) {
            Err(RemoteFault::Behind)
        } else {
            Ok(())
        }
    }

    /// Writes what it has asked for, in about `share_bytes` a turn. If the last of that is to replace
    /// the world, this gives the other.
    pub(super) fn write(
        &mut self,
        packet: &mut PacketBuilder,
        removed: &RemovedMines,
        share_bytes: usize,
    ) -> Result<Option<Replica>, RemoteFault> {
        let Stage::Served(station) = self.stage else { return Ok(None) };
        self.credit_bytes = (self.credit_bytes + share_bytes as isize).min(share_bytes as isize);
        let room_before = packet.draft().room_bytes();
        let is_newcomer = packet.world().participant(station).is_none();
        let (mut offered, mut fault, mut taken) = (None, None, 0);
        let outcomes = self.queue.write(packet, (station, removed), |packet, at, request| {
            let (room, world) = (packet.draft().room_bytes(), packet.world());
            // A remote whose clock is fast gains nothing by it.
            let is_due = at <= world.clock() || world.is_over();
            let has_credit =
                self.credit_bytes > (room_before - room) as isize && taken < MOST_REQUESTS_A_TURN;
            let may_start =
                is_due && has_credit && offered.is_none() && room >= most_bytes(request);
            // These count only in the packet of the `Identify` that they follow.
            let must_follow =
                matches!(request.opcode(), Some(Opcode::ReclaimHost | Opcode::RestoreWorld));
            if !(may_start || must_follow) {
                return false;
            }
            taken += 1;
            let has_right = |opcode: &&Opcode| match opcode {
                Opcode::NewRound => world.runs_round(station),
                Opcode::RestoreWorld => is_newcomer && world.key_of(station).is_some(),
                _ => false,
            };
            match request
                .opcode()
                .filter(has_right)
                .map(|it| read_offer(self.offer.take(), it, world))
            {
                Some(Ok(replica)) => offered = Some(replica),
                Some(Err(why)) => fault = Some(why),
                None => {}
            }
            fault.is_none()
        });
        self.credit_bytes -= (room_before - packet.draft().room_bytes()) as isize;
        self.written = outcomes.len();
        fault.map_or(Ok(offered), Err)
    }

    pub(super) fn send(&mut self, item: Down) {
        self.unsent.items.push(item);
    }

    /// The gateway's own packet is about to be forwarded.
    pub(super) fn answer(&mut self) {
        if self.written > 0 {
            let count = Count(std::mem::take(&mut self.written) as u32);
            self.send(Down::Answer { count });
        }
    }

    pub(super) fn welcome(&mut self, me: StationId, ring: &[StationId], world: Vec<u8>) {
        self.stage = Stage::Served(me);
        self.unanswered_welcomes = self.unanswered_welcomes.saturating_add(1);
        self.send(Down::Welcome { me, ring: ring.to_vec(), world });
    }

    /// It keeps its number, and is to be sent the next round's world.
    pub(super) fn on_new_round(&mut self) {
        self.stage = self.station().map_or(Stage::New, Stage::AwaitingWorld);
        (self.queue, self.offer, self.written) = Default::default();
    }

    pub(super) fn count_lap(&mut self) {
        self.unsent.laps.0 = self.unsent.laps.0.saturating_add(1);
    }

    pub(super) fn has_news(&self) -> bool {
        !self.unsent.items.is_empty()
    }

    pub(super) fn flush(&mut self) -> Vec<u8> {
        frame(&std::mem::take(&mut self.unsent))
    }
}

/// The most that a request adds to a packet.
fn most_bytes(request: &Request) -> usize {
    let opcode_bytes = request.opcode().map_or(0, |opcode| opcode.packed_bits().div_ceil(8));
    RELAY_BYTES + opcode_bytes.max(MOST_BYTES_AN_INTENT)
}

fn read_offer(
    bytes: Option<Vec<u8>>,
    opcode: &Opcode,
    now: &World,
) -> Result<Replica, RemoteFault> {
    let replica = bytes.and_then(|bytes| Snapshot::read(&bytes, Version::LATEST).ok());
    let replica = replica.ok_or(RemoteFault::Malformed)?;
    let is_wanted = *opcode == Opcode::NewRound || replica.world().outplays(now);
    is_wanted.then_some(replica).ok_or(RemoteFault::Behind)
}
