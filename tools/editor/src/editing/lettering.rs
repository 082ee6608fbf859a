//! Text as squares, in capitals five squares high.

use bolo_core::units::Square;

use super::Stencil;
use crate::EditError;

const HEIGHT: i32 = 5;

/// Each letter's rows, from the top.
const GLYPHS: &[(char, &str)] = &[
    (' ', ".."),
    ('A', ".#. #.# ### #.# #.#"),
    ('B', "##. #.# ##. #.# ##."),
    ('C', ".## #.. #.. #.. .##"),
    ('D', "##. #.# #.# #.# ##."),
    ('E', "### #.. ##. #.. ###"),
    ('F', "### #.. ##. #.. #.."),
    ('G', ".### #... #.## #..# .##."),
    ('H', "#.# #.# ### #.# #.#"),
    ('I', "### .#. .#. .#. ###"),
    ('J', "..# ..# ..# #.# .#."),
    ('K', "#..# #.#. ##.. #.#. #..#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('P', "##. #.# ##. #.. #.."),
    ('Q', ".##. #..# #..# #.#. .#.#"),
    ('R', "##. #.# ##. #.# #.#"),
    ('S', ".## #.. .#. ..# ##."),
    ('T', "### .#. .#. .#. .#."),
    ('U', "#..# #..# #..# #..# .##."),
    ('V', "#.# #.# #.# #.# .#."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('X', "#.# #.# .#. #.# #.#"),
    ('Y', "#.# #.# .#. .#. .#."),
    ('Z', "### ..# .#. #.. ###"),
    ('0', "### #.# #.# #.# ###"),
    ('1', ".#. ##. .#. .#. ###"),
    ('2', "### ..# ### #.. ###"),
    ('3', "### ..# .## ..# ###"),
    ('4', "#.# #.# ### ..# ..#"),
    ('5', "### #.. ### ..# ###"),
    ('6', "### #.. ### #.# ###"),
    ('7', "### ..# ..# .#. .#."),
    ('8', "### #.# ### #.# ###"),
    ('9', "### #.# ### ..# ###"),
    ('.', ". . . . #"),
    (',', ".. .. .. .# #."),
    ('-', ".. .. ## .. .."),
    ('!', "# # # . #"),
    ('?', "##. ..# .#. ... .#."),
    (':', ". # . # ."),
    ('\'', "# # . . ."),
];

/// `text` centred on `middle`, with strokes `thickness` squares wide.
pub(super) fn stencil(text: &str, middle: Square, thickness: i32) -> Result<Stencil, EditError> {
    let (mut dots, mut left) = (Vec::new(), 0);
    for letter in text.trim().chars() {
        let glyph = GLYPHS.iter().find(|it| it.0 == letter.to_ascii_uppercase());
        let rows = glyph.ok_or(EditError::NoLetter(letter))?.1.split(' ');
        for (row, y) in rows.clone().zip(0..) {
            dots.extend(row.chars().zip(left..).filter(|it| it.0 == '#').map(|(_, x)| (x, y)));
        }
        left += rows.map(str::len).max().unwrap_or(0) as i32 + 1;
    }
    if dots.is_empty() {
        return Err(EditError::NoText);
    }
    let (west, north) = ((left - 1) * thickness / 2, HEIGHT * thickness / 2);
    let block = |(x, y): (i32, i32)| {
        (0..thickness * thickness).filter_map(move |at| {
            middle.offset(
                x * thickness + at % thickness - west,
                y * thickness + at / thickness - north,
            )
        })
    };
    Ok(dots.into_iter().flat_map(block).collect())
}
