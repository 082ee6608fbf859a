//! The only module that knows bincode.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// bincode counts a value at its size in memory, which is more than its size on the wire.
const LIMIT: usize = 4 * super::MAX_BODY;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard())
        .expect("plain data always encodes")
}

/// The value that takes up exactly `bytes`, if there is one.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let (value, used) = bincode::serde::decode_from_slice(bytes, config).ok()?;
    (used == bytes.len()).then_some(value)
}
