//! Saved games, to resume after a crash. docs/internals/architecture.md gives the format.

use xxhash_rust::xxh3::xxh3_64;

use crate::private::SavedMines;
use crate::wire::{Malformed, Packed, Reader, Writer};
use crate::world::{Replica, Snapshot, Version, World};

const MAGIC: &[u8; 8] = b"BOLOSAVE";
const VERSION: u16 = Version::LATEST as u16;

/// The world, and the hidden mines with whose they are.
#[derive(Clone)]
pub struct SavedGame {
    pub(crate) replica: Replica,
    pub(crate) mines: SavedMines,
    /// How many times the station had fetched the world. It is not stored.
    pub(crate) fetches: u32,
}

/// Why some bytes are not a game that can be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a saved game of Bolo")]
    Foreign,
    #[error("it was saved by a newer Bolo, in format {0}; this one reads up to format {VERSION}")]
    Newer(u16),
    #[error("it is cut short")]
    Truncated,
    #[error("it is damaged")]
    Damaged,
    #[error("it is larger than any saved game, which is at most {} MB", SavedGame::MOST_BYTES >> 20)]
    TooLarge,
}

impl SavedGame {
    /// More than a map that is mined all over, and known to every player who is remembered.
    pub const MOST_BYTES: usize = 16 << 20;

    pub(crate) fn world(&self) -> &World {
        self.replica.world()
    }

    pub fn hidden_mines(&self) -> usize {
        self.mines.len()
    }

    pub fn is_over(&self) -> bool {
        self.world().is_over()
    }

    /// How much has been played. Of two saves of one game, the newer has more.
    pub fn progress(&self) -> [u64; 2] {
        self.world().progress()
    }

    /// Whether putting `other` in its place loses nothing: no play, and no ban or lock that was not
    /// lifted in this station's sight.
    pub fn leads_to(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.world(), other.world());
        let keeps_play = self.progress() == [0; 2] || ours.playtime().leads_to(theirs.playtime());
        let keeps_access = (theirs.is_locked() || !ours.is_locked())
            && ours.bans().all(|ban| theirs.bans().any(|other| other.key == ban.key));
        keeps_play
            && (keeps_access || self.fetches == other.fetches && ours.series() == theirs.series())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        Self::file_of(&self.body())
    }

    pub(crate) fn body(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        Snapshot::write(self.world()).pack(&mut writer);
        self.mines.pack(&mut writer);
        writer.finish()
    }

    pub(crate) fn file_of(body: &[u8]) -> Vec<u8> {
        let (length, checksum) = (body.len() as u32, xxh3_64(body));
        [MAGIC, &VERSION.to_be_bytes()[..], &length.to_be_bytes(), &checksum.to_be_bytes(), body]
            .concat()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, SaveError> {
        if bytes.is_empty() {
            return Err(SaveError::Empty);
        } else if bytes.iter().zip(MAGIC).any(|(found, expected)| found != expected) {
            return Err(SaveError::Foreign);
        } else if bytes.len() > Self::MOST_BYTES {
            return Err(SaveError::TooLarge);
        }
        take::<{ MAGIC.len() }>(&mut bytes)?;
        let version = match u16::from_be_bytes(take(&mut bytes)?) {
            0 => return Err(SaveError::Damaged),
            number => Version::new(number).ok_or(SaveError::Newer(number))?,
        };
        let length = u32::from_be_bytes(take(&mut bytes)?) as usize;
        let is_intact = u64::from_be_bytes(take(&mut bytes)?) == xxh3_64(bytes);
        if !is_intact && bytes.len() < length {
            return Err(SaveError::Truncated);
        } else if !is_intact || bytes.len() != length {
            return Err(SaveError::Damaged);
        }
        Self::unpack(&mut Reader::new(bytes), version).map_err(|Malformed| SaveError::Damaged)
    }

    fn unpack(reader: &mut Reader, version: Version) -> Result<Self, Malformed> {
        let replica = Snapshot::read(&Vec::unpack(reader)?, version)?;
        Ok(Self { replica, mines: SavedMines::unpack(reader)?, fetches: 0 })
    }
}

fn take<const LENGTH: usize>(bytes: &mut &[u8]) -> Result<[u8; LENGTH], SaveError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(SaveError::Truncated)?;
    *bytes = rest;
    Ok(*taken)
}

impl std::fmt::Debug for SavedGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SavedGame({}, {} mines)", self.world().digest(), self.hidden_mines())
    }
}
