//! The land in small, with a frame round what the canvas shows.

use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_editor::{Area, Editor};
use egui::emath::RectTransform;
use egui::{Color32, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::overlays;
use super::renderer::MapRenderer;
use super::viewport::{Viewport, centre_of};

const HEIGHT: f32 = 160.0;
/// The sea shown round the land, in squares.
const MARGIN: f32 = 8.0;

pub fn show(ui: &mut Ui, viewport: &mut Viewport, renderer: &mut MapRenderer, editor: &Editor) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let squares = |area: Area| {
        let [from, to] = [area.north_west(), area.south_east()].map(|it| centre_of(it).to_pos2());
        Rect::from_min_max(from, to).expand(0.5)
    };
    let land = squares(editor.map().extent().unwrap_or(Area::PLAYABLE)).expand(MARGIN);
    let scale = (response.rect.size() / land.size()).min_elem();
    let shown = Rect::from_center_size(land.center(), response.rect.size() / scale);
    let to_screen = RectTransform::from_to(shown, response.rect);
    if let Some(at) = response.interact_pointer_pos() {
        viewport.look_at((to_screen.inverse() * response.rect.clamp(at)).to_vec2());
    }

    let [r, g, b] = bolo_view::terrain_colour(Terrain::DeepSea);
    painter.rect_filled(response.rect, 0.0, Color32::from_rgb(r, g, b));
    let whole = to_screen.transform_rect(squares(Area::WHOLE));
    let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(renderer.plain(ui.ctx(), editor), whole, all, Color32::WHITE);
    let dot = |square: Square| to_screen * centre_of(square).to_pos2();
    for (square, _, colour) in overlays::objects(editor.map()) {
        painter.rect_filled(Rect::from_center_size(dot(square), Vec2::splat(3.0)), 0.0, colour);
    }
    let seen = to_screen.transform_rect(squares(viewport.seen())).intersect(response.rect);
    painter.rect_stroke(seen, 0.0, Stroke::new(1.5_f32, Color32::WHITE), StrokeKind::Inside);
}
