//! The menu that Esc opens.

use bolo_core::map::Map;
use bolo_core::scene::{Phase, Scene};
use bolo_core::session::Session;
use bolo_runtime::GameHandle;
use bolo_store::settings::{Control, Settings};
use egui::{Context, Ui};
use macroquad::input::KeyCode;

use super::host_panel::{HostPanel, HostPanelExit};
use super::{AfterLeaving, UiAction, keys, lobby, members, onlookers, pane};
use crate::events::InputEvent;
use crate::menus::settings::SettingsScreen;
use crate::play::PlayerView;
use crate::screen::Screen;
use crate::theme;
use crate::ui;

/// The height of the buttons and the member list.
const HEIGHT: f32 = 334.0;
const MIN_TWO_COLUMNS: f32 = 560.0;
const PLAYTEST: &str = "is playtest";

/// What the menu was opened over.
#[derive(Clone, Copy)]
pub enum MenuContext<'a> {
    Playing {
        play: &'a PlayerView,
        can_skip: bool,
        is_tutorial: bool,
        /// The map as the round began, if this station has that.
        start: Option<&'a Map>,
        /// Where a late friend can join.
        addresses: &'a [String],
        serves_browsers: bool,
    },
    Watching {
        game: &'a GameHandle,
        scene: &'a Scene,
    },
    Replay {
        /// The playback keys, and what they do.
        keys: &'a [(Vec<String>, &'static str)],
    },
}

impl<'a> MenuContext<'a> {
    fn game(self) -> Option<(&'a GameHandle, &'a Scene)> {
        match self {
            Self::Playing { play, .. } => Some((play.game(), play.scene())),
            Self::Watching { game, scene } => Some((game, scene)),
            Self::Replay { .. } => None,
        }
    }

    fn shared_game(self) -> Option<(&'a GameHandle, &'a Scene)> {
        self.game().filter(|(game, _)| !game.is_local())
    }

    /// The game and its starting map, if a round is in play and this player is its host.
    fn hosted_round(self) -> Option<((&'a GameHandle, &'a Scene), Option<&'a Map>)> {
        let Self::Playing { is_tutorial: false, start, .. } = self else { return None };
        self.game()
            .filter(|(game, _)| self.is_running() && game.session(Session::runs_round))
            .map(|it| (it, start))
    }

    fn is_running(self) -> bool {
        let phase = self.game().map(|(_, scene)| &scene.phase);
        matches!(phase, None | Some(Phase::Playing { .. } | Phase::Waiting { .. }))
    }
}

/// The page that the menu shows.
#[derive(Default)]
pub enum Menu {
    #[default]
    Choices,
    Settings(Box<SettingsScreen>),
    Keys,
    Host(HostPanel),
    Leaving {
        /// Whether staying goes back to the choices, and not to what is under the menu.
        from_choices: bool,
    },
    /// Opens by itself when the other stations have dropped this one.
    Dropped {
        offence: String,
    },
}

