//! The file: a heading, then blocks that each have a checksum.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Error, MOST_BYTES};

const MAGIC: &[u8; 8] = b"BOLOTAPE";
pub(super) const VERSION: u16 = 1;
const HEADING_BYTES: usize = MAGIC.len() + 2;
/// The kind, the body's length and checksum, and a checksum of those.
const LABEL_BYTES: usize = 13;
/// Several times the busiest map. It bounds what unpacking one block can allocate.
const MOST_BODY_BYTES: usize = 1 << 20;
/// Three weeks of play. Each can take more room in the index than it does in the file.
pub(super) const MOST_BLOCKS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A snapshot of a game other than the one before.
    Round = 1,
    /// A snapshot of the same game, after a stretch that was left out.
    Resumption = 2,
    /// A snapshot of the world that the passages before it lead to.
    Landmark = 3,
    Passage = 4,
    End = 5,
}

impl Kind {
    pub(super) const ALL: [Self; 5] =
        [Self::Round, Self::Resumption, Self::Landmark, Self::Passage, Self::End];
}

pub(super) struct Block {
    pub(super) kind: Kind,
    /// Where it is in the file.
    pub(super) body: Range<usize>,
}

impl Block {
    pub(super) fn damage(&self) -> Error {
        Error::Damaged { at: self.body.start - LABEL_BYTES }
    }
}

/// Whether a file that starts like this is a recording, of any version.
pub fn is_recording(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Whether a recording of this length is too short to hold any play.
pub fn is_blank(bytes: u64) -> bool {
    bytes <= (HEADING_BYTES + LABEL_BYTES) as u64
}

pub(super) fn heading() -> Vec<u8> {
    [MAGIC, &VERSION.to_be_bytes()[..]].concat()
}

/// It depends on where the block is, so that one that is lost or out of place shows too.
fn checksum(bytes: &[u8], at: u64) -> [u8; 4] {
    (xxh3_64_with_seed(bytes, at) as u32).to_be_bytes()
}

/// A block that is to start `at` this byte of the file.
pub(super) fn write(kind: Kind, body: &[u8], at: u64) -> Vec<u8> {
    let length = (body.len() as u32).to_be_bytes();
    let label = [&[kind as u8], &length[..], &checksum(body, at)].concat();
    [&label, &checksum(&label, at)[..], body].concat()
}

/// Every whole block. The last is an [`Kind::End`] unless the file was cut off.
pub(super) fn read(file: &[u8]) -> Result<Vec<Block>, Error> {
    check_heading(file)?;
    // After a power cut, what had not reached the disk can read as zeros.
    let written = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let (mut blocks, mut at) = (Vec::new(), HEADING_BYTES);
    while at < file.len() {
        let block = match block_at(file, at) {
            Ok(block) => block,
            Err(reaches) if reaches > written => break,
            Err(_) => return Err(Error::Damaged { at }),
        };
        at = block.body.end;
        if block.kind == Kind::End && at < written {
            return Err(Error::Damaged { at });
        } else if blocks.len() == MOST_BLOCKS {
            return Err(Error::TooLong);
        }
        blocks.push(block);
    }
    Ok(blocks)
}

fn check_heading(file: &[u8]) -> Result<(), Error> {
    if file.is_empty() {
        return Err(Error::Empty);
    } else if !is_recording(file) && !MAGIC.starts_with(file) {
        return Err(Error::Foreign);
    }
    let version = file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).ok_or(Error::NoPlay)?;
    match u16::from_be_bytes(*version) {
        VERSION if file.len() as u64 > MOST_BYTES => Err(Error::TooLarge),
        VERSION => Ok(()),
        0 => Err(Error::Damaged { at: MAGIC.len() }),
        newer => Err(Error::Newer(newer)),
    }
}

/// Failing that, the end of the part that is missing or wrong.
fn block_at(file: &[u8], at: usize) -> Result<Block, usize> {
    let start = at + LABEL_BYTES;
    let label: &[u8; LABEL_BYTES] = file[at..].first_chunk().ok_or(start)?;
    let length = u32::from_be_bytes([label[1], label[2], label[3], label[4]]) as usize;
    if label[9..] != checksum(&label[..9], at as u64) {
        return Err(start);
    }
    let kind = Kind::ALL.into_iter().find(|&kind| kind as u8 == label[0]);
    let kind = kind.filter(|_| length <= MOST_BODY_BYTES).ok_or(at)?;
    let end = start + length;
    let body = file.get(start..end).filter(|body| label[5..9] == checksum(body, at as u64));
    body.map(|_| Block { kind, body: start..end }).ok_or(end)
}
