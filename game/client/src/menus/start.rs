//! The two screens that start a game: against bots, and for others to join.

use bolo_core::map::Map;
use bolo_core::world::Options;
use bolo_host::{Plan, Ports, Ring};
use bolo_store::settings::Settings;
use egui::Context;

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

pub fn host(
    ctx: &Context,
    terms: &mut Terms,
    cables: Option<&Ports>,
    settings: &mut Settings,
) -> Option<Choice> {
    let title = if cables.is_some() { "Host on serial cables" } else { "Host a game" };
    let is_confirmed = ui::dialog(ctx, title, Terms::WIDTH, |ui| {
        terms.show(ui);
        confirm(ui, "Open the lobby", terms, settings)
    });
    if !is_confirmed? {
        return Some(Choice::Open(
            cables.map_or(Page::Title, |_| Page::Serial(SerialScreen::new())),
        ));
    }
    let order = terms.chosen().map(|(map, options)| {
        let mut plan = Plan::new(match cables {
            Some(ports) => Ring::SerialHost(map, ports.clone()),
            None => Ring::Host(map),
        });
        plan.options = options;
        plan.options.lobby = true;
        Order::Plan(plan.into())
    });
    Some(order.into())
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
