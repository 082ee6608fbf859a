//! Reading files that came from anywhere, without waiting on them or filling memory.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// Refuses pipes and devices, which may never answer or never end.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    // Asked first, since opening a pipe waits for a writer.
    let kind = fs::metadata(path)?.file_type();
    if kind.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else if kind.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not an ordinary file"))
    }
}

/// The whole file, which is refused unread if it has more than `max_mib` MiB.
pub fn read(path: &Path, max_mib: u64) -> io::Result<Vec<u8>> {
    let (file, most, mut bytes) = (open(path)?, max_mib << 20, Vec::new());
    let stated = file.metadata()?.len();
    // It can grow meanwhile, and some file systems state no lengths.
    if stated > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let why = format!("the file is larger than {max_mib} MiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, why));
    }
    Ok(bytes)
}

#[test]
fn a_file_may_be_as_large_as_the_limit_and_no_larger() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 20).unwrap();
    assert_eq!(read(file.path(), 1).unwrap().len(), 1 << 20);
    file.as_file().set_len((1 << 20) + 1).unwrap();
    assert_eq!(read(file.path(), 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
}
