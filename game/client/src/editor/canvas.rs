//! The map in plain colours, and what lies over it.

use bolo_core::units::Square;
use bolo_editor::{Area, Editor, Revision};
use egui::{Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Stroke, StrokeKind};
use egui::{TextureHandle, TextureOptions, Vec2, pos2, vec2};

#[derive(Default)]
pub struct View {
    pub pointed: Option<Square>,
    pub is_painting: bool,
    pub shows_fairness: bool,
    /// The place on the map, in squares, that shows at `middle`.
    centre: Vec2,
    middle: Pos2,
    /// Points to a square.
    scale: f32,
    is_fitted: bool,
    picture: Option<(Revision, TextureHandle)>,
}

impl View {
    pub fn fit(&mut self) {
        (self.is_fitted, self.picture) = (false, None);
    }

    pub fn go_to(&mut self, square: Square) {
        (self.centre, self.scale) = (centre_of(square), self.scale.max(20.0));
    }

    pub fn frame(&mut self, rect: Rect, editor: &Editor) {
        self.middle = rect.center();
        if !std::mem::replace(&mut self.is_fitted, true) {
            let usual = Area::between(Square::new(104, 104), Square::new(152, 152));
            let area = Area::used_by(editor.map()).unwrap_or(usual);
            self.centre = (centre_of(area.north_west()) + centre_of(area.south_east())) / 2.0;
            let span = f32::from(area.width().max(area.height()) + 8);
            self.scale = (rect.size().min_elem() / span).max(1.0);
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre = (self.centre - by / self.scale).clamp(Vec2::ZERO, Vec2::splat(256.0));
    }

    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        let scale = (self.scale * factor).clamp(2.0, 64.0);
        self.centre += (about - self.middle) * (1.0 / self.scale - 1.0 / scale);
        self.scale = scale;
    }

    /// The nearest one, for a point that is off the map.
    pub fn square_at(&self, point: Pos2) -> Square {
        let place = self.centre + (point - self.middle) / self.scale;
        Square::new(place.x as u8, place.y as u8)
    }

    pub fn square(&self, square: Square) -> Rect {
        let centre = self.middle + (centre_of(square) - self.centre) * self.scale;
        Rect::from_center_size(centre, Vec2::splat(self.scale))
    }

    fn area(&self, area: Area) -> Rect {
        self.square(area.north_west()).union(self.square(area.south_east()))
    }

    pub fn paint(&mut self, painter: &Painter, editor: &Editor) {
        let (map, revision) = (editor.map(), editor.revision());
        if editor.is_dragging() || self.picture.as_ref().is_none_or(|it| it.0 != revision) {
            let mut image = ColorImage::new([256, 256], Color32::BLACK);
            for square in Area::WHOLE.squares() {
                let [r, g, b] = bolo_view::terrain_colour(map.grid.terrain(square));
                let is_mined = map.grid.cell(square).is_mined();
                image[(usize::from(square.x), usize::from(square.y))] =
                    if is_mined { Color32::DARK_RED } else { Color32::from_rgb(r, g, b) };
            }
            let texture = painter.ctx().load_texture("map", image, TextureOptions::NEAREST);
            self.picture = Some((revision, texture));
        }
        if let Some((_, texture)) = &self.picture {
            let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), self.area(Area::WHOLE), all, Color32::WHITE);
        }
        let outline = |rect: Rect, colour: Color32| {
            painter.rect_stroke(rect, 0.0, Stroke::new(1.0_f32, colour), StrokeKind::Inside);
        };
        let badge = |square: Square, index: usize, rounding: f32, colour: Color32| {
            let rect = self.square(square).expand((14.0 - self.scale).max(0.0) / 2.0);
            painter.rect_filled(rect, rounding, colour);
            let font = FontId::proportional(11.0);
            painter.text(rect.center(), Align2::CENTER_CENTER, index + 1, font, Color32::BLACK);
        };
        outline(self.area(Area::PLAYABLE), Color32::LIGHT_RED);
        for (index, base) in map.bases.iter().enumerate() {
            badge(base.square, index, 0.0, Color32::GOLD);
        }
        for (index, pillbox) in map.pillboxes.iter().enumerate() {
            badge(pillbox.square, index, 32.0, Color32::ORANGE);
        }
        for (index, start) in map.starts.iter().enumerate() {
            let way = Vec2::angled(-f32::from(start.direction) * std::f32::consts::TAU / 16.0);
            let from = self.square(start.square).center();
            painter.arrow(from, way * self.scale.max(18.0), Stroke::new(2.0_f32, Color32::WHITE));
            badge(start.square, index, 32.0, Color32::WHITE);
        }
        if let Some(area) = editor.selection() {
            outline(self.area(area), Color32::YELLOW);
        }
        for square in self.pointed.into_iter().flat_map(|it| editor.settings.footprint(it)) {
            for image in editor.settings.symmetry.images(square) {
                painter.rect_filled(self.square(image), 0.0, Color32::from_white_alpha(70));
            }
        }
    }
}

fn centre_of(square: Square) -> Vec2 {
    vec2(f32::from(square.x) + 0.5, f32::from(square.y) + 0.5)
}
