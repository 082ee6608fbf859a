//! Water, shore, swamp and road, painted in layers whose edges flow from square to square.
//!
//! A layer covers each square or does not. Blurring that between the squares' centres gives every
//! pixel a *depth* from 0 to 1, which is a half on the edge; noise makes the edge wander; and the
//! depth picks a colour. A coast's surf, sand and turf are thus bands of one layer, and no shape of
//! coast needs a picture of its own.

use bolo_core::terrain::Terrain;

use super::Neighbourhood;
use super::noise::{Noise, mix, smoothstep};
use crate::art::colours::{self, Colour};
use crate::geometry::Size;
use crate::image::{Image, Pixel, blend};

const EDGE_NOISE: Noise = Noise(&[(0.9, 0.55), (2.1, 0.35), (3.7, 0.2)]);
const PATCH_NOISE: Noise = Noise(&[(1.9, 0.36), (3.3, 0.2)]);
const BRIGHTNESS_NOISE: Noise = Noise(&[(0.23, 0.55), (0.8, 0.3), (2.6, 0.22)]);
/// The number of entries in a layer's table of colour by depth.
const SHADES: usize = 512;

/// Whether a layer covers a square.
#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Full,
    None,
    /// Whatever lies beside this square runs on beneath it, as a river does under a bridge.
    FromNeighbours,
}

/// How noise disturbs a layer.
#[derive(Clone, Copy, PartialEq)]
enum EdgeNoise {
    /// Noise moves the edge, by up to this much depth.
    Wandering(f32),
    /// The layer lies in patches, and only well inside the squares it covers.
    Patchy,
}

/// One layer of colour, such as the land or the road.
struct TerrainLayer {
    cover: fn(Terrain) -> Coverage,
    /// The width of the blur in squares, at most 1. The wider, the rounder the corners.
    blur: f32,
    noise_kind: EdgeNoise,
    /// The offset to the south-east in squares, for a shadow. This plus half the blur is at most a
    /// half.
    shift: f32,
    /// The colour at each depth, fading from one to the next. A repeated depth is a hard edge.
    bands: &'static [(f32, Colour)],
}

fn covers(is_covered: bool) -> Coverage {
    if is_covered { Coverage::Full } else { Coverage::None }
}

fn unless_built(terrain: Terrain, is_covered: bool) -> Coverage {
    let is_built = terrain == Terrain::Road || terrain.is_wall();
    if is_built { Coverage::FromNeighbours } else { covers(is_covered) }
}

const NATURAL: TerrainLayer = TerrainLayer {
    cover: |_| Coverage::None,
    blur: 1.0,
    noise_kind: EdgeNoise::Wandering(0.24),
    shift: 0.0,
    bands: &[],
};

