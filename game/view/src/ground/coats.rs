//! Water, shore, swamp and road, laid on in coats whose edges flow from square to square.
//!
//! A coat covers each square or does not. Blurring that between the squares' centres gives every
//! pixel a *depth* from 0 to 1, which is a half on the edge; noise makes the edge wander; and the
//! depth picks a colour. A coast's surf, sand and turf are thus bands of one coat, and no shape of
//! coast needs a picture of its own.

use bolo_core::terrain::Terrain;

use super::Block;
use super::noise::{Noise, ease, mix};
use crate::art::palette::{self, Colour};
use crate::geometry::Size;
use crate::image::{Image, Pixel, blend};

const WANDER: Noise = Noise(&[(0.9, 0.55), (2.1, 0.35), (3.7, 0.2)]);
const PATCHES: Noise = Noise(&[(1.9, 0.36), (3.3, 0.2)]);
const MOTTLE: Noise = Noise(&[(0.23, 0.55), (0.8, 0.3), (2.6, 0.22)]);
/// Depths in a table of colours.
const SHADES: usize = 512;

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Full,
    None,
    /// Whatever lies beside this square runs on beneath it, as a river does under a bridge.
    Borrowed,
}

#[derive(Clone, Copy, PartialEq)]
enum Texture {
    /// Noise moves the edge, by up to this much depth.
    Wandering(f32),
    /// The coat lies in patches, and only well inside the squares it covers.
    Patchy,
}

struct Coat {
    cover: fn(Terrain) -> Cover,
    /// The width of the blur in squares, at most 1. The wider, the rounder the corners.
    blur: f32,
    texture: Texture,
    /// Squares to the south-east, for a shadow. With half the blur, at most a half.
    shift: f32,
    /// The colour at each depth, fading from one to the next. A repeated depth is a hard edge.
    bands: &'static [(f32, Colour)],
}

fn covers(is_covered: bool) -> Cover {
    if is_covered { Cover::Full } else { Cover::None }
}

fn unless_built(terrain: Terrain, is_covered: bool) -> Cover {
    let is_built = terrain == Terrain::Road || terrain.is_wall();
    if is_built { Cover::Borrowed } else { covers(is_covered) }
}

const NATURAL: Coat = Coat {
    cover: |_| Cover::None,
    blur: 1.0,
    texture: Texture::Wandering(0.24),
    shift: 0.0,
    bands: &[],
};

/// From the bottom up.
const COATS: [Coat; 8] = {
    use palette::*;
    [
        Coat {
            cover: |terrain| unless_built(terrain, terrain != Terrain::DeepSea),
            bands: &[(0.0, SEA), (0.2, SHELF), (0.42, SHELF), (0.56, RIVER), (1.0, RIVER)],
            ..NATURAL
        },
        Coat {
            cover: |terrain| unless_built(terrain, !terrain.is_water()),
            bands: &[
                (0.02, CLEAR),
                (0.2, SHALLOWS.faded(0.35)),
                (0.39, SHALLOWS.faded(0.9)),
                (0.39, FOAM.faded(0.85)),
                (0.46, FOAM),
                (0.46, SAND.darker(0.18)),
                (0.56, SAND),
                (0.72, SAND),
                (0.72, GRASS.darker(0.22)),
                (0.82, GRASS),
            ],
            ..NATURAL
        },
        Coat {
            cover: |terrain| covers(terrain == Terrain::Swamp),
            bands: &[
                (0.25, CLEAR),
                (0.46, MUD.faded(0.5)),
                (0.46, MUD),
                (0.58, MUD),
                (0.64, SWAMP.darker(0.15)),
                (0.85, SWAMP),
            ],
            texture: Texture::Wandering(0.28),
            ..NATURAL
        },
        Coat {
            cover: |terrain| covers(terrain == Terrain::Swamp),
            bands: &[
                (0.3, CLEAR),
                (0.58, UNDERGROWTH.faded(0.5)),
                (0.58, POOL.darker(0.15)),
                (0.75, POOL),
            ],
            texture: Texture::Patchy,
            ..NATURAL
        },
        Coat {
            cover: |terrain| covers(matches!(terrain, Terrain::Crater | Terrain::Rubble)),
            bands: &[
                (0.3, CLEAR),
                (0.52, EARTH.faded(0.6)),
                (0.52, EARTH.faded(0.9)),
                (0.8, EARTH),
            ],
            texture: Texture::Wandering(0.3),
            ..NATURAL
        },
        Coat {
            cover: |terrain| covers(terrain == Terrain::Forest),
            bands: &[(0.35, CLEAR), (0.8, UNDERGROWTH)],
            ..NATURAL
        },
        Coat {
            cover: |terrain| covers(terrain == Terrain::Road),
            blur: 0.7,
            texture: Texture::Wandering(0.0),
            shift: 0.0,
            bands: &[
                (0.3, CLEAR),
                (0.5, INK.faded(0.3)),
                (0.5, KERB),
                (0.63, KERB),
                (0.63, ASPHALT.darker(0.2)),
                (0.85, ASPHALT),
            ],
        },
        Coat {
            cover: |terrain| covers(terrain.is_wall()),
            blur: 0.3,
            texture: Texture::Wandering(0.0),
            shift: 0.13,
            bands: &[(0.1, CLEAR), (0.8, INK.faded(0.4))],
        },
    ]
};

/// The coats, made ready for one zoom.
pub(super) struct Coats {
    side: u16,
    mixed: Vec<MixedCoat>,
}

