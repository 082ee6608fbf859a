//! The campaign's page: its missions, with their goals and the player's best times.

use std::time::Duration;

use anyhow::Result;
use bolo_core::script::Script;
use bolo_runtime::{LaunchConfig, StartMode};
use bolo_store::missions::{MISSIONS, Mission, Progress};
use egui::{Context, Image, RichText, TextureHandle, Ui};

use super::maps::preview;
use super::{MenuAction, Page, back};
use crate::launch::LaunchRequest;
use crate::{theme, ui};

const WIDTH: f32 = 800.0;
const LIST_SIZE: [f32; 2] = [380.0, 320.0];
const PREVIEW_SIDE: f32 = 200.0;
const MIN_TWO_COLUMNS: f32 = 680.0;

pub struct MissionsScreen {
    progress: Result<Progress>,
    /// One for each mission.
    scripts: Vec<Option<Script>>,
    chosen: usize,
    preview: Option<TextureHandle>,
}

impl MissionsScreen {
    /// Opens on the first mission that has not been won.
    pub fn new() -> Self {
        let scripts = MISSIONS.iter().map(|mission| mission.script().ok()).collect();
        let mut screen = Self { progress: Progress::open(), scripts, chosen: 0, preview: None };
        screen.chosen =
            MISSIONS.iter().position(|it| screen.best(it).is_none()).unwrap_or_default();
        screen
    }

    pub fn show(&mut self, ctx: &Context) -> Option<MenuAction> {
        ui::dialog(ctx, "Missions", WIDTH, |ui| {
            ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
                ui.vertical(|ui| {
                    ui.set_width(LIST_SIZE[0].min(ui.available_width()));
                    ui::list(ui, "missions", LIST_SIZE[1], |ui| self.rows(ui));
                });
                ui.add_space(12.0);
                ui.vertical(|ui| self.briefing(ui));
            });
            if let Err(problem) = &self.progress {
                ui::problem(ui, &format!("{problem:#}"));
            }
            ui::footer(ui, |ui| {
                let starts = ui::default_focus(ui::primary(ui, "Start")).clicked();
                let goes_back = back(ui).then_some(MenuAction::Open(Page::Title));
                starts.then(|| launch(&MISSIONS[self.chosen]).into()).or(goes_back)
            })
        })
    }

    fn rows(&mut self, ui: &mut Ui) {
        for (index, mission) in MISSIONS.iter().enumerate() {
            let detail = match self.best(mission) {
                Some(best) if Some(best) <= self.par(index) => {
                    format!("{}, within par", ui::clock(best))
                }
                Some(best) => ui::clock(best),
                None => String::new(),
            };
            let name = format!("{}. {}", index + 1, mission.title());
            if ui::row(ui, &name, &detail, index == self.chosen).clicked() {
                (self.chosen, self.preview) = (index, None);
            }
        }
    }

    fn briefing(&mut self, ui: &mut Ui) {
        let mission = &MISSIONS[self.chosen];
        if self.preview.is_none() {
            let pixels = (PREVIEW_SIDE * ui.ctx().pixels_per_point()) as u16;
            self.preview = mission.map().ok().map(|map| preview(ui.ctx(), &map, pixels));
        }
        if let Some(picture) = &self.preview {
            ui.add(
                Image::new(picture).corner_radius(6).fit_to_exact_size([PREVIEW_SIDE; 2].into()),
            );
        }
        ui.label(RichText::new(mission.title()).font(theme::bold(20.0)));
        if let Some(script) = &self.scripts[self.chosen] {
            ui.label(RichText::new(script.mode.about.as_str()).size(15.0));
        }
        if let Some(par) = self.par(self.chosen) {
            ui::note(ui, &format!("Par {}", ui::clock(par)));
        }
    }

    fn best(&self, mission: &Mission) -> Option<Duration> {
        self.progress.as_ref().ok()?.best(mission)
    }

    fn par(&self, index: usize) -> Option<Duration> {
        self.scripts[index].as_ref()?.par
    }
}

fn launch(mission: &Mission) -> Result<LaunchRequest> {
    let config = LaunchConfig {
        options: mission.options()?,
        ..LaunchConfig::new(StartMode::Local(mission.map()?))
    };
    Ok(LaunchRequest::Config(config.into()))
}
