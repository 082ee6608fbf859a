//! A remote's end of the stream to its gateway.

use std::collections::VecDeque;
use std::time::Duration;

use ringnet::{StreamAction, StreamId};

use super::RemovedMines;
use super::clock::ClockFollower;
use super::message::{Batch, Flush, MessageReader, Request, Up, frame};
use super::queue::RequestQueue;
use crate::ids::StationId;
use crate::motion::LocalSim;
use crate::private::{MineReport, MineReportKind, Minefield, PrivateState};
use crate::turn::PacketBuilder;
use crate::units::{GameTime, Ticks};
use crate::wire::{Millis, Opcode, Secret, Trigger};
use crate::world::{Snapshot, World};

const MOST_INTENTS_A_BATCH: usize = 100;
/// Beyond those that a round trip holds. With more unanswered, intents wait and poses go unsent.
const SPARE_BATCHES: usize = 3;
const MOST_BATCHES: usize = 32;

/// The gateway has sent something in this remote's name that does not follow from its requests.
pub(crate) struct Forgery;

#[derive(Default)]
pub(crate) struct Uplink {
    /// None between one gateway and the next.
    stream: Option<StreamId>,
    /// Whether it has the world from this gateway, and so can follow what that forwards.
    is_served: bool,
    reader: MessageReader,
    queue: RequestQueue,
    /// How many requests the next packet answers.
    answered: usize,
    actions: VecDeque<StreamAction>,
    round_trip: Duration,
    last_batch_at: GameTime,
    pub(crate) clock: ClockFollower,
}

impl Uplink {
    pub(crate) fn stream(&self) -> Option<StreamId> {
        self.stream
    }

    pub(crate) fn is_served(&self) -> bool {
        self.is_served
    }

    pub(crate) fn on_opened(&mut self, stream: StreamId) {
        *self = Self {
            stream: Some(stream),
            actions: std::mem::take(&mut self.actions),
            ..Self::default()
        };
    }

    pub(crate) fn on_closed(&mut self) {
        (self.stream, self.is_served) = (None, false);
    }

    /// Has the driver look for another gateway.
    pub(crate) fn close(&mut self) {
        self.actions.extend(self.stream.map(StreamAction::Close));
        self.on_closed();
    }

    pub(crate) fn on_round_trip(&mut self, round_trip: Duration) {
        self.round_trip = round_trip;
        self.clock.on_round_trip(round_trip.into());
    }

    pub(crate) fn poll_action(&mut self) -> Option<StreamAction> {
        self.actions.pop_front()
    }

    pub(crate) fn receive(&mut self, bytes: &[u8]) {
        self.reader.extend(bytes);
    }

    /// It closes the stream if what has come is not a message.
    pub(crate) fn next_flush(&mut self) -> Option<Flush> {
        self.stream?;
        self.reader.next().inspect_err(|_| self.close()).ok()?.map(|(flush, _)| flush)
    }

    pub(crate) fn on_welcome(&mut self) {
        (self.is_served, self.queue, self.answered) = (true, RequestQueue::default(), 0);
        self.last_batch_at = GameTime::default();
        self.clock.on_new_world();
        self.send(&Up::Welcomed);
    }

    /// Comes before [`Self::on_world_discarded`]. The gateway sends the next world unasked.
    pub(crate) fn on_new_round(&mut self) {
        self.is_served = false;
    }

    pub(crate) fn on_world_discarded(&mut self) {
        if self.is_served {
            self.close();
        }
    }

    /// A gateway has one turn a lap, so batches go no oftener than that.
    pub(crate) fn may_send(&self, now: GameTime, lap: Duration) -> bool {
        let interval = Ticks::from(lap).max(Ticks::ONE);
        let in_flight = (Ticks::from(self.round_trip) / interval) as usize;
        let is_time =
            interval < Ticks(2.0) || now.since(self.last_batch_at) + Ticks::ONE >= interval;
        self.is_served
            && is_time
            && self.queue.batches() < MOST_BATCHES.min(in_flight + SPARE_BATCHES)
    }

    /// Seats, chat and the like are drafted against the world, so each lot waits for the last.
    pub(crate) fn awaits_opcodes(&self) -> bool {
        self.unanswered().any(|opcode| !opcode.is_motion())
    }

    /// The opcodes that the gateway has yet to answer.
    pub(crate) fn unanswered(&self) -> impl Iterator<Item = &Opcode> {
        self.queue.requests().filter_map(Request::opcode)
    }

    /// For the `NewRound` or `RestoreWorld` that is about to be sent.
    pub(crate) fn offer(&mut self, world: &World) {
        self.send(&Up::Offer { world: Snapshot::write(world) });
    }

