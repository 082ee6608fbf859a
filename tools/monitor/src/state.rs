//! What a state file holds: `BOLOSTATE`, a version byte, the fields in bincode, and a CRC-32.

use bolo_core::save::SavedGame;
use bolo_runtime::Bookmark;
use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};

const MAGIC: &[u8] = b"BOLOSTATE";
const VERSION: u8 = 1;
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
pub(crate) const MOST_BYTES: usize = SavedGame::MOST_BYTES + (1 << 20);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedState {
    /// The position in the map rotation, if the monitor had one.
    pub index: Option<usize>,
    pub ring: Bookmark,
    /// A `SavedGame`, which the first release left out if the game had ended.
    pub game: Option<Vec<u8>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a Bolo monitor's state file")]
    Foreign,
    #[error("it is in format version {0}, and this release reads version {VERSION}")]
    Version(u8),
    #[error("it is damaged or cut short")]
    Damaged,
}

impl SavedState {
    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = [MAGIC, &[VERSION]].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, bincode::config::standard())?;
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let fields = match bytes.strip_prefix(MAGIC) {
            None if bytes.is_empty() => return Err(DecodeError::Empty),
            None if !MAGIC.starts_with(bytes) => return Err(DecodeError::Foreign),
            Some([VERSION, rest @ ..]) => rest,
            Some(&[version, ..]) => return Err(DecodeError::Version(version)),
            _ => return Err(DecodeError::Damaged),
        };
        let (fields, check) = fields.split_last_chunk().ok_or(DecodeError::Damaged)?;
        let is_whole = *check == CRC.checksum(&bytes[..bytes.len() - check.len()]).to_le_bytes();
        let config = bincode::config::standard().with_limit::<MOST_BYTES>();
        let decoded = is_whole.then(|| bincode::serde::decode_from_slice(fields, config).ok());
        decoded.flatten().map(|(state, _)| state).ok_or(DecodeError::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Third in the list, on a ring with one other member at 192.0.2.7:50000.
    const SAMPLE: &[u8] = include_bytes!("../samples/version-1.state");

    #[test]
    fn the_first_version_reads_and_writes_as_it_always_has() {
        let state = SavedState::from_bytes(SAMPLE).unwrap();
        assert_eq!((state.index, state.game.as_deref()), (Some(2), Some(&b"game"[..])));
        assert!(format!("{:?}", state.ring).contains("192.0.2.7:50000"));
        assert_eq!(state.to_bytes().unwrap(), SAMPLE);
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_noticed() {
        for at in 1..SAMPLE.len() {
            assert_eq!(SavedState::from_bytes(&SAMPLE[..at]), Err(DecodeError::Damaged));
            let mut changed = SAMPLE.to_vec();
            changed[at] ^= 2;
            let cause = match at.cmp(&MAGIC.len()) {
                std::cmp::Ordering::Less => DecodeError::Foreign,
                std::cmp::Ordering::Equal => DecodeError::Version(3),
                std::cmp::Ordering::Greater => DecodeError::Damaged,
            };
            assert_eq!(SavedState::from_bytes(&changed), Err(cause));
        }
        assert_eq!(SavedState::from_bytes(b""), Err(DecodeError::Empty));
    }
}
