//! Replacing a file whole, or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::paths;

/// Replaces a file whose name Bolo chooses. A path from a user goes through
/// [`FileKind::write`](crate::file_kind::FileKind::write), which first checks what is there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (mut temporary, target) = temporary_for(path)?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(target).map_err(|failed| failed.error)?;
    Ok(())
}

/// The same for a file that only its owner may read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    private_temporary(path, bytes)?.persist(path).map(drop).map_err(|failed| failed.error)
}

/// The same, but it never replaces a file.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    private_temporary(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// A temporary file is made for its owner alone, and stays so when it is renamed.
fn private_temporary(beside: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut temporary = NamedTempFile::new_in(beside.parent().ok_or(ErrorKind::InvalidInput)?)?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

pub(crate) fn check_writable(path: &Path) -> Result<()> {
    temporary_for(path).map(drop)
}

/// Creates an empty temporary file beside `path`. Returns it, and the resolved path to rename it
/// to.
fn temporary_for(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    // A rename would replace a link instead of writing through it.
    let target = paths::resolve(path)?;
    let permissions = permissions_if_replaceable(&target)?;
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!names_folder, "it is not an ordinary file");
    let folder = target.parent().context("it is not in a folder")?;
    // Unlike `NamedTempFile::new_in`, this gives a new file the usual permissions.
    let temporary =
        tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?;
    if let Some(permissions) = permissions {
        // Some file systems, such as FAT, have none to set.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    Ok((temporary, target))
}

/// None if there is no file. A rename needs only the folder's permission, so the file's own is
/// checked here.
fn permissions_if_replaceable(target: &Path) -> Result<Option<Permissions>> {
    let found = match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    ensure!(found.is_file(), "it is not an ordinary file");
    ensure!(!found.permissions().readonly(), "it is read-only");
    File::options().write(true).open(target)?;
    Ok(Some(found.permissions()))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_private_file_stays_private() {
        let file = NamedTempFile::new().unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        write(file.path(), b"new").unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_link_is_written_through_even_if_its_file_is_not_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        symlink("file", &link).unwrap();
        for bytes in [b"one", b"two"] {
            write(&link, bytes).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join("file")).unwrap(), bytes);
        }
    }

    #[test]
    fn a_name_that_no_file_can_have_is_refused_before_anything_is_written() {
        let folder = tempfile::tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        for name in ["new/", "loop", &"long".repeat(100)] {
            assert!(temporary_for(&folder.path().join(name)).is_err(), "{name}");
        }
    }
}
