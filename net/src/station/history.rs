//! The one order: a chain of packets and rosters, of which the recent end is kept for resending.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Count;
use crate::StationId;
use crate::wire::{Kind, checksum, codec};

/// Names one run of one station. It is drawn at random, so a restart is a new station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Key(pub [u8; 4]);

impl Key {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        Self(rng.u32(..).to_be_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: StationId,
    pub key: Key,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Entry {
    Packet {
        from: StationId,
        /// It ended its sender's turn.
        last: bool,
        payload: Vec<u8>,
    },
    /// Longest-standing first.
    Roster(Vec<Member>),
}

impl Entry {
    fn is_from(&self, sender: StationId) -> bool {
        matches!(self, Entry::Packet { from, .. } if *from == sender)
    }
}

/// Sums up a whole history. The default is that of a station that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub length: Count,
    hash: [u8; 4],
}

impl Mark {
    pub fn origin(length: Count) -> Self {
        Self { length, ..Self::default() }
    }

    fn after(self, entry: &Entry) -> Self {
        let hash = match entry {
            &Entry::Packet { from, last, ref payload } => {
                checksum(&[&self.hash, &[Kind::Packet { from, last }.to_byte()], payload])
            }
            Entry::Roster(members) => checksum(&[&self.hash, &[0xFF], &codec::encode(members)]),
        };
        Self { length: self.length.next(), hash: hash.to_le_bytes() }
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// Each entry with the mark that came before it.
    kept: VecDeque<(Mark, Entry)>,
    end: Mark,
    roster: Vec<Member>,
}

impl History {
    /// A stretch of history that starts at `base`.
    pub fn stretch(base: Mark, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut history = Self { end: base, ..Self::default() };
        entries.into_iter().for_each(|entry| history.push(entry));
        history
    }

    pub fn end(&self) -> Mark {
        self.end
    }

    /// The latest roster; empty before joining.
    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    pub fn last(&self) -> Option<&Entry> {
        self.kept.back().map(|(_, entry)| entry)
    }

    pub fn push(&mut self, entry: Entry) {
        if let Entry::Roster(members) = &entry {
            self.roster.clone_from(members);
        }
        let before = self.end;
        self.end = before.after(&entry);
        self.kept.push_back((before, entry));
    }

    /// Adds a packet as it goes round. Its sender would not have sent it unless its previous one
    /// had come back, so everyone has that one and all before it, and they need not be kept.
    pub fn push_packet(&mut self, from: StationId, last: bool, payload: Vec<u8>) {
        if let Some(previous) = self.kept.iter().position(|(_, entry)| entry.is_from(from)) {
            self.kept.drain(..=previous);
        }
        self.push(Entry::Packet { from, last, payload });
    }

    /// What a station at `mark` lacks. `None` if its history is not a recent prefix of this one.
    pub fn since(&self, mark: Mark) -> Option<impl Iterator<Item = &Entry>> {
        let start = match self.kept.iter().position(|(before, _)| *before == mark) {
            Some(start) => start,
            None if mark == self.end => self.kept.len(),
            None => return None,
        };
        Some(self.kept.range(start..).map(|(_, entry)| entry))
    }

    /// Whether this cannot be true if `sender` is at `mark`. A sender adds its own packets at
    /// once, so none can follow its mark; and nobody forgets an entry that any member lacks.
    pub fn contradicts(&self, sender: StationId, mark: Mark) -> bool {
        match self.since(mark) {
            Some(mut later) => later.any(|entry| entry.is_from(sender)),
            None => self.end.length >= mark.length,
        }
    }

    /// The number of the station at `mark`, if it can catch up and has been a member all along.
    pub fn survivor(&self, key: Key, mark: Mark) -> Option<StationId> {
        let find = |members: &[Member]| members.iter().find(|m| m.key == key).map(|m| m.id);
        let id = find(&self.roster)?;
        let keeps_it = |entry: &Entry| match entry {
            Entry::Roster(members) => find(members) == Some(id),
            Entry::Packet { .. } => true,
        };
        (mark != Mark::default() && self.since(mark)?.all(keeps_it)).then_some(id)
    }
}
