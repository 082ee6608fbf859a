//! Replacing a file whole, or not at all.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (mut draft, target) = draft_for(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target).map_err(|failed| failed.error)?;
    Ok(())
}

/// An empty file, and the path beside it that it is to be renamed to.
pub(crate) fn draft_for(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    // A rename would replace a link or a device instead of writing through it.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    ensure!(target.is_file() || !target.exists(), "it is not an ordinary file");
    let folder = target.parent().context("it is not in a folder")?;
    // Unlike `NamedTempFile::new_in`, this leaves the file with the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    Ok((draft, target))
}
