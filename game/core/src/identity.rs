//! A player is a key pair, not a name or a seat. Only the public half is ever sent.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
#[derive(Clone)]
pub struct Identity {
    key: SigningKey,
    /// Kept, since it is wanted with every packet.
    fingerprint: Fingerprint,
}

/// The start of a public key: all that the world needs to know its holder again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(pub(crate) u64);

/// A public key, and its signature of a challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) key: [u8; 32],
    pub(crate) signature: [u8; 64],
}

/// The public X25519 key that a station's secrets are sealed with. It lasts for one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SealingKey(pub(crate) [u8; 32]);

/// Any number of secret keys, as hard to guess as the entropy that they start from.
pub(crate) struct KeyGenerator(ChaCha20Rng);

impl KeyGenerator {
    pub(crate) fn new(entropy: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(entropy))
    }

    pub(crate) fn draw(&mut self) -> [u8; 32] {
        let mut secret = [0; 32];
        self.0.fill_bytes(&mut secret);
        secret
    }
}

impl Identity {
    /// `secret` should be random, and be kept for as long as the player wants to be the same one.
    pub fn from_secret(secret: [u8; 32]) -> Self {
        let key = SigningKey::from_bytes(&secret);
        Self { fingerprint: Fingerprint::of(key.verifying_key().as_bytes()), key }
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    pub(crate) fn prove(&self, challenge: &[u8]) -> Proof {
        Proof {
            key: self.key.verifying_key().to_bytes(),
            signature: self.key.sign(challenge).to_bytes(),
        }
    }
}

impl std::fmt::Debug for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fingerprint().fmt(f)
    }
}

impl Fingerprint {
    /// Stands for no key, in the seats of the game's bots. No station is let in with it.
    pub(crate) const NOBODY: Self = Self(0);

    fn of(key: &[u8; 32]) -> Self {
        Self(u64::from_be_bytes(std::array::from_fn(|index| key[index])))
    }
}

impl Proof {
    /// Who it says that it is from.
    pub(crate) fn claimant(&self) -> Fingerprint {
        Fingerprint::of(&self.key)
    }

    /// Who answered this challenge, if anyone did.
    pub(crate) fn signer_of(&self, challenge: &[u8]) -> Option<Fingerprint> {
        let key = VerifyingKey::from_bytes(&self.key).ok()?;
        key.verify_strict(challenge, &Signature::from_bytes(&self.signature)).ok()?;
        Some(Fingerprint::of(&self.key))
    }
}
