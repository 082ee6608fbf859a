//! The mark of a game that needs a password. The typeface has none.

use egui::{Color32, Painter, Pos2, Rect, Sense, StrokeKind, Ui, vec2};

pub fn paint(painter: &Painter, centre: Pos2, ink: Color32) {
    let shackle = Rect::from_center_size(centre - vec2(0.0, 2.0), vec2(10.0, 13.0));
    painter.rect_stroke(shackle, 5, (2.0, ink), StrokeKind::Inside);
    painter.rect_filled(Rect::from_center_size(centre + vec2(0.0, 3.0), vec2(14.0, 10.0)), 2, ink);
}

pub fn show(ui: &mut Ui, ink: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
    paint(ui.painter(), rect.center(), ink);
}
