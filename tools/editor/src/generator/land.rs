//! Coasts, woods, swamps and rivers.

use std::collections::BTreeSet;

use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use fastnoise_lite::{FastNoiseLite, FractalType};

use super::{MapBuilder, MapKind, block, crossings, distance, polar};
use crate::MIDDLE;

/// A river that crosses another is tried elsewhere this often, and then left out.
const RIVER_TRIES: usize = 8;

impl MapBuilder<'_> {
    /// Noise summed over a square's images: symmetric, with no seam.
    fn noise(&mut self, wavelength: f32) -> impl Fn(Square) -> f32 + use<> {
        let mut noise = FastNoiseLite::with_seed(self.rng.i32(..1 << 30));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_frequency(Some(1.0 / wavelength));
        let copies = self.copies();
        let count = copies.with_repeats(MIDDLE).count();
        move |square| {
            let images = copies.with_repeats(square);
            let sum: f32 =
                images.map(|it| noise.get_noise_2d(f32::from(it.x), f32::from(it.y))).sum();
            sum / (count as f32).sqrt()
        }
    }

    pub(super) fn generate_terrain(&mut self) {
        let (radius, kind) = (self.radius(), self.recipe.kind);
        let relief = self.noise(radius * if kind == MapKind::Archipelago { 1.1 } else { 1.0 });
        let mut land = Vec::new();
        for square in block(MIDDLE, radius as i32) {
            let out = distance(square, MIDDLE) / radius;
            let height = match kind {
                MapKind::Island => 0.78 - out + 0.25 * relief(square),
                // Where the noise crosses zero there is a strait.
                MapKind::Archipelago => relief(square).abs() - 0.13 - (out - 0.75).max(0.0) * 2.5,
                MapKind::Maze => 0.88 - out + 0.1 * relief(square),
            };
            if out < 1.0 && height > 0.0 {
                self.paint(square, Terrain::Grass);
                land.push(square);
            }
        }
        for shallow in land.iter().flat_map(|&it| block(it, 1)) {
            if self.terrain(shallow) == Terrain::DeepSea {
                self.paint(shallow, Terrain::River);
            }
        }
        self.cover(&mut land, Terrain::Forest, self.recipe.forest);
        self.cover(&mut land, Terrain::Swamp, self.recipe.swamp);
        self.run_rivers();
        if kind == MapKind::Maze {
            self.build_maze();
        }
    }

    fn cover(&mut self, land: &mut [Square], terrain: Terrain, share: u8) {
        let noise = self.noise(20.0);
        land.sort_by_cached_key(|&it| (noise(it) * 1e4) as i32);
        for &square in land.iter().take(land.len() * usize::from(share) / 100) {
            self.paint(square, terrain);
        }
    }

    fn run_rivers(&mut self) {
        let copies = self.copies();
        // Mirroring doubles each river.
        let wanted = self.recipe.rivers.div_ceil(if copies.are_eightfold() { 2 } else { 1 });
        let mut rivers = BTreeSet::new();
        for _ in 0..wanted {
            for _ in 0..RIVER_TRIES {
                let course = self.river_course();
                let mut with_it = rivers.clone();
                with_it.extend(course.iter().flat_map(|&it| copies.of(it)));
                if crossings::find(&course, copies, |it| with_it.contains(&it)).is_none() {
                    rivers = with_it;
                    break;
                }
            }
        }
        for square in rivers {
            self.map.grid.set(square, Terrain::River);
        }
    }

    /// The squares of one river, from an inland spring to the sea.
    fn river_course(&mut self) -> Vec<Square> {
        let (mut angle, mut bend) = (self.rng.f32() * std::f32::consts::TAU, 0.0);
        let mut reach = self.radius() * (0.15 + 0.2 * self.rng.f32());
        let mut course = Vec::new();
        while self.terrain(polar(angle, reach)) != Terrain::DeepSea {
            let square = polar(angle, reach);
            course.push(square);
            bend = (bend + self.rng.f32() - 0.5).clamp(-1.2, 1.2);
            // The corner keeps the water joined where it steps diagonally.
            (angle, reach) = (angle + 0.4 * bend / reach, reach + 0.4);
            let corner = Square::new(square.x, polar(angle, reach).y);
            if self.terrain(corner) == Terrain::DeepSea {
                break;
            }
            course.push(corner);
        }
        course
    }
}
