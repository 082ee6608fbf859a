//! The sprites. All are drawn by code, at the size that the zoom needs, when first asked for.
//!
//! One style: flat colours from the [`colours`], an ink outline on whatever matters in a fight,
//! and light from the north-west. Lengths are in squares, from the sprite's centre.

mod builder;
mod buildings;
pub(crate) mod colours;
mod effects;
mod icon;
mod markers;
mod palette;
mod pen;
mod rng;
mod scenery;
mod sprite;
mod structures;
mod vehicles;

use std::collections::HashMap;

pub use self::icon::Icon;
pub(crate) use self::markers::OverviewMarker;
pub use self::palette::Palette;
use self::pen::SpriteSurface;
pub(crate) use self::rng::ArtRng;
pub(crate) use self::sprite::{
    BASE_LAMPS, BuilderPose, Direction, FRAMES, NeighbourMask, Owner, Scenery, Sprite,
    SquareOutline, VARIANTS,
};
use crate::camera::Zoom;
use crate::geometry::{Point, Rect};
use crate::image::Image;

/// Draws sprites for one zoom, and keeps them.
pub(crate) struct SpriteCache {
    zoom: Zoom,
    palette: Palette,
    cached: HashMap<Sprite, CachedSprite>,
}

/// A sprite's picture, cropped to its visible pixels so that it dirties few squares.
struct CachedSprite {
    image: Image,
    /// From the sprite's centre.
    corner: Point,
}

impl SpriteCache {
    pub fn new(zoom: Zoom, palette: Palette) -> Self {
        Self { zoom, palette, cached: HashMap::new() }
    }

    /// Changes the palette, which empties the cache. Says whether it differed.
    pub fn set_palette(&mut self, palette: Palette) -> bool {
        let is_new = palette != self.palette;
        if is_new {
            *self = Self::new(self.zoom, palette);
        }
        is_new
    }

    pub fn draw(&mut self, sprite: Sprite, centre: Point, onto: &mut Image) {
        let cached = self.get(sprite);
        onto.draw(&cached.image, centre + cached.corner);
    }

    /// The pixels that drawing `sprite` at `centre` may change.
    pub fn bounds(&mut self, sprite: Sprite, centre: Point) -> Rect {
        let cached = self.get(sprite);
        Rect { corner: centre + cached.corner, size: cached.image.size() }
    }

    fn get(&mut self, sprite: Sprite) -> &CachedSprite {
        self.cached.entry(sprite).or_insert_with(|| {
            let mut surface = SpriteSurface::new(self.zoom.pixels_per_square(), sprite.reach());
            sprite.draw(&mut surface.pen(self.palette));
            let (image, centre) = surface.finish();
            let visible_bounds = image.visible_bounds();
            CachedSprite {
                image: image.part(visible_bounds),
                corner: visible_bounds.corner - centre,
            }
        })
    }
}
