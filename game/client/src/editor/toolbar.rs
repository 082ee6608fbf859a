//! The tools, the palette and the status bar.

use bolo_core::terrain::Terrain;
use bolo_core::units::Square;
use bolo_editor::{Editor, Paint, Settings, Symmetry, Transform};
use egui::{Slider, TextStyle, Ui, vec2};

use super::shortcuts::TOOLS;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) = (vec2(4.0, 4.0), vec2(6.0, 2.0));
    (spacing.interact_size.y, spacing.slider_width) = (22.0, 110.0);
    let settings = &mut editor.settings;
    group(ui, "Tool", |ui| {
        for (tool, key) in TOOLS {
            ui.selectable_value(&mut settings.tool, tool, format!("{tool:?}"))
                .on_hover_text(format!("{tool:?} ({key:?})"));
        }
    });
    ui.add(Slider::new(&mut settings.brush, Settings::BRUSHES).text("Brush"));
    ui.checkbox(&mut settings.filled, "Filled shapes");
    group(ui, "Paint", |ui| {
        for terrain in Terrain::ALL {
            ui.selectable_value(&mut settings.paint, Paint::Terrain(terrain), words(terrain));
        }
        for paint in [Paint::Mine, Paint::NoMine] {
            ui.selectable_value(&mut settings.paint, paint, words(paint));
        }
    });
    group(ui, "Symmetry", |ui| {
        for symmetry in Symmetry::ALL {
            ui.selectable_value(&mut settings.symmetry, symmetry, words(symmetry));
        }
    });
    group(ui, "Selection", |ui| {
        for transform in [Transform::FlipLeftRight, Transform::FlipTopBottom, Transform::Clockwise]
        {
            if ui.button(words(transform)).clicked() {
                editor.transform(transform);
            }
        }
    });
}

pub fn status(ui: &mut Ui, editor: &Editor, pointed: Option<Square>) {
    ui.horizontal(|ui| {
        ui.small("Wheel: zoom. Right drag: pan. Home: fit.");
        if let Some(square) = pointed {
            let terrain = words(editor.map().grid.terrain(square));
            ui.small(format!("{}, {}: {terrain}", square.x, square.y));
        }
        if let Some(refusal) = editor.refusal() {
            ui.small(refusal.to_string());
        }
    });
}

fn group(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    ui.separator();
    ui.strong(title);
    ui.horizontal_wrapped(show);
}

/// `DeepSea` as "Deep sea".
fn words(name: impl std::fmt::Debug) -> String {
    let mut words = String::new();
    for letter in format!("{name:?}").chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            words.push(letter);
        }
    }
    words
}
