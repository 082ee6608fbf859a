//! Value noise in map coordinates, so that it is continuous from square to square.

use crate::art::ArtRng;
use crate::geometry::Tile;

/// Noise is worked out at this many steps across a square, and interpolated between them.
const STEPS: usize = 8;

/// Octaves of noise, each as (frequency per square, amplitude).
pub(super) struct Noise(pub &'static [(f32, f32)]);

impl Noise {
    /// A value for each pixel of `tile`, row by row.
    pub fn over(&self, tile: Tile, side: u16) -> Vec<f32> {
        let place = |corner: i32, step: usize| corner as f32 + step as f32 / STEPS as f32;
        let nodes: [[f32; STEPS + 1]; STEPS + 1] = std::array::from_fn(|row| {
            std::array::from_fn(|column| self.at(place(tile.x, column), place(tile.y, row)))
        });
        let steps: Vec<_> = (0..side)
            .map(|pixel| (f32::from(pixel) + 0.5) / f32::from(side) * STEPS as f32)
            .map(|along| (along as usize, along - (along as usize) as f32))
            .collect();
        let mut values = Vec::with_capacity(steps.len() * steps.len());
        for &(row, down) in &steps {
            let line: [f32; STEPS + 1] =
                std::array::from_fn(|column| mix(nodes[row][column], nodes[row + 1][column], down));
            values.extend(steps.iter().map(|&(at, across)| mix(line[at], line[at + 1], across)));
        }
        values
    }

    fn at(&self, x: f32, y: f32) -> f32 {
        // Turned off the axes, or the bumps would line up with the squares.
        let (u, v) = (0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x);
        self.0.iter().map(|&(bumps, height)| height * value_noise(u * bumps, v * bumps)).sum()
    }
}

/// From -1 to 1: a random height at each whole coordinate, and smooth slopes between.
fn value_noise(x: f32, y: f32) -> f32 {
    let (west, north) = (x.floor(), y.floor());
    let corner = Tile { x: west as i32, y: north as i32 };
    let height = |east, south| ArtRng::at(corner.offset(east, south)).spread(1.0);
    let row = |south| mix(height(0, south), height(1, south), smoothstep(x - west));
    mix(row(0), row(1), smoothstep(y - north))
}

#[inline(always)]
pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// An S-curve from 0 at 0 to 1 at 1.
pub(super) fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
