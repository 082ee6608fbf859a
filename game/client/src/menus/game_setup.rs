//! The form on which whoever starts a game chooses its map and options.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use bolo_core::ids::SeatId;
use bolo_core::map::Map;
use bolo_core::script::Script;
use bolo_core::text::Name;
use bolo_core::world::{GameType, Options};
use bolo_store::maps;
use bolo_store::settings::Settings;
use bolo_text::InWords;
use egui::{Context, Ui};

use super::admission;
use super::line_up::LineUp;
use super::maps::{EditedMap, MapPicker};
use super::mode_picker::ModePicker;
use super::rules_form::RulesForm;
use crate::ui;

/// The time limits offered, in minutes, with 0 for none.
const TIME_LIMITS: [u64; 12] = [0, 1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120];
/// The start delays offered, in seconds.
const START_DELAYS: [u64; 7] = [0, 5, 10, 30, 60, 120, 300];
/// With less width than this, the options go under the map.
const MIN_TWO_COLUMNS: f32 = 720.0;

#[derive(Clone, Copy, PartialEq)]
enum FormPage {
    Map,
    Mode,
    Rules,
}

/// The map picker, and the game's options, mode and rules.
pub struct GameSetupForm {
    page: FormPage,
    /// That of the first page, which the others keep so that the buttons stay put.
    height: f32,
    picker: MapPicker,
    modes: ModePicker,
    rules_form: RulesForm,
    options: Options,
    /// Only for a game on this machine alone.
    pub line_up: LineUp,
    /// Only a new game asks about spectators and monitors. Later rounds keep the answer.
    is_first_round: bool,
}

impl GameSetupForm {
    /// The width of a dialog that holds this form.
    pub const WIDTH: f32 = 860.0;

    pub fn new(settings: &Settings) -> Self {
        let picker = MapPicker::new(Path::new(&settings.map));
        let Settings {
            game_type, teams, hidden_mines, fog, fixed_teams, time_limit_minutes, ..
        } = *settings;
        let time_limit =
            (time_limit_minutes > 0).then(|| Duration::from_mins(time_limit_minutes.into()));
        let teams = if teams == 1 { 0 } else { teams };
        let options = Options {
            game_type,
            teams,
            hidden_mines,
            fog,
            fixed_teams,
            time_limit,
            rules: settings.rules,
            ..Options::default()
        };
        Self {
            page: FormPage::Map,
            height: 0.0,
            modes: ModePicker::new(&settings.mode, picker.path()),
            rules_form: RulesForm::default(),
            picker,
            options,
            line_up: LineUp::new(settings),
            is_first_round: true,
        }
    }

    /// Begins from the options of a game that is being played.
    pub fn of(settings: &Settings, options: &Options) -> Self {
        let mut form =
            Self { options: options.clone(), is_first_round: false, ..Self::new(settings) };
        form.modes.keep(options.mode.as_deref());
        // One team is what a mode for allies leaves, and is no choice without it.
        form.options.teams = if options.teams == 1 { 0 } else { options.teams };
        form
    }

    pub fn open(&mut self, map: &Path) -> Result<()> {
        self.picker.open(map)
    }

    pub fn add_unsaved(&mut self, edited: EditedMap) {
        self.picker.add_unsaved(edited);
    }

    pub fn remember(&self, settings: &mut Settings) {
        if self.picker.unsaved_at(self.picker.path()).is_none() {
            settings.map = self.picker.path().to_string_lossy().into_owned();
        }
        let Options { game_type, teams, hidden_mines, fog, fixed_teams, time_limit, .. } =
            self.options;
        (settings.mode, settings.rules) = (self.modes.for_settings(), self.options.rules);
        (settings.fog, settings.fixed_teams) = (fog, fixed_teams);
        (settings.game_type, settings.teams, settings.hidden_mines) =
            (game_type, teams, hidden_mines);
        // A limit from the command line may be one that the settings cannot hold.
        let minutes = time_limit.unwrap_or_default().as_secs().div_ceil(60);
        settings.time_limit_minutes = minutes.try_into().unwrap_or(u8::MAX);
    }

