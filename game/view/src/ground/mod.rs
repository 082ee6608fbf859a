//! Paints one square of ground: coats of colour, then the props that stand on it.
//!
//! A square's picture depends on its place and on the 3 × 3 block of squares round it, and on
//! nothing else. The canvas relies on that to know what a change makes dirty.

mod coats;
mod noise;
mod props;

use bolo_core::terrain::{Chart, Terrain};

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
    pub fn new(zoom: Zoom) -> Self {
        let side = zoom.pixels_per_square();
        Self { side, coats: Coats::new(side) }
    }

    pub fn paint(&self, chart: &Chart, tile: Tile, studio: &mut Studio) -> Image {
        let block = Block::around(chart, tile);
        let mut image = self.coats.paint(&block);
        let side = i32::from(self.side);
        let pixels = |squares: f32| ((0.5 + squares) * f32::from(self.side)).floor() as i32;
        for prop in props::around(&block) {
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
    fn around(chart: &Chart, middle: Tile) -> Self {
        let terrain = |tile: Tile| tile.square().map_or(Terrain::DeepSea, |s| chart.terrain(s));
        Self {
            middle,
            terrain: [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| terrain(middle.offset(x, y)))),
            has_mine: middle.square().is_some_and(|square| chart.has_mine(square)),
        }
    }

    /// The terrain up to one square east and south of the middle.
    fn at(&self, east: i32, south: i32) -> Terrain {
        self.terrain[(south + 1) as usize][(east + 1) as usize]
    }
}
