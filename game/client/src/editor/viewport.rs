//! Which part of the map shows, and how large.

use bolo_core::units::{Position, Square, Wu};
use bolo_editor::{Area, Axis, Editor};
use bolo_view::{Camera, Point, Size, Zoom};
use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::renderer::MapRenderer;
use crate::controls::WheelLimiter;

/// Pixels to a square. They are whole, as the art needs.
const ZOOMS: [u16; 17] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96];
/// The least zoom after `go_to`.
const CLOSE_ZOOM: u16 = 20;

/// The editor's scroll position and zoom, and the square under the pointer.
pub struct Viewport {
    pub pointed: Option<Square>,
    pub is_painting: bool,
    pub wheel: WheelLimiter,
    /// Where `go_to` last landed, and when by egui's clock.
    pub flash: Option<(Square, f64)>,
    /// The place on the map, in squares, that shows in the middle of `rect`.
    centre: Vec2,
    rect: Rect,
    zoom: u16,
    pixels_per_point: f32,
    is_fitted: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            pointed: None,
            is_painting: false,
            wheel: WheelLimiter::default(),
            flash: None,
            centre: Vec2::ZERO,
            rect: Rect::ZERO,
            zoom: CLOSE_ZOOM,
            pixels_per_point: 1.0,
            is_fitted: false,
        }
    }
}

impl Viewport {
    pub fn fit(&mut self) {
        self.is_fitted = false;
    }

    pub fn go_to(&mut self, square: Square, now: f64) {
        (self.centre, self.zoom) = (centre_of(square), self.zoom.max(CLOSE_ZOOM));
        self.flash = Some((square, now));
    }

    /// Takes the part of the window that the map has in this frame.
    pub fn frame(&mut self, rect: Rect, pixels_per_point: f32, editor: &Editor) {
        (self.rect, self.pixels_per_point) = (rect, pixels_per_point);
        if !std::mem::replace(&mut self.is_fitted, true) {
            let usual = Area::between(Square::new(108, 108), Square::new(148, 148));
            let area = editor.map().extent().unwrap_or(usual);
            self.centre = (centre_of(area.north_west()) + centre_of(area.south_east())) / 2.0;
            let span = vec2(area.width().into(), area.height().into()) + Vec2::splat(4.0);
            let room = (rect.size() * pixels_per_point / span).min_elem().min(CLOSE_ZOOM.into());
            self.zoom = ZOOMS.into_iter().rfind(|&zoom| f32::from(zoom) <= room).unwrap_or(1);
        }
    }

    /// Points to a square.
    pub fn scale(&self) -> f32 {
        f32::from(self.zoom) / self.pixels_per_point
    }

    /// `place` is in squares from the map's corner.
    pub fn look_at(&mut self, place: Vec2) {
        self.centre = place.clamp(Vec2::ZERO, Vec2::splat(256.0));
    }

    pub fn pan(&mut self, by: Vec2) {
        self.look_at(self.centre - by / self.scale());
    }

    /// Zooms in or out by one step, about the point `about` or else the centre.
    pub fn zoom(&mut self, is_nearer: bool, about: Option<Pos2>) {
        let (before, mut zooms) = (self.scale(), ZOOMS.into_iter());
        let next = if is_nearer {
            zooms.find(|&z| z > self.zoom)
        } else {
            zooms.rfind(|&z| z < self.zoom)
        };
        self.zoom = next.unwrap_or(self.zoom);
        let arm = about.map_or(Vec2::ZERO, |about| about - self.rect.center());
        self.look_at(self.centre + arm * (1.0 / before - 1.0 / self.scale()));
    }

    /// The square at `point`, or the nearest one if that is off the map.
    pub fn square_at(&self, point: Pos2) -> Square {
        let place = (point - self.origin()) / self.scale();
        Square::new(place.x as u8, place.y as u8)
    }

    pub fn axis_at(&self, point: Pos2) -> Axis {
        Axis::near(((point - self.origin()) / self.scale() - Vec2::splat(0.5)).into())
    }

    pub fn axis(&self, axis: Axis) -> Pos2 {
        self.origin() + (Vec2::from(axis.place()) + Vec2::splat(0.5)) * self.scale()
    }

    pub fn square(&self, square: Square) -> Rect {
        let centre = self.origin() + centre_of(square) * self.scale();
        Rect::from_center_size(centre, Vec2::splat(self.scale()))
    }

    pub fn area(&self, area: Area) -> Rect {
        self.square(area.north_west()).union(self.square(area.south_east()))
    }

    pub fn seen(&self) -> Area {
        Area::between(self.square_at(self.rect.min), self.square_at(self.rect.max))
    }

    pub fn has_art(&self) -> bool {
        Zoom::new(self.zoom).pixels_per_square() == self.zoom
    }

    pub fn paint(&self, painter: &Painter, renderer: &mut MapRenderer, editor: &Editor) {
        if self.has_art() {
            let (corner, size) = self.in_pixels();
            let wu = |squares: f32| Wu::squares(squares.into()).0;
            let centre = self.centre_pixel() / f32::from(self.zoom);
            let centre = Position { x: wu(centre.x), y: wu(centre.y) };
            let size = Size { width: size.x as u16, height: size.y as u16 };
            let corner = Point { x: corner.x as i32, y: corner.y as i32 };
            renderer.draw(editor.map(), &Camera::new(centre, Zoom::new(self.zoom), size), corner);
            let mut plain = egui::Mesh::with_texture(renderer.plain(painter.ctx(), editor));
            for run in rows_of(renderer.unpainted()) {
                let [from, to] =
                    [run.north_west(), run.south_east()].map(|it| centre_of(it).to_pos2());
                plain.add_rect_with_uv(
                    self.area(run),
                    Rect::from_min_max(from, to).expand(0.5) / 256.0,
                    Color32::WHITE,
                );
                painter.ctx().request_repaint();
            }
            painter.add(plain);
        } else {
            let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let texture = renderer.plain(painter.ctx(), editor);
            painter.image(texture, self.area(Area::WHOLE), all, Color32::WHITE);
        }
    }

    /// Where the map's corner is, rounded as the camera rounds it, so that overlays meet the art.
    fn origin(&self) -> Pos2 {
        let (corner, size) = self.in_pixels();
        (corner + (size / 2.0).floor() - self.centre_pixel()) / self.pixels_per_point
    }

    fn centre_pixel(&self) -> Vec2 {
        (self.centre * f32::from(self.zoom)).round()
    }

    fn in_pixels(&self) -> (Pos2, Vec2) {
        let rect = self.rect * self.pixels_per_point;
        (rect.min.floor(), rect.max.ceil() - rect.min.floor())
    }
}

pub fn centre_of(square: Square) -> Vec2 {
    vec2(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5)
}

/// Joins squares that follow each other along a row, so that they can be drawn as one.
pub fn rows_of(squares: &[Square]) -> impl Iterator<Item = Area> {
    let runs = squares.chunk_by(|a, b| a.offset(1, 0) == Some(*b));
    runs.filter_map(|run| Some(Area::between(*run.first()?, *run.last()?)))
}