    pub fn chosen(&self) -> Result<(Map, Options)> {
        self.chosen_with(|_| {})
    }

    /// `prepare` changes the options, though the mode has the last word.
    pub fn chosen_with(&self, prepare: impl FnOnce(&mut Options)) -> Result<(Map, Options)> {
        let mut options = self.options.clone();
        options.map_name = Name::new(&maps::title(self.picker.path()));
        options.mode = None;
        prepare(&mut options);
        if let Some(script) = self.modes.load()? {
            script.with_areas(self.picker.areas()?).apply_to(&mut options);
        }
        Ok((self.picker.map()?, options))
    }

    /// As [`MapPicker::browse`].
    #[must_use]
    pub fn browse(&mut self, ctx: &Context) -> bool {
        let was_browsing = self.is_browsing();
        self.line_up.browse(ctx);
        self.modes.browse(ctx);
        self.rules_form.browse(ctx, &mut self.options.rules);
        self.picker.browse(ctx) || was_browsing
    }

    pub fn is_browsing(&self) -> bool {
        self.picker.is_browsing()
            || self.line_up.is_browsing()
            || self.modes.is_browsing()
            || self.rules_form.is_browsing()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.show_with(ui, false);
    }

    /// Shows the form, with the line-up if the game is to be on this machine alone.
    pub fn show_with(&mut self, ui: &mut Ui, has_line_up: bool) {
        self.modes.follow_map(self.picker.path(), || self.picker.own_mode());
        let mode = format!("Mode: {}", ui::shortened(&self.modes.title(), 18));
        let rules = format!("Rules: {}", self.options.rules.in_words());
        let labels = if ui::is_narrow(ui.ctx()) { ["Mode", "Rules"] } else { [&*mode, &*rules] };
        let mut pages =
            [(FormPage::Map, "Map"), (FormPage::Mode, labels[0]), (FormPage::Rules, labels[1])];
        ui::beside_title(ui, |ui| {
            if ui.layout().prefer_right_to_left() {
                pages.reverse();
            }
            ui::choice(ui, &mut self.page, &pages)
        });
        let least =
            if self.page == FormPage::Map || ui::is_compact(ui.ctx()) { 0.0 } else { self.height };
        let shown = ui.vertical(|ui| {
            ui.set_min_height(least);
            match self.page {
                FormPage::Map => self.show_map_page(ui, has_line_up),
                FormPage::Mode => self.modes.show(ui),
                FormPage::Rules => self.rules_form.show(ui, &mut self.options.rules),
            }
        });
        if self.page == FormPage::Map {
            self.height = shown.response.rect.height();
        }
    }

    fn show_map_page(&mut self, ui: &mut Ui, has_line_up: bool) {
        ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
            ui.vertical(|ui| self.picker.show(ui));
            ui.add_space(if ui::is_compact(ui.ctx()) { 8.0 } else { 20.0 });
            ui.vertical(|ui| {
                show_options(
                    ui,
                    &mut self.options,
                    self.modes.script(),
                    has_line_up.then_some(&mut self.line_up),
                );
                if self.is_first_round && !has_line_up {
                    ui.add_space(4.0);
                    ui::heading(ui, "Who may watch");
                    admission::switches(ui, &mut self.options);
                }
            });
        });
    }
}

