//! Turns a line of text into glyphs from left to right, joined and ordered as its script demands.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScale, point};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::system::{Fallback, fallback};
use super::{BOLD, REGULAR};

pub struct Face {
    outlines: FontRef<'static>,
    tables: rustybuzz::Face<'static>,
}

impl Face {
    pub fn parse(bytes: &'static [u8], index: u32) -> Option<Self> {
        let outlines = FontRef::try_from_slice_and_index(bytes, index).ok()?;
        Some(Self { outlines, tables: rustybuzz::Face::from_slice(bytes, index)? })
    }

    pub fn has(&self, letter: char) -> bool {
        self.outlines.glyph_id(letter).0 != 0
    }

    /// Pixels to the font's own unit.
    fn scale(&self, size: f32) -> f32 {
        size / self.tables.units_per_em() as f32
    }

    fn plain(&'static self, letter: char, size: f32) -> Glyph {
        let id = self.outlines.glyph_id(letter);
        let advance = self.outlines.h_advance_unscaled(id) * self.scale(size);
        Glyph { face: self, id, size, offset: (0.0, 0.0), advance, stands_alone: true }
    }

    fn shape(&'static self, text: &str, direction: Direction, size: f32) -> Vec<Glyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        let shaped = rustybuzz::shape(&self.tables, &[], buffer);
        let pixels = |units: i32| units as f32 * self.scale(size);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        let glyphs = glyphs.map(|(glyph, place)| Glyph {
            face: self,
            id: GlyphId(glyph.glyph_id as u16),
            size,
            offset: (pixels(place.x_offset), -pixels(place.y_offset)),
            advance: pixels(place.x_advance),
            stands_alone: false,
        });
        glyphs.collect()
    }
}

/// Its lengths are in pixels.
pub struct Glyph {
    face: &'static Face,
    id: GlyphId,
    size: f32,
    offset: (f32, f32),
    pub advance: f32,
    /// It joins no neighbour, so it may be spaced out and set on a whole pixel.
    pub stands_alone: bool,
}

impl Glyph {
    /// Tells `ink` how much of each pixel is covered, from 0 to 1.
    pub fn draw(&self, (x, baseline): (f32, f32), mut ink: impl FnMut(i32, i32, f32)) {
        let font = &self.face.outlines;
        let scale = PxScale::from(font.height_unscaled() * self.face.scale(self.size));
        let at = point(x + self.offset.0, baseline + self.offset.1);
        if let Some(outline) = font.outline_glyph(self.id.with_scale_and_position(scale, at)) {
            let corner = outline.px_bounds().min;
            let (left, top) = (corner.x as i32, corner.y as i32);
            outline.draw(|x, y, share| ink(left + x as i32, top + y as i32, share));
        }
    }
}

pub struct Fonts {
    regular: Face,
    bold: Face,
}

impl Fonts {
    pub fn get() -> &'static Self {
        static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
            let load = |bytes| Face::parse(bytes, 0).expect("the embedded fonts are sound");
            Fonts { regular: load(REGULAR), bold: load(BOLD) }
        });
        &FONTS
    }

    pub fn has(&self, letter: char) -> bool {
        self.regular.has(letter)
    }

    /// `size` is the em, in pixels.
    pub fn set(&'static self, line: &str, is_bold: bool, size: f32) -> Vec<Glyph> {
        let ours = if is_bold { &self.bold } else { &self.regular };
        if line.chars().all(|letter| ours.has(letter) && !is_accent(letter)) {
            return line.chars().map(|letter| ours.plain(letter, size)).collect();
        }
        // Always a left-to-right line, so that a name cannot turn the words around it round.
        let (levels, runs) =
            ParagraphBidiInfo::new(line, Some(Level::ltr())).visual_runs(0..line.len());
        let mut glyphs = Vec::new();
        for run in runs {
            let is_backwards = levels.get(run.start).is_some_and(|level| level.is_rtl());
            let mut pieces = by_face(&line[run], ours);
            let mut direction = Direction::LeftToRight;
            if is_backwards {
                pieces.reverse();
                direction = Direction::RightToLeft;
            }
            glyphs.extend(pieces.iter().flat_map(|(face, text)| face.shape(text, direction, size)));
        }
        glyphs
    }
}

/// One that goes over the letter before it.
fn is_accent(letter: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&letter)
}

fn by_face(text: &str, ours: &'static Face) -> Vec<(&'static Face, String)> {
    let mut pieces: Vec<(&Face, String)> = Vec::new();
    for letter in text.chars() {
        let is_joiner = matches!(letter, '\u{200c}' | '\u{200d}');
        let face = match pieces.last() {
            Some(&(face, _)) if is_joiner || is_accent(letter) => face,
            _ if ours.has(letter) => ours,
            _ if let Fallback::Found(font) = fallback(letter) => &font.face,
            _ => ours,
        };
        match pieces.last_mut() {
            Some((last, piece)) if std::ptr::eq(*last, face) => piece.push(letter),
            _ => pieces.push((face, letter.into())),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(line: &str) -> Vec<GlyphId> {
        Fonts::get().set(line, false, 14.0).iter().map(|glyph| glyph.id).collect()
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
}
