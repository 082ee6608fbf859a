//! The list of pillboxes, bases and starts.

use bolo_core::map::Map;
use bolo_core::units::Square;
use bolo_editor::{Editor, Object, ObjectField, ObjectKind};
use egui::{Align2, FontId, Ui, vec2};

use super::inspector::owner_name;
use crate::{theme, ui};

/// Returns the square of an object that was double-clicked.
pub fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Square> {
    let all = Vec::from_iter(ObjectKind::ALL.into_iter().flat_map(|kind| kind.all(editor.map())));
    ui::note(ui, "Ctrl or Shift chooses several. A double click goes there.");
    if let Some(selection) = editor.selection()
        && ui.button("Choose those in the selection").clicked()
    {
        let is_inside =
            |it: &Object| it.square(editor.map()).is_some_and(|at| selection.contains(at));
        editor.choose(Vec::from_iter(all.iter().copied().filter(is_inside)));
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut place = None;
    for group in all.chunk_by(|a, b| a.kind() == b.kind()) {
        ui.horizontal(|ui| {
            ui::heading(ui, group[0].kind().plural());
            if ui.button("Choose all").clicked() {
                editor.choose(group.iter().copied());
            }
        });
        for &object in group {
            let row = ui::blank_row(ui, ui::pressable(22.0), editor.chosen().contains(&object));
            for (text, x) in columns(editor.map(), object).into_iter().zip([8.0, 34.0, 104.0]) {
                let at = row.rect.left_center() + vec2(x, 0.0);
                ui.painter().text(
                    at,
                    Align2::LEFT_CENTER,
                    text,
                    FontId::proportional(14.0),
                    theme::TEXT,
                );
            }
            if row.clicked() {
                editor.choose(after_click(
                    editor.chosen(),
                    object,
                    &all,
                    ui.input(|it| it.modifiers),
                ));
            }
            place = place.or(object.square(editor.map()).filter(|_| row.double_clicked()));
        }
    }
    place
}

/// Its number, its square, and its owner and stocks.
fn columns(map: &Map, object: Object) -> [String; 3] {
    use ObjectField::{Armour, Mines, Owner, Shells};
    let Square { x, y } = object.square(map).unwrap_or_default();
    let stocks =
        [Armour, Shells, Mines].into_iter().filter_map(|it| Some(it.get(map, object)?.to_string()));
    let details = Owner
        .get(map, object)
        .map(|it| format!("{}, {}", owner_name(it), Vec::from_iter(stocks).join(" / ")));
    [(object.index() + 1).to_string(), format!("{x}, {y}"), details.unwrap_or_default()]
}

/// Ctrl adds or removes one, and Shift adds all as far as it.
fn after_click(
    chosen: &[Object],
    clicked: Object,
    all: &[Object],
    keys: egui::Modifiers,
) -> Vec<Object> {
    let is_chosen = |object: &Object| match chosen.first() {
        Some(&first) if keys.shift => {
            (first.min(clicked)..=first.max(clicked)).contains(object) || chosen.contains(object)
        }
        _ if keys.command => chosen.contains(object) != (*object == clicked),
        _ => *object == clicked,
    };
    all.iter().copied().filter(is_chosen).collect()
}

#[test]
fn a_click_chooses_one_and_with_ctrl_or_shift_several() {
    use egui::Modifiers;
    let all = [0, 1, 2, 3].map(Object::Base);
    let after = |keys| after_click(&all[..1], all[2], &all, keys);
    assert_eq!(
        [Modifiers::NONE, Modifiers::COMMAND, Modifiers::SHIFT].map(after),
        [&all[2..3], &[all[0], all[2]], &all[..3]]
    );
}
