//! Finds a font on this computer for a letter, on a thread of its own so that no frame waits.
//! Nothing is read until the first such letter is shown.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use rustybuzz::ttf_parser;

use super::shaping::Face;

/// Fonts stay in memory, and other players' words decide which are loaded.
const MOST_BYTES: usize = 128 << 20;

#[derive(Clone, Copy)]
pub enum Fallback {
    Searching,
    Found(&'static SystemFont),
    Missing,
}

pub struct SystemFont {
    pub name: String,
    pub bytes: &'static [u8],
    /// Its place in a file that holds several.
    pub index: u32,
    pub face: Face,
}

static ANSWERS: LazyLock<Mutex<HashMap<char, Fallback>>> = LazyLock::new(Mutex::default);
static FOUND: AtomicUsize = AtomicUsize::new(0);
static QUESTIONS: LazyLock<Sender<char>> = LazyLock::new(|| {
    let (questions, asked) = mpsc::channel();
    std::thread::spawn(move || {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut library = Library::new(database);
        for letter in asked {
            let font = library.find(letter);
            answers().insert(letter, font.map_or(Fallback::Missing, Fallback::Found));
            FOUND.fetch_add(font.is_some().into(), Ordering::Release);
        }
    });
    questions
});

fn answers() -> MutexGuard<'static, HashMap<char, Fallback>> {
    ANSWERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn fallback(letter: char) -> Fallback {
    let ask = || QUESTIONS.send(letter).map_or(Fallback::Missing, |()| Fallback::Searching);
    *answers().entry(letter).or_insert_with(ask)
}

/// Grows whenever a font is found for a letter. Text painted before then may have a box in it.
pub fn fonts_found() -> usize {
    FOUND.load(Ordering::Acquire)
}

struct Library {
    database: Database,
    /// Those most like our own typeface first.
    candidates: Vec<ID>,
    loaded: Vec<&'static SystemFont>,
}

impl Library {
    fn new(database: Database) -> Self {
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| (unlikeness(face), &face.post_script_name));
        let candidates = faces.into_iter().map(|face| face.id).collect();
        Self { database, candidates, loaded: Vec::new() }
    }

    fn find(&mut self, letter: char) -> Option<&'static SystemFont> {
        if let Some(font) = self.loaded.iter().find(|font| font.face.has(letter)) {
            return Some(font);
        }
        let room = MOST_BYTES - self.loaded.iter().map(|font| font.bytes.len()).sum::<usize>();
        let font = self.candidates.iter().find_map(|&id| {
            let name = &self.database.face(id)?.post_script_name;
            self.database.with_face_data(id, |bytes, index| {
                (bytes.len() <= room && draws(bytes, index, letter)).then_some(())?;
                let bytes = &*bytes.to_vec().leak();
                let face = Face::parse(bytes, index)?;
                Some(&*Box::leak(Box::new(SystemFont { name: name.clone(), bytes, index, face })))
            })?
        })?;
        self.loaded.push(font);
        Some(font)
    }
}

fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    let name = &face.post_script_name;
    // These two have a placeholder or a coarse bitmap for every letter there is.
    let is_last_resort = name.contains("LastResort") || name.contains("Unifont");
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    let is_plain = face.style == Style::Normal && !face.monospaced && !name.contains("Mono");
    (is_last_resort, !is_plain, weight, !name.contains("Sans"))
}

/// Fonts of coloured pictures have the letter, but no outline for it.
fn draws(bytes: &[u8], index: u32, letter: char) -> bool {
    ttf_parser::Face::parse(bytes, index).is_ok_and(|face| {
        let glyph = face.glyph_index(letter);
        glyph.is_some_and(|id| letter.is_whitespace() || face.glyph_bounding_box(id).is_some())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fonts::{BOLD, REGULAR};

    #[test]
    fn the_plainest_font_with_the_letter_is_loaded_once() {
        let mut database = Database::new();
        for bytes in [BOLD, b"not a font", REGULAR] {
            database.load_font_data(bytes.to_vec());
        }
        let mut library = Library::new(database);
        assert!(library.find('你').is_none() && library.loaded.is_empty());
        let names = ['Ж', 'é'].map(|letter| library.find(letter).map(|font| &*font.name));
        assert_eq!((names, library.loaded.len()), ([Some("Play"); 2], 1));
    }
}
