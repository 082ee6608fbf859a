//! Links that only those with the password can open or read, with no I/O and no clock.
//!
//! SPAKE2 turns a [`Secret`] into a strong key, in a way that gives an eavesdropper nothing to
//! try passwords against, and an impostor one guess. That key authenticates a Noise handshake,
//! whose ciphers then carry the link's bytes.

#![cfg_attr(not(feature = "password"), allow(dead_code))]

#[cfg(feature = "password")]
mod channel;
#[cfg(not(feature = "password"))]
#[path = "no_channel.rs"]
mod channel;
mod guesses;
#[cfg(feature = "password")]
mod handshake;
#[cfg(feature = "password")]
mod record;
mod secret;
#[cfg(all(test, feature = "password"))]
mod tests;

pub(crate) use channel::Channel;
pub(crate) use guesses::{GuessLimit, GuessLimiter, Origin};
pub use secret::{BadPassword, Password};
pub(crate) use secret::{RingKey, RingKeyId, Secret};

/// Why a channel is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChannelError {
    /// The station that was called does not know the caller's password, or the other way round.
    WrongPassword,
    /// The station that was called takes no more guesses for now.
    TooManyGuesses,
    /// Something came that was altered, too long, or out of place.
    Garbled,
}
