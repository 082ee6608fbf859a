//! Reading files that came from anywhere, without waiting on them or filling memory.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::storage;

/// The whole file, which is refused unread if it has more than `max_mib` MiB.
pub fn read(path: &Path, max_mib: u64) -> io::Result<Vec<u8>> {
    let ((file, stated), most, mut bytes) = (storage::open(path)?, max_mib << 20, Vec::new());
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
