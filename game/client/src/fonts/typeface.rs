//! The typeface that is built into the program.

use std::sync::LazyLock;

use swash::{Charmap, FontRef};

pub const REGULAR: &[u8] = include_bytes!("../../../../assets/fonts/Play-Regular.ttf");
pub const BOLD: &[u8] = include_bytes!("../../../../assets/fonts/Play-Bold.ttf");

/// Whether `letter` can be shown with no fallback font.
pub fn has(letter: char) -> bool {
    static CHARMAP: LazyLock<Charmap> =
        LazyLock::new(|| FontRef::from_index(REGULAR, 0).expect("our font is valid").charmap());
    letter.is_ascii() || CHARMAP.map(letter) != 0
}
