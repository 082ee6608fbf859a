//! Cutting queued messages into pieces, as turns come.

use std::collections::BTreeMap;

use tokio::sync::mpsc::Receiver;

use super::outbox::Letter;
use super::piece::{Item, MOST_HEADER_BYTES, Piece, Stations};
use crate::{StationId, Turn};

#[derive(Debug)]
pub(super) struct Sending {
    queue: Receiver<Letter>,
    /// A message, and how much of it has gone.
    begun: Option<(Letter, usize)>,
    rosters_heard: u64,
    /// Each member, and the roster in which it came, counting from 1.
    arrivals: BTreeMap<StationId, u64>,
    /// The roster with which this station last joined again, or 0.
    rejoined_at: u64,
}

impl Sending {
    pub fn new(queue: Receiver<Letter>) -> Self {
        Self { queue, begun: None, rosters_heard: 0, arrivals: BTreeMap::new(), rejoined_at: 0 }
    }

    /// The next roster is of a ring that went on without this station.
    pub fn disown_the_past(&mut self) {
        self.rejoined_at = self.rosters_heard + 1;
        self.arrivals.clear();
        self.begun = None;
    }

    pub fn hear_roster(&mut self, members: &[StationId]) {
        self.rosters_heard += 1;
        self.arrivals.retain(|id, _| members.contains(id));
        if self.arrivals.len() < members.len()
            && let Some((Letter { to: None, .. }, sent)) = &mut self.begun
        {
            // The newcomer missed the start.
            *sent = 0;
        }
        for &id in members {
            self.arrivals.entry(id).or_insert(self.rosters_heard);
        }
    }

    /// Sends all that fits, and keeps the token if there is more.
    pub fn fill(&mut self, turn: &mut Turn) {
        while let Some((letter, sent)) = self.begun.take().or_else(|| self.next_letter()) {
            let room = turn.room().saturating_sub(MOST_HEADER_BYTES);
            let end = letter.bytes.len().min(sent + room);
            let last = room > 0 && end == letter.bytes.len();
            if room > 0 {
                let (to, bytes) = (self.addressees(&letter), &letter.bytes[sent..end]);
                Item::Piece(Piece { first: sent == 0, last, to, bytes }).write(turn);
            }
            if !last {
                self.begun = Some((letter, end));
                return turn.keep_token();
            }
        }
    }

    fn next_letter(&mut self) -> Option<(Letter, usize)> {
        let mut waiting = std::iter::from_fn(|| self.queue.try_recv().ok());
        Some((waiting.find(|letter| letter.rosters_read >= self.rejoined_at)?, 0))
    }

    /// Leaves out numbers that have changed hands without the writer's knowing.
    fn addressees(&self, letter: &Letter) -> Option<Stations> {
        let was_known = |id: &_| self.arrivals.get(id).is_some_and(|&at| at <= letter.rosters_read);
        letter.to.map(|chosen| chosen.iter().filter(was_known).collect())
    }
}
