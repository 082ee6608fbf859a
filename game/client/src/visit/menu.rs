//! The menu that Esc opens.

use bolo_core::input::Tool;
use bolo_core::scene::Phase;
use bolo_store::settings::{Control, Settings};
use egui::{Context, Ui};
use macroquad::input::KeyCode;

use super::Wish;
use crate::controls::{Action, Controls};
use crate::events::Event;
use crate::menus::settings::SettingsScreen;
use crate::play::Play;
use crate::tutorial::key_cap;
use crate::ui;

#[derive(Default)]
pub enum Menu {
    #[default]
    Choices,
    Settings(Box<SettingsScreen>),
    Keys,
    Leaving {
        /// Whether staying goes back to the choices, and not to what is under the menu.
        from_choices: bool,
    },
}

pub fn is_escape(event: &Event, settings: &Settings) -> bool {
    match *event {
        Event::Pressed(key) => key == KeyCode::Escape,
        Event::Down(trigger) => {
            ui::key_for(trigger) == Some(egui::Key::Escape)
                || settings.bindings.control_of(trigger) == Some(Control::Menu)
        }
        _ => false,
    }
}

impl Menu {
    pub fn asking_to_leave() -> Self {
        Self::Leaving { from_choices: false }
    }

    pub fn is_in_settings(&self) -> bool {
        matches!(self, Self::Settings(_))
    }

    /// Says whether the menu is still open.
    pub fn step_back(&mut self) -> bool {
        match self {
            Self::Choices | Self::Leaving { from_choices: false } => return false,
            Self::Keys | Self::Leaving { from_choices: true } => *self = Self::Choices,
            // There Esc may only be calling off the choice of a key.
            Self::Settings(_) => {}
        }
        true
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        events: &[Event],
        settings: &mut Settings,
        play: &Play,
        can_skip: bool,
    ) -> Option<Wish> {
        let is_running =
            matches!(play.scene().phase, Phase::Playing { .. } | Phase::Waiting { .. });
        let (game, mut wish) = (play.game(), None);
        match self {
            Self::Choices => {
                let title = if is_running && game.is_local() { "Paused" } else { "Menu" };
                ui::dialog(ctx, title, 320.0, |ui| {
                    if is_running && !game.is_local() {
                        let warning = "A shared game goes on. Your tank can still be shot.";
                        ui.colored_label(ui::theme::GOLD, warning);
                        ui.add_space(6.0);
                    }
                    ui.vertical_centered_justified(|ui| wish = self.choices(ui, can_skip));
                });
            }
            Self::Settings(screen) => {
                if !screen.show(ctx, events, settings) {
                    *self = Self::Choices;
                }
            }
            Self::Keys => {
                ui::dialog(ctx, "Keys", 640.0, |ui| self.keys(ui, play.controls()));
            }
            Self::Leaving { .. } => {
                ui::dialog(ctx, "Leave this game?", 400.0, |ui| {
                    ui.label(match (game.is_local(), is_running) {
                        (true, _) => "The game ends here.",
                        (false, true) => {
                            "The others play on. Your bases and pillboxes pass to your allies, \
                             or turn neutral."
                        }
                        (false, false) => "Anyone else who is here can carry on without you.",
                    });
                    ui::footer(ui, |ui| {
                        if ui::usual(ui::primary(ui, "Stay")).clicked() && !self.step_back() {
                            wish = Some(Wish::Resume);
                        }
                        if ui::button(ui, "Leave").clicked() {
                            wish = Some(Wish::Leave);
                        }
                    });
                });
            }
        }
        wish
    }

    fn choices(&mut self, ui: &mut Ui, can_skip: bool) -> Option<Wish> {
        let resumes = ui::usual(ui::primary(ui, "Resume")).clicked();
        let skips = can_skip && ui::button(ui, "Skip this step").clicked();
        if ui::button(ui, "Settings").clicked() {
            *self = Self::Settings(Box::default());
        }
        if ui::button(ui, "Keys").clicked() {
            *self = Self::Keys;
        }
        if ui::button(ui, "Leave").clicked() {
            *self = Self::Leaving { from_choices: true };
        }
        resumes.then_some(Wish::Resume).or(skips.then_some(Wish::SkipStep))
    }

    fn keys(&mut self, ui: &mut Ui, controls: &Controls) {
        let tank: &[(&str, &[Action])] = &[
            ("Speed up, brake", &[Action::Accelerate, Action::Brake]),
            ("Turn", &[Action::Left, Action::Right]),
            ("Fire", &[Action::Fire]),
            ("Gunsight in, out", &[Action::SightIn, Action::SightOut]),
            ("Drop a mine", &[Action::DropMine]),
        ];
        let others: &[(&str, &[Action])] = &[
            ("Builder's tools", &Tool::ALL.map(Action::Choose)),
            ("Zoom", &[Action::ZoomIn, Action::ZoomOut]),
            ("Pillbox view, tank view", &[Action::NextPillbox, Action::TankView]),
            ("Chat", &[Action::Chat]),
            ("All the keys, in play", &[Action::ToggleHelp]),
        ];
        ui.columns(2, |columns| {
            for (ui, rows) in columns.iter_mut().zip([tank, others]) {
                for &(label, actions) in rows {
                    ui.horizontal(|ui| {
                        actions.iter().for_each(|&it| key_cap(ui, &controls.key_cap(it)));
                        ui.label(label);
                    });
                }
            }
        });
        ui.add_space(6.0);
        ui::note(ui, "Click a square to send the builder there. Keys are changed in Settings.");
        if ui::footer(ui, |ui| ui::usual(ui::primary(ui, "Back"))).clicked() {
            *self = Self::Choices;
        }
    }
}
