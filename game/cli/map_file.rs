//! Maps on disk, and those built into the program.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bolo_core::map::Map;
use tempfile::NamedTempFile;

pub const DEFAULT: &str = "kestrel-island";
pub const BUNDLED: [(&str, &[u8]); 1] =
    [(DEFAULT, include_bytes!("../../maps/kestrel-island.map"))];

/// Terrain takes under 200 KiB. The rest is room for a trailer, such as a WinBolo scenario.
const LIMIT_MIB: u64 = 4;

/// Reads the file of that name or, if there is none, the bundled map.
pub fn load(name: &Path) -> Result<Map> {
    read(name).with_context(|| format!("cannot read the map {}", name.display()))
}

fn read(name: &Path) -> Result<Map> {
    let bundled = BUNDLED.iter().find(|(bundled, _)| name == Path::new(bundled));
    if let Some((_, bytes)) = bundled.filter(|_| !name.is_file()) {
        return Ok(Map::read(bytes)?);
    }
    let limit = LIMIT_MIB << 20;
    let mut bytes = Vec::new();
    File::open(name)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "the file is larger than {LIMIT_MIB} MiB");
    Ok(Map::read(&bytes)?)
}

/// Replaces the file at `path` whole, or leaves it as it was.
pub fn save(map: &Map, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let (mut draft, target) = draft_for(path)?;
        draft.write_all(&map.write()?)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Finds out now, rather than after an hour's game, whether [`save`] would be refused.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop).with_context(|| cannot_write(path))
}

/// An empty file, and the path beside it that it is to be renamed to.
fn draft_for(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    // A rename would replace a link or a device instead of writing through it.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    ensure!(target.is_file() || !target.exists(), "it is not an ordinary file");
    let folder = target.parent().context("it is not in a folder")?;
    // Unlike `NamedTempFile::new_in`, this leaves the file with the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    Ok((draft, target))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the map {}", path.display())
}
