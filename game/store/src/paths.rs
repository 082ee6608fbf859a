//! Which file a path leads to.

use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// The absolute path with every link followed. The file need not exist yet, but its folder must.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let missing = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        resolved => return resolved,
    };
    let path = path::absolute(path)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
    let folder = folder.canonicalize()?;
    // A loop of links is another error than `NotFound`, so this ends.
    path.read_link().map_or_else(|_| Ok(folder.join(name)), |next| resolve(&folder.join(next)))
}

/// Whether what is written to one would mix with, or replace, what is written to the other.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (one.metadata(), other.metadata()) {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        // Any number of outputs can go to a terminal or to /dev/null.
        let is_shareable = one.file_type().is_char_device();
        return (one.dev(), one.ino()) == (other.dev(), other.ino()) && !is_shareable;
    }
    matches!((resolve(one), resolve(other)), (Ok(one), Ok(other)) if one == other)
}

#[cfg(unix)]
#[test]
fn a_file_is_known_under_any_name_before_and_after_it_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    std::fs::create_dir(at("sub")).unwrap();
    std::os::unix::fs::symlink("../file", at("sub/link")).unwrap();
    let is_file = |name| is_same_file(&at("file"), &at(name));
    assert!(["file", "./file", "sub/../file", "sub/link"].into_iter().all(is_file));
    assert!(!is_file("sub/file"));
    std::fs::write(at("file"), "").unwrap();
    std::fs::hard_link(at("file"), at("hard")).unwrap();
    assert!(["sub/link", "hard"].into_iter().all(is_file));
    assert!(!is_same_file(Path::new("/dev/null"), Path::new("/dev/null")));
}
