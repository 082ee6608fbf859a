//! The lobby, where players wait until the host starts the game.

use std::time::Duration;

use bolo_core::bot::Skill;
use bolo_core::input::Command;
use bolo_core::role::Role;
use bolo_core::session::Session;
use bolo_core::world::GameType;
use egui::{Align, Context, Image, Label, Layout, RichText, Ui};

use super::chat::ChatPanel;
use super::round::RoundInfo;
use super::{RoundContext, UiAction, host_name, members, muted, onlookers, pane, player_list};
use crate::theme;
use crate::ui;

const WIDTH: f32 = 1060.0;
const HEIGHT: f32 = 450.0;
const MAP_WIDTH: f32 = 230.0;
const ROSTER_WIDTH: f32 = 450.0;
const GUTTER: f32 = 12.0;

pub(super) fn show(
    ctx: &Context,
    context: RoundContext,
    skill: &mut Skill,
    chat: &mut ChatPanel,
) -> Option<UiAction> {
    let RoundContext { game, scene, round, .. } = context;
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
            invitation(ui, round);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !game.session(Session::is_lobby_leader) {
                    ui.colored_label(
                        theme::GOLD,
                        format!("Waiting for {} to start", host_name(scene)),
                    );
                    return;
                }
                if ui::default_focus(ui::primary(ui, "Start")).clicked() {
                    game.command(Command::Begin);
                }
                if ui::button(ui, "Map and options").clicked() {
                    action = Some(UiAction::ChooseRound);
                }
            });
        });
        members::access_status(ui, game, scene);
    });
    action
}

fn invitation(ui: &mut Ui, round: &RoundInfo) {
    let Some((first, others)) = round.addresses.split_first() else { return };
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
    let preview = Image::new(round.preview(ui.ctx())).corner_radius(6);
    ui.add(preview.fit_to_exact_size([MAP_WIDTH; 2].into()));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 18.0;
    ui.add(Label::new(RichText::new(options.map_name.as_str()).font(theme::bold(19.0))).truncate());
    let game_type = match options.game_type {
        GameType::Tournament => "Tournament",
        GameType::Strict => "Strict",
        GameType::Open => "Open",
    };
    let facts = [
        ("Bases", map.bases.len().to_string()),
        ("Pillboxes", map.pillboxes.len().to_string()),
        ("Game", game_type.to_owned()),
        ("Mines", if options.hidden_mines { "Hidden" } else { "Visible" }.to_owned()),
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

fn span(time: Duration) -> String {
    match (time.as_secs() / 60, time.as_secs() % 60) {
        (0, 0) => "None".to_owned(),
        (0, seconds) => format!("{seconds} s"),
        (minutes, 0) => format!("{minutes} min"),
        (minutes, seconds) => format!("{minutes} min {seconds} s"),
    }
}
