//! How sides are shown in the lobby and the results.

use bolo_core::ids::SideColour;
use bolo_store::settings::Settings;
use bolo_view::SideStyle;
use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::battlefield::palette;

/// A side's colour and emblem, in the player's palette.
#[derive(Clone, Copy)]
pub struct SideBadge {
    style: SideStyle,
    pub colour: Color32,
}

impl SideBadge {
    pub fn new(side: SideColour, settings: &Settings) -> Self {
        let [red, green, blue] = palette(settings).side_colour(side.into());
        Self { style: side.into(), colour: Color32::from_rgb(red, green, blue) }
    }

    pub fn paint(self, painter: &Painter, middle: Pos2) {
        let corners = self.style.emblem().corners().into_iter();
        let outline = corners.map(|(east, south)| middle + 5.5 * vec2(east, south)).collect();
        painter.add(Shape::convex_polygon(outline, self.colour, Stroke::NONE));
    }

    pub fn show(self, ui: &mut Ui) {
        let middle = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover()).0.center();
        self.paint(ui.painter(), middle);
    }
}
