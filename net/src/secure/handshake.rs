//! The three words that open a channel: knock, challenge and response.
//!
//! The station that is called starts the Noise handshake, in the same word as its half of SPAKE2.
//! So all this costs one round trip, and the caller learns at once if its password is wrong.

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Spake2};

use super::{Badge, Fault, RingKey, Secret};

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const CALLER: &[u8] = b"ringnet caller";
const ANSWERER: &[u8] = b"ringnet answerer";
/// No word is longer.
pub(super) const MAX_WORD: usize = 128;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Word {
    Knock(Knock),
    Challenge(Challenge),
    Response(Vec<u8>),
    TooManyGuesses,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Knock {
    /// `None` from a newcomer, which has only the password.
    pub badge: Option<Badge>,
    spake: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Challenge {
    spake: Vec<u8>,
    noise: Vec<u8>,
}

/// One that has knocked.
pub(super) struct Caller {
    spake: Spake2<Ed25519Group>,
    is_newcomer: bool,
}

impl Caller {
    pub fn knock(secret: Secret<'_>) -> (Self, Word) {
        let (spake, ours) = Spake2::start_a(
            &spake2::Password::new(secret.to_bytes()),
            &Identity::new(CALLER),
            &Identity::new(ANSWERER),
        );
        let badge = secret.ring_key.map(RingKey::badge);
        (Self { spake, is_newcomer: badge.is_none() }, Word::Knock(Knock { badge, spake: ours }))
    }

    pub fn respond(
        self,
        challenge: &Challenge,
        prologue: &str,
    ) -> Result<(TransportState, Word), Fault> {
        let key = self.spake.finish(&challenge.spake)?;
        let mut noise = start_noise(&key, prologue, |builder| builder.build_responder())?;
        let mismatch = if self.is_newcomer { Fault::WrongPassword } else { Fault::Garbled };
        noise.read_message(&challenge.noise, &mut []).map_err(|_| mismatch)?;
        let response = Word::Response(next_message(&mut noise)?);
        Ok((noise.into_transport_mode()?, response))
    }
}

/// One that has sent its challenge.
pub(super) struct Answerer(HandshakeState);

impl Answerer {
    pub fn challenge(
        secret: Secret<'_>,
        knock: &Knock,
        prologue: &str,
    ) -> Result<(Self, Word), Fault> {
        let (spake, ours) = Spake2::<Ed25519Group>::start_b(
            &spake2::Password::new(secret.to_bytes()),
            &Identity::new(CALLER),
            &Identity::new(ANSWERER),
        );
        let key = spake.finish(&knock.spake)?;
        let mut noise = start_noise(&key, prologue, |builder| builder.build_initiator())?;
        let challenge = Challenge { spake: ours, noise: next_message(&mut noise)? };
        Ok((Self(noise), Word::Challenge(challenge)))
    }

    pub fn check(mut self, response: &[u8]) -> Result<TransportState, Fault> {
        self.0.read_message(response, &mut [])?;
        Ok(self.0.into_transport_mode()?)
    }
}

fn start_noise(
    key: &[u8],
    prologue: &str,
    build: fn(Builder<'_>) -> Result<HandshakeState, snow::Error>,
) -> Result<HandshakeState, Fault> {
    let key = key.try_into().map_err(|_| Fault::Garbled)?;
    Ok(build(Builder::new(NOISE.parse()?).prologue(prologue.as_bytes())?.psk(0, key)?)?)
}

fn next_message(noise: &mut HandshakeState) -> Result<Vec<u8>, Fault> {
    let mut message = [0; MAX_WORD];
    let length = noise.write_message(&[], &mut message)?;
    Ok(message[..length].to_vec())
}

impl From<snow::Error> for Fault {
    fn from(_: snow::Error) -> Self {
        Self::Garbled
    }
}

impl From<spake2::Error> for Fault {
    fn from(_: spake2::Error) -> Self {
        Self::Garbled
    }
}
