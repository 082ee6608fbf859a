//! A remote's requests that have yet to go on the ring. It and its gateway keep a copy each.

use std::collections::VecDeque;

use super::RemovedMines;
use super::message::{Batch, Request};
use crate::ids::StationId;
use crate::intent::{Intent, Misfires};
use crate::turn::PacketBuilder;
use crate::units::GameTime;

#[derive(Default)]
pub(super) struct RequestQueue {
    /// None is empty.
    batches: VecDeque<Batch>,
    /// How many requests of the first have been written.
    written: usize,
    misfires: Misfires,
}

impl RequestQueue {
    pub(super) fn push(&mut self, batch: Batch) {
        self.batches.push_back(batch);
    }

    pub(super) fn batches(&self) -> usize {
        self.batches.len()
    }

    pub(super) fn requests(&self) -> impl Iterator<Item = &Request> {
        self.batches.iter().flat_map(|batch| &batch.requests).skip(self.written)
    }

    pub(super) fn oldest_at(&self) -> Option<GameTime> {
        self.batches.front().map(|batch| batch.at)
    }

    /// Writes requests, in order, for as long as `may_write` allows each. It gives, for each that was
    /// an intent, whether that was still possible.
    pub(super) fn write(
        &mut self,
        packet: &mut PacketBuilder,
        (remote, removed): (StationId, &RemovedMines),
        mut may_write: impl FnMut(&mut PacketBuilder, GameTime, &Request) -> bool,
    ) -> Vec<Option<bool>> {
        let (mut outcomes, mut has_started) = (Vec::new(), false);
        while let Some(&Batch { at, is_complete, ref requests }) = self.batches.front()
            && let Some(request) = requests.get(self.written)
            && may_write(packet, at, request)
            && (has_started || packet.start_relay(remote, at))
        {
            outcomes.push(write_request(packet, at, request, removed, &mut self.misfires));
            self.written += 1;
            has_started = self.written < requests.len();
            if !has_started {
                if is_complete {
                    packet.draft().complete_relay();
                }
                self.batches.pop_front();
                self.written = 0;
            }
        }
        outcomes
    }
}

fn write_request(
    packet: &mut PacketBuilder,
    at: GameTime,
    request: &Request,
    removed: &RemovedMines,
    misfires: &mut Misfires,
) -> Option<bool> {
    match *request {
        Request::Intent { seat, ref kind, ago } => {
            let intent = Intent { seat, kind: kind.clone(), at: at - ago.ticks() };
            return Some(packet.relay_intent(&intent, misfires));
        }
        Request::Opcode { ref opcode } => packet.relay_opcode(opcode),
        Request::MineReport { square, trigger, ago, kept_at } => {
            let is_kept = kept_at.is_some_and(|seq| !removed.since(seq, square));
            packet.relay_mine_report((square, trigger), at - ago.ticks(), is_kept);
        }
    }
    None
}
