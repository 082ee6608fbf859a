//! Getting back into a game after a crash. While a player is in one, a file in their profile says where.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bolo_core::role::Role;
use bolo_runtime::{GameHandle, InviteCode, LaunchConfig, StartMode};
use bolo_store::profile::Profile;
use bolo_store::{atomic, bounded};

/// It holds an invite's code, or else addresses, one to a line.
const FILE_NAME: &str = "last-game";
/// A game that was joined longer ago than this is taken to be over.
const MAX_AGE: Duration = Duration::from_hours(6);

/// Keeps the file up to date. Leaving removes it, so only a crash leaves it behind.
pub struct RejoinFile {
    path: PathBuf,
    code: Option<String>,
    /// Where the player joined. A remote learns of no other way in.
    joined_at: Vec<SocketAddr>,
    written: Option<String>,
}

impl RejoinFile {
    /// None for an onlooker, who has no seat to go back to.
    pub fn new(profile: &Path, launch: &LaunchConfig) -> Option<Self> {
        let (code, joined_at) = match &launch.mode {
            StartMode::Invited(code) => (Some(code.to_text()), Vec::new()),
            StartMode::Join(addresses) => (None, addresses.clone()),
            _ => (None, Vec::new()),
        };
        let path = profile.join(FILE_NAME);
        (launch.role == Role::Player).then_some(Self { path, code, joined_at, written: None })
    }

    pub(crate) fn update(&mut self, game: &GameHandle) {
        let text = self.code.clone().unwrap_or_else(|| {
            let bookmark = game.bookmark();
            let addresses = bookmark.addresses().chain(self.joined_at.iter().copied());
            let others = addresses.filter(|&it| Some(it) != game.address());
            Vec::from_iter(others.map(|it| it.to_string())).join("\n")
        });
        if self.written.as_ref() == Some(&text) {
            return;
        }
        if text.is_empty() {
            self.remove();
        } else if let Err(error) = atomic::write_private(&self.path, text.as_bytes()) {
            tracing::info!("cannot note the game for rejoining: {error:#}");
        }
        self.written = Some(text);
    }

    pub(crate) fn remove(&self) {
        std::fs::remove_file(&self.path).ok();
    }
}

/// A game that a copy of the program was in when it crashed.
#[derive(Clone)]
pub struct LostGame {
    /// The folder with the key that the seat is held for.
    pub profile: PathBuf,
    pub mode: StartMode,
}

impl LostGame {
    pub fn find() -> Option<Self> {
        Profile::idle_with(FILE_NAME).find_map(Self::in_profile)
    }

    fn in_profile(profile: PathBuf) -> Option<Self> {
        let path = profile.join(FILE_NAME);
        let age = path.metadata().and_then(|it| it.modified()).ok()?.elapsed().unwrap_or_default();
        if age > MAX_AGE {
            std::fs::remove_file(&path).ok();
        }
        let text = String::from_utf8(bounded::read(&path, 1).ok()?).ok()?;
        let mode = match text.parse::<InviteCode>() {
            Ok(code) => StartMode::Invited(code),
            Err(_) => StartMode::Join(text.lines().map(str::parse).collect::<Result<_, _>>().ok()?),
        };
        Some(Self { profile, mode })
    }
}
