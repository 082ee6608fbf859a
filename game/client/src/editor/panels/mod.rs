//! The top bar and the side panel, and the checks that fill it.

mod background;
mod fairness;
mod inspector;
mod menu;
mod problems;
mod statistics;

use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::units::Square;
use bolo_editor::fairness::Fairness;
use bolo_editor::problems::Problem;
use bolo_editor::{Editor, Statistics};
use egui::{
    Align, FontId, Frame, Layout, RichText, ScrollArea, Sense, TextStyle, Ui, UiBuilder, vec2,
};

pub use self::background::BackgroundJob;
pub use self::fairness::verdict;
pub use self::menu::{MenuChoice, menu};
pub use self::problems::why_unplayable;
use crate::theme;
use crate::ui;

/// A map's problems, fairness and statistics, computed in the background.
pub struct MapAnalysis {
    pub problems: Vec<Problem>,
    pub fairness: Fairness,
    statistics: Statistics,
}

impl MapAnalysis {
    pub fn of((map, rules): &(Map, Rules)) -> Self {
        let problems = bolo_editor::problems::find(map);
        Self { problems, fairness: Fairness::of(map, rules), statistics: Statistics::of(map) }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Problems,
    Fairness,
    Statistics,
}

#[derive(Default)]
pub struct SidePanel {
    tab: Tab,
}

impl SidePanel {
    /// Returns the square that the user wants to see.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (editor, rules): (&mut Editor, &mut Rules),
        analysis: Option<&MapAnalysis>,
    ) -> Option<Square> {
        let scroll = ScrollArea::vertical().id_salt("side panel").auto_shrink(false);
        scroll.show(ui, |ui| self.contents(ui, (editor, rules), analysis)).inner
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        (editor, rules): (&mut Editor, &mut Rules),
        analysis: Option<&MapAnalysis>,
    ) -> Option<Square> {
        compact(ui);
        if let Some(object) = editor.chosen() {
            inspector::show(ui, editor, object);
            ui.separator();
        }
        let problems = match analysis.map_or(0, |analysis| analysis.problems.len()) {
            0 => "Problems".to_owned(),
            count => format!("Problems {count}"),
        };
        let tabs = [
            (Tab::Problems, problems.as_str()),
            (Tab::Fairness, "Fairness"),
            (Tab::Statistics, "Statistics"),
        ];
        ui::choice(ui, &mut self.tab, &tabs);
        let analysis = analysis?;
        match self.tab {
            Tab::Problems => problems::show(ui, editor, &analysis.problems),
            Tab::Fairness => fairness::show(ui, editor.map(), rules, &analysis.fairness),
            Tab::Statistics => {
                statistics::show(ui, &analysis.statistics);
                None
            }
        }
    }
}

fn compact(ui: &mut Ui) {
    let style = ui.style_mut();
    style.text_styles.insert(TextStyle::Body, FontId::proportional(15.0));
    style.text_styles.insert(TextStyle::Button, theme::bold(14.0));
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(6.0, 3.0);
    style.spacing.interact_size.y = 22.0;
}

/// A name on the left, and its value on the right.
fn value_row(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal(|ui| {
        ui::note(ui, name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(value).font(theme::bold(15.0)));
        });
    });
}

/// A box in a list. Returns whether it was clicked, other than on a button inside it.
fn list_item(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let is_highlighted = ui.response().hovered() || ui.response().has_focus();
        let frame = Frame::new().fill(if is_highlighted { theme::FAINT } else { theme::INSET });
        frame.corner_radius(theme::CORNER).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
    shown.response.clicked()
}
