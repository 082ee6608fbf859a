//! Makes up for what egui's own text layout lacks: fallback fonts and right-to-left order.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, LayerId, Shape};

use super::fallback::{self, Fallback};
use super::layout::{Font, TextLine};
use super::typeface;

const SEARCH_POLL: Duration = Duration::from_millis(50);

/// Gives egui a system font for each letter of this pass that ours lack. Call it last in the pass.
pub fn add_fallbacks(ctx: &egui::Context) {
    for letter in letters_we_lack(ctx) {
        match fallback::request(letter) {
            Fallback::Found(font) => {
                let families = ctx.fonts(|fonts| fonts.families()).into_iter();
                let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
                let data =
                    FontData { index: font.index, ..FontData::from_static(font.data.data()) };
                // Does nothing if egui has it already.
                ctx.add_font(FontInsert::new(&font.family, data, families.map(last).collect()));
            }
            Fallback::Searching => ctx.request_repaint_after(SEARCH_POLL),
            Fallback::Missing => {}
        }
    }
}

fn letters_we_lack(ctx: &egui::Context) -> BTreeSet<char> {
    let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.push(LayerId::background());
    ctx.graphics(|graphics| {
        let lists = layers.iter().filter_map(|&layer| graphics.get(layer));
        let texts = lists.flat_map(|list| list.all_entries()).filter_map(|it| match &it.shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        texts.flat_map(str::chars).filter(|&letter| !typeface::has(letter)).collect()
    })
}

/// One line with its letters in order from left to right, which is the only way that egui draws.
pub fn visual_order(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let any_font = Font { size: 16.0, is_bold: false, letter_spacing: 0.0 };
    let mut ordered = String::new();
    for run in TextLine::new(text, any_font).runs() {
        let letters = text[run.text_range()].chars();
        if run.is_rtl() { ordered.extend(letters.rev()) } else { ordered.extend(letters) }
    }
    ordered.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_right_to_left_words_are_turned_round() {
        assert_eq!(visual_order("Zoë: שלום"), "Zoë: םולש");
        assert_eq!(visual_order("אב 12 גד!  "), "דג 12 בא!  ");
        assert_eq!(visual_order("你好, Zoë"), "你好, Zoë");
        assert_eq!(visual_order(""), "");
    }
}
