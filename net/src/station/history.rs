//! The shared order: a chain of packets and rosters, of which the recent end is kept for resending.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::WrappingCounter;
use crate::StationId;
use crate::wire::{FrameKind, checksum, codec};

/// Identifies one run of one station. It is drawn at random, so a restart is a new station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub(crate) [u8; 4]);

impl NodeId {
    /// The id with these bits, which the driver draws at random.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits.to_be_bytes())
    }
}

/// A station in a roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: StationId,
    pub node: NodeId,
}

/// One item of the order that all stations share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum HistoryEntry {
    Packet {
        from: StationId,
        /// It ended its sender's turn.
        last: bool,
        payload: Vec<u8>,
    },
    /// Longest-standing first.
    Roster(Vec<Member>),
}

impl HistoryEntry {
    fn is_from(&self, sender: StationId) -> bool {
        matches!(self, HistoryEntry::Packet { from, .. } if *from == sender)
    }
}

/// A point in a history: its length, and a hash of all before. The default stands for no history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HistoryPosition {
    pub length: WrappingCounter,
    hash: [u8; 4],
}

impl HistoryPosition {
    #[cfg(feature = "sim")]
    pub fn origin(length: WrappingCounter) -> Self {
        Self { length, ..Self::default() }
    }

    fn after(self, entry: &HistoryEntry) -> Self {
        let hash = match entry {
            &HistoryEntry::Packet { from, last, ref payload } => {
                checksum(&[&self.hash, &[FrameKind::Packet { from, last }.to_byte()], payload])
            }
            HistoryEntry::Roster(members) => {
                checksum(&[&self.hash, &[0xFF], &codec::encode(members)])
            }
        };
        Self { length: self.length.next(), hash: hash.to_le_bytes() }
    }
}

/// The recent entries, and the latest roster.
#[derive(Debug, Default)]
pub(super) struct History {
    /// Each entry with the position before it.
    kept: VecDeque<(HistoryPosition, HistoryEntry)>,
    end: HistoryPosition,
    roster: Vec<Member>,
}

impl History {
    /// A part of a history, which starts at `base`.
    pub fn starting_at(
        base: HistoryPosition,
        entries: impl IntoIterator<Item = HistoryEntry>,
    ) -> Self {
        let mut history = Self { end: base, ..Self::default() };
        for entry in entries {
            history.push(entry);
        }
        history
    }

    pub fn end(&self) -> HistoryPosition {
        self.end
    }

    /// The latest roster; empty before joining.
    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    pub fn last(&self) -> Option<&HistoryEntry> {
        self.kept.back().map(|(_, entry)| entry)
    }

    pub fn push(&mut self, entry: HistoryEntry) {
        if let HistoryEntry::Roster(members) = &entry {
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
        self.push(HistoryEntry::Packet { from, last, payload });
    }

    /// What a station at `position` lacks. `None` if its history is not a recent prefix of this
    /// one.
    pub fn since(&self, position: HistoryPosition) -> Option<impl Iterator<Item = &HistoryEntry>> {
        let start = match self.kept.iter().position(|(before, _)| *before == position) {
            Some(start) => start,
            None if position == self.end => self.kept.len(),
            None => return None,
        };
        Some(self.kept.range(start..).map(|(_, entry)| entry))
    }

    /// Whether this cannot be true if `sender` is at `position`. A sender adds its own packets at
    /// once, so none can follow its position; and nobody forgets an entry that any member lacks.
    pub fn contradicts(&self, sender: StationId, position: HistoryPosition) -> bool {
        match self.since(position) {
            Some(mut later) => later.any(|entry| entry.is_from(sender)),
            None => self.end.length >= position.length,
        }
    }

    /// The number of the station at `position`, if it can catch up and has been a member all along.
    pub fn surviving_id(&self, node: NodeId, position: HistoryPosition) -> Option<StationId> {
        let find = |members: &[Member]| members.iter().find(|m| m.node == node).map(|m| m.id);
        let id = find(&self.roster)?;
        let keeps_it = |entry: &HistoryEntry| match entry {
            HistoryEntry::Roster(members) => find(members) == Some(id),
            HistoryEntry::Packet { .. } => true,
        };
        (position != HistoryPosition::default() && self.since(position)?.all(keeps_it))
            .then_some(id)
    }
}
