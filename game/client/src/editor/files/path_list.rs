//! A text file of paths, one a line, under a line that gives the format's version.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bolo_store::{atomic, bounded, storage};

const HEADER: &str = "bolo paths 1";
const MAX_MIB: u64 = 1;

/// A file that is missing, too large or in another format, lists nothing.
pub fn read(file: &Path) -> Vec<PathBuf> {
    let bytes = bounded::read(file, MAX_MIB).unwrap_or_default();
    parse(str::from_utf8(&bytes).unwrap_or_default())
}

fn parse(text: &str) -> Vec<PathBuf> {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    if lines.next() != Some(HEADER) {
        return Vec::new();
    }
    lines.filter(|line| !line.is_empty()).map(PathBuf::from).collect()
}

/// Leaves out any path that is not one line of text.
pub fn write(file: &Path, paths: &[PathBuf]) -> Result<()> {
    let lines = paths.iter().filter_map(|path| path.to_str()).filter(|it| !it.contains('\n'));
    let text: String = [HEADER].into_iter().chain(lines).flat_map(|line| [line, "\n"]).collect();
    file.parent().map(storage::create_folder).transpose()?;
    atomic::write(file, text.as_bytes())
}

#[test]
fn version_1_is_read_and_no_other() {
    let expected = ["/maps/île.map", "/b c.map"].map(PathBuf::from);
    assert_eq!(parse("bolo paths 1\n/maps/île.map\r\n\n/b c.map\n"), expected);
    assert!(parse("bolo paths 2\n/a.map\n").is_empty());
}