pub fn is_escape(event: &InputEvent, settings: &Settings) -> bool {
    match *event {
        InputEvent::Pressed(key) => key == KeyCode::Escape,
        InputEvent::Down(trigger) => {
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

    /// Says whether leaving the game goes back to the editor.
    pub fn set_playtest(ctx: &Context, is_playtest: bool) {
        ctx.data_mut(|data| data.insert_temp(PLAYTEST.into(), is_playtest));
    }

    pub fn screen(&self) -> Screen {
        if matches!(self, Self::Settings(_)) { Screen::Settings } else { Screen::Menu }
    }

    /// Handles Esc. Returns whether the menu is still open.
    pub fn step_back(&mut self) -> bool {
        match self {
            Self::Choices | Self::Dropped { .. } | Self::Leaving { from_choices: false } => {
                return false;
            }
            Self::Keys | Self::Leaving { from_choices: true } => *self = Self::Choices,
            Self::Host(panel) => {
                if !panel.step_back() {
                    *self = Self::Choices;
                }
            }
            // The settings screen handles Esc itself, since it may only cancel a rebinding.
            Self::Settings(_) => {}
        }
        true
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        events: &[InputEvent],
        settings: &mut Settings,
        context: MenuContext,
    ) -> Option<UiAction> {
        match self {
            Self::Choices => return self.choices(ctx, context),
            Self::Settings(screen) => {
                if !screen.show(ctx, events, settings) {
                    *self = Self::Choices;
                }
            }
            Self::Keys => {
                if keys::show(ctx, context, settings) {
                    *self = Self::Choices;
                }
            }
            Self::Host(panel) => {
                let Some((game, start)) = context.hosted_round() else {
                    return Some(UiAction::Resume);
                };
                match panel.show(ctx, game, start, &mut settings.skill)? {
                    HostPanelExit::ToMenu => *self = Self::Choices,
                    HostPanelExit::ToGame => return Some(UiAction::Resume),
                }
            }
            Self::Leaving { .. } => return self.ask_to_leave(ctx, context),
            Self::Dropped { offence } => return show_dropped(ctx, offence),
        }
        None
    }

    fn choices(&mut self, ctx: &Context, context: MenuContext) -> Option<UiAction> {
        let shared = context.shared_game();
        let title = if context.is_running() && shared.is_none() { "Paused" } else { "Menu" };
        let (mut action, mut expulsion) = (None, None);
        let mut buttons = |ui: &mut Ui| {
            ui.vertical_centered_justified(|ui| action = self.buttons(ui, context));
        };
        match shared {
            None => ui::dialog(ctx, title, 320.0, buttons),
            Some((game, scene)) => ui::dialog(ctx, title, 720.0, |ui| {
                if context.is_running() && matches!(context, MenuContext::Playing { .. }) {
                    let warning = "The game does not pause, so your tank can still be shot.";
                    ui.colored_label(theme::GOLD, warning);
                    ui.add_space(6.0);
                }
                ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
                    if ui.layout().is_vertical() {
                        buttons(ui);
                    } else {
                        pane(ui, [240.0, HEIGHT], &mut buttons);
                    }
                    ui.add_space(16.0);
                    pane(ui, [ui.available_width(), HEIGHT], |ui| {
                        ui::heading(ui, "Who is here");
                        expulsion = onlookers::show(ui, (game, scene), |_| true);
                    });
                });
                if let MenuContext::Playing { addresses: addresses @ [_, ..], .. } = context {
                    ui.horizontal(|ui| lobby::show_address(ui, addresses));
                }
                members::access_status(ui, game, scene);
            }),
        }
        action.or(expulsion)
    }

    fn buttons(&mut self, ui: &mut Ui, context: MenuContext) -> Option<UiAction> {
        let resumes = ui::default_focus(ui::primary(ui, "Resume")).clicked();
        let can_skip = matches!(context, MenuContext::Playing { can_skip: true, .. });
        let skips = can_skip && ui::button(ui, "Skip this step").clicked();
        if ui::button(ui, "Settings").clicked() {
            *self = Self::Settings(Box::default());
        }
        if ui::button(ui, keys::title()).clicked() {
            *self = Self::Keys;
        }
        if context.hosted_round().is_some() && ui::button(ui, "Bots and round").clicked() {
            *self = Self::Host(HostPanel::default());
        }
        let listens =
            matches!(context, MenuContext::Playing { play, .. } if play.game().address().is_some());
        if listens && ui::button(ui, "Invite over the internet").clicked() {
            return Some(UiAction::Invite);
        }
        if listens && ui::button(ui, "Browser link").clicked() {
            return Some(UiAction::ShowBrowserLink);
        }
        if ui.data(|data| data.get_temp(PLAYTEST.into())) == Some(true) {
            if ui::button(ui, "Back to the editor").clicked() {
                return Some(UiAction::Leave(AfterLeaving::Title));
            }
        } else if ui::button(ui, "Leave").clicked() {
            // Only a player has anything to lose by it.
            let MenuContext::Playing { .. } = context else {
                return Some(UiAction::Leave(AfterLeaving::Title));
            };
            *self = Self::Leaving { from_choices: true };
        }
        resumes.then_some(UiAction::Resume).or(skips.then_some(UiAction::SkipStep))
    }

    fn ask_to_leave(&mut self, ctx: &Context, context: MenuContext) -> Option<UiAction> {
        ui::dialog(ctx, "Leave this game?", 400.0, |ui| {
            ui.label(match (context.shared_game(), context.is_running()) {
                (None, _) => "The game ends here.",
                (Some(_), true) => {
                    "The others play on. Your bases and pillboxes pass to your allies, or turn \
                     neutral."
                }
                (Some(_), false) => "Anyone else who is here can carry on without you.",
            });
            if matches!(context, MenuContext::Playing { serves_browsers: true, .. }) {
                let warning = "Anyone who plays through your browser link is cut off, unless \
                    another player turns on Browser link first.";
                ui.colored_label(crate::theme::GOLD, warning);
            }
            ui::footer(ui, |ui| {
                let resumes =
                    ui::default_focus(ui::primary(ui, "Stay")).clicked() && !self.step_back();
                let leaves = ui::button(ui, "Leave").clicked();
                leaves
                    .then_some(UiAction::Leave(AfterLeaving::Title))
                    .or(resumes.then_some(UiAction::Resume))
            })
        })
    }
}

fn show_dropped(ctx: &Context, offence: &str) -> Option<UiAction> {
    ui::consume_fire_key(ctx);
    ui::dialog(ctx, "Dropped from the game", 560.0, |ui| {
        ui.label(format!("The others have dropped this machine for {offence}."));
        ui::note(ui, "They play on without you. To get back in, leave and join again.");
        ui::footer(ui, |ui| {
            let leaves = ui::default_focus(ui::primary(ui, "Leave")).clicked();
            let stays = ui::button(ui, "Play on alone").clicked();
            leaves
                .then_some(UiAction::Leave(AfterLeaving::Title))
                .or(stays.then_some(UiAction::Resume))
        })
    })
}