fn show_options(
    ui: &mut Ui,
    options: &mut Options,
    script: Option<&Script>,
    mut line_up: Option<&mut LineUp>,
) {
    if let Some(line_up) = &mut line_up {
        ui::heading(ui, "Your part");
        line_up.show_parts(ui);
    }
    ui::heading(ui, "Kind of game");
    let kinds = [
        (GameType::Open, "Open"),
        (GameType::Tournament, "Tournament"),
        (GameType::Strict, "Strict"),
    ];
    let mut fixed_type = script.and_then(|script| script.game_type);
    ui.add_enabled_ui(fixed_type.is_none(), |ui| {
        ui::choice(ui, fixed_type.as_mut().unwrap_or(&mut options.game_type), &kinds);
    });
    let carried = match fixed_type.unwrap_or(options.game_type) {
        GameType::Tournament => "A new tank has shells, fewer as bases are taken.",
        GameType::Strict => "A new tank is empty: stock up at a base.",
        GameType::Open => "A new tank has full shells, mines and wood.",
    };
    ui::note(ui, carried);
    let is_local = line_up.is_some();
    let asks_teams =
        !options.people_against_bots && line_up.as_ref().is_none_or(|it| it.leaves_teams_open());
    let label_width = if ui::is_compact(ui.ctx()) { 80.0 } else { 130.0 };
    egui::Grid::new("rules").min_col_width(label_width).spacing([8.0, 5.0]).show(ui, |ui| {
        if let Some(line_up) = line_up {
            line_up.show_rows(ui);
        }
        ui.label("Teams");
        if script.is_some_and(|script| script.teams.is_some()) {
            ui::note(ui, "The mode sets them.");
        } else if asks_teams {
            // One team would have nobody to fight, so the step after none is two.
            let mut teams = options.teams.max(1);
            let shown = if teams == 1 { "None".to_owned() } else { teams.to_string() };
            ui::stepper(ui, &mut teams, 1..=SeatId::COUNT as u8, &shown);
            options.teams = if teams == 1 { 0 } else { teams };
        } else {
            ui::note(ui, "All the bots are one team.");
        }
        ui.end_row();

        let mut limit = options.time_limit.unwrap_or_default();
        time(ui, "Time limit", &mut limit, &TIME_LIMITS.map(Duration::from_mins));
        options.time_limit = Some(limit).filter(|limit| !limit.is_zero());
        time(ui, "Start delay", &mut options.start_delay, &START_DELAYS.map(Duration::from_secs));
    });
    ui.add_space(4.0);
    let switch = |ui: &mut Ui, is_on: &mut bool, label, meaning: &str| {
        ui::tooltip(&ui::toggle(ui, is_on, label), meaning);
    };
    egui::Grid::new("switches").spacing([14.0, 4.0]).show(ui, |ui| {
        switch(
            ui,
            &mut options.hidden_mines,
            "Hidden mines",
            "A mine shows only to those who know of it.",
        );
        switch(
            ui,
            &mut options.fog,
            "Fog",
            "Beyond your side's sight, the map shows as you last saw it.",
        );
        ui.end_row();
        if !is_local {
            switch(
                ui,
                &mut options.fixed_teams,
                "Fixed teams",
                "Nobody can leave a team once play has begun.",
            );
            ui::toggle(ui, &mut options.bots_allowed, "Allow bots");
        }
    });
}

fn time(ui: &mut Ui, label: &str, time: &mut Duration, steps: &[Duration]) {
    ui.label(label);
    ui::stepper_among(ui, time, steps, &in_words(*time));
    ui.end_row();
}

fn in_words(time: Duration) -> String {
    match time.as_secs() {
        0 => "None".to_owned(),
        seconds if seconds % 60 == 0 => format!("{} min", seconds / 60),
        seconds => format!("{seconds} s"),
    }
}

#[cfg(test)]
impl GameSetupForm {
    pub fn picker_for_test(&mut self) -> &mut MapPicker {
        &mut self.picker
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_a_time_limit_until_it_is_taken_off_and_choices_are_remembered() {
        let mut settings = Settings::default();
        let mut setup = GameSetupForm::new(&settings);
        assert!(setup.options.time_limit.take().is_some());
        (setup.options.game_type, setup.options.teams) = (GameType::Strict, 3);
        setup.remember(&mut settings);
        assert_eq!(GameSetupForm::new(&settings).options, setup.options);
    }

    #[test]
    fn a_map_that_has_gone_gives_way_to_the_bundled_one() {
        let mut settings = Settings { map: "no/such.map".into(), ..Settings::default() };
        let mut setup = GameSetupForm::new(&settings);
        assert!(setup.open(Path::new("nor/this.map")).is_err());
        assert_eq!(setup.chosen().unwrap().1.map_name.as_str(), "Kestrel Island");
        setup.remember(&mut settings);
        assert_eq!(settings.map, maps::DEFAULT);
    }
}
