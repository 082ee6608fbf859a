//! Finding a game: on the LAN, among recent addresses, or by typing one.

use bolo_core::role::Role;
use bolo_runtime::{LanBrowser, LanGame, Password, StartMode};
use bolo_store::settings::Settings;
use egui::{Button, Context, Ui, vec2};

use super::{MenuAction, Page, back, name_field, role_chosen};
use crate::fonts;
use crate::launch::LaunchRequest;
use crate::theme;
use crate::ui::{self, padlock};

const RECENT_SHOWN: usize = 4;
const WATCH_WIDTH: f32 = 84.0;

pub struct JoinScreen {
    /// The LAN browser, or why there is none.
    browser: Result<LanBrowser, String>,
    typed: String,
    pub listed: usize,
}

impl JoinScreen {
    pub fn new(may_discover: bool) -> Self {
        let browser = if may_discover {
            LanBrowser::start().map_err(|error| ui::sentence(&error.to_string()))
        } else {
            Err("Looking for games is turned off. Type an address below.".to_owned())
        };
        Self { browser, typed: String::new(), listed: 0 }
    }

    /// `given` is the command line's password.
    pub fn show(
        &mut self,
        ctx: &Context,
        given: Option<&Password>,
        settings: &mut Settings,
    ) -> Option<MenuAction> {
        ui::dialog(ctx, "Join a game", 760.0, |ui| {
            ui::heading(ui, "On your network");
            let mut listed = None;
            ui::list(ui, "games", 170.0, |ui| listed = self.list_games(ui, given));
            ui.add_space(6.0);
            ui::heading(ui, "By invite or address");
            let hint = "Paste an invite code, or type the address of anyone in the game";
            let field = ui::field(ui, &mut self.typed, hint);
            let is_entered = ui::entered(&field);
            ui::default_focus(field);
            let mut address_chosen = recent(ui, &settings.recent_addresses);
            let typed = self.typed.trim();
            ui::footer(ui, |ui| {
                let buttons = |ui: &mut Ui| (ui::primary(ui, "Join"), ui::button(ui, "Watch"));
                let (join, watch) = ui.add_enabled_ui(!typed.is_empty(), buttons).inner;
                let role = role_chosen(is_entered || join.clicked(), watch.clicked());
                if let Some(role) = role.filter(|_| !typed.is_empty()) {
                    address_chosen = Some((typed.to_owned(), role));
                }
                let goes_back = back(ui);
                name_field(ui, settings);
                let dial = |(address, role)| {
                    MenuAction::Start(LaunchRequest::Address(address, role, given.cloned()))
                };
                goes_back
                    .then_some(MenuAction::Open(Page::Title))
                    .or(address_chosen.map(dial))
                    .or(listed)
            })
        })
    }

    fn list_games(&mut self, ui: &mut Ui, given: Option<&Password>) -> Option<MenuAction> {
        let games = self.browser.as_ref().map(LanBrowser::games).unwrap_or_default();
        self.listed = games.len();
        if games.is_empty() {
            let why =
                self.browser.as_ref().err().map_or("Looking for games\u{2026}", String::as_str);
            ui.add_space(72.0);
            ui.vertical_centered(|ui| ui::note(ui, why));
        }
        let mut choice = None;
        for game in games {
            let name = fonts::visual_order(game.name.as_str());
            let game_row = |ui: &mut Ui| {
                game_row(ui, &name, &detail(&game), !game.is_full, game.needs_password)
            };
            let row =
                ui.push_id(game.id, |ui| ui.add_enabled_ui(game.is_compatible, game_row).inner);
            if let Some(role) = row.inner {
                choice = Some(join_action(&game, role, given));
            }
        }
        choice
    }
}

fn join_action(game: &LanGame, role: Role, given: Option<&Password>) -> MenuAction {
    let request = LaunchRequest::join(StartMode::Join(game.addresses.clone()), role);
    match (game.needs_password, given) {
        (false, _) => MenuAction::Start(request),
        (true, Some(_)) => MenuAction::Start(request.with_password(given.cloned())),
        (true, None) => MenuAction::AskPassword(request),
    }
}

/// A game's row, which joins it, and a button beside that to watch it.
fn game_row(
    ui: &mut Ui,
    name: &str,
    detail: &str,
    has_seat: bool,
    has_padlock: bool,
) -> Option<Role> {
    let both = |ui: &mut Ui| {
        let width = ui.available_width() - WATCH_WIDTH - ui.spacing().item_spacing.x;
        let row = ui.add_enabled_ui(has_seat, |ui| {
            ui.set_width(width);
            let row = ui::blank_row(ui, 36.0, false);
            let mut words = row.rect;
            if has_padlock {
                padlock::paint(ui.painter(), words.left_center() + vec2(19.0, 0.0), theme::GOLD);
                words.min.x += 24.0;
            }
            ui::label_row(ui, words, name, detail);
            row
        });
        let watch = ui.add_sized([WATCH_WIDTH, row.inner.rect.height()], Button::new("Watch"));
        if watch.gained_focus() {
            watch.scroll_to_me(None);
        }
        role_chosen(row.inner.clicked(), watch.clicked())
    };
    ui.horizontal(both).inner
}

fn detail(game: &LanGame) -> String {
    if !game.is_compatible {
        return "Another version of Bolo".to_owned();
    }
    if game.needs_password {
        // It announces nothing else to tell it from another by.
        let address = game.addresses.first().map(ToString::to_string).unwrap_or_default();
        return format!("{address}  \u{b7}  Needs a password");
    }
    let state = if game.is_in_lobby { "In the lobby" } else { "Playing" };
    format!("{}  \u{b7}  {} of 16  \u{b7}  {state}", game.map, game.players)
}

fn recent(ui: &mut Ui, addresses: &[String]) -> Option<(String, Role)> {
    let mut chosen = None;
    if !addresses.is_empty() {
        ui.add_space(6.0);
        ui::heading(ui, "Recent");
    }
    for address in addresses.iter().take(RECENT_SHOWN) {
        if let Some(role) = game_row(ui, address, "Join again", true, false) {
            chosen = Some((address.clone(), role));
        }
    }
    chosen
}

#[test]
fn a_listed_game_is_sent_a_password_only_if_it_needs_one() {
    let (mut game, given) = (LanGame::default(), Password::new("sesame").unwrap());
    let is_sent = |choice| match choice {
        MenuAction::Start(LaunchRequest::Config(config)) => config.password.is_some(),
        _ => panic!("it should be joined at once"),
    };
    assert!(!is_sent(join_action(&game, Role::Player, Some(&given))));
    game.needs_password = true;
    assert!(is_sent(join_action(&game, Role::Player, Some(&given))));
    assert!(matches!(join_action(&game, Role::Spectator, None), MenuAction::AskPassword(_)));
}
