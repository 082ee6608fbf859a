//! Paints one square of ground: layers of colour, then the props that stand on it.
//!
//! A square's picture depends on its place and on the 3 × 3 block of squares round it, and on
//! nothing else. The canvas relies on that to know what a change makes dirty.

mod layers;
mod noise;
mod props;

use std::thread;

use bolo_core::terrain::{KnownMap, Terrain};

use self::layers::TerrainLayers;
use crate::art::SpriteCache;
use crate::camera::Zoom;
use crate::geometry::{Point, Tile};
use crate::image::Image;

/// Paints squares of ground at one zoom.
pub(crate) struct Ground {
    side: u16,
    layers: TerrainLayers,
}

impl Ground {
    /// The fewest squares that are worth a thread.
    const MIN_SQUARES_PER_THREAD: usize = 64;

    pub fn new(zoom: Zoom) -> Self {
        let side = zoom.pixels_per_square();
        Self { side, layers: TerrainLayers::new(side) }
    }

    /// A picture for each of `tiles`.
    pub fn paint(
        &self,
        known_map: &KnownMap,
        tiles: &[Tile],
        sprites: &mut SpriteCache,
    ) -> Vec<Image> {
        let blocks: Vec<_> =
            tiles.iter().map(|&tile| Neighbourhood::around(known_map, tile)).collect();
        let layered = self.paint_layers(&blocks).into_iter().zip(&blocks);
        layered.map(|(image, block)| self.add_props(image, block, sprites)).collect()
    }

    /// Paints each square's terrain layers, on several threads if there are many squares.
    fn paint_layers(&self, blocks: &[Neighbourhood]) -> Vec<Image> {
        let paint_layers = |blocks: &[Neighbourhood]| {
            blocks.iter().map(|block| self.layers.paint(block)).collect()
        };
        if blocks.len() <= Self::MIN_SQUARES_PER_THREAD {
            return paint_layers(blocks);
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // A target with no threads, such as wasm32, counts as one core.
        if cores == 1 {
            return paint_layers(blocks);
        }
        thread::scope(|scope| {
            let shares =
                blocks.chunks(blocks.len().div_ceil(cores).max(Self::MIN_SQUARES_PER_THREAD));
            let workers: Vec<_> =
                shares.map(|share| scope.spawn(move || paint_layers(share))).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("painting never panics"))
                .collect()
        })
    }

    fn add_props(
        &self,
        mut image: Image,
        block: &Neighbourhood,
        sprites: &mut SpriteCache,
    ) -> Image {
        let tile = block.middle;
        let side = i32::from(self.side);
        let pixels = |squares: f32| ((0.5 + squares) * f32::from(self.side)).floor() as i32;
        for prop in props::around(block) {
            // Rounded within the prop's own tile, so that all the tiles it reaches agree.
            let centre = Point {
                x: (prop.tile.x - tile.x) * side + pixels(prop.offset.0),
                y: (prop.tile.y - tile.y) * side + pixels(prop.offset.1),
            };
            sprites.draw(prop.sprite, centre, &mut image);
        }
        image
    }
}

/// A square's 3 × 3 block of terrain and its mine: all that its picture may depend on.
struct Neighbourhood {
    middle: Tile,
    /// By row, then column.
    terrain: [[Terrain; 3]; 3],
    has_mine: bool,
}

impl Neighbourhood {
    fn around(known_map: &KnownMap, middle: Tile) -> Self {
        let terrain = |tile: Tile| tile.square().map_or(Terrain::DeepSea, |s| known_map.terrain(s));
        Self {
            middle,
            terrain: [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| terrain(middle.offset(x, y)))),
            has_mine: middle.square().is_some_and(|square| known_map.has_mine(square)),
        }
    }

    /// The terrain up to one square east and south of the middle.
    fn at(&self, east: i32, south: i32) -> Terrain {
        self.terrain[(south + 1) as usize][(east + 1) as usize]
    }
}
