//! What a state file holds: `BOLOSTATE`, a version byte, the fields in bincode, and a CRC-32.

use bolo_core::save::SavedGame;
use bolo_runtime::Bookmark;
use crc::{CRC_32_ISO_HDLC, Crc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::history::SavedHistory;

const MAGIC: &[u8] = b"BOLOSTATE";
const VERSION: u8 = 2;
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
pub(crate) const MOST_BYTES: usize = SavedGame::MOST_BYTES + (1 << 20);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedState {
    /// The position in the map rotation, if the monitor had one.
    pub index: Option<usize>,
    pub ring: Bookmark,
    /// A `SavedGame`. Version 1 has none for a game that has ended.
    pub game: Option<Vec<u8>>,
    /// Version 1 has none.
    pub history: SavedHistory,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a Bolo monitor's state file")]
    Foreign,
    #[error("it is in format version {0}, and this release reads versions 1 to {VERSION}")]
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
        let (version, fields) = match bytes.strip_prefix(MAGIC) {
            None if bytes.is_empty() => return Err(DecodeError::Empty),
            None if !MAGIC.starts_with(bytes) => return Err(DecodeError::Foreign),
            Some([version @ 1..=VERSION, rest @ ..]) => (*version, rest),
            Some(&[version, ..]) => return Err(DecodeError::Version(version)),
            _ => return Err(DecodeError::Damaged),
        };
        let (fields, check) = fields.split_last_chunk().ok_or(DecodeError::Damaged)?;
        let is_whole = *check == CRC.checksum(&bytes[..bytes.len() - check.len()]).to_le_bytes();
        let state = match version {
            _ if !is_whole => None,
            1 => decode(fields).map(|(index, ring, game)| Self {
                index,
                ring,
                game,
                ..Self::default()
            }),
            _ => decode(fields),
        };
        state.ok_or(DecodeError::Damaged)
    }
}

fn decode<T: DeserializeOwned>(fields: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<MOST_BYTES>();
    bincode::serde::decode_from_slice(fields, config).ok().map(|(value, _)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Third in the list, on a ring with one other member at 192.0.2.7:50000.
    const SAMPLE: &[u8] = include_bytes!("../samples/version-1.state");
    /// The same, with a failure in which Ada was lost, and a game that she won.
    const SAMPLE_2: &[u8] = include_bytes!("../samples/version-2.state");

    #[test]
    fn the_first_version_reads_as_it_always_has() {
        let state = SavedState::from_bytes(SAMPLE).unwrap();
        assert_eq!((state.index, state.game.as_deref()), (Some(2), Some(&b"game"[..])));
        assert!(format!("{:?}", state.ring).contains("192.0.2.7:50000"));
        assert_eq!(state.history, SavedHistory::default());
    }

    #[test]
    fn the_second_version_adds_the_history() {
        let state = SavedState::from_bytes(SAMPLE_2).unwrap();
        assert_eq!(state.to_bytes().unwrap(), SAMPLE_2);
        assert_eq!(state.history.failures[0].lost[0].name, "Ada");
        assert_eq!(state.history.last_result.as_ref().unwrap().winners, ["Ada"]);
        let history = SavedHistory::default();
        assert_eq!(Ok(SavedState { history, ..state }), SavedState::from_bytes(SAMPLE));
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
