//! The lobby, where players wait until the host starts the game.

use std::time::Duration;

use bolo_core::bot::Skill;
use bolo_core::input::Command;
use bolo_core::role::Role;
use bolo_core::rules::Rules;
use bolo_core::session::Session;
use bolo_core::world::{GameType, Options};
use bolo_text::InWords;
use egui::{Align, Context, Image, Label, Layout, RichText, Ui};

use super::chat::ChatPanel;
use super::round::RoundInfo;
use super::{RoundContext, UiAction, host_name, members, muted, onlookers, pane, player_list};
use crate::menus::rules_form;
use crate::theme;
use crate::ui;

const WIDTH: f32 = 1060.0;
const HEIGHT: f32 = 450.0;
const MAP_WIDTH: f32 = 230.0;
/// With a mode or other rules to describe.
const SMALL_PREVIEW: f32 = 80.0;
const ROSTER_WIDTH: f32 = 450.0;
const GUTTER: f32 = 12.0;
/// On a small screen with less width than this, each part has a row of its own.
const MIN_TWO_COLUMNS: f32 = 720.0;

pub(super) fn show(
    ctx: &Context,
    context: RoundContext,
    skill: &mut Skill,
    chat: &mut ChatPanel,
) -> Option<UiAction> {
    let RoundContext { game, scene, round, .. } = context;
    if ui::is_compact(ctx) {
        return ui::dialog(ctx, "Lobby", WIDTH, |ui| show_compact(ui, context, skill, chat));
    }
    let mut action = None;
    ui::dialog(ctx, "Lobby", WIDTH, |ui| {
        ui.horizontal_top(|ui| {
            pane(ui, [MAP_WIDTH, HEIGHT], |ui| describe(ui, round));
            ui.add_space(GUTTER);
            pane(ui, [ROSTER_WIDTH, HEIGHT], |ui| action = player_list::show(ui, context, skill));
            ui.add_space(GUTTER);
            pane(ui, [ui.available_width(), HEIGHT], |ui| {
                let height = if game.session(Session::is_host) { 190.0 } else { 140.0 };
                pane(ui, [ui.available_width(), height], |ui| {
                    ui::heading(ui, "Watching");
                    action =
                        action.or(onlookers::show(ui, (game, scene), |it| it.role != Role::Player));
                });
                ui.add_space(4.0);
                chat.show(ui, context);
            });
        });
        ui.separator();
        ui.horizontal(|ui| {
            if ui::button(ui, "Leave").clicked() {
                action = Some(UiAction::AskToLeave);
            }
            ui.add_space(GUTTER);
            ui.vertical(|ui| {
                (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 2.0);
                action = invitation(ui, context).or(action);
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                action = start_buttons(ui, context, "Map and options").or(action);
            });
        });
        members::access_status(ui, game, scene);
    });
    action
}

fn show_compact(
    ui: &mut Ui,
    context: RoundContext,
    skill: &mut Skill,
    chat: &mut ChatPanel,
) -> Option<UiAction> {
    let RoundContext { game, scene, round, .. } = context;
    let (mut action, height) =
        (None, (ui.ctx().screen_rect().height() - 130.0).clamp(250.0, 340.0));
    ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
        pane(ui, [ROSTER_WIDTH, height], |ui| action = player_list::show(ui, context, skill));
        pane(ui, [ui.available_width(), height.min(260.0)], |ui| chat.show(ui, context));
    });
    ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
        ui.vertical(|ui| {
            ui.set_width(MAP_WIDTH);
            describe(ui, round);
        });
        ui.vertical(|ui| {
            pane(ui, [ui.available_width(), 200.0], |ui| {
                ui::heading(ui, "Watching");
                action =
                    action.or(onlookers::show(ui, (game, scene), |it| it.role != Role::Player));
            });
            action = invitation(ui, context).or(action);
            members::access_status(ui, game, scene);
        });
    });
    ui::footer(ui, |ui| {
        let is_leader = game.session(Session::is_lobby_leader);
        if is_leader {
            action = start_buttons(ui, context, "Options").or(action);
        } else {
            ready_button(ui, context);
        }
        if ui::button(ui, "Leave").clicked() {
            action = Some(UiAction::AskToLeave);
        }
        if !is_leader {
            ui.add(Label::new(waiting_for_host(context)).truncate());
        }
    });
    action
}

