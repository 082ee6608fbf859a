//! A player's key in a browser. Each tab that is open has its own.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use bolo_core::identity::Identity;
use bolo_core::role::Role;

use crate::key_file::{self, Secret};
use crate::{bounded, storage};

pub struct Profile {
    pub identity: Identity,
    /// Why the key could not be stored, if it lasts only as long as the page.
    unsaved: Option<std::io::Error>,
}

impl Profile {
    /// A local game needs none, since nobody can rejoin it.
    pub fn for_game(_: Option<&Path>, role: Role, is_local: bool) -> Result<Option<Self>> {
        let prefix = if role == Role::Spectator { "watch-" } else { "" };
        let path = PathBuf::from(format!("/profiles/{prefix}{}/key", storage::instance()));
        (!is_local).then(|| Self::open(&path)).transpose()
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!("after a reload you will be a new player: {}", self.unsaved.as_ref()?))
    }

    fn open(path: &Path) -> Result<Self> {
        let (mut secret, mut unsaved) = (Secret::default(), None);
        match bounded::read(path, 1) {
            Ok(bytes) => {
                let stored = key_file::decode(&bytes).map_err(|why| anyhow!("your key {why}"));
                secret = stored.context("clear this site's data to start afresh")?;
            }
            Err(why) => {
                getrandom::fill(&mut secret).map_err(|why| anyhow!("cannot make a key: {why}"))?;
                unsaved = match why.kind() {
                    ErrorKind::NotFound => storage::write(path, &key_file::encode(&secret)).err(),
                    _ => Some(why),
                };
            }
        }
        Ok(Self { identity: Identity::from_secret(secret), unsaved })
    }
}
