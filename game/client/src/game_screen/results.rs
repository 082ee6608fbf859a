//! The results screen: who won and how, the turning points, and the buttons for another round.

use std::sync::Arc;
use std::time::Duration;

use bolo_core::peer::Peer;
use bolo_core::results::{PlayerStatus, Results, SideResult};
use bolo_core::session::Session;
use bolo_core::world::World;
use bolo_text::{InWords, how_it_was_won};
use egui::{Align, Align2, Context, FontId, Layout, Ui, vec2};

use super::chat::ChatPanel;
use super::sides::SideBadge;
use super::{
    AfterLeaving, RoundContext, UiAction, chart, host_name, muted, pane, results_table, well,
};
use crate::{fonts, theme, ui};

const WIDTH: f32 = 1060.0;
const HEIGHT: f32 = 470.0;
const TABLE_WIDTH: f32 = 560.0;
const CHAT_HEIGHT: f32 = 150.0;
const MOMENT_HEIGHT: f32 = 26.0;
/// A replay opens this long before its turning point.
const LEAD_IN: Duration = Duration::from_secs(8);
const COMPACT_HEIGHT: f32 = 216.0;
/// On a small screen with less width than this, the chart goes under the table.
const MIN_TWO_COLUMNS: f32 = 760.0;

pub(super) fn show(
    ctx: &Context,
    context: RoundContext,
    winners: &[Arc<str>],
    chat: &mut ChatPanel,
    is_recorded: bool,
) -> Option<UiAction> {
    let RoundContext { game, scene, round, .. } = context;
    let results = game.session(Session::results).unwrap_or_default();
    let (sides, played) = (&results.sides, ui::clock(results.played));
    let own = scene.me.as_ref().map(|me| PlayerStatus::Seated(me.seat));
    let has_own = |side: &SideResult| side.players.iter().any(|it| Some(it.status) == own);
    let has_won = |side: &SideResult| is_among(side, winners);
    let title = match sides.iter().find(|side| has_own(side)) {
        _ if winners.is_empty() && results.mode_ending.is_none() => "A draw",
        Some(side) if has_won(side) => "Victory",
        Some(_) if !winners.is_empty() => "Defeat",
        _ => "Game over",
    };
    let mut action = None;
    ui::dialog(ctx, title, WIDTH, |ui| {
        let verdict = match &results.mode_ending {
            Some(ending) if winners.is_empty() => ending.to_string(),
            Some(ending) => format!("{}. {ending}", verdict(winners, &results)),
            None => format!("{} {}.", verdict(winners, &results), how_it_was_won(&results)),
        };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::GOLD, verdict);
            ui.label(muted(format!("{}, {played}", round.options.map_name)));
            if game.peer(Peer::ended_alone) {
                ui::problem(ui, "Contact with the others was lost, so their result may differ");
            }
        });
        ui.add_space(6.0);
        let is_compact = ui::is_compact(ctx);
        let table_height = if is_compact { COMPACT_HEIGHT } else { HEIGHT };
        ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
            pane(ui, [TABLE_WIDTH, table_height], |ui| {
                ui::heading(ui, "Players");
                well(ui, ui.available_height(), |ui| {
                    results_table::show(ui, &results, own, context.settings)
                });
            });
            ui.add_space(12.0);
            let story_height = match (game.is_local(), is_compact) {
                (true, false) => HEIGHT,
                (false, false) => HEIGHT - CHAT_HEIGHT,
                (_, true) => HEIGHT - CHAT_HEIGHT + 30.0,
            };
            ui.vertical(|ui| {
                pane(ui, [ui.available_width(), story_height], |ui| {
                    action = story(ui, context, &results, is_recorded);
                });
                if !game.is_local() {
                    let height =
                        CHAT_HEIGHT + if is_compact { 50.0 } else { -ui.spacing().item_spacing.y };
                    pane(ui, [ui.available_width(), height], |ui| chat.show(ui, context));
                }
            });
        });
        if is_compact {
            ui::footer(ui, |ui| {
                let next = next_round_buttons(ui, context);
                action = next.or(exit_buttons(ui, is_recorded)).or(action);
            });
            return;
        }
        ui.separator();
        ui.horizontal(|ui| {
            action = exit_buttons(ui, is_recorded).or(action);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                action = next_round_buttons(ui, context).or(action);
            });
        });
    });
    action
}