impl Coats {
    pub fn new(side: u16) -> Self {
        Self { side, mixed: COATS.iter().map(|coat| MixedCoat::new(coat, side)).collect() }
    }

    pub fn paint(&self, block: &Block) -> Image {
        let mut image = Image::blank(Size::square(self.side));
        let pixels = image.pixels_mut();
        let mut wander = None;
        for mixed in &self.mixed {
            let covers = block.terrain.map(|row| row.map(mixed.coat.cover));
            let all = |cover| covers.as_flattened().iter().all(|&each| each == cover);
            if all(Cover::None) {
                paint_evenly(mixed.shades[0], pixels);
            } else if mixed.coat.texture == Texture::Patchy {
                mixed.paint_by_depth(covers, &PATCHES.over(block.middle, self.side), pixels);
            } else if all(Cover::Full) {
                paint_evenly(mixed.shades[SHADES - 1], pixels);
            } else {
                let wander = wander.get_or_insert_with(|| WANDER.over(block.middle, self.side));
                mixed.paint_by_depth(covers, wander, pixels);
            }
        }
        for (pixel, light) in pixels.iter_mut().zip(MOTTLE.over(block.middle, self.side)) {
            let lit = |channel: u8, gain: f32| (f32::from(channel) * (1.0 + gain * light)) as u8;
            *pixel = [lit(pixel[0], 0.13), lit(pixel[1], 0.09), lit(pixel[2], 0.06), u8::MAX];
        }
        image
    }
}

struct MixedCoat {
    coat: &'static Coat,
    shades: Vec<Pixel>,
    /// For each pixel along a side: the first of the two squares of the block that it lies
    /// between, and the share that the second has in it.
    between: Vec<(usize, f32)>,
}

impl MixedCoat {
    fn new(coat: &'static Coat, side: u16) -> Self {
        let side_f = f32::from(side);
        let between = (0..side).map(|pixel| {
            let along = (f32::from(pixel) + 0.5) / side_f - coat.shift;
            let edge = usize::from(along >= 0.5);
            (edge, ease(0.5 + (along - edge as f32) / coat.blur))
        });
        // Averaging over the depths that one pixel spans makes a hard edge smooth at any zoom.
        let steepest = 1.5 / coat.blur / side_f;
        let shades = (0..SHADES).map(|shade| {
            let depth = shade as f32 / (SHADES - 1) as f32;
            coat.mean_colour(depth, steepest * (4.0 * depth * (1.0 - depth)).sqrt())
        });
        Self { coat, shades: shades.collect(), between: between.collect() }
    }

    fn paint_by_depth(&self, covers: [[Cover; 3]; 3], noise: &[f32], pixels: &mut [Pixel]) {
        // Each square as (how much it covers, how much it counts). One that borrows counts a
        // trifle, which settles the matter where there is nothing to borrow from.
        let votes = covers.map(|row| {
            row.map(|cover| match cover {
                Cover::Full => (1.0, 1.0),
                Cover::None => (0.0, 1.0),
                Cover::Borrowed => (0.004, 0.004),
            })
        });
        let side = self.between.len();
        let rows = pixels.chunks_exact_mut(side).zip(noise.chunks_exact(side));
        for ((pixels, noise), &(row, down)) in rows.zip(&self.between) {
            let line = [0, 1, 2].map(|x| mix_pair(votes[row][x], votes[row + 1][x], down));
            for x in 0..side {
                let (column, across) = self.between[x];
                let (covered, counted) = mix_pair(line[column], line[column + 1], across);
                let depth = covered / counted;
                let depth = match self.coat.texture {
                    // The noise dies away at 0 and 1, where this meets squares painted evenly.
                    Texture::Wandering(reach) => {
                        depth + noise[x] * reach * 4.0 * depth * (1.0 - depth)
                    }
                    Texture::Patchy => depth * (0.5 + noise[x]),
                };
                let shade = (depth * (SHADES - 1) as f32 + 0.5) as u16;
                blend(&mut pixels[x], self.shades[usize::from(shade).min(SHADES - 1)]);
            }
        }
    }
}

fn paint_evenly(colour: Pixel, pixels: &mut [Pixel]) {
    match colour[3] {
        0 => {}
        u8::MAX => pixels.fill(colour),
        _ => pixels.iter_mut().for_each(|pixel| blend(pixel, colour)),
    }
}

#[inline(always)]
fn mix_pair(from: (f32, f32), to: (f32, f32), share: f32) -> (f32, f32) {
    (mix(from.0, to.0, share), mix(from.1, to.1, share))
}

impl Coat {
    fn mean_colour(&self, depth: f32, span: f32) -> Pixel {
        const SAMPLES: [f32; 8] = [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5];
        let colours = SAMPLES.map(|sample| self.colour(depth + span * sample / 8.0));
        [0, 1, 2, 3].map(|channel| {
            (colours.iter().map(|colour| colour[channel]).sum::<f32>() / 8.0 * 255.0).round() as u8
        })
    }

    fn colour(&self, depth: f32) -> [f32; 4] {
        let next = self.bands.partition_point(|&(start, _)| start <= depth);
        let (start, from) = self.bands[next.saturating_sub(1)];
        let (end, to) = self.bands[next.min(self.bands.len() - 1)];
        let share = if end > start { (depth - start) / (end - start) } else { 0.0 };
        let (from, to) = (from.premultiplied(), to.premultiplied());
        [0, 1, 2, 3].map(|channel| mix(from[channel], to[channel], share))
    }
}
