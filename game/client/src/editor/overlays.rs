//! What the checks found, laid over the map.

use egui::ecolor::Hsva;
use egui::{Color32, Painter, Stroke};

use super::canvas::View;
use super::desk::Desk;

pub fn problems(painter: &Painter, view: &View, desk: &Desk) {
    for square in desk.problems().iter().filter_map(|problem| problem.square()) {
        let rect = view.square(square);
        painter.circle_stroke(
            rect.center(),
            rect.width().max(12.0),
            Stroke::new(2.0_f32, Color32::RED),
        );
    }
}

/// Tints each square by the start that is first to it.
pub fn fairness(painter: &Painter, view: &View, desk: &Desk) {
    let Some(fairness) = desk.fairness() else { return };
    let (clip, mut mesh) = (painter.clip_rect(), egui::Mesh::default());
    let seen = bolo_editor::Area::between(view.square_at(clip.min), view.square_at(clip.max));
    for square in seen.squares() {
        if let Some(arrival) = fairness.nearest_start(square) {
            let hue = (arrival.start as f32 * 0.382).fract();
            let colour = Color32::from(Hsva::new(hue, 0.9, 1.0, 1.0)).gamma_multiply(0.35);
            mesh.add_colored_rect(view.square(square), colour);
        }
    }
    painter.add(mesh);
}
