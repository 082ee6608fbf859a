//! Travel times from the starts to the bases.

use bolo_core::ids::TeamId;
use bolo_core::map::Map;
use bolo_core::rules::Preset;
use bolo_core::units::{Square, Ticks};
use bolo_editor::fairness::{Fairness, TeamShare, TeamShares, Trip};
use bolo_text::InWords;
use bolo_view::Palette;
use egui::{Color32, ComboBox, RichText, Ui};

use super::{Assumptions, MapAnalysis, list_item, value_row};
use crate::theme;
use crate::ui;

pub fn show(
    ui: &mut Ui,
    map: &Map,
    assumed: &mut Assumptions,
    analysis: &MapAnalysis,
) -> Option<Square> {
    let (Assumptions { rules, teams, are_teams_set_by_mode }, fairness) =
        (assumed, &analysis.fairness);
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
    ui.horizontal(|ui| {
        ui::note(ui, "Teams");
        ui.add_enabled_ui(!*are_teams_set_by_mode, |ui| {
            ui::choice(ui, teams, &[(0, "None"), (2, "2"), (3, "3"), (4, "4")])
        })
        .response
        .on_disabled_hover_text("The map's mode sets them.");
    });
    if let Some(shares) = &analysis.teams {
        show_teams(ui, shares);
    }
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

fn show_teams(ui: &mut Ui, shares: &TeamShares) {
    let verdict = if shares.is_even() {
        "Even: each team is first to as much."
    } else {
        "Uneven: one team is first to more."
    };
    ui::note(ui, verdict);
    for (index, share) in shares.teams.iter().enumerate() {
        let TeamShare { starts, bases, pillboxes, land, first_base } = share;
        let name = TeamId::new(index as u8).map(|it| it.colour().in_words()).unwrap_or_default();
        let starts = Vec::from_iter(starts.iter().map(|it| (it + 1).to_string())).join(", ");
        list_item(ui, |ui| {
            ui.label(RichText::new(format!("{name}: starts {starts}")).color(team_colour(index)));
            value_row(ui, "Bases, pillboxes", &format!("{}, {}", bases.len(), pillboxes.len()));
            value_row(ui, "Squares of land", &land.to_string());
            value_row(ui, "First base in", &first_base.map_or("never".to_owned(), seconds));
        });
    }
}

pub fn team_colour(index: usize) -> Color32 {
    let side = TeamId::new(index as u8).unwrap_or_default().colour();
    let [red, green, blue] = Palette::default().side_colour(side.into());
    Color32::from_rgb(red, green, blue)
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
