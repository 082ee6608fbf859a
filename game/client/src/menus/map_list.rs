//! The maps that the picker offers, and the search among them.

use std::path::{Path, PathBuf};

use bolo_store::maps;

/// Rows are laid out in every frame, and nobody scrolls through more.
const MOST_SHOWN: usize = 100;
/// A shorter list is quicker to read than to search.
const LEAST_TO_SEARCH: usize = 13;

pub struct MapList {
    /// Each with its title in lower case.
    maps: Vec<(PathBuf, String)>,
    pub search: String,
}

impl MapList {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { maps: paths.into_iter().map(entry).collect(), search: String::new() }
    }

    /// Puts it first, unless it is listed already.
    pub fn add(&mut self, path: &Path) {
        if self.maps.iter().all(|(listed, _)| listed != path) {
            self.maps.insert(0, entry(path.to_owned()));
        }
    }

    pub fn is_worth_searching(&self) -> bool {
        self.maps.len() >= LEAST_TO_SEARCH
    }

    /// The first maps whose titles have every word of the search, and how many more there are.
    pub fn found(&self) -> (Vec<&Path>, usize) {
        let search = self.search.to_lowercase();
        let words: Vec<_> = search.split([' ', '-', '_']).collect();
        let mut found =
            self.maps.iter().filter(|(_, title)| words.iter().all(|it| title.contains(it)));
        let shown = found.by_ref().take(MOST_SHOWN).map(|(path, _)| path.as_path()).collect();
        (shown, found.count())
    }
}

fn entry(path: PathBuf) -> (PathBuf, String) {
    let title = maps::title(&path).to_lowercase();
    (path, title)
}

#[test]
fn words_in_any_order_and_case_find_one_of_5000_maps() {
    let mut list =
        MapList::new((0..5000).map(|number| format!("Île-{number}.map").into()).collect());
    assert_eq!(list.found().1, 5000 - MOST_SHOWN);
    list.search = " 4321 ÎLE".to_owned();
    assert_eq!(list.found(), (vec![Path::new("Île-4321.map")], 0));
}
