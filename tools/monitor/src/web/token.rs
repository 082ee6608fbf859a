//! The secret that opens a private game's web page, and the file that keeps it over restarts.

use std::fmt;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use bolo_store::atomic;
use subtle::ConstantTimeEq;

const FILE_NAME: &str = "web-token";
const LENGTHS: RangeInclusive<usize> = 16..=128;

/// A web page's access token. It needs no escaping in a URL or a header, and `Debug` hides it.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

impl Token {
    /// 128 random bits, in hexadecimal.
    pub fn random() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|why| anyhow!("no random numbers: {why}"))?;
        Ok(Self(format!("{:032x}", u128::from_be_bytes(bytes))))
    }

    /// The token that is kept in a profile's folder. The first call makes it.
    pub fn load_or_create(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let token = match bolo_store::bounded::read(&path, 1) {
            Ok(bytes) => Self::parse(&String::from_utf8_lossy(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::create(&path),
            Err(error) => Err(error.into()),
        };
        token.with_context(|| format!("cannot use the web page's token in {}", path.display()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The time that this takes does not show how much of `offered` is right.
    pub(super) fn matches(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }

    fn create(path: &Path) -> Result<Self> {
        let token = Self::random()?;
        atomic::create_private(path, format!("{}\n", token.0).as_bytes())?;
        Ok(token)
    }

    fn parse(file: &str) -> Result<Self> {
        let text = file.trim_start_matches('\u{feff}').trim();
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        ensure!(
            LENGTHS.contains(&text.len()) && text.bytes().all(is_allowed),
            "it must be {} to {} ASCII letters, digits, - or _; delete the file to get a new one",
            LENGTHS.start(),
            LENGTHS.end()
        );
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn it_lasts_until_its_file_is_deleted_and_only_its_owner_can_read_that() {
        let folder = tempfile::tempdir().unwrap();
        let (path, load) = (folder.path().join(FILE_NAME), || Token::load_or_create(folder.path()));
        let first = load().unwrap();
        assert_eq!(load().unwrap(), first);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
        fs::remove_file(path).unwrap();
        assert_ne!(load().unwrap(), first);
    }

    #[test]
    fn one_of_the_users_own_is_taken_and_a_weak_one_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        let load = |text: &str| {
            fs::write(&path, text).unwrap();
            let token = Token::load_or_create(folder.path());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            token
        };
        assert!(load("\u{feff}a-token_of-my-own\r\n").unwrap().matches("a-token_of-my-own"));
        for weak in ["", "\n", "short", "with spaces in the middle", &"x".repeat(129)] {
            assert!(format!("{:#}", load(weak).unwrap_err()).contains("delete the file"));
        }
    }
}
