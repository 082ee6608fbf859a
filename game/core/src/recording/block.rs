//! The file: a heading, then blocks that each have a checksum.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Error, MOST_BYTES};
use crate::world::Version;

const MAGIC: &[u8; 8] = b"BOLOTAPE";
pub(crate) const VERSION: u16 = Version::LATEST as u16;
const HEADING_BYTES: usize = MAGIC.len() + 2;
/// The kind, the body's length and checksum, and a checksum of those.
const HEADER_BYTES: usize = 13;
/// Several times the busiest map. It bounds what unpacking one block can allocate.
const MOST_BODY_BYTES: usize = 1 << 20;
/// Three weeks of play. Each can take more room in the index than it does in the file.
pub(crate) const MOST_BLOCKS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    /// A snapshot of a game other than the one before.
    Round = 1,
    /// A snapshot of the same game, after a stretch that was left out.
    Resumption = 2,
    /// A snapshot of the world that the packet blocks before it lead to.
    Keyframe = 3,
    PacketBlock = 4,
    End = 5,
}

impl BlockKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Round, Self::Resumption, Self::Keyframe, Self::PacketBlock, Self::End];
}

pub(crate) struct Block {
    pub(crate) kind: BlockKind,
    /// Where it is in the file.
    pub(crate) body: Range<usize>,
}

impl Block {
    pub(crate) fn damage(&self) -> Error {
        Error::Damaged { at: self.body.start - HEADER_BYTES }
    }
}

/// What can be played of a file.
pub(crate) struct Contents {
    pub(crate) version: Version,
    /// The last is an [`BlockKind::End`] unless the file was cut off.
    pub(crate) blocks: Vec<Block>,
    /// The first byte of the first block that is damaged.
    pub(crate) damage: Option<usize>,
}

/// Whether a file that starts like this is a recording, of any version.
pub fn is_recording(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Whether a recording of this length is too short to hold any play.
pub fn is_blank(bytes: u64) -> bool {
    bytes <= (HEADING_BYTES + HEADER_BYTES) as u64
}

pub(crate) fn heading() -> Vec<u8> {
    [MAGIC, &VERSION.to_be_bytes()[..]].concat()
}

/// It depends on where the block is, so that one that is lost or out of place shows too.
fn checksum(bytes: &[u8], at: u64) -> [u8; 4] {
    (xxh3_64_with_seed(bytes, at) as u32).to_be_bytes()
}

/// A block that is to start `at` this byte of the file.
pub(crate) fn write(kind: BlockKind, body: &[u8], at: u64) -> Vec<u8> {
    let length = (body.len() as u32).to_be_bytes();
    let header = [&[kind as u8], &length[..], &checksum(body, at)].concat();
    [&header, &checksum(&header, at)[..], body].concat()
}

/// Every block that can be played. Play that follows a damaged block rests on it, so that is left
/// out as far as the next snapshot.
pub(crate) fn read(file: &[u8]) -> Result<Contents, Error> {
    let version = check_heading(file)?;
    // After a power cut, what had not reached the disk can read as zeros.
    let written = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let (mut blocks, mut damage) = (Vec::<Block>::new(), None);
    let (mut at, mut has_gap) = (HEADING_BYTES, false);
    while at < written {
        let header = BlockHeader::read(file, at);
        let Some(mut block) = header.as_ref().and_then(|header| header.block(file)) else {
            let end = header.as_ref().map_or(at + HEADER_BYTES, |header| header.body.end);
            if end > written {
                break;
            }
            damage.get_or_insert(at);
            // No other block depends on a keyframe.
            has_gap |= header.as_ref().is_none_or(|header| header.kind != BlockKind::Keyframe);
            let next_label = || (at + 1..written).find(|&at| BlockHeader::read(file, at).is_some());
            at = header.map_or_else(|| next_label().unwrap_or(written), |header| header.body.end);
            continue;
        };
        at = block.body.end;
        match block.kind {
            BlockKind::PacketBlock if has_gap => continue,
            BlockKind::Keyframe | BlockKind::Resumption if has_gap => {
                block.kind =
                    if blocks.is_empty() { BlockKind::Round } else { BlockKind::Resumption };
            }
            _ => {}
        }
        if blocks.len() == MOST_BLOCKS {
            return Err(Error::TooLong);
        }
        has_gap = false;
        let is_end = block.kind == BlockKind::End;
        blocks.push(block);
        if is_end {
            damage = damage.or((at < written).then_some(at));
            break;
        }
    }
    Ok(Contents { version, blocks, damage })
}

fn check_heading(file: &[u8]) -> Result<Version, Error> {
    if file.is_empty() {
        return Err(Error::Empty);
    } else if !is_recording(file) && !MAGIC.starts_with(file) {
        return Err(Error::Foreign);
    }
    let version = file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).ok_or(Error::NoPlay)?;
    match u16::from_be_bytes(*version) {
        0 => Err(Error::Damaged { at: MAGIC.len() }),
        ..=VERSION if file.len() as u64 > MOST_BYTES => Err(Error::TooLarge),
        number => Version::new(number).ok_or(Error::Newer(number)),
    }
}

/// What comes before a block's body.
struct BlockHeader {
    kind: BlockKind,
    body: Range<usize>,
    checksum: [u8; 4],
}

impl BlockHeader {
    /// None unless a sound label starts at this byte.
    fn read(file: &[u8], at: usize) -> Option<Self> {
        let header: &[u8; HEADER_BYTES] = file.get(at..)?.first_chunk()?;
        let kind = BlockKind::ALL.into_iter().find(|&kind| kind as u8 == header[0])?;
        let length = u32::from_be_bytes([header[1], header[2], header[3], header[4]]) as usize;
        let is_valid =
            length <= MOST_BODY_BYTES && header[9..] == checksum(&header[..9], at as u64);
        let body = at + HEADER_BYTES..(at + HEADER_BYTES).saturating_add(length);
        is_valid.then_some(Self {
            kind,
            body,
            checksum: [header[5], header[6], header[7], header[8]],
        })
    }

    /// None unless the body is whole and sound.
    fn block(&self, file: &[u8]) -> Option<Block> {
        let at = (self.body.start - HEADER_BYTES) as u64;
        let is_valid = checksum(file.get(self.body.clone())?, at) == self.checksum;
        is_valid.then(|| Block { kind: self.kind, body: self.body.clone() })
    }
}
