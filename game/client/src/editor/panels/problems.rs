//! The list of what is wrong with the map.

use bolo_core::map::Map;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_editor::problems::{Problem, Severity, mend_level};
use egui::{Button, RichText, Ui};

use super::list_item;
use crate::theme;
use crate::ui;

/// Returns the squares of the problem that was clicked.
pub fn show(ui: &mut Ui, editor: &mut Editor, problems: &[Problem]) -> Vec<Square> {
    if problems.is_empty() {
        ui::note(ui, "Nothing is wrong with this map.");
    }
    let (mut places, mut to_mend) = (Vec::new(), None);
    if problems.iter().any(Problem::can_be_mended) {
        let button = ui.add_sized([ui.available_width(), 26.0], Button::new("Mend all"));
        to_mend = button.on_hover_text("Applies every obvious fix").clicked().then_some(problems);
    }
    for problem in problems {
        let colour = if problem.severity == Severity::Error { theme::ERROR } else { theme::GOLD };
        let is_clicked = list_item(ui, |ui| {
            ui.label(RichText::new(problem.to_string()).size(14.0).color(colour));
            if problem.can_be_mended() && ui.button("Mend").clicked() {
                to_mend = Some(std::slice::from_ref(problem));
            }
        });
        if is_clicked {
            places = problem.squares().to_vec();
        }
    }
    if let Some(problems) = to_mend {
        let extent = editor.map().extent();
        editor.replace(mend_level(editor.level(), problems));
        // A map that has been centred has taken its axis along.
        if editor.map().extent() != extent {
            editor.find_symmetry();
        }
    }
    places
}

/// What keeps the map from being played. A game fixes lesser problems by itself.
pub fn why_unplayable(map: &Map) -> Option<String> {
    let lack = match (map.bases.is_empty(), map.starts.is_empty()) {
        (true, true) => "a base on land, and a start in deep sea",
        (true, false) => "a base to fight for",
        (false, true) => "a start in deep sea",
        (false, false) => return map.write().err().map(|error| error.to_string()),
    };
    Some(format!("it needs {lack}"))
}

#[test]
fn a_map_is_played_only_with_a_base_and_a_start() {
    let mut map = bolo_store::maps::load(bolo_store::maps::DEFAULT.as_ref()).unwrap();
    assert_eq!(why_unplayable(&map), None);
    map.starts.clear();
    assert_eq!(why_unplayable(&map).unwrap(), "it needs a start in deep sea");
}
