//! A relay's address.

use std::fmt;
use std::str::FromStr;

use iroh::RelayUrl;

use crate::InviteError;

const MOST_BYTES: usize = 200;

/// The server that introduces stations to each other, and carries their traffic if nothing else can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay(pub(crate) RelayUrl);

impl Relay {
    /// The shortest text that parses to it.
    pub(crate) fn short(&self) -> &str {
        self.0.as_str().trim_start_matches("https://").trim_end_matches('/')
    }
}

/// With no scheme, it is HTTPS.
impl FromStr for Relay {
    type Err = InviteError;

    fn from_str(typed: &str) -> Result<Self, InviteError> {
        let (typed, scheme) = (typed.trim(), if typed.contains("://") { "" } else { "https://" });
        let url: RelayUrl =
            format!("{scheme}{typed}").parse().map_err(|_| InviteError::BadRelay)?;
        let is_sound = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MOST_BYTES;
        is_sound.then_some(Self(url)).ok_or(InviteError::BadRelay)
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}
