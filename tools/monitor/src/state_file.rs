//! The file that `--state` names. It holds every mine, so only its owner may read it.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::session::SavedGame;
use tempfile::NamedTempFile;

use crate::state::{MOST_BYTES, State};

#[derive(Debug)]
pub struct StateFile {
    /// With links followed, since a rename would replace one.
    path: PathBuf,
    /// On a file beside it, which is never replaced. The system releases it however we end.
    _lock: File,
    pub(crate) found: Option<Found>,
    /// The game that is in the file.
    game: Option<SavedGame>,
}

/// What was in the file.
#[derive(Debug)]
pub(crate) struct Found {
    pub state: State,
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
            let (_lock, found) = (lock(&path)?, read(&path)?);
            let game = found.as_ref().and_then(|found| found.game.clone());
            let file = Self { path, _lock, found, game };
            file.draft().context(UNWRITABLE)?;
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
            let mut draft = self.draft()?;
            std::io::copy(&mut File::open(&self.path)?, &mut draft)?;
            draft.as_file().sync_all()?;
            let mut names =
                (1u32..).map(|it| self.path.with_added_extension(format!("replaced-{it}")));
            let name =
                names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
            draft.persist_noclobber(&name).map_err(|failed| failed.error)?;
            Ok(name)
        };
        let name = keep()
            .with_context(|| format!("cannot keep the old game in {}", self.path.display()))?;
        self.game = None;
        Ok(Some(name))
    }

    /// `game` is the one that `state` holds, if any.
    pub(crate) fn write(&mut self, state: &State, game: Option<SavedGame>) -> Result<()> {
        let write = || -> Result<()> {
            let mut draft = self.draft()?;
            draft.write_all(&state.to_bytes()?)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map_err(|failed| failed.error)?;
            Ok(())
        };
        write().with_context(|| format!("cannot save the game in {}", self.path.display()))?;
        self.game = game;
        Ok(())
    }

    /// It has the same name each time, so that crashes leave no heap of them.
    fn draft(&self) -> Result<NamedTempFile> {
        let draft = self.path.with_added_extension("draft");
        let _ = fs::remove_file(&draft);
        let (folder, name) = draft.parent().zip(draft.file_name()).context("it has no folder")?;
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

fn read(path: &Path) -> Result<Option<Found>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
    let decode = || -> Result<_> {
        let state = State::from_bytes(&bytes)?;
        let game = state.game.as_deref().map(SavedGame::from_bytes).transpose()?;
        Ok(Some(Found { state, game }))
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
        assert!(file.found.is_none());
        fs::write(path.with_added_extension("draft"), "left by a crash").unwrap();
        file.write(&State { place: Some(3), ..State::default() }, None).unwrap();
        assert!(refusal(&path).contains("in use by another monitor"));
        drop(file);
        assert_eq!(StateFile::open(&path).unwrap().found.unwrap().state.place, Some(3));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the state and its lock");
    }

    #[cfg(unix)]
    #[test]
    fn it_is_written_through_a_link_and_for_its_owner_alone() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&path, State::default().to_bytes().unwrap()).unwrap();
        symlink(&path, &link).unwrap();
        let mut file = StateFile::open(&link).unwrap();
        file.write(&State::default(), None).unwrap();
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
