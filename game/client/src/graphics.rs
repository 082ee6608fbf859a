//! Draws textures and rectangles in the window, pixel for pixel.
//!
//! macroquad counts in points, which on a dense display are larger than pixels. The rest of the
//! crate counts in pixels alone.

use std::cell::Cell;

use bolo_view::{Point, Rect, Size};
use macroquad::prelude::{self as quad, Color, DrawTextureParams, FilterMode, Texture2D};

use crate::meter;

thread_local! {
    static IS_HIDDEN: Cell<bool> = const { Cell::new(false) };
}

/// While nobody can see the window, no pictures are drawn.
pub fn set_hidden(is_hidden: bool) {
    IS_HIDDEN.set(is_hidden);
}

pub fn is_hidden() -> bool {
    IS_HIDDEN.get()
}

pub fn size() -> Size {
    let (width, height) = macroquad::miniquad::window::screen_size();
    Size { width: width as u16, height: height as u16 }
}

/// A texture from four bytes a pixel, not premultiplied.
pub fn texture(size: Size, rgba: &[u8]) -> Texture2D {
    meter::in_driver(|| {
        let texture = Texture2D::from_rgba8(size.width, size.height, rgba);
        texture.set_filter(FilterMode::Nearest);
        texture
    })
}

pub fn draw(texture: &Texture2D, part: Rect, at: Point, opacity: f32) {
    if is_hidden() {
        return;
    }
    let to = points(Rect { corner: at, size: part.size }, quad::screen_dpi_scale());
    let source = Some(points(part, 1.0));
    let params = DrawTextureParams { dest_size: Some(to.size()), source, ..Default::default() };
    quad::draw_texture_ex(texture, to.x, to.y, quad::WHITE.with_alpha(opacity), params);
}

/// The whole of `texture`, stretched over `to`.
pub fn stretch(texture: &Texture2D, to: Rect) {
    if is_hidden() {
        return;
    }
    let to = points(to, quad::screen_dpi_scale());
    let params = DrawTextureParams { dest_size: Some(to.size()), ..Default::default() };
    quad::draw_texture_ex(texture, to.x, to.y, quad::WHITE, params);
}

/// A `part` of `texture`, in texels that need not be whole, stretched over `to`.
pub fn stretch_part(texture: &Texture2D, part: quad::Rect, to: Rect) {
    if is_hidden() {
        return;
    }
    let to = points(to, quad::screen_dpi_scale());
    let (source, dest_size) = (Some(part), Some(to.size()));
    let params = DrawTextureParams { dest_size, source, ..Default::default() };
    quad::draw_texture_ex(texture, to.x, to.y, quad::WHITE, params);
}

/// `width` is in points.
pub fn line(from: Point, to: Point, width: f32, colour: Color) {
    let [x, y, end_x, end_y] =
        [from.x, from.y, to.x, to.y].map(|it| it as f32 / quad::screen_dpi_scale());
    quad::draw_line(x, y, end_x, end_y, width, colour);
}

pub fn outline(rect: Rect, colour: Color) {
    let quad::Rect { x, y, w, h } = points(rect, quad::screen_dpi_scale());
    quad::draw_rectangle_lines(x, y, w, h, 2.0, colour);
}

pub fn tint(rect: Rect, colour: Color) {
    let quad::Rect { x, y, w, h } = points(rect, quad::screen_dpi_scale());
    quad::draw_rectangle(x, y, w, h, colour);
}

fn points(Rect { corner, size }: Rect, pixels_per_point: f32) -> quad::Rect {
    let pixels = [corner.x as f32, corner.y as f32, size.width.into(), size.height.into()];
    let [x, y, w, h] = pixels.map(|pixels| pixels / pixels_per_point);
    quad::Rect { x, y, w, h }
}
