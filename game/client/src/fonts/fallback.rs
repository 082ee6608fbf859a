//! Finds a system font for a letter that our typeface lacks, on a thread so that no frame waits.
//! Nothing is read until the first such letter is shown.
//!
//! parley's own fallback would search during a frame, and by script, which misses symbols.

use std::collections::HashMap;
use std::sync::mpsc::{self, Sender};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use fontique::{Blob, Collection, FamilyId, GenericFamily};
use swash::FontRef;
use swash::scale::ScaleContext;

/// How far the search for one letter has got.
#[derive(Clone, Copy)]
pub enum Fallback {
    Searching,
    Found(&'static SystemFont),
    Missing,
}

/// A font file, mapped into memory for the rest of the run because egui borrows it.
pub struct SystemFont {
    pub family: String,
    pub data: Blob<u8>,
    /// Its place in a file that holds several.
    pub index: u32,
}

#[derive(Default)]
struct Results {
    by_letter: HashMap<char, Fallback>,
    /// In the order in which they were found.
    fonts: Vec<&'static SystemFont>,
}

fn results() -> MutexGuard<'static, Results> {
    static RESULTS: LazyLock<Mutex<Results>> = LazyLock::new(Mutex::default);
    RESULTS.lock().unwrap_or_else(PoisonError::into_inner)
}

static REQUESTS: LazyLock<Sender<char>> = LazyLock::new(|| {
    let (requests, letters) = mpsc::channel();
    // With no thread, as in a browser, the channel closes and every letter is missing.
    let spawned = std::thread::Builder::new().name("font search".into()).spawn(move || {
        let mut search = FontSearch::new(Collection::default());
        for letter in letters {
            let font = search.find(letter);
            let mut results = results();
            results.by_letter.insert(letter, font.map_or(Fallback::Missing, Fallback::Found));
            results.fonts.clone_from(&search.found);
        }
    });
    if let Err(error) = spawned {
        tracing::warn!(%error, "cannot search the system's fonts");
    }
    requests
});

/// Starts the search for `letter`, unless that has been done, and says how far it has got.
pub fn request(letter: char) -> Fallback {
    let send = || REQUESTS.send(letter).map_or(Fallback::Missing, |()| Fallback::Searching);
    *results().by_letter.entry(letter).or_insert_with(send)
}

/// The fonts that were found after the first `known`.
pub fn found_since(known: usize) -> Vec<&'static SystemFont> {
    results().fonts.iter().skip(known).copied().collect()
}

/// How many fonts have been found. Text painted when there were fewer may have gaps in it.
pub fn fallback_count() -> usize {
    results().fonts.len()
}

struct FontSearch {
    collection: Collection,
    /// Those most like our typeface first.
    families: Vec<(FamilyId, String)>,
    found: Vec<&'static SystemFont>,
}

impl FontSearch {
    fn new(mut collection: Collection) -> Self {
        let preferred: Vec<_> = collection.generic_families(GenericFamily::SansSerif).collect();
        let ids: Vec<_> = collection.family_ids().collect();
        let named = |id| Some((id, collection.family_name(id)?.to_owned()));
        let mut families: Vec<_> = ids.into_iter().filter_map(named).collect();
        families.sort_by_cached_key(|(id, name)| {
            let rank = preferred.iter().position(|it| it == id).unwrap_or(usize::MAX);
            // These two have a placeholder or a coarse bitmap for every letter there is.
            let is_last_resort = name.contains("LastResort") || name.contains("Unifont");
            let is_sans = rank == 0 || name.contains("Sans");
            (is_last_resort, name.contains("Mono"), !is_sans, rank, name.clone())
        });
        tracing::debug!(families = families.len(), "listed the system's fonts");
        Self { collection, families, found: Vec::new() }
    }

    fn find(&mut self, letter: char) -> Option<&'static SystemFont> {
        if let Some(font) = self.found.iter().find(|font| font.has_outline(letter)) {
            return Some(font);
        }
        let font = self.families.iter().find_map(|(id, name)| {
            let family = self.collection.family(*id)?;
            let regular = family.default_font()?;
            let (data, index) = (regular.load(None)?, regular.index());
            Some(SystemFont { family: name.clone(), data, index })
                .filter(|it| it.has_outline(letter))
        })?;
        tracing::debug!(family = font.family, "loaded a fallback font");
        let font = &*Box::leak(Box::new(font));
        self.found.push(font);
        Some(font)
    }
}

impl SystemFont {
    /// A colour emoji font has the letter, but no outline for it.
    fn has_outline(&self, letter: char) -> bool {
        FontRef::from_index(self.data.data(), self.index as usize).is_some_and(|font| {
            let glyph = font.charmap().map(letter);
            let outline = || ScaleContext::new().builder(font).build().scale_outline(glyph);
            glyph != 0
                && (letter.is_whitespace() || outline().is_some_and(|it| !it.points().is_empty()))
        })
    }
}

#[cfg(test)]
mod tests {
    use fontique::CollectionOptions;

    use super::super::typeface::{BOLD, REGULAR};
    use super::*;

    #[test]
    fn the_plainest_font_with_the_letter_is_loaded_once() {
        let mut fonts = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for bytes in [BOLD, b"not a font", REGULAR] {
            fonts.register_fonts(bytes.to_vec().into(), None);
        }
        let mut search = FontSearch::new(fonts);
        assert!(search.find('你').is_none() && search.found.is_empty());
        let names = ['Ж', 'é'].map(|letter| search.find(letter).map(|font| &*font.family));
        assert_eq!((names, search.found.len()), ([Some("Play"); 2], 1));
        assert!(search.found[0].data.data() == REGULAR);
    }
}
