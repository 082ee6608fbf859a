//! How friend and enemy are shown.

use bolo_core::allegiance::Allegiance;
use bolo_store::settings::Settings;
use bolo_view::Palette;
use egui::{Color32, Rect, Sense, Ui, Vec2};

pub fn colour(allegiance: Allegiance, settings: &Settings) -> Color32 {
    let palette = if settings.colour_blind { Palette::ColourBlind } else { Palette::Usual };
    let [red, green, blue] = palette.colour(allegiance);
    Color32::from_rgb(red, green, blue)
}

/// As in the status panels: a ring for oneself, a disc for a friend, a square for an enemy.
pub fn badge(ui: &mut Ui, allegiance: Allegiance, settings: &Settings) {
    let middle = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover()).0.center();
    let (painter, colour) = (ui.painter(), colour(allegiance, settings));
    match allegiance {
        Allegiance::Own => painter.circle_stroke(middle, 5.0, (2.5, colour)),
        Allegiance::Ally => painter.circle_filled(middle, 6.0, colour),
        Allegiance::Enemy | Allegiance::Neutral => {
            painter.rect_filled(Rect::from_center_size(middle, Vec2::splat(11.0)), 1, colour)
        }
    };
}
