//! The three messages that open a channel: opening, challenge and response.
//!
//! The station that is called starts the Noise handshake, in the same message as its half of
//! SPAKE2. So all this costs one round trip, and the caller learns at once if its password is
//! wrong.

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Spake2};

use super::{ChannelError, RingKey, RingKeyId, Secret};

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const CALLER: &[u8] = b"ringnet caller";
const ANSWERER: &[u8] = b"ringnet answerer";
/// The longest handshake message.
pub(super) const MAX_HANDSHAKE_BYTES: usize = 128;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum HandshakeMessage {
    Opening(Opening),
    Challenge(Challenge),
    Response(Vec<u8>),
    TooManyGuesses,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Opening {
    /// `None` from a newcomer, which has only the password.
    pub key_id: Option<RingKeyId>,
    spake: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Challenge {
    spake: Vec<u8>,
    noise: Vec<u8>,
}

/// The calling end, waiting for the challenge.
pub(super) struct Caller {
    spake: Spake2<Ed25519Group>,
    is_newcomer: bool,
}

impl Caller {
    pub fn opening(secret: Secret<'_>) -> (Self, HandshakeMessage) {
        let (spake, ours) = Spake2::start_a(
            &spake2::Password::new(secret.to_bytes()),
            &Identity::new(CALLER),
            &Identity::new(ANSWERER),
        );
        let key_id = secret.ring_key.map(RingKey::key_id);
        (
            Self { spake, is_newcomer: key_id.is_none() },
            HandshakeMessage::Opening(Opening { key_id, spake: ours }),
        )
    }

    pub fn respond(
        self,
        challenge: &Challenge,
        prologue: &str,
    ) -> Result<(TransportState, HandshakeMessage), ChannelError> {
        let key = self.spake.finish(&challenge.spake)?;
        let mut noise = start_noise(&key, prologue, |builder| builder.build_responder())?;
        let mismatch =
            if self.is_newcomer { ChannelError::WrongPassword } else { ChannelError::Garbled };
        noise.read_message(&challenge.noise, &mut []).map_err(|_| mismatch)?;
        let response = HandshakeMessage::Response(next_message(&mut noise)?);
        Ok((noise.into_transport_mode()?, response))
    }
}

/// The called end, waiting for the response.
pub(super) struct Answerer(HandshakeState);

impl Answerer {
    pub fn challenge(
        secret: Secret<'_>,
        opening: &Opening,
        prologue: &str,
    ) -> Result<(Self, HandshakeMessage), ChannelError> {
        let (spake, ours) = Spake2::<Ed25519Group>::start_b(
            &spake2::Password::new(secret.to_bytes()),
            &Identity::new(CALLER),
            &Identity::new(ANSWERER),
        );
        let key = spake.finish(&opening.spake)?;
        let mut noise = start_noise(&key, prologue, |builder| builder.build_initiator())?;
        let challenge = Challenge { spake: ours, noise: next_message(&mut noise)? };
        Ok((Self(noise), HandshakeMessage::Challenge(challenge)))
    }

    pub fn check(mut self, response: &[u8]) -> Result<TransportState, ChannelError> {
        self.0.read_message(response, &mut [])?;
        Ok(self.0.into_transport_mode()?)
    }
}

fn start_noise(
    key: &[u8],
    prologue: &str,
    build: fn(Builder<'_>) -> Result<HandshakeState, snow::Error>,
) -> Result<HandshakeState, ChannelError> {
    let key = key.try_into().map_err(|_| ChannelError::Garbled)?;
    Ok(build(Builder::new(NOISE.parse()?).prologue(prologue.as_bytes())?.psk(0, key)?)?)
}

fn next_message(noise: &mut HandshakeState) -> Result<Vec<u8>, ChannelError> {
    let mut message = [0; MAX_HANDSHAKE_BYTES];
    let length = noise.write_message(&[], &mut message)?;
    Ok(message[..length].to_vec())
}

impl From<snow::Error> for ChannelError {
    fn from(_: snow::Error) -> Self {
        Self::Garbled
    }
}

impl From<spake2::Error> for ChannelError {
    fn from(_: spake2::Error) -> Self {
        Self::Garbled
    }
}
