//! Who plays in a game on this machine alone: the bots, any brain, and whether the player does.

use std::path::Path;

use bolo_core::bot::Skill;
use bolo_core::ids::SeatId;
use bolo_core::role::Role;
use bolo_core::world::Options;
use bolo_runtime::LaunchConfig;
use bolo_runtime::brain::BrainProgram;
use bolo_store::settings::Settings;
use egui::{Context, Ui};

use crate::ui::{self, FileBrowser};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Playing,
    AgainstATeam,
    Watching,
}

pub struct LineUp {
    part: Part,
    bots: u8,
    skill: Skill,
    /// The brain's file. Empty for none.
    brain: String,
    browser: Option<FileBrowser>,
}

impl LineUp {
    pub fn new(settings: &Settings) -> Self {
        let part = match (settings.watch_bots, settings.against_a_team) {
            (true, _) => Part::Watching,
            (_, true) => Part::AgainstATeam,
            _ => Part::Playing,
        };
        let brain = if crate::IN_BROWSER { String::new() } else { settings.brain.clone() };
        Self { part, bots: settings.bots, skill: settings.skill, brain, browser: None }
    }

    pub fn remember(&self, settings: &mut Settings) {
        (settings.bots, settings.skill, settings.brain) =
            (self.bots, self.skill, self.brain.clone());
        settings.watch_bots = self.part == Part::Watching;
        settings.against_a_team = self.part == Part::AgainstATeam;
    }

    /// Whether the player still has teams to choose.
    pub fn leaves_teams_open(&self) -> bool {
        self.part != Part::AgainstATeam
    }

    pub fn set_options(&self, options: &mut Options) {
        options.bots_allowed = true;
        if self.part == Part::AgainstATeam {
            (options.teams, options.people_against_bots) = (2, true);
        }
    }

    pub fn apply_to(&self, config: &mut LaunchConfig) {
        (config.bots, config.skill) = (self.bots.into(), self.skill);
        if !self.brain.is_empty() {
            config.brains.push(BrainProgram::in_file(Path::new(&self.brain)));
        }
        if self.part == Part::Watching {
            config.role = Role::Spectator;
        }
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn browse(&mut self, ctx: &Context) {
        if let Some(path) = FileBrowser::show(&mut self.browser, ctx) {
            self.brain = path.to_string_lossy().into_owned();
        }
    }

    pub fn show_parts(&mut self, ui: &mut Ui) {
        let against = if ui::is_narrow(ui.ctx()) { "Against a team" } else { "Me against a team" };
        let parts = [
            (Part::Playing, "Play"),
            (Part::AgainstATeam, against),
            (Part::Watching, "Watch bots"),
        ];
        ui::choice(ui, &mut self.part, &parts);
    }

    /// As rows of a grid.
    pub fn show_rows(&mut self, ui: &mut Ui) {
        let (is_watching, brains) = (self.part == Part::Watching, u8::from(!self.brain.is_empty()));
        let least = if is_watching { 2 - brains } else { 0 };
        let (most, shown) = (SeatId::COUNT as u8 - 1 - brains, self.bots.to_string());
        ui.label("Bots");
        ui::stepper(ui, &mut self.bots, least..=most, &shown);
        ui.end_row();
        ui.label("Skill");
        ui::skill_choice(ui, &mut self.skill);
        ui.end_row();
        if crate::IN_BROWSER {
            return;
        }
        ui.label("Brain");
        let file =
            Path::new(&self.brain).file_name().map(|it| ui::shortened(&it.to_string_lossy(), 14));
        let button =
            ui.button(file.map_or("Add a program\u{2026}".to_owned(), |it| format!("Remove {it}")));
        ui::tooltip(&button, "A brain is a program of your own that drives one more tank.");
        if button.clicked() && std::mem::take(&mut self.brain).is_empty() {
            self.browser = Some(FileBrowser::for_file("Choose a brain"));
        }
        ui.end_row();
    }
}
