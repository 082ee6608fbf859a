//! What the two ends of a link must both know.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const MAX_PASSWORD_BYTES: usize = 256;

/// What keeps strangers off a TCP ring. It cannot be read back, and `Debug` does not show it.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(Arc<str>);

/// Why some text cannot be a password. It does not quote the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadPassword {
    /// There was no text.
    #[error("the password is empty")]
    Empty,
    /// There were more than 256 bytes.
    #[error("the password is longer than {MAX_PASSWORD_BYTES} bytes")]
    TooLong,
}

impl Password {
    /// Takes 1 to 256 bytes of text, exactly as they are.
    #[cfg(feature = "password")]
    pub fn new(text: &str) -> Result<Self, BadPassword> {
        match text.len() {
            0 => Err(BadPassword::Empty),
            1..=MAX_PASSWORD_BYTES => Ok(Self(text.into())),
            _ => Err(BadPassword::TooLong),
        }
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

/// Drawn by a ring's founder, and told to each newcomer that has proved the password. Nobody can
/// guess it, so calls that prove it too need no limit, and a guesser cannot hold them up.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RingKey {
    random: [u8; 16],
    /// Enough to notice a change of password, and too little to tell what it is.
    check: [u8; 2],
}

/// Names a [`RingKey`] in the clear, so that a stranger is turned away before any costly work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RingKeyId([u8; 8]);

impl RingKey {
    #[cfg(not(feature = "password"))]
    pub fn draw(_: &Password) -> Self {
        unreachable!("there is no password")
    }

    #[cfg(feature = "password")]
    pub fn draw(password: &Password) -> Self {
        let mut random = [0; 16];
        getrandom::fill(&mut random).expect("the system has random numbers");
        Self { random, check: Self::check(random, password) }
    }

    /// Whether the key was drawn under this password. A key must not outlive its password, or those
    /// who knew the old one could guess freely at the new.
    pub fn matches(self, password: &Password) -> bool {
        self.check == Self::check(self.random, password)
    }

    pub fn from_parts(random: [u8; 16], check: [u8; 2]) -> Self {
        Self { random, check }
    }

    pub fn to_parts(self) -> ([u8; 16], [u8; 2]) {
        (self.random, self.check)
    }

    pub fn key_id(self) -> RingKeyId {
        RingKeyId(short_hash(&[b"ringnet badge", &self.random]))
    }

    fn check(random: [u8; 16], password: &Password) -> [u8; 2] {
        short_hash(&[b"ringnet check", &random, password.0.as_bytes()])
    }
}

impl fmt::Debug for RingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RingKey(..)")
    }
}

/// What one handshake proves: the password and, between members, their ring's key.
#[derive(Clone, Copy)]
pub(crate) struct Secret<'a> {
    pub password: &'a Password,
    pub ring_key: Option<RingKey>,
}

impl Secret<'_> {
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let password = self.password.0.as_bytes();
        match &self.ring_key {
            None => [&[0], password].concat(),
            Some(key) => [&[1], &key.random[..], password].concat(),
        }
    }
}

fn short_hash<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let hash = Sha256::digest(parts.concat());
    std::array::from_fn(|index| hash[index])
}
