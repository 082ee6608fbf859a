//! Finding a game: on the LAN, among recent addresses, or by typing one.

use bolo_host::{Browser, Plan, Ring, Sighting};
use bolo_store::settings::Settings;
use egui::{Context, Ui};

use super::{Choice, Page, back, name_field};
use crate::launch::Order;
use crate::{fonts, ui};

const RECENT_SHOWN: usize = 4;

pub struct JoinScreen {
    /// Or why there is none.
    browser: Result<Browser, String>,
    typed: String,
    pub listed: usize,
}

impl JoinScreen {
    pub fn new(may_discover: bool) -> Self {
        let browser = if may_discover {
            Browser::start().map_err(|error| ui::sentence(&error.to_string()))
        } else {
            Err("Looking for games is turned off. Type an address below.".to_owned())
        };
        Self { browser, typed: String::new(), listed: 0 }
    }

    pub fn show(&mut self, ctx: &Context, settings: &mut Settings) -> Option<Choice> {
        ui::dialog(ctx, "Join a game", 680.0, |ui| {
            ui::heading(ui, "On your network");
            let mut order = None;
            ui::list(ui, "games", 170.0, |ui| order = self.found(ui));
            ui.add_space(6.0);
            ui::heading(ui, "By address");
            let hint = "The name or address of anyone in the game, such as 192.168.1.20";
            let field = ui::field(ui, &mut self.typed, hint);
            let is_entered = ui::entered(&field);
            ui::usual(field);
            if let Some(address) = recent(ui, &settings.recent_addresses) {
                order = Some(Order::Dial(address.clone()));
            }
            let typed = self.typed.trim();
            ui::footer(ui, |ui| {
                let join = ui.add_enabled_ui(!typed.is_empty(), |ui| ui::primary(ui, "Join")).inner;
                if !typed.is_empty() && (is_entered || join.clicked()) {
                    order = Some(Order::Dial(typed.to_owned()));
                }
                let goes_back = back(ui);
                name_field(ui, settings);
                if goes_back { Some(Choice::Open(Page::Title)) } else { Some(Ok(order?).into()) }
            })
        })
    }

    fn found(&mut self, ui: &mut Ui) -> Option<Order> {
        let games = self.browser.as_ref().map(Browser::games).unwrap_or_default();
        self.listed = games.len();
        if games.is_empty() {
            let why =
                self.browser.as_ref().err().map_or("Looking for games\u{2026}", String::as_str);
            ui.add_space(72.0);
            ui.vertical_centered(|ui| ui::note(ui, why));
        }
        let mut order = None;
        for game in games {
            let row = |ui: &mut Ui| {
                ui::row(ui, &fonts::visual(game.name.as_str()), &detail(&game), false)
            };
            let is_open = game.is_compatible && !game.is_full();
            let row = ui.push_id(game.id, |ui| ui.add_enabled_ui(is_open, row).inner);
            if row.inner.clicked() {
                order = Some(Order::Plan(Plan::new(Ring::Join(game.addresses.clone())).into()));
            }
        }
        order
    }
}

fn detail(game: &Sighting) -> String {
    if !game.is_compatible {
        return "Another version of Bolo".to_owned();
    }
    let state = if game.is_in_lobby { "In the lobby" } else { "Playing" };
    format!("{}  \u{b7}  {} of 16  \u{b7}  {state}", game.map, game.players)
}

fn recent<'a>(ui: &mut Ui, addresses: &'a [String]) -> Option<&'a String> {
    let mut chosen = None;
    if !addresses.is_empty() {
        ui.add_space(6.0);
        ui::heading(ui, "Recent");
    }
    for address in addresses.iter().take(RECENT_SHOWN) {
        if ui::row(ui, address, "Join again", false).clicked() {
            chosen = Some(address);
        }
    }
    chosen
}
