//! Coasts, woods, swamps, rivers and the walls of a maze.

use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use fastnoise_lite::{FastNoiseLite, FractalType};

use super::{Draft, Kind, block, distance, polar};
use crate::Symmetry;

/// Squares from one corridor of a maze to the next.
const PITCH: i32 = 4;

impl Draft<'_> {
    /// Noise summed over a square's images: symmetric, with no seam.
    fn noise(&mut self, wavelength: f32) -> impl Fn(Square) -> f32 + use<> {
        let mut noise = FastNoiseLite::with_seed(self.rng.i32(..1 << 30));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_frequency(Some(1.0 / wavelength));
        let transforms = self.recipe.symmetry.transforms();
        move |square| {
            let images = transforms.iter().filter_map(|it| it.square(square));
            let sum: f32 =
                images.map(|it| noise.get_noise_2d(f32::from(it.x), f32::from(it.y))).sum();
            sum / (transforms.len() as f32).sqrt()
        }
    }

    pub(super) fn raise_land(&mut self) {
        let (radius, kind) = (self.radius(), self.recipe.kind);
        let relief = self.noise(radius * if kind == Kind::Archipelago { 1.1 } else { 1.0 });
        let mut land = Vec::new();
        for square in block(Symmetry::MIDDLE, radius as i32) {
            let out = distance(square, Symmetry::MIDDLE) / radius;
            let height = match kind {
                Kind::Island => 0.78 - out + 0.25 * relief(square),
                // Where the noise crosses zero there is a strait.
                Kind::Archipelago => relief(square).abs() - 0.13 - (out - 0.75).max(0.0) * 2.5,
                Kind::Maze => 0.88 - out + 0.1 * relief(square),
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
        for _ in 0..self.recipe.rivers {
            self.run_river();
        }
        if kind == Kind::Maze {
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

    fn run_river(&mut self) {
        let (mut angle, mut bend) = (self.rng.f32() * std::f32::consts::TAU, 0.0);
        let mut reach = self.radius() * (0.15 + 0.2 * self.rng.f32());
        while self.terrain(polar(angle, reach)) != Terrain::DeepSea {
            let square = polar(angle, reach);
            self.paint(square, Terrain::River);
            bend = (bend + self.rng.f32() - 0.5).clamp(-1.2, 1.2);
            // The corner keeps the water joined where it steps diagonally.
            (angle, reach) = (angle + 0.4 * bend / reach, reach + 0.4);
            let corner = Square::new(square.x, polar(angle, reach).y);
            if self.terrain(corner) == Terrain::DeepSea {
                break;
            }
            self.paint(corner, Terrain::River);
        }
    }

    fn build_maze(&mut self) {
        let reach = self.radius() * 0.66;
        let inside = |square| distance(square, Symmetry::MIDDLE) < reach;
        let rooms: Vec<_> = block(Symmetry::MIDDLE, reach as i32)
            .filter(|&it| {
                i32::from(it.x) % PITCH == 0 && i32::from(it.y) % PITCH == 0 && inside(it)
            })
            .collect();
        for (reach, terrain) in [(2, Terrain::Wall), (1, Terrain::Grass)] {
            for square in rooms.iter().flat_map(|&it| block(it, reach)) {
                if reach == 2
                    && rooms
                        .iter()
                        .all(|it| it.x.abs_diff(square.x).max(it.y.abs_diff(square.y)) > 1)
                    || self.terrain(square) == Terrain::River
                {
                    self.paint(square, terrain);
                }
            }
        }
        let mut seen = std::collections::HashSet::from([Symmetry::MIDDLE]);
        let mut trail = vec![Symmetry::MIDDLE];
        while let Some(&room) = trail.last() {
            let mut ways = [(0, 1), (1, 0), (0, -1), (-1, 0)];
            self.rng.shuffle(&mut ways);
            let onward = ways.into_iter().find_map(|(x, y)| {
                let (door, next) = room
                    .offset(x * PITCH / 2, y * PITCH / 2)
                    .zip(room.offset(x * PITCH, y * PITCH))?;
                // A few doors more than needed make loops, and gates in the outer wall.
                let open = inside(next) && !seen.contains(&next) || self.rng.u8(..30) == 0;
                open.then_some((door, next, x, y))
            });
            let Some((door, next, x, y)) = onward else {
                trail.pop();
                continue;
            };
            for square in (-1..=1).filter_map(|side| door.offset(y * side, x * side)) {
                self.paint(square, Terrain::Grass);
            }
            if inside(next) && !seen.contains(&next) {
                seen.extend(self.recipe.symmetry.images(next));
                trail.push(next);
            }
        }
    }
}
