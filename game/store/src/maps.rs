//! Maps on disk, and those built into the program.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use bolo_core::map::{Level, Map, ReadError};
use bolo_core::text;

use crate::file_kind::{self, FileKind};
use crate::{areas, bounded, other_formats, storage};

pub const DEFAULT: &str = "kestrel-island";
/// The default, then the others from the fewest players to the most.
pub const BUNDLED: [(&str, &[u8]); 9] = [
    (DEFAULT, include_bytes!("../../../maps/kestrel-island.map")),
    ("flint-and-steel", include_bytes!("../../../maps/flint-and-steel.map")),
    ("catherine-wheel", include_bytes!("../../../maps/catherine-wheel.map")),
    ("blackthorn-wood", include_bytes!("../../../maps/blackthorn-wood.map")),
    ("toll-bridge", include_bytes!("../../../maps/toll-bridge.map")),
    ("saltgate", include_bytes!("../../../maps/saltgate.map")),
    ("pearl-atoll", include_bytes!("../../../maps/pearl-atoll.map")),
    ("mount-cinder", include_bytes!("../../../maps/mount-cinder.map")),
    ("poppy-fields", include_bytes!("../../../maps/poppy-fields.map")),
];

/// Terrain takes under 200 KiB. The rest is room for a trailer, such as a WinBolo scenario.
const LIMIT_MIB: u64 = 4;

/// The bundled maps, then the `.map` files in `folder` by name. A folder that is missing has none.
pub fn list(folder: Option<&Path>) -> Vec<PathBuf> {
    BUNDLED.iter().map(|(name, _)| PathBuf::from(name)).chain(files_in(folder)).collect()
}

/// The `.map` files in `folder`, by name.
pub fn files_in(folder: Option<&Path>) -> Vec<PathBuf> {
    let files = folder.into_iter().flat_map(storage::list).filter(|entry| entry.is_file);
    let mut own: Vec<_> = files.map(|entry| entry.path).filter(|it| is_named_as_map(it)).collect();
    own.sort_by_cached_key(|path| title(path).to_lowercase());
    own
}

/// macOS leaves a `._name.map` beside each file that it copies, and that is no map.
pub fn is_named_as_map(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("map"))
}

/// What to call a map: `kestrel-island.map` is Kestrel Island.
pub fn title(path: &Path) -> String {
    let capitalised = |(place, word): (usize, &str)| {
        if place > 0 && ["a", "and", "at", "in", "of", "on", "the", "to"].contains(&word) {
            return word.to_owned();
        }
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|letter: char| "-_ ".contains(letter) || text::is_control(letter));
    words.filter(|word| !word.is_empty()).enumerate().map(capitalised).collect::<Vec<_>>().join(" ")
}

/// Reads the file of that name or, if there is none, the bundled map.
pub fn load(name: &Path) -> Result<Map> {
    tracing::debug!(?name, "reading a map");
    read(name).with_context(|| format!("cannot read the map {}", name.display()))
}

fn read(name: &Path) -> Result<Map> {
    let bundled = BUNDLED.iter().find(|(bundled, _)| name == Path::new(bundled));
    if let Some((_, bytes)) = bundled.filter(|_| !storage::is_file(name)) {
        return Ok(Map::read(bytes)?);
    }
    let is_bare = name.parent() == Some(Path::new("")) && name.extension().is_none();
    let map = bounded::read(name, LIMIT_MIB).map_err(|error| match error.kind() {
        ErrorKind::NotFound if is_bare => {
            anyhow!("{error}; `bolo map list` names the bundled maps")
        }
        _ => Error::from(error),
    });
    map.and_then(|bytes| Ok(Map::read(&bytes)?)).map_err(|error| match explain_other_format(name) {
        Some(explanation) => anyhow!("{}: {explanation}", ReadError::NotAMap),
        None => error,
    })
}

/// Reads only the start, since an archive may be larger than any map.
fn explain_other_format(name: &Path) -> Option<String> {
    let start = file_kind::start_of(name).ok().filter(|start| !(FileKind::MAP.matches)(start))?;
    other_formats::explain(&start)
}

/// A map as [`load`] reads it, with its named areas.
pub fn load_level(name: &Path) -> Result<Level> {
    Ok(Level { map: load(name)?, areas: areas::load(name)? })
}

/// Replaces the map at `path` whole, or leaves it as it was. Any other file there is refused.
pub fn save(map: &Map, path: &Path) -> Result<()> {
    let bytes = map.write().with_context(|| FileKind::MAP.cannot_write(path))?;
    FileKind::MAP.write(path, &bytes)
}

#[test]
fn the_list_has_the_bundled_maps_and_then_the_users_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["zebra.map", "île_verte.MAP", "Big Bay.map", "notes.txt", "._zebra.map"] {
        std::fs::File::create(folder.path().join(name)).unwrap();
    }
    let titles: Vec<_> = list(Some(folder.path())).iter().map(|path| title(path)).collect();
    assert_eq!(titles[..2], ["Kestrel Island", "Flint and Steel"]);
    assert_eq!(titles[BUNDLED.len()..], ["Big Bay", "Zebra", "Île Verte"]);
    assert_eq!(list(Some(&folder.path().join("gone"))).len(), BUNDLED.len());
}

#[test]
fn a_file_that_is_no_plain_map_says_what_it_is_however_large() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let stuffit = b"SIT!\0\x01\0\0\x10\0rLau";
    let cases: [(&[u8], &str); 9] = [
        (b"PK\x03\x04", "a zip archive. Unpack"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"From: Ada\r\r(This file must be converted with BinHex 4.0)\r:", "BinHex"),
        (stuffit, "StuffIt"),
        (&[&[0; 128][..], stuffit].concat(), "StuffIt"),
        (b"StuffIt (c)1997-2002", "StuffIt"),
        (b"\0\x05\x16\x07\0\x02\0\0", "AppleDouble"),
        (b"\xef\xbb\xbf\n\n<!DOCTYPE HTML>", "a web page"),
        (b"BMAPBOLO\x09<html", "version 9"),
    ];
    for (start, words) in cases {
        for length in [1000, if start.starts_with(b"BMAP") { 2000 } else { 5 << 20 }] {
            std::fs::write(&file, start).unwrap();
            file.as_file().set_len(length).unwrap();
            let error = format!("{:#}", load(file.path()).unwrap_err());
            assert!(error.contains(words), "{error}");
        }
    }
}
