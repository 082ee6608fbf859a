//! Cutting queued messages into fragments, as turns come.

use std::collections::BTreeMap;

use tokio::sync::mpsc::Receiver;

use super::fragment::{Fragment, MAX_HEADER_BYTES, PacketItem, StationSet};
use super::outbox::QueuedMessage;
use crate::{StationId, Turn};

/// Takes messages from the outbox and writes them into turns.
#[derive(Debug)]
pub(super) struct Fragmenter {
    queue: Receiver<QueuedMessage>,
    /// A message, and how much of it has gone.
    begun: Option<(QueuedMessage, usize)>,
    rosters_delivered: u64,
    /// Each member, and the roster in which it came, counting from 1.
    arrivals: BTreeMap<StationId, u64>,
    /// The roster with which this station last joined again, or 0.
    rejoined_at: u64,
}

impl Fragmenter {
    pub fn new(queue: Receiver<QueuedMessage>) -> Self {
        Self { queue, begun: None, rosters_delivered: 0, arrivals: BTreeMap::new(), rejoined_at: 0 }
    }

    /// The ring went on without this station, so what was queued before the next roster is dropped.
    pub fn on_rejoin(&mut self) {
        self.rejoined_at = self.rosters_delivered + 1;
        self.arrivals.clear();
        self.begun = None;
    }

    pub fn on_roster(&mut self, members: &[StationId]) {
        self.rosters_delivered += 1;
        self.arrivals.retain(|id, _| members.contains(id));
        if self.arrivals.len() < members.len()
            && let Some((QueuedMessage { to: None, .. }, sent)) = &mut self.begun
        {
            // The newcomer missed the start.
            *sent = 0;
        }
        for &id in members {
            self.arrivals.entry(id).or_insert(self.rosters_delivered);
        }
    }

    /// Sends all that fits, and keeps the token if there is more.
    pub fn fill(&mut self, turn: &mut Turn) {
        while let Some((message, sent)) = self.begun.take().or_else(|| self.next_message()) {
            let room = turn.room().saturating_sub(MAX_HEADER_BYTES);
            let end = message.bytes.len().min(sent + room);
            let last = room > 0 && end == message.bytes.len();
            if room > 0 {
                let (to, bytes) = (self.addressees(&message), &message.bytes[sent..end]);
                PacketItem::Fragment(Fragment { first: sent == 0, last, to, bytes }).write(turn);
            }
            if !last {
                self.begun = Some((message, end));
                return turn.keep_token();
            }
        }
    }

    fn next_message(&mut self) -> Option<(QueuedMessage, usize)> {
        let mut waiting = std::iter::from_fn(|| self.queue.try_recv().ok());
        Some((waiting.find(|message| message.rosters_read >= self.rejoined_at)?, 0))
    }

    /// Leaves out numbers that went to other stations after the last roster that the sender had
    /// read.
    fn addressees(&self, message: &QueuedMessage) -> Option<StationSet> {
        let was_known =
            |id: &_| self.arrivals.get(id).is_some_and(|&at| at <= message.rosters_read);
        message.to.map(|chosen| chosen.iter().filter(was_known).collect())
    }
}
