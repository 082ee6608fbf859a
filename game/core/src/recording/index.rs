//! What is where in a recording, found without playing it.

use std::time::Duration;

use super::block::{self, Block, BlockKind, Contents};
use super::packet_block::BlockSummary;
use super::{Error, Highlight};
use crate::text::Name;
use crate::wire::{Malformed, Millis, Reader};
use crate::world::{Replica, Snapshot, Version};

pub(crate) const MOST_NAMES: usize = 64;
/// More than the longest recording has, unless it was made to fill memory.
const MOST_HIGHLIGHTS: usize = 500_000;
/// The end of a round stays in view for this long before the next.
const INTERVAL: Duration = Duration::from_secs(3);

/// What a list shows of a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplaySummary {
    /// The first round's.
    pub map: Name,
    pub length: Duration,
    /// In the order that they came.
    pub players: Vec<Name>,
    pub is_cut_off: bool,
    /// Where it is first damaged, in bytes. The play from there to the next snapshot is left out.
    pub damaged_at: Option<usize>,
}

impl ReplaySummary {
    /// It checks every block, but plays none.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        Index::of(bytes).map(|(index, _)| index.summary)
    }
}

/// A block, and its stretch of the timeline.
pub(crate) struct TimedBlock {
    pub(crate) block: Block,
    pub(crate) start: Duration,
    pub(crate) end: Duration,
}

pub(crate) struct Index {
    pub(crate) version: Version,
    /// The first is a snapshot.
    pub(crate) spans: Vec<TimedBlock>,
    pub(crate) highlights: Vec<Highlight>,
    pub(crate) summary: ReplaySummary,
}

pub(crate) fn duration(millis: Millis) -> Duration {
    Duration::from_millis(millis.0.into())
}

pub(crate) fn read_snapshot(body: &[u8], version: Version) -> Result<Replica, Malformed> {
    Ok(Snapshot::read(body, version)?.replayed_as(version))
}

impl Index {
    /// With the first world.
    pub(crate) fn of(bytes: &[u8]) -> Result<(Self, Replica), Error> {
        let Contents { version, mut blocks, damage } = block::read(bytes)?;
        let is_cut_off = blocks.pop_if(|last| last.kind == BlockKind::End).is_none();
        let first =
            blocks.first().ok_or(damage.map_or(Error::NoPlay, |at| Error::Damaged { at }))?;
        let replica = read_snapshot(&bytes[first.body.clone()], version).ok();
        let replica = replica.filter(|_| first.kind == BlockKind::Round).ok_or(first.damage())?;

        let (mut spans, mut highlights, mut players) = (Vec::new(), Vec::new(), Vec::new());
        let mut length = Duration::ZERO;
        for block in blocks {
            if block.kind == BlockKind::Round && !spans.is_empty() {
                length += INTERVAL;
            }
            let start = length;
            if block.kind == BlockKind::PacketBlock {
                let summary = BlockSummary::read(&mut Reader::new(&bytes[block.body.clone()]));
                let summary = summary.map_err(|_| block.damage())?;
                length += duration(summary.length);
                players.extend(summary.newcomers.into_iter().take(MOST_NAMES - players.len()));
                let stored = summary.highlights.iter().take(MOST_HIGHLIGHTS - highlights.len());
                highlights.extend(stored.filter_map(|(at, highlight)| {
                    highlight.highlight(length.min(start + duration(*at)))
                }));
            }
            spans.push(TimedBlock { block, start, end: length });
        }
        // A forged packet block can list its highlights in any order.
        highlights.sort_by_key(|highlight: &Highlight| highlight.at);
        let map = replica.world().options().map_name.clone();
        Ok((
            Self {
                version,
                spans,
                highlights,
                summary: ReplaySummary { map, length, players, is_cut_off, damaged_at: damage },
            },
            replica,
        ))
    }

    /// The last snapshot at or before `time`.
    pub(crate) fn snapshot_before(&self, time: Duration) -> usize {
        let earlier = &self.spans[..self.spans.partition_point(|span| span.start <= time)];
        earlier.iter().rposition(|span| span.block.kind != BlockKind::PacketBlock).unwrap_or(0)
    }
}
