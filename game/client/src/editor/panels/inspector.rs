//! The fields of the chosen pillbox, base or start.

use bolo_core::map::NEUTRAL;
use bolo_editor::{Editor, Object, ObjectField};
use egui::{ComboBox, Grid, Slider, SliderClamping, Ui};

use crate::ui;

pub fn show(ui: &mut Ui, editor: &mut Editor, object: Object) {
    let (Object::Pillbox(index) | Object::Base(index) | Object::Start(index)) = object;
    ui::heading(ui, &format!("{} {}", object.kind().name(), index + 1));
    ui.spacing_mut().slider_width = 110.0;
    Grid::new("fields").min_col_width(62.0).show(ui, |ui| {
        for &field in ObjectField::of(object.kind()) {
            let Some(value) = field.get(editor.map(), object) else { continue };
            let (label, meaning) = label_and_tooltip(field);
            ui.label(label).on_hover_text(meaning);
            match field {
                ObjectField::Owner => owner(ui, editor, object, value),
                _ => slider(ui, editor, object, field, value),
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if matches!(object, Object::Start(_)) && ui.button("Point at land").clicked() {
            editor.aim_at_land(object);
        }
        if ui.button("Delete").clicked() {
            editor.remove(object);
        }
    });
}

fn label_and_tooltip(field: ObjectField) -> (&'static str, &'static str) {
    match field {
        ObjectField::X => ("X", "Squares from the west"),
        ObjectField::Y => ("Y", "Squares from the north"),
        ObjectField::Owner => ("Owner", "Its owner when the game starts"),
        ObjectField::Armour => ("Armour", "As the game begins"),
        ObjectField::Speed => ("Reload", "Ticks between shots: lower fires faster"),
        ObjectField::Shells => ("Shells", "In stock as the game begins"),
        ObjectField::Mines => ("Mines", "In stock as the game begins"),
        ObjectField::Direction => ("Facing", "Sixteenths of a turn, anticlockwise from east"),
    }
}

fn slider(ui: &mut Ui, editor: &mut Editor, object: Object, field: ObjectField, mut value: u8) {
    // Merely looking at a value that is out of range must not change it.
    let slider = Slider::new(&mut value, field.range(object.kind()));
    let response = ui.add(slider.clamping(SliderClamping::Edits));
    if response.changed() {
        editor.slide(object, field, value);
    }
    if response.drag_stopped() || response.changed() && !response.dragged() {
        editor.release();
    }
}

fn owner(ui: &mut Ui, editor: &mut Editor, object: Object, present: u8) {
    let seats = ObjectField::Owner.range(object.kind());
    let name = |owner: u8| {
        if seats.contains(&owner) { format!("Player {}", owner + 1) } else { "Nobody".to_owned() }
    };
    ComboBox::from_id_salt("owner").width(160.0).selected_text(name(present)).show_ui(ui, |ui| {
        for owner in [NEUTRAL].into_iter().chain(seats.clone()) {
            if ui.selectable_label(owner == present, name(owner)).clicked() {
                editor.set(object, ObjectField::Owner, owner);
            }
        }
    });
}
