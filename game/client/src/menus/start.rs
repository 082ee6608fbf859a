//! The two screens that start a game: against bots, and for others to join.

use bolo_core::map::Map;
use bolo_core::world::Options;
use bolo_runtime::{LaunchConfig, Password, Ports, StartMode};
use bolo_store::settings::Settings;
use egui::Context;

use super::password::PasswordField;
use super::serial::SerialScreen;
use super::terms::Terms;
use super::{Choice, Page, back, name_field};
use crate::launch::Order;
use crate::ui;

pub fn play(ctx: &Context, terms: &mut Terms, settings: &mut Settings) -> Option<Choice> {
    let is_confirmed = ui::dialog(ctx, "Play against bots", Terms::WIDTH, |ui| {
        terms.show_with(ui, Some((&mut settings.bots, &mut settings.skill)));
        confirm(ui, "Start", terms, settings)
    });
    if !is_confirmed? {
        return Some(Choice::Open(Page::Title));
    }
    Some(terms.chosen().map(|(map, options)| against_bots(map, options, settings)).into())
}

pub fn against_bots(map: Map, options: Options, settings: &Settings) -> Order {
    let mut plan = LaunchConfig::new(StartMode::Local(map));
    (plan.options, plan.bots, plan.skill) = (options, settings.bots.into(), settings.skill);
    plan.options.bots_allowed = true;
    Order::LaunchConfig(plan.into())
}

/// The part of the host screen that says who may join.
#[derive(Default)]
pub struct AccessForm {
    /// It takes the place of one from the command line.
    password: PasswordField,
    is_public: bool,
}

impl AccessForm {
    pub fn new(is_public: bool) -> Self {
        Self { is_public, ..Self::default() }
    }

    fn show(&mut self, ui: &mut egui::Ui, is_password_given: bool) {
        offer_password(ui, &mut self.password, is_password_given);
        let has_password = is_password_given || !self.password.is_empty();
        ui.horizontal(|ui| {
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
    terms: &mut Terms,
    cables: Option<&Ports>,
    (access, given): (&mut AccessForm, Option<&Password>),
    settings: &mut Settings,
) -> Option<Choice> {
    let title = if cables.is_some() { "Host on serial cables" } else { "Host a game" };
    let is_confirmed = ui::dialog(ctx, title, Terms::WIDTH, |ui| {
        terms.show(ui);
        ui.add_space(4.0);
        match cables {
            Some(_) => ui::note(ui, "There is no password: whoever is on the cables may join."),
            None => access.show(ui, given.is_some()),
        }
        confirm(ui, "Open the lobby", terms, settings)
    });
    if !is_confirmed? {
        return Some(Choice::Open(
            cables.map_or(Page::Title, |_| Page::Serial(SerialScreen::new())),
        ));
    }
    let order = terms.chosen().and_then(|(map, options)| {
        let mut plan = LaunchConfig::new(match cables {
            Some(ports) => StartMode::SerialHost(map, ports.clone()),
            None => StartMode::Host(map),
        });
        plan.options = options;
        plan.options.lobby = true;
        if cables.is_none() {
            plan.password = access.password.password()?.or_else(|| given.cloned());
            plan.is_public = access.is_public;
        }
        Ok(Order::LaunchConfig(plan.into()))
    });
    Some(order.into())
}

fn offer_password(ui: &mut egui::Ui, field: &mut PasswordField, is_given: bool) {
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

/// True to go on, false to go back.
fn confirm(ui: &mut egui::Ui, verb: &str, terms: &Terms, settings: &mut Settings) -> Option<bool> {
    ui::footer(ui, |ui| {
        let (goes_on, goes_back) = (ui::usual(ui::primary(ui, verb)).clicked(), back(ui));
        name_field(ui, settings);
        if goes_on {
            terms.remember(settings);
        }
        (goes_on || goes_back).then_some(goes_on)
    })
}
