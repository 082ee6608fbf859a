//! Travel times from the starts to the bases.

use bolo_core::map::Map;
use bolo_core::rules::{Preset, Rules};
use bolo_core::units::{Square, Ticks};
use bolo_editor::fairness::{Fairness, Trip};
use bolo_text::InWords;
use egui::{ComboBox, RichText, Ui};

use super::{list_item, value_row};
use crate::theme;
use crate::ui;

pub fn show(ui: &mut Ui, map: &Map, rules: &mut Rules, fairness: &Fairness) -> Option<Square> {
    let mut place = None;
    ui.horizontal(|ui| {
        ui::note(ui, "Rules");
        let list =
            ComboBox::from_id_salt("rules").selected_text(rules.in_words()).show_ui(ui, |ui| {
                for preset in Preset::ALL.map(Preset::rules) {
                    ui.selectable_value(rules, preset, preset.in_words());
                }
            });
        ui::tooltip(&list.response, "Those last chosen for a game. Playtests use them too.");
    });
    ui::note(ui, &verdict(fairness));
    let unreachable = fairness.unreachable_bases().iter();
    for (index, base) in unreachable.filter_map(|&index| Some((index, map.bases.get(index)?))) {
        let Square { x, y } = base.square;
        let line = format!("No start can reach base {} at ({x}, {y}).", index + 1);
        if list_item(ui, |ui| drop(ui.label(RichText::new(line).size(14.0).color(theme::ERROR)))) {
            place = Some(base.square);
        }
    }
    for (index, start) in map.starts.iter().enumerate() {
        let trips = fairness.nearest_bases(index);
        let leg = |trip: &Trip| format!("base {}: {}", trip.base + 1, seconds(trip.time));
        let is_clicked = list_item(ui, |ui| {
            let first = trips.first().map_or("reaches no base".to_owned(), leg);
            value_row(ui, &format!("Start {}", index + 1), &first);
            if let [_, later @ ..] = trips
                && !later.is_empty()
            {
                let later = later.iter().map(leg).collect::<Vec<_>>().join(", ");
                ui.label(RichText::new(format!("then {later}")).size(13.0).color(theme::MUTED));
            }
        });
        place = place.or(is_clicked.then_some(start.square));
    }
    place
}

pub fn verdict(fairness: &Fairness) -> String {
    let Some(spread) = fairness.spread() else {
        return "Travel times show once a start can reach a base.".to_owned();
    };
    let word = if fairness.is_even() { "Even" } else { "Uneven" };
    format!("{word}: the slowest start reaches a base {} after the quickest.", seconds(spread))
}

fn seconds(time: Ticks) -> String {
    format!("{:.1} s", time / Ticks::seconds(1.0))
}
