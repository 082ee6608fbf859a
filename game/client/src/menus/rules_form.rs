//! The page of the game's form on which its rules are chosen: presets, a few sliders, or a file.

use bolo_core::rules::{Figure, Preset, Rules};
use bolo_text::InWords;
use egui::{Context, RichText, Slider, Ui};

use crate::ui::{self, FileBrowser};

/// The figures that are changed most, each with its label.
const SLIDERS: [(&str, &str); 6] = [
    ("tank.armour", "Hits to kill a tank"),
    ("tank.range", "Tank range"),
    ("tank.reload", "Reload time"),
    ("tank.respawn", "Respawn time"),
    ("pillbox.armour", "Pillbox armour"),
    ("pillbox.sight", "Pillbox sight"),
];
const SLIDER_WIDTH: f32 = 170.0;
const COLUMN_WIDTH: f32 = 420.0;
const MIN_TWO_COLUMNS: f32 = 720.0;

#[derive(Default)]
pub struct RulesForm {
    browser: Option<FileBrowser>,
    problem: Option<String>,
}

impl RulesForm {
    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn browse(&mut self, ctx: &Context, rules: &mut Rules) {
        if let Some(path) = FileBrowser::show(&mut self.browser, ctx) {
            let loaded = bolo_store::rules::load(&path).map(|loaded| *rules = loaded);
            self.problem = loaded.err().map(|error| format!("{error:#}"));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rules: &mut Rules) {
        ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
            ui.vertical(|ui| {
                ui.set_width(COLUMN_WIDTH.min(ui.available_width()));
                presets(ui, rules);
                ui.add_space(6.0);
                sliders(ui, rules);
            });
            ui.add_space(12.0);
            ui.vertical(|ui| {
                ui::heading(ui, "What differs");
                ui::list(ui, "differences", 250.0, |ui| differences(ui, rules));
                if !crate::IN_BROWSER {
                    if ui.button("Open a file\u{2026}").clicked() {
                        self.browser = Some(FileBrowser::for_file("Open a rules file"));
                    }
                    match &self.problem {
                        Some(problem) => ui::problem(ui, problem),
                        None => ui::note(ui, "A file can change any figure. The command bolo rules prints one to start from."),
                    }
                }
            });
        });
    }
}

fn presets(ui: &mut Ui, rules: &mut Rules) {
    ui::heading(ui, "Preset");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for preset in Preset::ALL.map(Preset::rules) {
            ui::choice(ui, rules, &[(preset, &preset.in_words())]);
        }
    });
    ui::note(
        ui,
        match Preset::of(rules) {
            Some(Preset::Standard) => "Our best reading of Macintosh Bolo.",
            Some(Preset::WinBolo) => "Pillboxes find tanks in forest, as in WinBolo.",
            Some(Preset::LongRange) => "Guns reach as far as old game logs suggest.",
            Some(Preset::SlowStart) => "Tanks take twice as long to get up to speed.",
            None => "Your own.",
        },
    );
}

fn sliders(ui: &mut Ui, rules: &mut Rules) {
    ui.spacing_mut().slider_width =
        if ui::is_narrow(ui.ctx()) { SLIDER_WIDTH * 0.6 } else { SLIDER_WIDTH };
    egui::Grid::new("figures").spacing([8.0, 10.0]).show(ui, |ui| {
        for (figure, label) in
            SLIDERS.iter().filter_map(|&(name, label)| Some((Figure::named(name)?, label)))
        {
            let mut value = rules.get(figure).value();
            // A figure that can be set to a thousandth moves by whole units here.
            let step = if figure.step() < 0.01 { 1.0 } else { figure.step() };
            ui::tooltip(&ui.label(label), figure.meaning());
            if ui
                .add(
                    Slider::new(&mut value, figure.range())
                        .step_by(step)
                        .clamping(egui::SliderClamping::Edits)
                        .show_value(false),
                )
                .changed()
            {
                _ = rules.set(figure, value.clamp(*figure.range().start(), *figure.range().end()));
            }
            ui.label(format!("{}{}", rules.get(figure), figure.unit().suffix()));
            ui.end_row();
        }
    });
}

/// A line for each figure that is not standard.
pub fn differences(ui: &mut Ui, rules: &Rules) {
    if *rules == Rules::STANDARD {
        ui::note(ui, "Nothing: these are the standard rules.");
    }
    for difference in rules.differences() {
        ui.label(RichText::new(difference.in_words()).size(15.0));
    }
}

#[test]
fn every_slider_has_a_figure() {
    assert!(SLIDERS.iter().all(|(name, _)| Figure::named(name).is_some()));
}
