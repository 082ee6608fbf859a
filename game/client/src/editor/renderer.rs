//! The map in the game's own art, and in plain colours for when a square is too small for that.

use bolo_core::map::Map;
use bolo_core::units::Square;
use bolo_editor::picture::MapCanvas;
use bolo_editor::{Area, Editor, Revision};
use bolo_view::{Camera, Point, Size};
use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use macroquad::prelude::{Image, Texture2D, vec2};

use crate::graphics;

/// Draws the map being edited, and caches its textures.
#[derive(Default)]
pub struct MapRenderer {
    canvas: MapCanvas,
    texture: Option<Texture2D>,
    plain: Option<(Revision, TextureHandle)>,
}

impl MapRenderer {
    /// Repaints the dirty squares and draws the canvas, under all that egui draws.
    pub fn draw(&mut self, map: &Map, camera: &Camera, corner: Point) {
        let canvas = self.canvas.update(map, camera);
        let size @ Size { width, height } = canvas.size();
        self.texture.take_if(|texture| texture.size() != vec2(width.into(), height.into()));
        let texture = self.texture.get_or_insert_with(|| {
            graphics::texture(size, &vec![0; 4 * usize::from(width) * usize::from(height)])
        });
        for patch in canvas.patches() {
            let (Size { width, height }, at) = (patch.image.size(), patch.on_canvas);
            let image = Image { bytes: patch.image.rgba().to_vec(), width, height };
            texture.update_part(&image, at.x, at.y, width.into(), height.into());
        }
        for region in canvas.regions() {
            graphics::draw(texture, region.on_canvas, corner + region.on_screen, 1.0);
        }
    }

    /// The squares that the last [`Self::draw`] had no time for.
    pub fn unpainted(&self) -> &[Square] {
        self.canvas.unpainted()
    }

    /// The whole map at a pixel a square.
    pub fn plain(&mut self, ctx: &Context, editor: &Editor) -> TextureId {
        let (grid, revision) = (&editor.map().grid, editor.revision());
        self.plain.take_if(|plain| editor.is_dragging() || plain.0 != revision);
        let (_, texture) = self.plain.get_or_insert_with(|| {
            let mut image = ColorImage::new([256, 256], Color32::BLACK);
            for square in Area::WHOLE.squares() {
                let [r, g, b] = bolo_view::terrain_colour(grid.terrain(square));
                let is_mined = grid.cell(square).is_mined();
                image[(usize::from(square.x), usize::from(square.y))] =
                    if is_mined { Color32::DARK_RED } else { Color32::from_rgb(r, g, b) };
            }
            (revision, ctx.load_texture("map", image, TextureOptions::NEAREST))
        });
        texture.id()
    }

    /// Drops the cached overview. Call it when another map is opened.
    pub fn invalidate(&mut self) {
        self.plain = None;
    }
}
