//! What a station knows that lets callers in, and the file in which a monitor keeps that.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use bolo_store::atomic;
use iroh::SecretKey;
use ringnet::tcp::OverlayKey;
use serde::{Deserialize, Serialize};

use crate::guests::Guests;
use crate::secret::{Secret, random_bytes};
use crate::{InviteCode, InviteError, Relay};

const FILE_NAME: &str = "invite.json";
const VERSION: u8 = 1;
const MOST_FILE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Keys {
    version: u8,
    secret_key: [u8; 32],
    /// The secret in the code. None while that is withdrawn, and at a guest.
    pub invite: Option<Secret>,
    /// Given to each guest who shows the code, and shown in every call after that. So withdrawing the
    /// code puts out nobody who is in.
    pub pass: Secret,
    /// None at a guest, which takes the calls of anyone who has the pass.
    pub guests: Option<Guests>,
    relay: Option<String>,
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Keys {
    /// Those that are kept in `folder`, or else new ones.
    pub fn open(folder: Option<&Path>) -> Result<Self, InviteError> {
        let file = folder.map(|folder| folder.join(FILE_NAME));
        let kept = file.as_deref().map(|path| read(path).map_err(|cause| failure(path, &cause)));
        let keys = match kept.transpose()?.flatten() {
            Some(keys) => keys,
            None => Self {
                version: VERSION,
                secret_key: random_bytes()?,
                invite: None,
                pass: Secret::random()?,
                guests: None,
                relay: None,
                file: None,
            },
        };
        Ok(Self { file, ..keys })
    }

    pub fn secret_key(&self) -> SecretKey {
        SecretKey::from_bytes(&self.secret_key)
    }

    pub fn relay(&self) -> Option<Relay> {
        self.relay.as_ref()?.parse().ok()
    }

    pub fn set_relay(&mut self, relay: &Relay) {
        self.relay = Some(relay.to_string());
    }

    pub fn code(&self) -> Option<InviteCode> {
        let host = OverlayKey(*self.secret_key().public().as_bytes());
        Some(InviteCode { host, secret: self.invite?, relay: self.relay()? })
    }

    pub fn save(&self) -> Result<(), InviteError> {
        let Some(path) = &self.file else { return Ok(()) };
        let write = || atomic::write_private(path, &serde_json::to_vec(self)?);
        write().map_err(|cause| failure(path, &cause))
    }
}

fn read(path: &Path) -> io::Result<Option<Keys>> {
    let file = match std::fs::File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    // The parser's own message could quote a secret.
    let keys = serde_json::from_reader(file.take(MOST_FILE_BYTES)).ok();
    let damaged =
        || io::Error::other("it is damaged, or from a newer release; delete it to get a new code");
    keys.filter(|keys: &Keys| keys.version == VERSION).map(Some).ok_or_else(damaged)
}

fn failure(path: &Path, cause: &io::Error) -> InviteError {
    InviteError::File { path: path.display().to_string(), cause: cause.to_string() }
}

#[test]
fn a_file_of_version_1_gives_its_code_and_a_damaged_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(FILE_NAME);
    std::fs::write(&path, include_str!("version-1.json")).unwrap();
    let keys = Keys::open(Some(folder.path())).unwrap();
    let code = keys.code().unwrap();
    assert_eq!((code.secret, code.relay.short()), (Secret([2; 16]), "relay.example"));
    assert!(keys.clone().guests.unwrap().connect(OverlayKey([4; 32])).is_some());
    keys.save().unwrap();
    assert_eq!(Keys::open(Some(folder.path())).unwrap().code(), Some(code));

    std::fs::write(&path, "{").unwrap();
    assert!(Keys::open(Some(folder.path())).is_err_and(|it| it.to_string().contains("damaged")));
    assert_eq!(std::fs::read(path).unwrap(), b"{");
}
