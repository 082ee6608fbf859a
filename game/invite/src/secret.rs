//! What a caller has to know.

use std::fmt;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::InviteError;

/// 128 random bits. `Debug` hides them, and comparing them takes a constant time.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub(crate) struct Secret(pub [u8; 16]);

impl Secret {
    pub fn random() -> Result<Self, InviteError> {
        random_bytes().map(Self)
    }
}

pub(crate) fn random_bytes<const N: usize>() -> Result<[u8; N], InviteError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(InviteError::system)
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
