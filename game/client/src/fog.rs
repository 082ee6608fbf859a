//! Dims what is out of sight, on the battlefield and on the maps.

use bolo_core::scene::{Sight, SightArea};
use bolo_core::units::{Position, Wu};
use bolo_view::{Rect, Size};
use macroquad::prelude::{self as quad, FilterMode, Texture2D};

use crate::{graphics, meter};

/// A texel for each square of the map.
const SIDE: usize = 256;
const DIMMED: [u8; 4] = [8, 12, 24, 118];
/// The light fades out over the last of its range.
const FADE: Wu = Wu::squares(1.5);

/// A mask of the whole map. It lies over the canvas, so moving it makes no square dirty.
pub struct FogMask {
    sight: Option<Sight>,
    rgba: Vec<u8>,
    texture: Texture2D,
}

impl FogMask {
    pub fn new() -> Self {
        let rgba = DIMMED.repeat(SIDE * SIDE);
        let texture = graphics::texture(Size::square(SIDE as u16), &rgba);
        texture.set_filter(FilterMode::Linear);
        Self { sight: None, rgba, texture }
    }

    pub fn update(&mut self, sight: Option<&Sight>) {
        if self.sight.as_ref() == sight {
            return;
        }
        let before = std::mem::replace(&mut self.sight, sight.cloned());
        for (texel, _) in before.iter().flat_map(|it| &it.0).flat_map(lit_texels) {
            self.rgba[4 * texel + 3] = DIMMED[3];
        }
        for (texel, alpha) in sight.iter().flat_map(|it| &it.0).flat_map(lit_texels) {
            self.rgba[4 * texel + 3] = alpha.min(self.rgba[4 * texel + 3]);
        }
        meter::in_driver(|| self.texture.update_from_bytes(SIDE as u32, SIDE as u32, &self.rgba));
    }

    /// Over `frame`, which shows the map between these two corners.
    pub fn draw(&self, frame: Rect, [from, to]: [Position; 2]) {
        if self.sight.is_some() {
            let [x, y, w, h] =
                [from.x, from.y, to.x - from.x, to.y - from.y].map(|wu| (wu / Wu::SQUARE.0) as f32);
            graphics::stretch_part(&self.texture, quad::Rect { x, y, w, h }, frame);
        }
    }
}

/// The index of each texel in the area, and how dim it is.
fn lit_texels(&SightArea { centre, range }: &SightArea) -> impl Iterator<Item = (usize, u8)> {
    centre.squares_within(range).map(move |square| {
        let inside = (range - square.centre().axis_distance(centre)).0;
        let dimness = (1.0 - inside / FADE.0).clamp(0.0, 1.0);
        let texel = usize::from(square.y) * SIDE + usize::from(square.x);
        (texel, (dimness * f64::from(DIMMED[3])) as u8)
    })
}
