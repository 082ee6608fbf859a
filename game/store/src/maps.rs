//! Maps on disk, and those built into the program.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bolo_core::map::Map;

use crate::atomic;

pub const DEFAULT: &str = "kestrel-island";
pub const BUNDLED: [(&str, &[u8]); 1] =
    [(DEFAULT, include_bytes!("../../../maps/kestrel-island.map"))];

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
    let write = || atomic::write(path, &map.write()?);
    write().with_context(|| cannot_write(path))
}

/// Finds out now, rather than after an hour's game, whether [`save`] would be refused.
pub fn check_writable(path: &Path) -> Result<()> {
    atomic::draft_for(path).map(drop).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the map {}", path.display())
}
