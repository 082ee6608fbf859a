//! A map's named areas. They are kept beside it, so that its own file stays one that any Bolo opens.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use bolo_core::mode::{MOST_NAMED_AREAS, NamedAreas};
use bolo_core::text::Name;
use bolo_core::units::Area;
use toml_edit::{Array, DocumentMut, Item};

use crate::typed_file::{self, place, quoted};
use crate::{atomic, storage};

const MAX_KIB: usize = 64;
const HEADING: &str = "# Areas for scripts: name = [west, north, east, south]\n";

/// `bay.map` has its areas in `bay.areas.toml`.
pub fn path_beside(map: &Path) -> PathBuf {
    map.with_extension("areas.toml")
}

/// A map with no such file has none.
pub fn load(map: &Path) -> Result<NamedAreas> {
    let path = path_beside(map);
    if !storage::is_file(&path) {
        return Ok(NamedAreas::new());
    }
    let text = typed_file::read(&path, MAX_KIB).map_err(|error| format!("{error:#}"));
    text.and_then(|text| parse(&text))
        .map_err(|fault| anyhow!("cannot use the areas in {}, {fault}", path.display()))
}

/// Keeps the file's comments. With no areas left, the file is deleted.
pub fn save(areas: &NamedAreas, map: &Path) -> Result<()> {
    let (path, old) = (path_beside(map), load(map)?);
    let written = if old == *areas {
        Ok(())
    } else if areas.is_empty() {
        storage::remove_file(&path).map_err(Into::into)
    } else {
        let text = typed_file::read(&path, MAX_KIB).ok();
        let heading = if text.is_some() { "" } else { HEADING };
        let mut document: DocumentMut = text.unwrap_or_default().parse()?;
        document.retain(|key, _| areas.contains_key(&Name::new(key)));
        for (name, &area) in areas.iter().filter(|(name, area)| old.get(name) != Some(area)) {
            let edges = <[u8; 4]>::from(area).map(i64::from);
            document[name.as_str()] = Array::from_iter(edges).into();
        }
        atomic::write(&path, format!("{heading}{document}").as_bytes())
    };
    written.with_context(|| format!("cannot write the areas {}", path.display()))
}

fn parse(text: &str) -> Result<NamedAreas, String> {
    let (document, mut areas) = (typed_file::parse_toml(text)?, NamedAreas::new());
    for (key, item) in document.iter() {
        let fault = match area(item) {
            None => "must be [west, north, east, south], each from 0 to 255".to_owned(),
            Some(_) if key.is_empty() || Name::new(key).as_str() != key => {
                format!("must be 1 to {} characters, with no space at either end", Name::MAX_CHARS)
            }
            Some(_) if areas.len() == MOST_NAMED_AREAS => {
                format!("is one too many: a map has at most {MOST_NAMED_AREAS} areas")
            }
            Some(area) => {
                areas.insert(Name::new(key), area);
                continue;
            }
        };
        let line = place(text, document.key(key).and_then(|it| it.span()));
        return Err(format!("{line}: {} {fault}", quoted(key)));
    }
    Ok(areas)
}

fn area(item: &Item) -> Option<Area> {
    let edges = item.as_array()?.iter().map(|edge| u8::try_from(edge.as_integer()?).ok());
    <[u8; 4]>::try_from(edges.collect::<Option<Vec<_>>>()?).ok().map(Area::from)
}

#[test]
fn areas_are_saved_with_the_files_comments_and_a_mistake_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let (map, file) = (folder.path().join("v1.2.map"), folder.path().join("v1.2.areas.toml"));
    std::fs::write(&file, "\u{feff}Gate = [4, 3, 2, 1] # Narrow\r\nOld = [0, 0, 0, 0]\r\n")
        .unwrap();
    let mut areas = load(&map).unwrap();
    assert_eq!(areas.remove(&Name::new("Old")), Some([0; 4].into()));
    areas.insert(Name::new("Red \"home\""), [5, 6, 7, 8].into());
    save(&areas, &map).unwrap();
    assert_eq!(load(&map).unwrap(), areas);
    assert!(std::fs::read_to_string(&file).unwrap().contains("# Narrow"));
    save(&NamedAreas::new(), &map).unwrap();
    assert!(!file.exists());

    std::fs::write(&file, "\nGate = [1, 2, 3, 256]").unwrap();
    assert!(load(&map).unwrap_err().to_string().contains("line 2: \"Gate\" must be [west"));
    assert!(save(&areas, &map).is_err());
}
