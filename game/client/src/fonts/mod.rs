//! Our typeface, and the system's for the letters that it lacks.

mod shaping;
mod system;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily, LayerId, Shape};
use unicode_bidi::{Level, ParagraphBidiInfo};

pub use self::shaping::{Fonts, Glyph};
pub use self::system::fonts_found;
use self::system::{Fallback, fallback};

pub const REGULAR: &[u8] = include_bytes!("../../../../assets/fonts/Play-Regular.ttf");
pub const BOLD: &[u8] = include_bytes!("../../../../assets/fonts/Play-Bold.ttf");

const SEARCH_POLL: Duration = Duration::from_millis(50);

/// Gives egui a system font for each letter of this pass that ours lack. Call it last in the pass.
pub fn add_fallbacks(ctx: &egui::Context) {
    for letter in painted_beyond_ascii(ctx) {
        if Fonts::get().has(letter) {
            continue;
        }
        match fallback(letter) {
            Fallback::Found(font) => {
                let families = ctx.fonts(|fonts| fonts.families()).into_iter();
                let last = |family: FontFamily| InsertFontFamily {
                    family,
                    priority: FontPriority::Lowest,
                };
                let data = FontData { index: font.index, ..FontData::from_static(font.bytes) };
                // Does nothing if egui has it already.
                ctx.add_font(FontInsert::new(&font.name, data, families.map(last).collect()));
            }
            Fallback::Searching => ctx.request_repaint_after(SEARCH_POLL),
            Fallback::Missing => {}
        }
    }
}

fn painted_beyond_ascii(ctx: &egui::Context) -> BTreeSet<char> {
    let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.push(LayerId::background());
    ctx.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        let texts = lists.flat_map(|list| list.all_entries()).filter_map(|it| match &it.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        texts.flat_map(str::chars).filter(|letter| !letter.is_ascii()).collect()
    })
}

/// One line with its letters in order from left to right, which is the only way that egui draws.
pub fn visual_order(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    ParagraphBidiInfo::new(line, Some(Level::ltr())).reorder_line(0..line.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_right_to_left_words_are_turned_round() {
        assert_eq!(visual_order("Zoë: שלום"), "Zoë: םולש");
        assert_eq!(visual_order("你好, Zoë"), "你好, Zoë");
        assert_eq!(visual_order(""), "");
    }
}
