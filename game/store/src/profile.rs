//! A profile is a folder that holds one player's key. A running copy of the game locks its own.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use bolo_core::identity::Identity;
use bolo_core::role::Role;

pub use crate::key_file::KeyFileError;
use crate::key_file::{self, Secret};
use crate::{atomic, user_dirs};

/// Enough for four full rings on one machine.
const MAX_PROFILES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the profile {} is in use by another copy of the game", .0.display())]
    InUse(PathBuf),
    #[error("cannot use the profile {}: {}", .0.display(), .1)]
    Unusable(PathBuf, io::Error),
    #[error("the key {} {}; move it away to start afresh, or choose another --profile", .0.display(), .1)]
    BadKey(PathBuf, KeyFileError),
    #[error("there is no home folder to keep a profile in")]
    NoHome,
    #[error("all {MAX_PROFILES} profiles are in use")]
    AllInUse,
    #[error("the system gives no random numbers to make a key from: {0}")]
    NoRandomness(getrandom::Error),
}

/// A player's identity, with the lock on the folder that stores it.
pub struct Profile {
    pub identity: Identity,
    /// Why the key could not be stored, if it lasts only as long as this process.
    pub unsaved: Option<Error>,
    /// None if it is unsaved.
    pub folder: Option<PathBuf>,
    /// The system releases it however the process ends.
    _lock: Option<File>,
}

impl Profile {
    /// Opens the named profile, or else the first free one. A local game needs none, since nobody
    /// can rejoin it.
    pub fn for_game(
        named: Option<&Path>,
        role: Role,
        is_local: bool,
    ) -> Result<Option<Self>, Error> {
        match named {
            Some(folder) => Self::open(folder).map(Some),
            None if is_local => Ok(None),
            None => Self::first_free(role).map(Some),
        }
    }

    pub fn warning(&self) -> Option<String> {
        let why = self.unsaved.as_ref()?;
        Some(format!("after a restart you will be a new player: {why}"))
    }

    /// Opens the user's first free profile. If none can be stored, returns a temporary identity.
    pub(crate) fn first_free(role: Role) -> Result<Self, Error> {
        match Self::first_free_at_home(role) {
            Err(why @ (Error::NoHome | Error::Unusable(..) | Error::AllInUse)) => {
                let identity = Identity::from_secret(random_secret()?);
                Ok(Self { identity, unsaved: Some(why), folder: None, _lock: None })
            }
            outcome => outcome,
        }
    }

    fn first_free_at_home(role: Role) -> Result<Self, Error> {
        let profiles = user_dirs::profiles().ok_or(Error::NoHome)?;
        // A spectator keeps its key, so that a ban holds, but must not take the profile of a player
        // who means to come back.
        let prefix = if role == Role::Spectator { "watch-" } else { "" };
        (1..=MAX_PROFILES)
            .map(|number| Self::open(&profiles.join(format!("{prefix}{number}"))))
            .find(|outcome| !matches!(outcome, Err(Error::InUse(_))))
            .unwrap_or(Err(Error::AllInUse))
    }

    /// The folders of the user's profiles that hold this file, and that nobody is using.
    pub fn idle_with(file: &str) -> impl Iterator<Item = PathBuf> {
        let numbered =
            |profiles: PathBuf| (1..=MAX_PROFILES).map(move |it| profiles.join(it.to_string()));
        let folders = user_dirs::profiles().into_iter().flat_map(numbered);
        let folders = folders.take_while(|folder| folder.is_dir());
        folders.filter(move |folder| folder.join(file).is_file() && Self::open(folder).is_ok())
    }

    /// Makes the folder and the key if they are not there yet.
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        let unusable = |cause| Error::Unusable(folder.to_owned(), cause);
        fs::create_dir_all(folder).map_err(unusable)?;
        let lock = File::options().create(true).append(true).read(true).open(folder.join("lock"));
        let lock = lock.map_err(unusable)?;
        lock.try_lock().map_err(|refusal| match refusal {
            TryLockError::WouldBlock => Error::InUse(folder.to_owned()),
            TryLockError::Error(cause) => unusable(cause),
        })?;

        let path = folder.join("key");
        let secret = match read(&path) {
            Ok(bytes) => key_file::decode(&bytes).map_err(|why| Error::BadKey(path, why))?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                let secret = random_secret()?;
                atomic::create_private(&path, &key_file::encode(&secret)).map_err(unusable)?;
                secret
            }
            Err(cause) => return Err(unusable(cause)),
        };
        tracing::info!(?folder, "opened the profile");
        let (identity, folder) = (Identity::from_secret(secret), Some(folder.to_owned()));
        Ok(Self { identity, unsaved: None, folder, _lock: Some(lock) })
    }
}

fn random_secret() -> Result<Secret, Error> {
    let mut secret = Secret::default();
    getrandom::fill(&mut secret).map_err(Error::NoRandomness)?;
    Ok(secret)
}

/// Enough of the file to tell that it is too long.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    crate::storage::open(path)?.0.take(key_file::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
