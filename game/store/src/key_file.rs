//! How a player's secret key is stored. docs/reference/cli.md gives the layout.

use sha2::{Digest, Sha256};

pub type Secret = [u8; 32];

const MAGIC: &[u8] = b"BOLOKEY";
const VERSION: u8 = 1;
/// Any 32 bytes are a key, so without a check a damaged file would quietly be another player.
const CHECK_BYTES: usize = 4;
#[cfg(not(target_arch = "wasm32"))]
pub const BYTES: usize = MAGIC.len() + 1 + size_of::<Secret>() + CHECK_BYTES;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyFileError {
    #[error("is damaged")]
    Damaged,
    #[error("has format version {0}, which needs a newer release")]
    Newer(u8),
}

pub fn encode(secret: &Secret) -> Vec<u8> {
    let body = [MAGIC, &[VERSION], secret].concat();
    [&body, &Sha256::digest(&body)[..CHECK_BYTES]].concat()
}

pub fn decode(bytes: &[u8]) -> Result<Secret, KeyFileError> {
    match bytes.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => {
            let secret = rest.first_chunk().filter(|secret| encode(secret) == bytes);
            secret.copied().ok_or(KeyFileError::Damaged)
        }
        Some(&[version, ..]) if version > VERSION => Err(KeyFileError::Newer(version)),
        _ => Err(KeyFileError::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] = include_bytes!("../../../tests/samples/version-1.key");

    #[test]
    fn a_key_of_version_1_still_opens() {
        assert_eq!(decode(VERSION_1), Ok(std::array::from_fn(|index| index as u8)));
    }

    #[test]
    fn any_flipped_bit_and_any_other_length_is_noticed() {
        for at in 0..BYTES {
            assert!(decode(&VERSION_1[..at]).is_err(), "cut to {at}");
            for bit in 0..8 {
                let mut damaged = VERSION_1.to_vec();
                damaged[at] ^= 1 << bit;
                assert!(decode(&damaged).is_err(), "byte {at}, bit {bit}");
            }
        }
        assert_eq!(decode(&[VERSION_1, b"\n"].concat()), Err(KeyFileError::Damaged));
    }
}
