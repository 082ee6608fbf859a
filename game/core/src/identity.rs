//! A player is a key pair, not a name or a seat. Only the public half is ever sent.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Identity(SigningKey);

/// The start of a public key: all that the world needs to know its holder again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(pub(crate) u64);

/// A public key, and its signature of a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) key: [u8; 32],
    pub(crate) signature: [u8; 64],
}

impl Identity {
    /// `secret` should be random, and be kept for as long as the player wants to be the same one.
    pub fn from_secret(secret: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&secret))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.0.verifying_key().as_bytes())
    }

    pub(crate) fn prove(&self, challenge: &[u8]) -> Proof {
        Proof {
            key: self.0.verifying_key().to_bytes(),
            signature: self.0.sign(challenge).to_bytes(),
        }
    }
}

impl std::fmt::Debug for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fingerprint().fmt(f)
    }
}

impl Fingerprint {
    fn of(key: &[u8; 32]) -> Self {
        Self(u64::from_be_bytes(std::array::from_fn(|index| key[index])))
    }
}

impl Proof {
    /// Who it says that it is from.
    pub(crate) fn is_of(&self, key: Fingerprint) -> bool {
        Fingerprint::of(&self.key) == key
    }

    /// Who answered this challenge, if anyone did.
    pub(crate) fn signer_of(&self, challenge: &[u8]) -> Option<Fingerprint> {
        let key = VerifyingKey::from_bytes(&self.key).ok()?;
        key.verify_strict(challenge, &Signature::from_bytes(&self.signature)).ok()?;
        Some(Fingerprint::of(&self.key))
    }
}
