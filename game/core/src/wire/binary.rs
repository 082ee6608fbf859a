//! bincode, for boot data. Nothing else knows of it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Malformed;

/// Without a limit, a forged length would make bincode allocate until the process aborts.
pub(crate) const LIMIT_BYTES: usize = 1 << 20;

pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    // Writing plain data to a vector cannot fail.
    bincode::serde::encode_to_vec(value, bincode::config::standard()).unwrap_or_default()
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    let config = bincode::config::standard().with_limit::<LIMIT_BYTES>();
    match bincode::serde::decode_from_slice(bytes, config) {
        Ok((value, read)) if read == bytes.len() => Ok(value),
        _ => Err(Malformed),
    }
}
