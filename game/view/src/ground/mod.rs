//! Paints one square of ground: coats of colour, then the props that stand on it.
//!
//! A square's picture depends on its place and on the 3 × 3 block of squares round it, and on
//! nothing else. The canvas relies on that to know what a change makes dirty.

mod coats;
mod noise;
mod props;

use std::thread;

use bolo_core::terrain::{KnownMap, Terrain};

use self::coats::Coats;
use crate::art::Studio;
use crate::camera::Zoom;
use crate::geometry::{Point, Tile};
use crate::image::Image;

pub(crate) struct Ground {
    side: u16,
    coats: Coats,
}

impl Ground {
    /// The fewest squares that are worth a thread.
    const SHARE: usize = 64;

    pub fn new(zoom: Zoom) -> Self {
        let side = zoom.pixels_per_square();
        Self { side, coats: Coats::new(side) }
    }

    /// A picture for each of `tiles`.
    pub fn paint(&self, known_map: &KnownMap, tiles: &[Tile], studio: &mut Studio) -> Vec<Image> {
        let blocks: Vec<_> = tiles.iter().map(|&tile| Block::around(known_map, tile)).collect();
        let coated = self.coat(&blocks).into_iter().zip(&blocks);
        coated.map(|(image, block)| self.furnish(image, block, studio)).collect()
    }

    /// A whole screen is shared out among the processor's cores.
    fn coat(&self, blocks: &[Block]) -> Vec<Image> {
        let coat = |blocks: &[Block]| blocks.iter().map(|block| self.coats.paint(block)).collect();
        if blocks.len() <= Self::SHARE {
            return coat(blocks);
        }
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let shares = blocks.chunks(blocks.len().div_ceil(cores).max(Self::SHARE));
            let workers: Vec<_> = shares.map(|share| scope.spawn(move || coat(share))).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("coats never panic"))
                .collect()
        })
    }

    fn furnish(&self, mut image: Image, block: &Block, studio: &mut Studio) -> Image {
        let tile = block.middle;
        let side = i32::from(self.side);
        let pixels = |squares: f32| ((0.5 + squares) * f32::from(self.side)).floor() as i32;
        for prop in props::around(block) {
            // Rounded within the prop's own tile, so that all the tiles it reaches agree.
            let centre = Point {
                x: (prop.tile.x - tile.x) * side + pixels(prop.offset.0),
                y: (prop.tile.y - tile.y) * side + pixels(prop.offset.1),
            };
            studio.stamp(prop.sprite, centre, &mut image);
        }
        image
    }
}

/// All that a square's picture may depend on.
struct Block {
    middle: Tile,
    /// By row, then column.
    terrain: [[Terrain; 3]; 3],
    has_mine: bool,
}

impl Block {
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