    /// Sends the poses that are due, the mines' reports and the intents, and then these opcodes.
    pub(crate) fn send_batch(
        &mut self,
        world: &World,
        sim: &mut LocalSim,
        mines: &mut Minefield,
        opcodes: Vec<Opcode>,
    ) {
        let (at, mut requests) = (sim.now(), Vec::new());
        // `Identify` counts only as the first opcode of its sender's.
        let is_introduction = matches!(opcodes.first(), Some(Opcode::Identify { .. }));
        if !is_introduction && !world.is_over() {
            for opcode in sim.poses_due().collect::<Vec<_>>() {
                sim.on_pose(world, &opcode, Ticks::ZERO);
                requests.push(Request::Opcode { opcode });
            }
            // In the order that a station on the ring sends them in.
            let is_by_shell = |trigger| matches!(trigger, Trigger::Shell { .. });
            requests.extend(mine_reports(mines, (world, at), |it| !is_by_shell(it)));
            for _ in 0..MOST_INTENTS_A_BATCH {
                let Some(intent) = sim.outbox.next() else { break };
                let ago = Millis::of(at.since(intent.at));
                requests.push(Request::Intent {
                    seat: intent.seat,
                    kind: intent.kind.clone(),
                    ago,
                });
                sim.outbox.sent(intent);
            }
            requests.extend(mine_reports(mines, (world, at), |_| !sim.outbox.has_waiting()));
        }
        requests.extend(opcodes.into_iter().map(|opcode| Request::Opcode { opcode }));
        if !requests.is_empty() {
            let is_complete = !is_introduction && !sim.outbox.has_waiting();
            let batch = Batch { at, is_complete, requests };
            self.send(&Up::Batch { batch: batch.clone() });
            self.queue.push(batch);
            self.last_batch_at = at;
        }
    }

    pub(crate) fn on_answer(&mut self, count: usize) {
        self.answered = count;
    }

    /// Called before each packet is applied. It writes the answered requests as the gateway should
    /// have, which tells it what was refused, and gives the mines that it has laid.
    pub(crate) fn check_packet(
        &mut self,
        (world, me): (&World, StationId),
        (from, opcodes): (StationId, &[Opcode]),
        (sim, private): (&mut LocalSim, &mut PrivateState),
        removed: &RemovedMines,
    ) -> Result<Vec<Secret>, Forgery> {
        let answered = std::mem::take(&mut self.answered);
        let is_own_relay =
            |it: &Opcode| matches!(*it, Opcode::Relay { station, .. } if station == me);
        // The world ignores what any other station says for this one.
        let start =
            opcodes.iter().position(is_own_relay).filter(|_| world.gateway_of(me) == Some(from));
        let Some(start) = start else {
            return if answered == 0 { Ok(Vec::new()) } else { Err(Forgery) };
        };
        let mut rng = fastrand::Rng::with_seed(0);
        let mut packet =
            PacketBuilder::resumed(world, (from, &opcodes[..start]), private, &mut rng);
        let (before, mut left) = (packet.draft().opcodes().len(), 0..answered);
        let outcomes =
            self.queue.write(&mut packet, (me, removed), |_, _, _| left.next().is_some());
        let rest =
            opcodes[start..].strip_prefix(&packet.draft().opcodes()[before..]).ok_or(Forgery)?;
        let is_anothers = rest.first().is_none_or(|it| matches!(it, Opcode::Relay { .. }));
        if outcomes.len() != answered || !is_anothers || rest.iter().any(is_own_relay) {
            return Err(Forgery);
        }
        for is_accepted in outcomes.into_iter().flatten() {
            if let Some(intent) = sim.outbox.take_answered().filter(|_| !is_accepted) {
                sim.withdraw(&intent);
            }
        }
        Ok(packet.take_unsealed())
    }

    fn send(&mut self, message: &Up) {
        self.actions.extend(self.stream.map(|stream| StreamAction::Send(stream, frame(message))));
    }
}

/// Takes the reports that are due, of mines set off in a way that passes the test.
fn mine_reports(
    mines: &mut Minefield,
    (world, now): (&World, GameTime),
    test: impl Fn(Trigger) -> bool,
) -> Vec<Request> {
    let is_ripe = |report: &MineReport| {
        report.due <= now && matches!(report.service, MineReportKind::SetOff(it) if test(it))
    };
    let mut requests = Vec::new();
    while let Some(MineReport { due, square, service: MineReportKind::SetOff(trigger) }) =
        mines.next_report(is_ripe)
    {
        let kept_at = mines.keepers(square).map(|_| world.seq());
        if kept_at.is_some() || world.grid().cell(square).is_mined() {
            requests.push(Request::MineReport {
                square,
                trigger,
                ago: Millis::of(now.since(due)),
                kept_at,
            });
        }
    }
    requests
}
