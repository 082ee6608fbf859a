//! The symmetry's axis, what breaks it, and mending it.

use bolo_core::units::Square;
use bolo_editor::{Asymmetry, Axis, Editor, Part, Symmetry, SymmetryKind};
use egui::{Button, DragValue, Ui};

use super::{list_item, value_row};
use crate::editor::shortcuts::EditorCommand;
use crate::ui;

/// Returns the squares of the line that was clicked.
pub fn show(ui: &mut Ui, editor: &mut Editor, asymmetry: &Asymmetry) -> Vec<Square> {
    let kind = editor.settings.symmetry.kind();
    ui.horizontal(|ui| {
        ui.label(EditorCommand::SetSymmetry(kind).name());
        if ui.button("Find").on_hover_text("Take up the map's own symmetry").clicked() {
            editor.find_symmetry();
        }
    });
    if kind == SymmetryKind::None {
        ui::note(
            ui,
            "Choose a symmetry on the left to draw with it, or to copy one part of the map over the rest.",
        );
        return Vec::new();
    }
    ui.horizontal(|ui| show_axis(ui, &mut editor.settings.symmetry));
    if asymmetry.is_empty() {
        ui::note(ui, "Nothing breaks the symmetry.");
        return Vec::new();
    }
    let mut places = Vec::new();
    for (name, squares) in [
        ("Squares that break it", &asymmetry.squares),
        ("Objects that break it", &asymmetry.objects),
    ] {
        if !squares.is_empty()
            && list_item(ui, |ui| value_row(ui, name, &squares.len().to_string()))
        {
            places.clone_from(squares);
        }
    }
    ui::heading(ui, "Mend it by copying the");
    for row in Part::of(kind).chunks(2) {
        ui.horizontal(|ui| {
            for &part in row {
                if ui.add_sized([132.0, ui::pressable(26.0)], Button::new(name(part))).clicked() {
                    editor.mend_symmetry(part);
                }
            }
        });
    }
    places
}

fn show_axis(ui: &mut Ui, symmetry: &mut Symmetry) {
    let (kind, mut place) = (symmetry.kind(), symmetry.axis().place());
    ui::note(ui, "Axis");
    let used = [kind != SymmetryKind::TopBottom, kind != SymmetryKind::LeftRight];
    for ((value, name), _) in place.iter_mut().zip(["x ", "y "]).zip(used).filter(|it| it.1) {
        let field =
            DragValue::new(value).range(0.0..=255.0).speed(0.5).max_decimals(1).prefix(name);
        ui.add(field.update_while_editing(false))
            .on_hover_text("Drag it or type it. 127.5 is between two squares.");
    }
    *symmetry = Symmetry::new(kind, Axis::near(place));
}

fn name(part: Part) -> &'static str {
    match part {
        Part::North => "Top half",
        Part::South => "Bottom half",
        Part::West => "Left half",
        Part::East => "Right half",
        Part::NorthWest => "Top left",
        Part::NorthEast => "Top right",
        Part::SouthWest => "Bottom left",
        Part::SouthEast => "Bottom right",
    }
}
