//! The two screens that start a game: against bots, and for others to join.

use bolo_core::map::Map;
use bolo_core::world::Options;
use bolo_host::{Password, Plan, Ports, Ring};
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
    let mut plan = Plan::new(Ring::Local(map));
    (plan.options, plan.bots, plan.skill) = (options, settings.bots.into(), settings.skill);
    plan.options.bots_allowed = true;
    Order::Plan(plan.into())
}

/// A password that is `typed` takes the place of one `given` on the command line.
pub fn host(
    ctx: &Context,
    terms: &mut Terms,
    cables: Option<&Ports>,
    (typed, given): (&mut PasswordField, Option<&Password>),
    settings: &mut Settings,
) -> Option<Choice> {
    let title = if cables.is_some() { "Host on serial cables" } else { "Host a game" };
    let is_confirmed = ui::dialog(ctx, title, Terms::WIDTH, |ui| {
        terms.show(ui);
        ui.add_space(4.0);
        match cables {
            Some(_) => ui::note(ui, "There is no password: whoever is on the cables may join."),
            None => offer_password(ui, typed, given.is_some()),
        }
        confirm(ui, "Open the lobby", terms, settings)
    });
    if !is_confirmed? {
        return Some(Choice::Open(
            cables.map_or(Page::Title, |_| Page::Serial(SerialScreen::new())),
        ));
    }
    let order = terms.chosen().and_then(|(map, options)| {
        let mut plan = Plan::new(match cables {
            Some(ports) => Ring::SerialHost(map, ports.clone()),
            None => Ring::Host(map),
        });
        plan.options = options;
        plan.options.lobby = true;
        if cables.is_none() {
            plan.password = typed.password()?.or_else(|| given.cloned());
        }
        Ok(Order::Plan(plan.into()))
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
