//! The stamps on offer: ours, and then the user's own, which are small map files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bolo_core::map::Map;
use bolo_store::{maps, storage};

pub struct Stamp {
    pub name: String,
    pub map: Map,
    /// None for one of ours.
    pub path: Option<PathBuf>,
}

/// A file that is no map is left out.
pub fn list(folder: Option<&Path>) -> Vec<Stamp> {
    let ours = bolo_editor::stamps::bundled().map(|(name, map)| Stamp {
        name: name.into(),
        map,
        path: None,
    });
    let own = maps::files_in(folder).into_iter().filter_map(|path| {
        Some(Stamp { name: maps::title(&path), map: maps::load(&path).ok()?, path: Some(path) })
    });
    ours.chain(own).collect()
}

/// Gives the new file. No stamp is replaced.
pub fn save(folder: Option<&Path>, name: &str, stamp: &Map) -> Result<PathBuf> {
    let folder = folder.context("you have no home folder")?;
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let stem = Vec::from_iter(words).join("-");
    ensure!(!stem.is_empty(), "type a name for the stamp first");
    let path = folder.join(stem).with_added_extension("map");
    ensure!(!storage::is_file(&path), "there is a stamp of that name already");
    storage::create_folder(folder)?;
    maps::save(stamp, &path).map(|()| path)
}

#[test]
fn a_stamp_is_saved_inside_its_folder_whatever_its_name_and_replaces_none() {
    let home = tempfile::tempdir().unwrap();
    let (folder, ours) = (home.path().join("stamps"), list(None));
    let path = save(Some(&folder), "../my fort", &ours[0].map).unwrap();
    assert_eq!(path, folder.join("my-fort.map"));
    assert!(save(Some(&folder), "my/fort", &ours[1].map).is_err());
    let last = list(Some(&folder)).pop().unwrap();
    assert!(last.name == "My Fort" && last.map == ours[0].map);
}
