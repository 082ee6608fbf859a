//! Turns glyphs into pixels with swash, and caches them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use parley::Run;
use swash::FontRef;
use swash::scale::{Render, ScaleContext, Source};
use swash::zeno::Vector;

/// The positions within one pixel at which a glyph may start.
const SUBPIXELS: i32 = 4;
/// The cache is emptied when it has this many masks, since other players choose the letters.
const MAX_CACHED_MASKS: usize = 4096;
/// The glyph for a letter that no font has. Our typeface leaves it blank, so a box is drawn.
pub const MISSING: u32 = 0;
/// The room that the box takes, as a share of the font's size.
pub const BOX_ADVANCE: f32 = 0.7;

/// How much of each pixel a glyph covers.
#[derive(Default)]
pub struct GlyphMask {
    /// Pixels to the right of the glyph's origin.
    pub(super) left: i32,
    /// Pixels above the baseline.
    pub(super) top: i32,
    width: usize,
    coverage: Vec<u8>,
}

impl GlyphMask {
    /// From the top, with 255 for a pixel that is fully covered.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.coverage.chunks(self.width.max(1))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct MaskKey {
    /// The file's id, and the font's index in it.
    font: [u64; 2],
    /// The weight and other settings of a variable font.
    variation: Vec<i16>,
    size_bits: u32,
    glyph: u32,
    subpixel: i32,
}

/// The mask for a `glyph` of `run` whose origin is at `x`, and the whole pixel to draw it from.
pub fn mask(run: &Run<'_, ()>, glyph: u32, x: f32) -> (Rc<GlyphMask>, i32) {
    thread_local! {
        static SCALER: RefCell<ScaleContext> = RefCell::default();
        static MASKS: RefCell<HashMap<MaskKey, Rc<GlyphMask>>> = RefCell::default();
    }
    let subpixels = (x * SUBPIXELS as f32).round() as i32;
    let key = MaskKey {
        font: [run.font().data.id(), run.font().index.into()],
        variation: run.normalized_coords().iter().map(|coord| coord.to_bits()).collect(),
        size_bits: run.font_size().to_bits(),
        glyph,
        subpixel: subpixels.rem_euclid(SUBPIXELS),
    };
    let mask = MASKS.with_borrow_mut(|masks| {
        if masks.len() >= MAX_CACHED_MASKS {
            masks.clear();
        }
        Rc::clone(masks.entry(key).or_insert_with_key(|key| {
            SCALER.with_borrow_mut(|scaler| render(scaler, run, key)).unwrap_or_default().into()
        }))
    });
    (mask, subpixels.div_euclid(SUBPIXELS))
}

fn render(context: &mut ScaleContext, run: &Run<'_, ()>, key: &MaskKey) -> Option<GlyphMask> {
    if key.glyph == MISSING {
        return Some(empty_box(run.font_size()));
    }
    let font = FontRef::from_index(run.font().data.data(), run.font().index as usize)?;
    let builder = context.builder_with_id(font, key.font).size(run.font_size());
    let mut scaler = builder.normalized_coords(&key.variation).build();
    let image = Render::new(&[Source::Outline])
        .offset(Vector::new(key.subpixel as f32 / SUBPIXELS as f32, 0.0))
        .render(&mut scaler, key.glyph.try_into().ok()?)?;
    let (left, top, width) = (image.placement.left, image.placement.top, image.placement.width);
    Some(GlyphMask { left, top, width: width as usize, coverage: image.data })
}

fn empty_box(font_size: f32) -> GlyphMask {
    let pixels = |share: f32| (share * font_size).round().max(1.0) as usize;
    let (width, height, line) = (pixels(0.5), pixels(0.7), pixels(0.06));
    let is_inside = |at: usize, side: usize| at >= line && at + line < side;
    let covers =
        |at| if is_inside(at % width, width) && is_inside(at / width, height) { 0 } else { 255 };
    let coverage = (0..width * height).map(covers).collect();
    GlyphMask { left: pixels(0.1) as i32, top: height as i32, width, coverage }
}

#[test]
fn letters_that_no_font_has_are_boxes_side_by_side() {
    let font = super::layout::Font { size: 20.0, is_bold: false, letter_spacing: 0.0 };
    let mut boxes = Vec::new();
    // These two are not assigned.
    super::layout::TextLine::new("\u{378}\u{379}", font).draw(|mask, x, _| {
        assert!(mask.coverage.contains(&255));
        boxes.push(x..x + mask.width as i32);
    });
    assert!(matches!(&boxes[..], [first, second] if first.end < second.start), "{boxes:?}");
}