fn start_buttons(ui: &mut Ui, context: RoundContext, options: &str) -> Option<UiAction> {
    if !context.game.session(Session::is_lobby_leader) {
        ready_button(ui, context);
        ui.add(Label::new(waiting_for_host(context)).truncate());
        return None;
    }
    let mut guests = context.scene.players.iter().filter(|it| !it.is_bot && !it.is_here);
    let start = if guests.all(|it| it.is_ready) { "Start" } else { "Start anyway" };
    let button = ui::default_focus(ui::primary(ui, start));
    if button.clicked() {
        context.game.command(Command::Begin);
    }
    if start != "Start" {
        ui::tooltip(&button, "Not everyone has said that they are ready.");
    }
    ui::button(ui, options).clicked().then_some(UiAction::ChooseRound)
}

fn ready_button(ui: &mut Ui, RoundContext { game, scene, .. }: RoundContext) {
    let Some(me) = scene.me.as_ref().and_then(|me| scene.player(me.seat)) else { return };
    let button = if me.is_ready { ui::button(ui, "Not ready") } else { ui::primary(ui, "Ready") };
    if button.clicked() {
        game.command(Command::Ready(!me.is_ready));
    }
}

fn waiting_for_host(context: RoundContext) -> RichText {
    RichText::new(format!("Waiting for {} to start", host_name(context.scene))).color(theme::GOLD)
}

fn invitation(ui: &mut Ui, context: RoundContext) -> Option<UiAction> {
    ui.horizontal(|ui| show_address(ui, &context.round.addresses));
    context.game.address()?;
    let buttons = ui.horizontal(|ui| {
        let invites = ui.small_button("Invite over the internet").clicked();
        let links = ui.small_button("Browser link").clicked();
        invites.then_some(UiAction::Invite).or(links.then_some(UiAction::ShowBrowserLink))
    });
    buttons.inner
}

pub(super) fn show_address(ui: &mut Ui, addresses: &[String]) {
    let Some((first, others)) = addresses.split_first() else { return };
    ui.label(muted("Friends join at"));
    let address = ui
        .add(Label::new(RichText::new(first).font(theme::bold(17.0))).sense(egui::Sense::hover()));
    if !others.is_empty() {
        address.on_hover_text(format!("Or at:\n{}", others.join("\n")));
    }
    if ui.small_button("Copy").clicked() {
        ui.ctx().copy_text(first.clone());
    }
}

fn describe(ui: &mut Ui, round: &RoundInfo) {
    let RoundInfo { map, options, .. } = round;
    ui::heading(ui, "Map");
    let is_unusual = options.mode.is_some() || options.rules != Rules::STANDARD;
    let preview = Image::new(round.preview(ui.ctx())).corner_radius(6);
    ui.add(
        preview.fit_to_exact_size([if is_unusual { SMALL_PREVIEW } else { MAP_WIDTH }; 2].into()),
    );
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.add(Label::new(RichText::new(options.map_name.as_str()).font(theme::bold(19.0))).truncate());
    let game_type = match options.game_type {
        GameType::Tournament => "Tournament",
        GameType::Strict => "Strict",
        GameType::Open => "Open",
    };
    if is_unusual {
        ui::list(ui, "unusual", MAP_WIDTH - SMALL_PREVIEW - 14.0, |ui| {
            describe_unusual(ui, options)
        });
    }
    let facts = [
        ("Bases, pillboxes", format!("{}, {}", map.bases.len(), map.pillboxes.len())),
        ("Game", game_type.to_owned()),
        ("Mines", if options.hidden_mines { "Hidden" } else { "Visible" }.to_owned()),
        ("Fog", if options.fog { "On" } else { "Off" }.to_owned()),
        ("Time limit", span(options.time_limit.unwrap_or_default())),
        ("Start delay", span(options.start_delay)),
    ];
    for (name, value) in facts {
        ui.horizontal(|ui| {
            ui.label(muted(name));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
        });
    }
}

/// The mode, and how the rules differ from the standard.
fn describe_unusual(ui: &mut Ui, options: &Options) {
    let title = |ui: &mut Ui, text: String| {
        ui.label(RichText::new(text).font(theme::bold(15.0)).color(theme::GOLD))
    };
    if let Some(mode) = &options.mode {
        title(ui, mode.title.to_string());
        ui.label(RichText::new(mode.about.as_str()).size(15.0));
    }
    if options.rules != Rules::STANDARD {
        title(ui, format!("Rules: {}", options.rules.in_words()));
        rules_form::differences(ui, &options.rules);
    }
}

fn span(time: Duration) -> String {
    match (time.as_secs() / 60, time.as_secs() % 60) {
        (0, 0) => "None".to_owned(),
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    }
}