fn exit_buttons(ui: &mut Ui, is_recorded: bool) -> Option<UiAction> {
    let mut action =
        ui::button(ui, "Leave").clicked().then_some(UiAction::Leave(AfterLeaving::Title));
    if is_recorded && ui::button(ui, "Watch replay").clicked() {
        action = Some(UiAction::Leave(AfterLeaving::Replay { played: None }));
    }
    action
}

fn next_round_buttons(ui: &mut Ui, context: RoundContext) -> Option<UiAction> {
    let RoundContext { game, scene, round, .. } = context;
    if game.world(World::founding_monitor).flatten().is_some() {
        ui.label(muted("Stay for another round: the next map starts automatically"));
        return None;
    }
    if !game.session(Session::is_lobby_leader) {
        ui.label(muted(format!("Waiting for {} to start the next round", host_name(scene))));
        return None;
    }
    if let Some(map) = &round.initial_map
        && ui::default_focus(ui::primary(ui, "Play again")).clicked()
    {
        round.propose_next(game, map, round.options.clone());
    }
    ui::button(ui, "Another map").clicked().then_some(UiAction::ChooseRound)
}

fn is_among(side: &SideResult, winners: &[Arc<str>]) -> bool {
    side.players
        .iter()
        .any(|it| matches!(it.status, PlayerStatus::Seated(_)) && winners.contains(&it.name))
}

fn verdict(winners: &[Arc<str>], results: &Results) -> String {
    match (winners, results.sides.iter().find(|side| is_among(side, winners))) {
        ([only], _) if !results.has_teams() => format!("{} won", fonts::visual_order(only)),
        ([_, ..], Some(side)) => format!("{} won", side.colour.in_words()),
        _ => "Nobody was ahead".to_owned(),
    }
}

/// The turning points over the chart. With a recording, each opens the replay there.
fn story(
    ui: &mut Ui,
    context: RoundContext,
    results: &Results,
    is_recorded: bool,
) -> Option<UiAction> {
    let (points, mut action) = (results.turning_points(), None);
    ui::heading(ui, "Bases held");
    let for_points = (ui::pressable(MOMENT_HEIGHT) + 3.0) * points.len() as f32;
    well(ui, ui.available_height() - for_points - 4.0, |ui| {
        chart::show(ui, &results.sides, context.settings)
    });
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (3.0, MOMENT_HEIGHT);
    ui.spacing_mut().button_padding.y = 0.0;
    for point in points {
        let row = ui
            .add_enabled_ui(is_recorded, |ui| {
                ui::blank_row(ui, ui::pressable(MOMENT_HEIGHT), false)
            })
            .inner;
        let (painter, left) = (ui.painter_at(row.rect), row.rect.left_center());
        let write = |at, anchor, text: &str, colour| {
            painter.text(at, anchor, text, FontId::proportional(14.0), colour)
        };
        SideBadge::new(point.side, context.settings).paint(&painter, left + vec2(14.0, 0.0));
        let text = format!("{}  {}", ui::clock(point.at), point.in_words());
        write(left + vec2(28.0, 0.0), Align2::LEFT_CENTER, &text, theme::TEXT);
        if is_recorded {
            write(
                row.rect.right_center() - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                if context.game.is_local() { "Watch" } else { "Leave and watch" },
                theme::GOLD,
            );
        }
        if row.clicked() {
            let played = Some(point.at.saturating_sub(LEAD_IN));
            action = Some(UiAction::Leave(AfterLeaving::Replay { played }));
        }
    }
    action
}
