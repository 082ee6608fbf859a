//! A picture as terrain.

use std::io::Cursor;

use bolo_core::terrain::{Grid, Terrain};
use bolo_core::units::Square;
use bolo_view::terrain_colour;
use image::io::Reader;
use image::{DynamicImage, GenericImageView, ImageError, ImageFormat, Rgba};

use super::{Error, MAX_BYTES, MAX_PIXELS, MAX_SIDE};
use crate::problems::CLASSIC_AREA;

const WORLD: u32 = 256;
/// The sea that is left on each side of a picture that has to shrink, as room for starts.
const MARGIN: u32 = 4;
/// A square is the commonest terrain among this many pixels each way. To average them would
/// invent a third terrain wherever two meet.
const SAMPLES: u32 = 4;

/// Each square is the terrain nearest in colour, and sea where the picture is clear. The picture
/// is shrunk if it must be, and centred, unless it shows a whole world at a pixel a square.
pub fn import(bytes: &[u8]) -> Result<Grid, Error> {
    let picture = decode(bytes)?;
    let (width, height) = picture.dimensions();
    let key = ColourTable(Terrain::ALL.map(|terrain| (terrain, terrain_colour(terrain))));
    let is_world = (width, height) == (WORLD, WORLD) && shows_a_world(&picture, &key);
    let (longest, room) = (width.max(height), CLASSIC_AREA.len() as u32);
    let span = if is_world || longest <= room { longest } else { room - 2 * MARGIN };
    let [columns, rows] = [width, height].map(|side| (side * span).div_ceil(longest.max(1)));
    let samples = if span == longest { 1 } else { SAMPLES };

    let mut grid = Grid::default();
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let mut votes = [0; Terrain::ALL.len()];
        for sample in 0..samples * samples {
            let x =
                (2 * (column * samples + sample % samples) + 1) * width / (2 * columns * samples);
            let y = (2 * (row * samples + sample / samples) + 1) * height / (2 * rows * samples);
            let pixel = picture.get_pixel(x, y);
            let terrain =
                key.exact(pixel).unwrap_or_else(|| key.nearest(unblended(&picture, x, y)));
            votes[terrain as usize] += 1;
        }
        let winner = Terrain::ALL.into_iter().max_by_key(|&terrain| votes[terrain as usize]);
        let [x, y] =
            [(column, columns), (row, rows)].map(|(at, of)| (WORLD / 2 - of / 2 + at) as u8);
        // A map file has no room for the last column.
        if x != u8::MAX {
            grid.set(Square::new(x, y), winner.unwrap_or_default());
        }
    }
    Ok(grid)
}

/// Whether it is all in the exact colours, or has only sea where land may not go. Shrinking such
/// a picture would move its terrain from under the map's objects.
fn shows_a_world(picture: &DynamicImage, key: &ColourTable) -> bool {
    let is_inside = |at: u32| CLASSIC_AREA.contains(&(at as u8));
    let mut rim = picture.pixels().filter(|&(x, y, _)| !is_inside(x) || !is_inside(y));
    rim.all(|(_, _, pixel)| key.nearest(pixel) == Terrain::DeepSea)
        || picture.pixels().all(|(_, _, pixel)| key.exact(pixel).is_some())
}

/// A pixel on a smoothed edge is a blend of its two sides, and could pass for a third terrain. It
/// counts as the side that it is more like.
fn unblended(picture: &DynamicImage, x: u32, y: u32) -> Rgba<u8> {
    let pixel = picture.get_pixel(x, y);
    let gap = |a: Rgba<u8>, b: Rgba<u8>| -> u32 {
        a.0.into_iter().zip(b.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    };
    let at = |east: i32, south: i32| {
        let (x, y) = (x.checked_add_signed(east)?, y.checked_add_signed(south)?);
        picture.in_bounds(x, y).then(|| picture.get_pixel(x, y))
    };
    let across = [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter();
    let sides = across.filter_map(|(east, south)| at(east, south).zip(at(-east, -south)));
    let is_between = |&(a, b): &_| 10 * (gap(a, pixel) + gap(pixel, b)) <= 11 * gap(a, b);
    let sharpest = sides.filter(is_between).max_by_key(|&(a, b)| gap(a, b));
    sharpest.map_or(pixel, |(a, b)| if gap(a, pixel) <= gap(b, pixel) { a } else { b })
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, Error> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    if bytes.len() > MAX_BYTES {
        return Err(Error::FileTooLarge);
    }
    let format = image::guess_format(bytes).ok().filter(|it| matches!(it, Png | Jpeg | Gif | Bmp));
    let format = format.ok_or(Error::NotAPicture)?;
    let reader = || Reader::with_format(Cursor::new(bytes), format);
    let damaged = |error: ImageError| Error::Damaged(error.to_string());
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(Error::TooManyPixels { width, height });
    }
    reader().decode().map_err(damaged)
}

/// Each terrain with its colour.
struct ColourTable([(Terrain, [u8; 3]); Terrain::ALL.len()]);

impl ColourTable {
    fn exact(&self, Rgba([red, green, blue, alpha]): Rgba<u8>) -> Option<Terrain> {
        if alpha < 128 {
            return Some(Terrain::DeepSea);
        }
        self.0.iter().find(|(_, colour)| *colour == [red, green, blue]).map(|&(terrain, _)| terrain)
    }

    /// Only its exact colour is a boat, or every pale lake would be a harbour full of them.
    fn nearest(&self, pixel: Rgba<u8>) -> Terrain {
        let distance = |(_, colour): &&(Terrain, [u8; 3])| -> u32 {
            colour.iter().zip(pixel.0).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        self.exact(pixel).unwrap_or_else(|| match self.0.iter().min_by_key(distance) {
            Some(&(terrain, _)) if terrain != Terrain::Boat => terrain,
            _ => Terrain::River,
        })
    }
}
