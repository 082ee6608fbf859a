//! The code that a host pastes into a chat.
//!
//! After the prefix, in base 32: a version byte, the host's key, the secret, the relay, and a CRC-32
//! of those. It is all letters and digits, so that a double click selects it and no chat alters it.

use std::fmt;
use std::str::FromStr;

use crc::{CRC_32_ISCSI, Crc};
use data_encoding::BASE32_NOPAD;
use ringnet::tcp::OverlayKey;

use crate::secret::Secret;
use crate::{InviteError, Relay};

const PREFIX: &str = "boloinvite";
const VERSION: u8 = 1;
const CHECK: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
/// No part of a host's name is longer.
const LONGEST_LABEL: usize = 63;

/// `Debug` hides it, and it has no `Display`, so that it cannot get into a log by accident.
#[derive(Clone, PartialEq, Eq)]
pub struct InviteCode {
    pub(crate) host: OverlayKey,
    pub(crate) secret: Secret,
    pub(crate) relay: Relay,
}

impl InviteCode {
    /// Whether `typed` is meant as a code, however damaged, and so must not be looked up or logged as
    /// an address.
    pub fn is_meant(typed: &str) -> bool {
        letters(typed).starts_with(PREFIX)
            || typed.split('.').any(|it| letters(it).len() > LONGEST_LABEL)
    }

    pub fn relay(&self) -> &Relay {
        &self.relay
    }

    pub fn to_text(&self) -> String {
        encode(
            &[&[VERSION][..], &self.host.0, &self.secret.0, self.relay.short().as_bytes()].concat(),
        )
    }
}

fn encode(body: &[u8]) -> String {
    let bytes = [body, &CHECK.checksum(body).to_le_bytes()].concat();
    format!("{PREFIX}{}", BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
}

/// Leaves out the spaces, line breaks, quotes and unseen marks that chats and mail add.
fn letters(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

/// Anything before the code, such as `bolo join`, is left out too.
impl FromStr for InviteCode {
    type Err = InviteError;

    fn from_str(typed: &str) -> Result<Self, InviteError> {
        use InviteError::{Mistyped, Outdated};
        let letters = letters(typed).split_once(PREFIX).ok_or(Mistyped)?.1.to_ascii_uppercase();
        let bytes = BASE32_NOPAD.decode(letters.as_bytes()).map_err(|_| Mistyped)?;
        let is_sound =
            |(body, check): &(&[u8], &[u8; 4])| CHECK.checksum(body).to_le_bytes() == **check;
        let (body, _) = bytes.split_last_chunk().filter(is_sound).ok_or(Mistyped)?;
        let body = body.strip_prefix(&[VERSION]).ok_or(Outdated)?;
        let (&host, rest) = body.split_first_chunk().ok_or(Mistyped)?;
        let (&secret, relay) = rest.split_first_chunk().ok_or(Mistyped)?;
        let relay = str::from_utf8(relay).ok().and_then(|it| it.parse().ok()).ok_or(Mistyped)?;
        Ok(Self { host: OverlayKey(host), secret: Secret(secret), relay })
    }
}

impl fmt::Debug for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InviteCode(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(relay: &str) -> InviteCode {
        InviteCode {
            host: OverlayKey([7; 32]),
            secret: Secret([9; 16]),
            relay: relay.parse().unwrap(),
        }
    }

    #[test]
    fn it_comes_through_chats_and_mail() {
        for code in ["https://relay.example./", "http://192.0.2.1:3340"].map(code) {
            let text = code.to_text();
            let (start, end) = text.split_at(70);
            for pasted in [
                format!("  {text}\r\n"),
                format!("\u{201c}{start}\n> {end}\u{201d}."),
                format!("`bolo join {start}\u{200b} {end}`"),
                format!("\u{feff}'{}'", text.to_uppercase()),
            ] {
                assert!(InviteCode::is_meant(&pasted));
                assert_eq!(pasted.parse(), Ok(code.clone()));
            }
        }
    }

    #[test]
    fn any_slip_is_noticed_and_still_never_taken_for_an_address() {
        let (text, mut rng) = (code("relay.example").to_text(), fastrand::Rng::with_seed(1));
        for at in 0..text.len() {
            let (before, after) = (&text[..at], &text[at + 1..]);
            for slip in
                [format!("{before}{after}"), format!("{before}{}{after}", rng.alphanumeric())]
            {
                assert!(InviteCode::is_meant(&slip));
                assert!(
                    slip.eq_ignore_ascii_case(&text)
                        || slip.parse::<InviteCode>() == Err(InviteError::Mistyped)
                );
            }
            assert_eq!(before.parse::<InviteCode>(), Err(InviteError::Mistyped));
        }
        assert!(
            !["bolo", "bolo-server.example:50000", "[2001:db8::1]:7"]
                .into_iter()
                .any(InviteCode::is_meant)
        );
    }

    #[test]
    fn any_bytes_with_a_good_check_are_refused_for_a_reason() {
        assert_eq!(encode(&[2; 70]).parse::<InviteCode>(), Err(InviteError::Outdated));
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..49 {
            let body = Vec::from_iter([VERSION].into_iter().chain((0..length).map(|_| rng.u8(..))));
            assert_eq!(encode(&body).parse::<InviteCode>(), Err(InviteError::Mistyped));
        }
    }
}
