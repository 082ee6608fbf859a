//! The ground in plain colours with smooth edges, for when a square is only a few pixels.

use bolo_core::terrain::{Grid, Terrain};

use super::Crop;
use crate::art::ArtRng;
use crate::art::colours::*;
use crate::geometry::Size;
use crate::image::Image;

/// How many squares out from the coast the sea is lighter.
const SHELF_REACH: u8 = 6;

/// Red, green and blue for a square of a minimap.
pub fn terrain_colour(terrain: Terrain) -> [u8; 3] {
    colour(terrain).bytes()
}

fn colour(terrain: Terrain) -> Colour {
    match terrain {
        Terrain::DeepSea => SEA,
        Terrain::River => RIVER,
        Terrain::Boat => SHALLOWS,
        Terrain::Swamp => SWAMP.towards(POOL, 0.35),
        Terrain::Grass => GRASS,
        Terrain::Forest => LEAVES[0].darker(0.1),
        Terrain::Crater => EARTH.darker(0.25),
        Terrain::Rubble => EARTH,
        Terrain::Road => ASPHALT,
        Terrain::Wall => BRICK,
        Terrain::DamagedWall => BRICK.darker(0.18),
    }
}

/// `side` pixels to a square.
pub(super) fn paint(grid: &Grid, crop: Crop, side: u16) -> Image {
    let squares = shade(grid, crop);
    let (stride, pixels) = (usize::from(crop.span) + 2, crop.span * side);
    // For each pixel along an edge: the first of the two squares that it lies between, and the
    // share that the second has in it.
    let between: Vec<_> = (0..pixels)
        .map(|pixel| (f32::from(pixel) + 0.5) / f32::from(side) + 0.5)
        .map(|along| (along as usize, along.fract()))
        .collect();
    let mut picture = Vec::with_capacity(between.len().pow(2));
    for &(row, down) in &between {
        picture.extend(between.iter().map(|&(column, across)| {
            let at = row * stride + column;
            let [red, green, blue] = vote([
                (squares[at], (1.0 - across) * (1.0 - down)),
                (squares[at + 1], across * (1.0 - down)),
                (squares[at + stride], (1.0 - across) * down),
                (squares[at + stride + 1], across * down),
            ]);
            [red, green, blue, u8::MAX]
        }));
    }
    Image::from_pixels(Size::square(pixels), picture)
}

type Shaded = (Terrain, Colour);

/// The terrain with the most weight among the four nearest squares takes the pixel, which rounds
/// corners off. Where land and water are about even, there is beach.
fn vote(nearest: [(Shaded, f32); 4]) -> [u8; 3] {
    let (mut weights, mut water) = ([0.0_f32; Terrain::ALL.len()], 0.0);
    let mut winner = nearest[0].0.0;
    for ((terrain, _), weight) in nearest {
        // A thin road or wall stays joined up where it runs diagonally.
        weights[terrain as usize] += if is_built(terrain) { weight * 1.25 } else { weight };
        water += if terrain.is_water() { weight } else { 0.0 };
        if weights[terrain as usize] > weights[winner as usize] {
            winner = terrain;
        }
    }
    let (mut mixed, mut counted) = (INK, 0.0);
    for ((terrain, colour), weight) in nearest {
        if terrain == winner && weight > 0.0 {
            counted += weight;
            mixed = mixed.towards(colour, weight / counted);
        }
    }
    match winner {
        _ if winner.is_water() => mixed.towards(SHALLOWS, 1.2 * (1.0 - water)),
        _ if water > 0.27 && !is_built(winner) => SAND,
        _ => mixed,
    }
    .bytes()
}

fn is_built(terrain: Terrain) -> bool {
    terrain == Terrain::Road || terrain.is_wall()
}

/// The crop and one square more all round, row by row, with shadows, grain and a shelf.
fn shade(grid: &Grid, crop: Crop) -> Vec<Shaded> {
    let (span, stride) = (i32::from(crop.span), usize::from(crop.span) + 2);
    let tiles = || (-1..=span).flat_map(|y| (-1..=span).map(move |x| crop.corner.offset(x, y)));
    let terrains: Vec<_> =
        tiles().map(|tile| tile.square().map_or(Terrain::DeepSea, |s| grid.terrain(s))).collect();
    let offshore = offshore(&terrains, stride);
    let is_tall = |terrain: Terrain| terrain == Terrain::Forest || terrain.is_wall();
    let shaded = tiles().zip(&terrains).enumerate().map(|(index, (tile, &terrain))| {
        let is_overlooked = is_tall(terrains[index.saturating_sub(stride + 1)]);
        let grain = ArtRng::at(tile).between(0.0, 1.0);
        let colour = match terrain {
            Terrain::DeepSea => {
                let nearness = 1.0 - offshore[index] / f32::from(SHELF_REACH);
                SEA.towards(RIVER, 0.5 * nearness * nearness).darker(0.03 * grain)
            }
            Terrain::Forest if !is_overlooked => LEAVES[3].darker(0.1 * grain),
            Terrain::Forest => LEAVES[0].darker(0.22 * grain),
            _ if is_overlooked && !is_tall(terrain) => colour(terrain).darker(0.16),
            _ => colour(terrain).darker(0.05 * grain),
        };
        (terrain, colour)
    });
    shaded.collect()
}

/// How far each square is from anything but deep sea, up to the shelf's reach: one sweep each way.
fn offshore(terrains: &[Terrain], stride: usize) -> Vec<f32> {
    let start = |&terrain| if terrain == Terrain::DeepSea { SHELF_REACH.into() } else { 0.0 };
    let mut distances: Vec<f32> = terrains.iter().map(start).collect();
    for _ in 0..2 {
        for index in (stride + 1..distances.len()).filter(|index| index % stride != 0) {
            for (back, step) in [(1, 1.0), (stride - 1, 1.4), (stride, 1.0), (stride + 1, 1.4)] {
                distances[index] = distances[index].min(distances[index - back] + step);
            }
        }
        distances.reverse();
    }
    distances
}
