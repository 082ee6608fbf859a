//! Lays text out with parley, and caches the result.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use fontique::{Blob, Collection, CollectionOptions, GenericFamily, SourceCache};
use parley::{
    BaseDirection, FontContext, FontWeight, Layout, LayoutContext, OverflowWrap,
    PositionedLayoutItem, Run, StyleProperty,
};

use super::raster::{self, GlyphMask};
use super::{fallback, typeface};

/// The cache is emptied when it has this many lines. A screen shows a few hundred at most.
const MAX_CACHED_LINES: usize = 1024;
/// The name under which our typeface and then the fallback fonts are listed for parley.
const FONT_STACK: GenericFamily = GenericFamily::SansSerif;

/// The size and weight of some text. Lengths are in pixels.
#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
    /// Ignored in text that needs a fallback font, whose letters may have to join.
    pub letter_spacing: f32,
}

/// A letter with its accents: its bytes in the text, and its width in pixels.
pub type Cluster = (Range<usize>, f32);

/// Shaped text on one line. Its base direction is always left to right, so that a name in Arabic
/// or Hebrew cannot reorder the words around it. Ranges are bytes of the text.
#[derive(Clone)]
pub struct TextLine(Rc<Layout<()>>);

impl TextLine {
    pub fn new(text: &str, font: Font) -> Self {
        thread_local! {
            static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
        }
        SHAPER.with_borrow_mut(|shaper| shaper.line(text, font))
    }

    /// In pixels, with any trailing spaces.
    pub fn width(&self) -> f32 {
        self.0.full_width()
    }

    /// The clusters in reading order.
    pub fn clusters(&self) -> Vec<Cluster> {
        let clusters = self.runs().flat_map(|run| run.clusters());
        let mut clusters: Vec<_> = clusters.map(|it| (it.text_range(), it.advance())).collect();
        clusters.sort_by_key(|(range, _)| range.start);
        clusters
    }

    /// The lines of the text when broken to `max_width`: between words, or else between letters.
    pub fn wrap(&self, max_width: f32) -> Vec<Range<usize>> {
        let mut layout = Layout::clone(&self.0);
        layout.break_all_lines(Some(max_width.max(0.0)));
        layout.lines().map(|line| line.text_range()).collect()
    }

    /// Gives `draw` each glyph and its top left pixel, counted from the start of the baseline.
    pub fn draw(&self, mut draw: impl FnMut(&GlyphMask, i32, i32)) {
        for item in self.0.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            for glyph in run.positioned_glyphs() {
                let (mask, x) = raster::mask(run.run(), glyph.id, glyph.x);
                let y = (glyph.y - run.baseline()).round() as i32;
                draw(&mask, x + mask.left, y - mask.top);
            }
        }
    }

    /// The stretches of one font and direction, from left to right.
    pub(super) fn runs(&self) -> impl Iterator<Item = Run<'_, ()>> {
        self.0.lines().flat_map(|line| line.runs())
    }
}

/// parley's state, and the lines that it has shaped with the fonts found so far.
struct Shaper {
    fonts: FontContext,
    scratch: LayoutContext<()>,
    fallback_count: usize,
    lines: HashMap<(String, [u32; 2], bool), TextLine>,
}

