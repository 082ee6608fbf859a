//! Modes' scripts on disk, and those built into the program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bolo_core::script::{SOURCE_BYTES, Script};
use bolo_core::text::Text;

use crate::missions::Mission;
use crate::{atomic, maps, storage, typed_file};

pub const EXTENSION: &str = "rhai";
pub const BUNDLED: [(&str, &str); 4] = [
    ("king-of-the-hill", include_str!("../../../modes/king-of-the-hill.rhai")),
    ("capture-the-flag", include_str!("../../../modes/capture-the-flag.rhai")),
    ("survival", include_str!("../../../modes/survival.rhai")),
    ("high-tide", include_str!("../../../modes/high-tide.rhai")),
];

/// A mode for any map that has named areas, for its maker to begin from.
pub const STARTER: &str = include_str!("../../../modes/starter.rhai");

/// Gives a map a script of its own, unless it has one.
pub fn create_beside(map: &Path, source: &str) -> Result<()> {
    let path = map.with_extension(EXTENSION);
    ensure!(storage::entry(&path).is_err(), "{} is there already", path.display());
    atomic::write(&path, source.as_bytes())
        .with_context(|| format!("cannot write the mode {}", path.display()))
}

/// The script that has a map's name and is in its folder, if there is one.
pub fn beside(map: &Path) -> Option<PathBuf> {
    Some(map.with_extension(EXTENSION))
        .filter(|script| storage::is_file(map) && storage::is_file(script))
}

/// The bundled modes, then the scripts in `folder` that belong to no map.
pub fn list(folder: Option<&Path>) -> Vec<PathBuf> {
    let files = folder.into_iter().flat_map(storage::list).map(|entry| entry.path);
    let is_own_mode = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        path.extension().is_some_and(|it| it == EXTENSION)
            && !is_hidden
            && !storage::is_file(&path.with_extension("map"))
    };
    let mut own = Vec::from_iter(files.filter(is_own_mode));
    own.sort();
    BUNDLED.iter().map(|(name, _)| PathBuf::from(name)).chain(own).collect()
}

/// The text of the file of that name or, if there is none, of the bundled mode or mission.
pub fn source(name: &Path) -> Result<String> {
    let bundled = BUNDLED.iter().find(|(bundled, _)| name == Path::new(bundled)).map(|it| it.1);
    if let Some(source) =
        bundled.or(Mission::named(name).map(|it| it.source)).filter(|_| !storage::is_file(name))
    {
        return Ok(source.to_owned());
    }
    let names = BUNDLED.map(|(name, _)| name).join(", ");
    ensure!(
        storage::entry(name).is_ok(),
        "there is no file {}, and the bundled modes are {names}",
        name.display()
    );
    // Enough is read for the script's own limit to be reached, which names a line.
    let text = typed_file::read(name, 64 * SOURCE_BYTES / 1024)
        .map_err(|error| cannot_use(name, &format!("{error:#}")))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Reads a script as [`source`] does, and checks it.
pub fn load(name: &Path) -> Result<Script> {
    let source = source(name)?;
    Script::read(&source, &maps::title(name)).map_err(|error| {
        let hint = error.line.map_or("", |line| typed_file::hint(&source, line.into()));
        cannot_use(name, &format!("{}{hint}", Text::<240>::new(&error.to_string())))
    })
}

fn cannot_use(name: &Path, fault: &str) -> anyhow::Error {
    anyhow!("cannot use the mode {}, {fault}", name.display())
}

#[test]
fn a_maps_own_script_is_found_beside_it_and_is_not_listed_for_other_maps() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for name in ["bay.map", "bay.rhai", "cove.map", "tag.rhai", "._tag.rhai"] {
        std::fs::write(at(name), "\u{feff}fn on_start() {\r\n say(“hi”) }").unwrap();
    }
    assert_eq!([beside(&at("bay.map")), beside(&at("cove.map"))], [Some(at("bay.rhai")), None]);
    assert_eq!(list(Some(folder.path()))[BUNDLED.len()..], [at("tag.rhai")]);
    let error = load(&at("tag.rhai")).unwrap_err().to_string();
    assert!(error.contains("tag.rhai, line 2: ") && error.contains("curly quotes"), "{error}");
}

#[test]
fn the_starter_is_a_mode_and_replaces_no_script() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("bay.map");
    create_beside(&map, STARTER).unwrap();
    assert!(create_beside(&map, "").is_err());
    assert_eq!(load(&map.with_extension(EXTENSION)).unwrap().teams, Some(2));
}
