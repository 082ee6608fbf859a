//! The two screens that start a game: against bots, and for others to join.

use bolo_core::map::Map;
use bolo_core::world::Options;
use bolo_runtime::{LaunchConfig, Password, Ports, StartMode};
use bolo_store::settings::Settings;
use egui::Context;

use super::game_setup::GameSetupForm;
use super::password::PasswordField;
use super::serial::SerialScreen;
use super::{MenuAction, Page, back, name_field};
use crate::launch::LaunchRequest;
use crate::ui;

pub fn play(
    ctx: &Context,
    setup: &mut GameSetupForm,
    settings: &mut Settings,
) -> Option<MenuAction> {
    let is_confirmed = ui::dialog(ctx, "Play against bots", GameSetupForm::WIDTH, |ui| {
        setup.show_with(ui, true);
        confirm(ui, "Start", setup, settings)
    });
    if !is_confirmed? {
        return Some(MenuAction::Open(Page::Title));
    }
    setup.line_up.remember(settings);
    let request =
        setup.chosen_with(|options| setup.line_up.set_options(options)).map(|(map, options)| {
            let mut config = LaunchConfig { options, ..LaunchConfig::new(StartMode::Local(map)) };
            setup.line_up.apply_to(&mut config);
            LaunchRequest::Config(config.into())
        });
    Some(request.into())
}

pub fn against_bots(map: Map, options: Options, settings: &Settings) -> LaunchRequest {
    let mut config = LaunchConfig::new(StartMode::Local(map));
    (config.options, config.bots, config.skill) = (options, settings.bots.into(), settings.skill);
    config.options.bots_allowed = true;
    LaunchRequest::Config(config.into())
}

/// The part of the host screen that says who may join.
#[derive(Default)]
pub struct AccessForm {
    /// A password typed here overrides the command line's.
    password: PasswordField,
    is_public: bool,
}

impl AccessForm {
    pub fn new(is_public: bool) -> Self {
        Self { is_public, ..Self::default() }
    }

    fn show(&mut self, ui: &mut egui::Ui, is_password_given: bool) {
        password_row(ui, &mut self.password, is_password_given);
        let has_password = is_password_given || !self.password.is_empty();
        ui::wrapping_row(ui, |ui| {
            ui.add_enabled_ui(!has_password, |ui| ui::toggle(ui, &mut self.is_public, "Public"));
            ui.add_space(8.0);
            let who = match (has_password, self.is_public) {
                (true, _) => "Anyone who has the password can join, from anywhere.",
                (false, true) => "Anyone on the internet who can reach this machine can join.",
                (false, false) => "Off: only players on your local networks or VPN can join.",
            };
            ui::note(ui, who);
        });
    }
}

/// `given` is the command line's password.
pub fn host(
    ctx: &Context,
    setup: &mut GameSetupForm,
    cables: Option<&Ports>,
    (access, given): (&mut AccessForm, Option<&Password>),
    settings: &mut Settings,
) -> Option<MenuAction> {
    let title = if cables.is_some() { "Host on serial cables" } else { "Host a game" };
    let is_confirmed = ui::dialog(ctx, title, GameSetupForm::WIDTH, |ui| {
        setup.show(ui);
        ui.add_space(4.0);
        match cables {
            Some(_) => ui::note(ui, "There is no password: whoever is on the cables may join."),
            None => access.show(ui, given.is_some()),
        }
        confirm(ui, "Open the lobby", setup, settings)
    });
    if !is_confirmed? {
        return Some(MenuAction::Open(
            cables.map_or(Page::Title, |_| Page::Serial(SerialScreen::new())),
        ));
    }
    let request = setup.chosen().and_then(|(map, options)| {
        let mut config = LaunchConfig::new(match cables {
            Some(ports) => StartMode::SerialHost(map, ports.clone()),
            None => StartMode::Host(map),
        });
        config.options = options;
        config.options.lobby = true;
        if cables.is_none() {
            config.password = access.password.password()?.or_else(|| given.cloned());
            config.is_public = access.is_public;
        }
        Ok(LaunchRequest::Config(config.into()))
    });
    Some(request.into())
}

fn password_row(ui: &mut egui::Ui, field: &mut PasswordField, is_given: bool) {
    let hint = match is_given {
        true => "The one from the command line, unless you type another",
        false => "None. With one, strangers are kept out and the game is encrypted",
    };
    let size = [ui.available_width(), 36.0].into();
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui::heading(ui, "Password");
        field.show(ui, hint);
    });
}

/// Shows the footer. Returns true to start and false to go back.
fn confirm(
    ui: &mut egui::Ui,
    verb: &str,
    setup: &GameSetupForm,
    settings: &mut Settings,
) -> Option<bool> {
    ui::footer(ui, |ui| {
        let (is_confirmed, goes_back) =
            (ui::default_focus(ui::primary(ui, verb)).clicked(), back(ui));
        name_field(ui, settings);
        if is_confirmed {
            setup.remember(settings);
        }
        (is_confirmed || goes_back).then_some(is_confirmed)
    })
}
