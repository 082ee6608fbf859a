//! Writing to a path that a user gave, which may by mistake name some other file of theirs.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bolo_core::map::{Map, ReadError};

use crate::{atomic, storage};

/// How much of a file is read to tell its kind.
const START_BYTES: u64 = 4096;

/// A format. A file of it replaces only a writable file of the same format, or an empty one.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// The format's name in messages, after "a" or "the".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this format, even if it is damaged.
    pub matches: fn(&[u8]) -> bool,
}

impl FileKind {
    pub const MAP: Self =
        Self { name: "map", matches: |start| !matches!(Map::read(start), Err(ReadError::NotAMap)) };
    pub const PNG: Self =
        Self { name: "PNG picture", matches: |start| start.starts_with(b"\x89PNG\r\n\x1a\n") };

    /// Replaces the file at `path` whole, or leaves it as it was.
    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<()> {
        tracing::debug!(?path, bytes = bytes.len(), "writing a {}", self.name);
        let written = self.check_contents(path).and_then(|()| atomic::write(path, bytes));
        written.with_context(|| self.cannot_write(path))
    }

    /// Finds out now, rather than after an hour's game, whether [`Self::write`] would be refused.
    pub fn check_writable(self, path: &Path) -> Result<()> {
        let checked = self.check_contents(path).and_then(|()| atomic::check_writable(path));
        checked.with_context(|| self.cannot_write(path))
    }

    pub fn cannot_write(self, path: &Path) -> String {
        format!("cannot write the {} {}", self.name, path.display())
    }

    fn check_contents(self, path: &Path) -> Result<()> {
        let start = match start_of(path) {
            // `atomic` refuses a folder.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => {
                return Ok(());
            }
            start => start?,
        };
        ensure!(
            start.is_empty() || (self.matches)(&start),
            "a file that is not a {} is there already",
            self.name
        );
        Ok(())
    }
}

pub(crate) fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    storage::open(path)?.0.take(START_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
    let map = crate::maps::BUNDLED[0].1;
    let mut macbinary = [&[0; 128], map].concat();
    macbinary[83..87].copy_from_slice(&(map.len() as u32).to_be_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    let cases: [(&[u8], bool); 7] = [
        (b"", true),
        (map, true),
        (&map[..20], true),
        (&macbinary, true),
        (b"Dear Ada", false),
        (b"\n", false),
        (b"\x89PNG\r\n\x1a\n", false),
    ];
    for (before, is_replaced) in cases {
        std::fs::write(&file, before).unwrap();
        assert_eq!(FileKind::MAP.check_writable(file.path()).is_ok(), is_replaced);
        assert_eq!(FileKind::MAP.write(file.path(), b"new").is_ok(), is_replaced);
        assert_eq!(std::fs::read(&file).unwrap(), if is_replaced { b"new" } else { before });
    }
}
