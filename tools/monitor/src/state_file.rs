//! The file that `--state` names. It holds every mine, so only its owner may read it.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::save::SavedGame;
use tempfile::NamedTempFile;

use crate::state::{MOST_BYTES, SavedState};

/// A state file that this monitor has locked.
#[derive(Debug)]
pub struct StateFile {
    /// The path with links resolved, since a rename would replace a link.
    path: PathBuf,
    /// A lock on a file beside it, which is never replaced. The system releases it when the process
    /// ends.
    _lock: File,
    pub(crate) loaded: Option<LoadedState>,
    /// The game that is in the file, unless it has ended.
    game: Option<SavedGame>,
}

/// What was in the file.
#[derive(Debug)]
pub(crate) struct LoadedState {
    pub state: SavedState,
    pub game: Option<SavedGame>,
}

impl StateFile {
    /// Takes the file for this monitor alone, and makes sure that it can be replaced.
    pub fn open(typed: &Path) -> Result<Self> {
        let open = || -> Result<_> {
            let path = typed.canonicalize().or_else(|_| std::path::absolute(typed))?;
            let names_folder = typed.to_string_lossy().ends_with(std::path::is_separator);
            ensure!(
                path.is_file() || !path.exists() && !names_folder,
                "it is not an ordinary file"
            );
            // Nothing is left beside a file that is not ours.
            read(&path)?;
            let (_lock, loaded) = (lock(&path)?, read(&path)?);
            let game =
                loaded.as_ref().and_then(|loaded| loaded.game.clone()).filter(|it| !it.is_over());
            let file = Self { path, _lock, loaded, game };
            file.temporary().context(UNWRITABLE)?;
            Ok(file)
        };
        open().with_context(|| format!("cannot use the state file {}", typed.display()))
    }

    /// Where the key of the monitor that has this file is kept, unless it is given a profile.
    pub fn profile_folder(&self) -> PathBuf {
        self.path.with_added_extension("profile")
    }

    /// Copies the file to a new name beside it, if `game` is another game or another world of the
    /// same one, and would wipe out play that it holds. Gives that name.
    pub(crate) fn keep_if_replaced_by(&mut self, game: &SavedGame) -> Result<Option<PathBuf>> {
        if self.game.as_ref().is_none_or(|held| held.leads_to(game)) || !self.path.exists() {
            return Ok(None);
        }
        let keep = || -> Result<PathBuf> {
            let mut temporary = self.temporary()?;
            std::io::copy(&mut File::open(&self.path)?, &mut temporary)?;
            temporary.as_file().sync_all()?;
            let mut names =
                (1u32..).map(|it| self.path.with_added_extension(format!("replaced-{it}")));
            let name =
                names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
            temporary.persist_noclobber(&name).map_err(|failed| failed.error)?;
            Ok(name)
        };
        let name = keep()
            .with_context(|| format!("cannot keep the old game in {}", self.path.display()))?;
        self.game = None;
        Ok(Some(name))
    }

    /// `game` is the one that `state` holds, if any.
    pub(crate) fn write(&mut self, state: &SavedState, game: Option<SavedGame>) -> Result<()> {
        let write = || -> Result<()> {
            let mut temporary = self.temporary()?;
            temporary.write_all(&state.to_bytes()?)?;
            temporary.as_file().sync_all()?;
            temporary.persist(&self.path).map_err(|failed| failed.error)?;
            Ok(())
        };
        write().with_context(|| format!("cannot save the game in {}", self.path.display()))?;
        self.game = game.filter(|it| !it.is_over());
        Ok(())
    }

    /// Creates the temporary file. Its name is fixed, so that crashes leave at most one behind.
    fn temporary(&self) -> Result<NamedTempFile> {
        let temporary = self.path.with_added_extension("draft");
        let _ = fs::remove_file(&temporary);
        let (folder, name) =
            temporary.parent().zip(temporary.file_name()).context("it has no folder")?;
        // A temporary file is made for its owner alone, and stays so when it is renamed.
        Ok(tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(folder)?)
    }
}

const UNWRITABLE: &str = "its folder cannot be written to";

fn lock(path: &Path) -> Result<File> {
    let lock = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path.with_added_extension("lock"));
    let lock = lock.context(UNWRITABLE)?;
    lock.try_lock().map_err(|refusal| match refusal {
        TryLockError::WouldBlock => anyhow!("it is in use by another monitor"),
        TryLockError::Error(cause) => cause.into(),
    })?;
    Ok(lock)
}

fn read(path: &Path) -> Result<Option<LoadedState>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
    let decode = || -> Result<_> {
        let state = SavedState::from_bytes(&bytes)?;
        let game = state.game.as_deref().map(SavedGame::from_bytes).transpose()?;
        Ok(Some(LoadedState { state, game }))
    };
    decode().map_err(|why| anyhow!("{why}; move it away to start afresh"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(path: &Path) -> String {
        format!("{:#}", StateFile::open(path).unwrap_err())
    }

    #[test]
    fn one_monitor_at_a_time_has_it_and_the_next_finds_what_was_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.state");
        let mut file = StateFile::open(&path).unwrap();
        assert!(file.loaded.is_none());
        fs::write(path.with_added_extension("draft"), "left by a crash").unwrap();
        file.write(&SavedState { index: Some(3), ..SavedState::default() }, None).unwrap();
        assert!(refusal(&path).contains("in use by another monitor"));
        drop(file);
        assert_eq!(StateFile::open(&path).unwrap().loaded.unwrap().state.index, Some(3));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the state and its lock");
    }

    #[cfg(unix)]
    #[test]
    fn it_is_written_through_a_link_and_for_its_owner_alone() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&path, SavedState::default().to_bytes().unwrap()).unwrap();
        symlink(&path, &link).unwrap();
        let mut file = StateFile::open(&link).unwrap();
        file.write(&SavedState::default(), None).unwrap();
        assert!(link.is_symlink() && refusal(&path).contains("in use"));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_place_that_cannot_hold_it_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        assert!(refusal(folder.path()).contains("not an ordinary file"));
        assert!(refusal(&folder.path().join("missing/state")).contains(UNWRITABLE));
    }
}
