//! Swatches of the paints, in the game's own art.

use bolo_core::terrain::{Cell, Grid, KnownMap, Terrain};
use bolo_core::units::Square;
use bolo_editor::Paint;
use bolo_view::{Camera, ObjectList, Size, Zoom};
use egui::{Align2, ColorImage, Context, Id, Image, Response, StrokeKind, TextureHandle};
use egui::{TextureOptions, Ui, vec2};

use super::shortcuts::EditorCommand;
use crate::theme::{self, CORNER, ERROR, GOLD, INSET, TEXT};

const PIXELS: u16 = 48;
const SAMPLE: Square = Square { x: 128, y: 128 };

/// Covers a button with the paint's picture and its key.
pub fn swatch(ui: &Ui, button: &Response, paint: Paint, is_chosen: bool) {
    let (rect, painter) = (button.rect, ui.painter());
    Image::new(&texture(ui.ctx(), paint)).corner_radius(CORNER).paint_at(ui, rect);
    if paint == Paint::NoMine {
        let inner = rect.shrink(6.0);
        painter.line_segment([inner.left_bottom(), inner.right_top()], (3.0, ERROR));
    }
    let keys = EditorCommand::SetPaint(paint).keys();
    if keys.len() == 1 {
        let at = rect.right_bottom() - vec2(8.0, 8.0);
        painter.circle_filled(at, 7.0, INSET);
        painter.text(at, Align2::CENTER_CENTER, keys, theme::bold(11.0), TEXT);
    }
    if is_chosen || button.hovered() || button.has_focus() {
        let colour = if is_chosen { GOLD } else { TEXT };
        painter.rect_stroke(rect, CORNER, (3.0, colour), StrokeKind::Middle);
    }
}

fn texture(ctx: &Context, paint: Paint) -> TextureHandle {
    let id = Id::new(("swatch", paint));
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let texture = ctx.load_texture("swatch", picture(paint), TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

fn picture(paint: Paint) -> ColorImage {
    let cell = match paint {
        Paint::Terrain(terrain) => Cell::new(terrain),
        Paint::Mine | Paint::NoMine => Cell::new(Terrain::Grass).with_mine(true),
    };
    let mut grid = Grid::default();
    for (east, south) in (-2..=2).flat_map(|east| (-2..=2).map(move |south| (east, south))) {
        let around = match cell.terrain() {
            Terrain::Boat => Terrain::River,
            Terrain::Road if south == 0 => Terrain::Road,
            terrain @ (Terrain::River | Terrain::DeepSea | Terrain::Swamp) => terrain,
            _ => Terrain::Grass,
        };
        if let Some(square) = SAMPLE.offset(east, south) {
            grid.set(square, around);
        }
    }
    grid.set(SAMPLE, cell);
    let camera = Camera::new(SAMPLE.centre(), Zoom::new(PIXELS), Size::square(PIXELS));
    let picture = bolo_view::render(&KnownMap::open(grid), &ObjectList::default(), &camera);
    ColorImage::from_rgba_unmultiplied([PIXELS.into(); 2], picture.rgba())
}
