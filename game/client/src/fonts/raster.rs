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
    let font = FontRef::from_index(run.font().data.data(), run.font().index as usize)?;
    let builder = context.builder_with_id(font, key.font).size(run.font_size());
    let mut scaler = builder.normalized_coords(&key.variation).build();
    let image = Render::new(&[Source::Outline])
        .offset(Vector::new(key.subpixel as f32 / SUBPIXELS as f32, 0.0))
        .render(&mut scaler, key.glyph.try_into().ok()?)?;
    let (left, top, width) = (image.placement.left, image.placement.top, image.placement.width);
    Some(GlyphMask { left, top, width: width as usize, coverage: image.data })
}
