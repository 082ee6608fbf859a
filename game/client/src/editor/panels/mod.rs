//! The top bar and the side panel, and the checks that fill it.

mod analysis;
mod background;
mod fairness;
mod inspector;
mod menu;
mod mode;
mod objects;
mod problems;
mod statistics;
mod symmetry;

use bolo_core::units::Square;
use bolo_editor::Editor;
use egui::{
    Align, Button, FontId, Frame, Layout, RichText, ScrollArea, Sense, TextStyle, Ui, UiBuilder,
    vec2,
};

pub use self::analysis::{AnalysisInput, Assumptions, MapAnalysis};
pub use self::background::BackgroundJob;
pub use self::fairness::{team_colour, verdict};
pub use self::menu::{MenuChoice, menu};
pub use self::problems::why_unplayable;
use super::files::FileManager;
use crate::theme;
use crate::ui;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Problems,
    Symmetry,
    Fairness,
    Objects,
    Mode,
    Statistics,
}

/// What the side panel shows and changes.
pub struct Subject<'a> {
    pub editor: &'a mut Editor,
    pub files: &'a mut FileManager,
    pub assumed: &'a mut Assumptions,
}

#[derive(Default)]
pub struct SidePanel {
    pub tab: Tab,
    mode: mode::ModeTab,
    /// How often a line that is about several squares has been clicked, so that each click shows the next.
    visits: usize,
}

impl SidePanel {
    /// Returns the square that the user wants to see.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        analysis: Option<&MapAnalysis>,
    ) -> Option<Square> {
        let Subject { editor, files, assumed } = subject;
        compact(ui);
        self.mode.watch_script(ui.ctx(), files, assumed);
        self.show_tabs(ui, analysis);
        // At the foot, so that choosing an object does not move the list that it was chosen from.
        if !editor.chosen().is_empty() {
            let inspector = egui::TopBottomPanel::bottom("inspector");
            inspector
                .frame(Frame::NONE.inner_margin(vec2(0.0, 6.0)))
                .show_inside(ui, |ui| inspector::show(ui, editor));
        }
        let scroll =
            ScrollArea::vertical().id_salt(("side panel", self.tab as u8)).auto_shrink(false);
        let squares = scroll.show(ui, |ui| match (self.tab, analysis) {
            (Tab::Objects, _) => Vec::from_iter(objects::show(ui, editor)),
            (Tab::Mode, _) => Vec::from_iter(self.mode.show(ui, editor, files)),
            (Tab::Problems, Some(it)) => problems::show(ui, editor, &it.problems),
            (Tab::Symmetry, Some(it)) => symmetry::show(ui, editor, &it.asymmetry),
            (Tab::Fairness, Some(it)) => {
                Vec::from_iter(fairness::show(ui, editor.map(), assumed, it))
            }
            (Tab::Statistics, Some(it)) => {
                statistics::show(ui, &it.statistics);
                Vec::new()
            }
            (_, None) => Vec::new(),
        });
        let square = squares.inner[self.visits.checked_rem(squares.inner.len())?];
        self.visits += 1;
        Some(square)
    }

    fn show_tabs(&mut self, ui: &mut Ui, analysis: Option<&MapAnalysis>) {
        let counted = |name: &str, count: fn(&MapAnalysis) -> usize| match analysis.map_or(0, count)
        {
            0 => name.to_owned(),
            100.. => format!("{name} 99+"),
            count => format!("{name} {count}"),
        };
        let tabs = [
            (Tab::Problems, counted("Problems", |it| it.problems.len())),
            (
                Tab::Symmetry,
                counted("Symmetry", |it| it.asymmetry.squares.len() + it.asymmetry.objects.len()),
            ),
            (Tab::Fairness, "Fairness".to_owned()),
            (Tab::Objects, "Objects".to_owned()),
            (Tab::Mode, "Mode".to_owned()),
            (Tab::Statistics, "Statistics".to_owned()),
        ];
        for row in tabs.chunks(3) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for ((tab, label), width) in row.iter().zip([88.0, 106.0, 74.0]) {
                    let button = Button::new(label).selected(*tab == self.tab);
                    if ui.add_sized([width, ui::pressable(24.0)], button).clicked() {
                        (self.tab, self.visits) = (*tab, 0);
                    }
                }
            });
        }
    }
}

pub fn compact(ui: &mut Ui) {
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
