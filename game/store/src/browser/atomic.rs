//! Replacing a file whole, or not at all, as a browser's storage does by itself.

use std::path::Path;

use anyhow::Result;

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(crate::storage::write(path, bytes)?)
}

/// Only a write can show that the storage is full.
pub(crate) fn check_writable(_: &Path) -> Result<()> {
    Ok(())
}