/// The layers in painting order.
const LAYERS: [TerrainLayer; 8] = {
    use colours::*;
    [
        TerrainLayer {
            cover: |terrain| unless_built(terrain, terrain != Terrain::DeepSea),
            bands: &[(0.0, SEA), (0.2, SHELF), (0.42, SHELF), (0.56, RIVER), (1.0, RIVER)],
            ..NATURAL
        },
        TerrainLayer {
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
        TerrainLayer {
            cover: |terrain| covers(terrain == Terrain::Swamp),
            bands: &[
                (0.25, CLEAR),
                (0.46, MUD.faded(0.5)),
                (0.46, MUD),
                (0.58, MUD),
                (0.64, SWAMP.darker(0.15)),
                (0.85, SWAMP),
            ],
            noise_kind: EdgeNoise::Wandering(0.28),
            ..NATURAL
        },
        TerrainLayer {
            cover: |terrain| covers(terrain == Terrain::Swamp),
            bands: &[
                (0.3, CLEAR),
                (0.58, UNDERGROWTH.faded(0.5)),
                (0.58, POOL.darker(0.15)),
                (0.75, POOL),
            ],
            noise_kind: EdgeNoise::Patchy,
            ..NATURAL
        },
        TerrainLayer {
            cover: |terrain| covers(matches!(terrain, Terrain::Crater | Terrain::Rubble)),
            bands: &[
                (0.3, CLEAR),
                (0.52, EARTH.faded(0.6)),
                (0.52, EARTH.faded(0.9)),
                (0.8, EARTH),
            ],
            noise_kind: EdgeNoise::Wandering(0.3),
            ..NATURAL
        },
        TerrainLayer {
            cover: |terrain| covers(terrain == Terrain::Forest),
            bands: &[(0.35, CLEAR), (0.8, UNDERGROWTH)],
            ..NATURAL
        },
        TerrainLayer {
            cover: |terrain| covers(terrain == Terrain::Road),
            blur: 0.7,
            noise_kind: EdgeNoise::Wandering(0.0),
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
        TerrainLayer {
            cover: |terrain| covers(terrain.is_wall()),
            blur: 0.3,
            noise_kind: EdgeNoise::Wandering(0.0),
            shift: 0.13,
            bands: &[(0.1, CLEAR), (0.8, INK.faded(0.4))],
        },
    ]
};

/// Every layer, prepared for one zoom.
pub(super) struct TerrainLayers {
    side: u16,
    prepared: Vec<PreparedLayer>,
}

impl TerrainLayers {
    pub fn new(side: u16) -> Self {
        Self {
            side,
            prepared: LAYERS.iter().map(|layer| PreparedLayer::new(layer, side)).collect(),
        }
    }

    pub fn paint(&self, block: &Neighbourhood) -> Image {
        let mut image = Image::blank(Size::square(self.side));
        let pixels = image.pixels_mut();
        let mut wander = None;
        for prepared in &self.prepared {
            let covers = block.terrain.map(|row| row.map(prepared.layer.cover));
            let all = |cover| covers.as_flattened().iter().all(|&each| each == cover);
            if all(Coverage::None) {
                paint_evenly(prepared.shades[0], pixels);
            } else if prepared.layer.noise_kind == EdgeNoise::Patchy {
                prepared.paint_by_depth(covers, &PATCH_NOISE.over(block.middle, self.side), pixels);
            } else if all(Coverage::Full) {
                paint_evenly(prepared.shades[SHADES - 1], pixels);
            } else {
                let wander = wander.get_or_insert_with(|| EDGE_NOISE.over(block.middle, self.side));
                prepared.paint_by_depth(covers, wander, pixels);
            }
        }
        for (pixel, light) in pixels.iter_mut().zip(BRIGHTNESS_NOISE.over(block.middle, self.side))
        {
            let lit = |channel: u8, gain: f32| (f32::from(channel) * (1.0 + gain * light)) as u8;
            *pixel = [lit(pixel[0], 0.13), lit(pixel[1], 0.09), lit(pixel[2], 0.06), u8::MAX];
        }
        image
    }
}

/// A layer with its lookup tables for one zoom.
struct PreparedLayer {
    layer: &'static TerrainLayer,
    shades: Vec<Pixel>,
    /// For each pixel along a side: the first of the two squares of the block that it lies
    /// between, and the share that the second has in it.
    between: Vec<(usize, f32)>,
}

impl PreparedLayer {
    fn new(layer: &'static TerrainLayer, side: u16) -> Self {
        let side_f = f32::from(side);
        let between = (0..side).map(|pixel| {
            let along = (f32::from(pixel) + 0.5) / side_f - layer.shift;
            let edge = usize::from(along >= 0.5);
            (edge, smoothstep(0.5 + (along - edge as f32) / layer.blur))
        });
        // Averaging over the depths that one pixel spans makes a hard edge smooth at any zoom.
        let steepest = 1.5 / layer.blur / side_f;
        let shades = (0..SHADES).map(|shade| {
            let depth = shade as f32 / (SHADES - 1) as f32;
            layer.mean_colour(depth, steepest * (4.0 * depth * (1.0 - depth)).sqrt())
        });
        Self { layer, shades: shades.collect(), between: between.collect() }
    }

    fn paint_by_depth(&self, covers: [[Coverage; 3]; 3], noise: &[f32], pixels: &mut [Pixel]) {
        // Each square as (how much it covers, how much it counts). A `FromNeighbours` square has a
        // tiny weight, which decides only where all its neighbours are the same.
        let votes = covers.map(|row| {
            row.map(|cover| match cover {
                Coverage::Full => (1.0, 1.0),
                Coverage::None => (0.0, 1.0),
                Coverage::FromNeighbours => (0.004, 0.004),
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
                let depth = match self.layer.noise_kind {
                    // The noise dies away at 0 and 1, where this meets squares painted evenly.
                    EdgeNoise::Wandering(reach) => {
                        depth + noise[x] * reach * 4.0 * depth * (1.0 - depth)
                    }
                    EdgeNoise::Patchy => depth * (0.5 + noise[x]),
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

impl TerrainLayer {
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
