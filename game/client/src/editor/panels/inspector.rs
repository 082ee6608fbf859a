//! The fields of the chosen pillboxes, bases or starts.

use bolo_core::map::NEUTRAL;
use bolo_editor::{Editor, Object, ObjectField, ObjectKind};
use egui::{ComboBox, Grid, Slider, SliderClamping, Ui};

use crate::ui;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let chosen = editor.chosen().to_vec();
    let Some(&first) = chosen.first() else { return };
    ui.horizontal(|ui| match chosen.len() {
        1 => show_number(ui, editor, first),
        count => ui::heading(ui, &format!("{count} objects")),
    });
    ui.spacing_mut().slider_width = 100.0;
    Grid::new("fields").min_col_width(62.0).show(ui, |ui| {
        for field in ObjectField::shared_by(&chosen) {
            let Some(value) = field.get(editor.map(), first) else { continue };
            let is_mixed = chosen.iter().any(|&it| field.get(editor.map(), it) != Some(value));
            let (label, meaning) = label_and_tooltip(field);
            ui.label(label).on_hover_text(meaning);
            match field {
                ObjectField::Owner => owner(ui, editor, (!is_mixed).then_some(value)),
                _ => slider(ui, editor, first, field, value, is_mixed),
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if chosen.iter().all(|it| it.kind() == ObjectKind::Start)
            && ui.button("Point at land").clicked()
        {
            editor.aim_at_land();
        }
        if ui.button("Delete").clicked() {
            editor.delete();
        }
    });
}

fn show_number(ui: &mut Ui, editor: &mut Editor, object: Object) {
    ui::heading(ui, object.kind().name());
    let list = ComboBox::from_id_salt("number")
        .width(50.0)
        .selected_text((object.index() + 1).to_string());
    let list = list.show_ui(ui, |ui| {
        for index in 0..object.kind().count(editor.map()) {
            if ui.selectable_label(index == object.index(), (index + 1).to_string()).clicked() {
                editor.renumber(object, index);
            }
        }
    });
    ui::tooltip(&list.response, "Give it another number");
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

fn slider(
    ui: &mut Ui,
    editor: &mut Editor,
    object: Object,
    field: ObjectField,
    mut value: u8,
    is_mixed: bool,
) {
    // Merely looking at a value that is out of range must not change it.
    let slider = Slider::new(&mut value, field.range(object.kind())).text(if is_mixed {
        "mixed"
    } else {
        ""
    });
    let response = ui.add(slider.clamping(SliderClamping::Edits));
    if response.changed() {
        editor.slide(field, value);
    }
    if response.drag_stopped() || response.changed() && !response.dragged() {
        editor.release();
    }
}

/// `present` is none if they have different owners.
fn owner(ui: &mut Ui, editor: &mut Editor, present: Option<u8>) {
    let list = ComboBox::from_id_salt("owner").width(160.0);
    list.selected_text(present.map_or("Mixed".to_owned(), owner_name)).show_ui(ui, |ui| {
        for owner in [NEUTRAL].into_iter().chain(ObjectField::Owner.range(ObjectKind::Base)) {
            if ui.selectable_label(Some(owner) == present, owner_name(owner)).clicked() {
                editor.set(ObjectField::Owner, owner);
            }
        }
    });
}

pub fn owner_name(owner: u8) -> String {
    let is_seat = ObjectField::Owner.range(ObjectKind::Base).contains(&owner);
    if is_seat { format!("Player {}", owner + 1) } else { "Nobody".to_owned() }
}
