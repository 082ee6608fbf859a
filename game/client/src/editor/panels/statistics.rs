//! What the map holds, in figures.

use bolo_editor::{MAX_OBJECTS_PER_KIND, Paint, Statistics};
use egui::Ui;

use super::value_row;
use crate::editor::shortcuts::EditorCommand;
use crate::ui;

pub fn show(ui: &mut Ui, statistics: &Statistics) {
    let &Statistics { pillboxes, bases, starts, land, mines, extent, .. } = statistics;
    for (name, count) in [("Pillboxes", pillboxes), ("Bases", bases), ("Starts", starts)] {
        value_row(ui, name, &format!("{count} of {MAX_OBJECTS_PER_KIND}"));
    }
    value_row(ui, "Mines", &mines.to_string());
    value_row(ui, "Squares of land", &land.to_string());
    if let Some(extent) = extent {
        value_row(ui, "Size", &format!("{} \u{d7} {}", extent.width(), extent.height()));
    }
    ui.add_space(6.0);
    ui::heading(ui, "Squares of terrain");
    for &(terrain, count) in statistics.terrain.iter().filter(|(_, count)| *count > 0) {
        value_row(ui, EditorCommand::SetPaint(Paint::Terrain(terrain)).name(), &count.to_string());
    }
}
