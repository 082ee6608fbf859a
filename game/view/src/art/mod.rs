//! The sprites. All are drawn by code, at the size that the zoom needs, when first asked for.
//!
//! One style: flat colours from the [`palette`], an ink outline on whatever matters in a fight,
//! and light from the north-west. Lengths are in squares, from the sprite's centre.

mod builder;
mod buildings;
mod dice;
mod effects;
mod icon;
pub(crate) mod palette;
mod pen;
mod pins;
mod scenery;
mod sides;
mod sprite;
mod vehicles;
mod works;

use std::collections::HashMap;

pub(crate) use self::dice::Dice;
pub use self::icon::Icon;
use self::pen::Sheet;
pub(crate) use self::pins::Pin;
pub use self::sides::Palette;
pub(crate) use self::sprite::{FRAMES, Joins, Mark, Pose, Scenery, Side, Sprite, VARIANTS, Way};
use crate::camera::Zoom;
use crate::geometry::{Point, Rect};
use crate::image::Image;

/// Draws sprites for one zoom, and keeps them.
pub(crate) struct Studio {
    zoom: Zoom,
    palette: Palette,
    stamps: HashMap<Sprite, Stamp>,
}

/// A sprite's picture, cut down to its ink so that it dirties as few squares as may be.
struct Stamp {
    image: Image,
    /// From the sprite's centre.
    corner: Point,
}

impl Studio {
    pub fn new(zoom: Zoom, palette: Palette) -> Self {
        Self { zoom, palette, stamps: HashMap::new() }
    }

    /// Whether that is a change.
    pub fn use_palette(&mut self, palette: Palette) -> bool {
        let is_new = palette != self.palette;
        if is_new {
            *self = Self::new(self.zoom, palette);
        }
        is_new
    }

    pub fn stamp(&mut self, sprite: Sprite, centre: Point, onto: &mut Image) {
        let stamp = self.get(sprite);
        onto.draw(&stamp.image, centre + stamp.corner);
    }

    /// The pixels that stamping `sprite` at `centre` may change.
    pub fn bounds(&mut self, sprite: Sprite, centre: Point) -> Rect {
        let stamp = self.get(sprite);
        Rect { corner: centre + stamp.corner, size: stamp.image.size() }
    }

    fn get(&mut self, sprite: Sprite) -> &Stamp {
        self.stamps.entry(sprite).or_insert_with(|| {
            let mut sheet = Sheet::new(self.zoom.pixels_per_square(), sprite.reach());
            sprite.draw(&mut sheet.pen(self.palette));
            let (image, centre) = sheet.finish();
            let inked = image.inked();
            Stamp { image: image.part(inked), corner: inked.corner - centre }
        })
    }
}
