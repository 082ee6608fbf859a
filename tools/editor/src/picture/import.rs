//! A picture as terrain.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::RangeInclusive;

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

/// How many colours are offered, and how many pixels each way are looked at to find them.
const MOST_COLOURS: usize = 16;
const SURVEYED: u32 = 256;
/// Two colours that suggest one terrain are offered apart if they are this far apart, squared.
const DISTINCT: u32 = 48 * 48;
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// A decoded picture, and the few colours that stand for all of its pixels.
pub struct Picture {
    image: DynamicImage,
    key: ColourTable,
    /// The commonest first.
    colours: Vec<PictureColour>,
    is_world: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureColour {
    pub rgba: [u8; 4],
    /// Of the picture, from 0 to 1.
    pub share: f32,
    nearest: Terrain,
}

/// How a picture becomes terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportOptions {
    /// How many squares its longer side covers.
    pub span: u32,
    /// One for each of [`Picture::colours`].
    pub terrains: Vec<Terrain>,
}

impl Picture {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let image = decode(bytes)?;
        let key = ColourTable(Terrain::ALL.map(|terrain| (terrain, terrain_colour(terrain))));
        let is_world = image.dimensions() == (WORLD, WORLD) && shows_a_world(&image, &key);
        let mut picture = Self { image, key, colours: Vec::new(), is_world };
        picture.colours = picture.survey();
        Ok(picture)
    }

    pub fn colours(&self) -> &[PictureColour] {
        &self.colours
    }

    pub fn spans(&self) -> RangeInclusive<u32> {
        1..=if self.is_world { WORLD } else { CLASSIC_AREA.len() as u32 }
    }

    /// Each colour is the terrain nearest to it, and sea where the picture is clear. A pixel is a
    /// square, unless the picture must shrink to fit.
    pub fn usual_options(&self) -> ImportOptions {
        let (longest, room) = (self.image.width().max(self.image.height()), *self.spans().end());
        let span = if longest <= room { longest } else { room - 2 * MARGIN };
        ImportOptions { span, terrains: self.colours.iter().map(|it| it.nearest).collect() }
    }

    /// Centred on the map.
    pub fn terrain(&self, options: &ImportOptions) -> Grid {
        let (width, height) = self.image.dimensions();
        let (longest, span) = (width.max(height), options.span.clamp(1, *self.spans().end()));
        let [columns, rows] = [width, height].map(|side| (side * span).div_ceil(longest.max(1)));
        let samples = if span >= longest { 1 } else { SAMPLES };

        let mut grid = Grid::default();
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let mut votes = [0; Terrain::ALL.len()];
            for sample in 0..samples * samples {
                let x = (2 * (column * samples + sample % samples) + 1) * width
                    / (2 * columns * samples);
                let y =
                    (2 * (row * samples + sample / samples) + 1) * height / (2 * rows * samples);
                let chosen = closest(&self.colours, self.sample(x, y))
                    .and_then(|it| options.terrains.get(it));
                votes[chosen.copied().unwrap_or_default() as usize] += 1;
            }
            let winner = Terrain::ALL.into_iter().max_by_key(|&terrain| votes[terrain as usize]);
            let [x, y] =
                [(column, columns), (row, rows)].map(|(at, of)| (WORLD / 2 - of / 2 + at) as u8);
            // A map file has no room for the last column.
            if x != u8::MAX {
                grid.set(Square::new(x, y), winner.unwrap_or_default());
            }
        }
        grid
    }

    /// A pixel's colour, and the terrain that is nearest to it.
    fn sample(&self, x: u32, y: u32) -> (Rgba<u8>, Terrain) {
        let pixel = self.image.get_pixel(x, y);
        let pixel =
            if self.key.exact(pixel).is_some() { pixel } else { unblended(&self.image, x, y) };
        let Rgba([red, green, blue, alpha]) = pixel;
        (
            if alpha < 128 { CLEAR } else { Rgba([red, green, blue, u8::MAX]) },
            self.key.nearest(pixel),
        )
    }

    /// The commonest colour for each terrain that is suggested, and then other common ones.
    fn survey(&self) -> Vec<PictureColour> {
        let (width, height) = self.image.dimensions();
        let spread = |side: u32| (0..side).step_by(side.div_ceil(SURVEYED).max(1) as usize);
        let samples = spread(height).flat_map(|y| spread(width).map(move |x| self.sample(x, y)));
        let mut counts = BTreeMap::new();
        for (pixel, terrain) in samples {
            counts
                .entry((terrain as u8, pixel.0.map(|it| it >> 4)))
                .or_insert((0, pixel, terrain))
                .0 += 1;
        }
        let mut counts = Vec::from_iter(counts.into_values());
        counts.sort_by_key(|&(count, ..)| Reverse(count));
        let total: u32 = counts.iter().map(|it| it.0).sum();
        let mut colours: Vec<PictureColour> = Vec::new();
        for least_gap in [u32::MAX, DISTINCT] {
            for &(count, pixel, nearest) in &counts {
                let is_near = |it: &PictureColour| {
                    it.nearest == nearest && distance(it.rgba, pixel.0) < least_gap
                };
                let is_common = least_gap == u32::MAX || count >= total / 200;
                if colours.len() < MOST_COLOURS && is_common && !colours.iter().any(is_near) {
                    colours.push(PictureColour { rgba: pixel.0, share: 0.0, nearest });
                }
            }
        }
        for &(count, pixel, nearest) in &counts {
            if let Some(index) = closest(&colours, (pixel, nearest)) {
                colours[index].share += count as f32 / total as f32;
            }
        }
        colours.sort_by(|a, b| b.share.total_cmp(&a.share));
        colours
    }
}

/// The index of the colour that stands for a pixel.
fn closest(colours: &[PictureColour], (pixel, nearest): (Rgba<u8>, Terrain)) -> Option<usize> {
    (0..colours.len())
        .min_by_key(|&it| (colours[it].nearest != nearest, distance(colours[it].rgba, pixel.0)))
}

/// Squared.
fn distance<const N: usize>(one: [u8; N], other: [u8; N]) -> u32 {
    one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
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
        let rgb = [pixel[0], pixel[1], pixel[2]];
        self.exact(pixel).unwrap_or_else(|| {
            match self.0.iter().min_by_key(|it| distance(it.1, rgb)) {
                Some(&(terrain, _)) if terrain != Terrain::Boat => terrain,
                _ => Terrain::River,
            }
        })
    }
}