impl Shaper {
    fn new() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        let mut shaper =
            Self { fonts, scratch: LayoutContext::new(), fallback_count: 0, lines: HashMap::new() };
        for bytes in [typeface::REGULAR, typeface::BOLD] {
            shaper.add_font(Blob::new(Arc::new(bytes)), 0);
        }
        shaper
    }

    /// Puts the font at `index` of a file last in the font stack.
    fn add_font(&mut self, file: Blob<u8>, index: u32) {
        let collection = &mut self.fonts.collection;
        let mut families = collection.register_fonts(file, None);
        families.retain(|(_, fonts)| fonts.iter().any(|font| font.index() == index));
        collection.append_generic_families(FONT_STACK, families.into_iter().map(|(id, _)| id));
        self.lines.clear();
    }

    fn line(&mut self, text: &str, font: Font) -> TextLine {
        for found in fallback::found_since(self.fallback_count) {
            self.add_font(found.data.clone(), found.index);
            self.fallback_count += 1;
        }
        let key = (text.into(), [font.size, font.letter_spacing].map(f32::to_bits), font.is_bold);
        if let Some(line) = self.lines.get(&key) {
            return line.clone();
        }
        if self.lines.len() >= MAX_CACHED_LINES {
            self.lines.clear();
        }
        let line = self.shape(text, font);
        self.lines.insert(key, line.clone());
        line
    }

    fn shape(&mut self, text: &str, mut font: Font) -> TextLine {
        for letter in text.chars().filter(|&letter| !typeface::has(letter)) {
            fallback::request(letter);
            font.letter_spacing = 0.0;
        }
        let line = self.lay_out(text, font, &[]);
        let clusters = line.runs().flat_map(|run| run.clusters());
        let missing = clusters.filter(|it| it.glyphs().any(|glyph| glyph.id == raster::MISSING));
        let missing: Vec<_> = missing.map(|it| (it.text_range(), it.advance())).collect();
        if missing.is_empty() { line } else { self.lay_out(text, font, &missing) }
    }

    /// Each of the `missing` letters is given room for a box.
    fn lay_out(&mut self, text: &str, font: Font, missing: &[Cluster]) -> TextLine {
        let mut builder = self.scratch.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.set_base_direction(BaseDirection::Ltr);
        builder.push_default(FONT_STACK);
        let weight = if font.is_bold { FontWeight::BOLD } else { FontWeight::NORMAL };
        builder.push_default(StyleProperty::FontWeight(weight));
        builder.push_default(StyleProperty::FontSize(font.size));
        builder.push_default(StyleProperty::LetterSpacing(font.letter_spacing));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        for (range, width) in missing {
            let room = (raster::BOX_ADVANCE * font.size - width).max(0.0);
            builder.push(StyleProperty::LetterSpacing(room), range.clone());
        }
        let mut layout = builder.build(text);
        layout.break_all_lines(None);
        TextLine(Rc::new(layout))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FONT: Font = Font { size: 14.0, is_bold: false, letter_spacing: 0.0 };

    fn ids(text: &str) -> Vec<u32> {
        let line = TextLine::new(text, FONT);
        let clusters = line.runs().flat_map(|run| run.visual_clusters());
        clusters.flat_map(|cluster| cluster.glyphs()).map(|glyph| glyph.id).collect()
    }

    #[test]
    fn an_accent_typed_apart_joins_its_letter() {
        assert_eq!(ids("Zoe\u{308}"), ids("Zoë"));
    }

    #[test]
    fn a_right_to_left_run_is_set_backwards() {
        let set = ids("a\u{202e}bc");
        let place = |letter| set.iter().position(|id| *id == ids(letter)[0]).unwrap();
        assert!(place("a") < place("c") && place("c") < place("b"));
    }

    #[test]
    fn bold_text_is_drawn_with_more_ink_and_stands_on_the_baseline() {
        let [regular, bold] = [false, true].map(|is_bold| {
            let mut ink = 0;
            TextLine::new("HE", Font { is_bold, ..FONT }).draw(|mask, _, y| {
                assert_eq!(y + mask.rows().count() as i32, 0);
                ink += mask.rows().flatten().map(|&it| u32::from(it)).sum::<u32>();
            });
            ink
        });
        assert!(regular > 0 && bold > regular * 5 / 4, "{regular}, {bold}");
    }

    #[test]
    fn letters_that_may_join_are_never_spaced_out() {
        let gain = |text| {
            let clusters = |font| TextLine::new(text, font).clusters();
            clusters(Font { letter_spacing: 5.0, ..FONT })[0].1 - clusters(FONT)[0].1
        };
        assert_eq!(["H H", "H علي"].map(|text| gain(text).round()), [5.0, 0.0]);
    }
}
