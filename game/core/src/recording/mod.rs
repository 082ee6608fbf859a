//! Recordings: what a spectator would have heard, with snapshots to seek by. There is no I/O here.
//! docs/reference/replays.md gives the format.

mod block;
#[cfg(any(test, fuzzing))]
pub(crate) mod forgery;
mod highlights;
mod index;
mod packet_block;
#[cfg(test)]
pub(crate) mod tests;
mod writer;

pub(crate) use block::BlockKind;
use block::VERSION;
pub use block::{is_blank, is_recording};
pub use highlights::{Highlight, HighlightKind};
pub use index::ReplaySummary;
pub(crate) use index::{Index, duration, read_snapshot};
pub(crate) use packet_block::PacketBlock;
pub(crate) use writer::ReplayWriter;

/// A recording is played from memory, so none may be larger.
pub const MOST_BYTES: u64 = 256_000_000;

/// Why some bytes cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it is empty")]
    Empty,
    #[error("it is not a recording of Bolo")]
    Foreign,
    #[error(
        "it was recorded by a newer Bolo, in format {0}; this one reads up to format {VERSION}"
    )]
    Newer(u16),
    #[error("it ends before any play was recorded")]
    NoPlay,
    #[error("it is damaged at byte {at}")]
    Damaged { at: usize },
    #[error("it is larger than any recording, which is at most {} MB", MOST_BYTES / 1_000_000)]
    TooLarge,
    #[error("it has more blocks than any recording")]
    TooLong,
}
