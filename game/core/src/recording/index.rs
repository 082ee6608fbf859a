//! What is where in a recording, found without playing it.

use std::time::Duration;

use super::block::{self, Block, Kind};
use super::passage::Preface;
use super::{Error, Mark};
use crate::text::Name;
use crate::wire::{Millis, Reader};
use crate::world::{Replica, Snapshot};

pub(super) const MOST_NAMES: usize = 64;
/// More than the longest recording has, unless it was made to fill memory.
const MOST_MARKS: usize = 500_000;
/// The end of a round stays in view for this long before the next.
const INTERVAL: Duration = Duration::from_secs(3);

/// What a list shows of a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The first round's.
    pub map: Name,
    pub length: Duration,
    /// In the order that they came.
    pub players: Vec<Name>,
    pub is_cut_off: bool,
}

impl Summary {
    /// It checks every block, but plays none.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        Index::of(bytes).map(|(index, _)| index.summary)
    }
}

/// A block, and its stretch of the timeline.
pub(super) struct Span {
    pub(super) block: Block,
    pub(super) start: Duration,
    pub(super) end: Duration,
}

pub(super) struct Index {
    /// The first is a snapshot.
    pub(super) spans: Vec<Span>,
    pub(super) marks: Vec<Mark>,
    pub(super) summary: Summary,
}

pub(super) fn duration(millis: Millis) -> Duration {
    Duration::from_millis(millis.0.into())
}

impl Index {
    /// With the first world.
    pub(super) fn of(bytes: &[u8]) -> Result<(Self, Replica), Error> {
        let mut blocks = block::read(bytes)?;
        let is_cut_off = blocks.pop_if(|last| last.kind == Kind::End).is_none();
        let first = blocks.first().ok_or(Error::NoPlay)?;
        let replica = Snapshot::read(&bytes[first.body.clone()]).ok();
        let replica = replica.filter(|_| first.kind == Kind::Round).ok_or(first.damage())?;

        let (mut spans, mut marks, mut players) = (Vec::new(), Vec::new(), Vec::new());
        let mut length = Duration::ZERO;
        for block in blocks {
            if block.kind == Kind::Round && !spans.is_empty() {
                length += INTERVAL;
            }
            let start = length;
            if block.kind == Kind::Passage {
                let preface = Preface::read(&mut Reader::new(&bytes[block.body.clone()]));
                let preface = preface.map_err(|_| block.damage())?;
                length += duration(preface.length);
                players.extend(preface.newcomers.into_iter().take(MOST_NAMES - players.len()));
                let deeds = preface.deeds.iter().take(MOST_MARKS - marks.len());
                marks.extend(deeds.map(|(at, deed)| deed.mark(length.min(start + duration(*at)))));
            }
            spans.push(Span { block, start, end: length });
        }
        // A forged passage can list its deeds in any order.
        marks.sort_by_key(|mark: &Mark| mark.at);
        let map = replica.world().options().map_name.clone();
        Ok((Self { spans, marks, summary: Summary { map, length, players, is_cut_off } }, replica))
    }

    /// The last snapshot at or before `time`.
    pub(super) fn snapshot_before(&self, time: Duration) -> usize {
        let earlier = &self.spans[..self.spans.partition_point(|span| span.start <= time)];
        earlier.iter().rposition(|span| span.block.kind != Kind::Passage).unwrap_or(0)
    }
}
