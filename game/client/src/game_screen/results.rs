//! The results screen: who won, the scores, and the buttons for another round.

use std::sync::Arc;

use bolo_core::peer::Peer;
use bolo_core::results::{PlayerResult, PlayerStatus, SideResult};
use bolo_core::session::Session;
use bolo_core::world::World;
use egui::{Align, Align2, Color32, Context, FontId, Layout, Rect, ScrollArea, Sense, Ui, vec2};

use super::chart::{self, LineStyle};
use super::chat::ChatPanel;
use super::{AfterLeaving, RoundContext, UiAction, host_name, muted, pane, well};
use crate::theme;
use crate::ui;
use crate::{fonts, hud};

const WIDTH: f32 = 1020.0;
const HEIGHT: f32 = 414.0;
const TABLE_WIDTH: f32 = 490.0;
const COLUMNS: [&str; 4] = ["Bases", "Pillboxes", "Kills", "Deaths"];
const COLUMN_WIDTH: f32 = 60.0;
const NARROW_COLUMNS: [&str; 4] = ["Bases", "Pills", "Kills", "Deaths"];
const NARROW_COLUMN_WIDTH: f32 = 38.0;
/// Left free for a scroll bar, so that the figures stay under their headings.
const SCROLL_BAR: f32 = 16.0;
const COMPACT_HEIGHT: f32 = 216.0;
/// On a small screen with less width than this, the chart goes under the table.
const MIN_TWO_COLUMNS: f32 = 760.0;
const ROW_HEIGHT: f32 = 28.0;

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
    let title = match sides.iter().position(has_own) {
        _ if winners.is_empty() => "A draw",
        None => "Game over",
        Some(0) => "Victory",
        Some(_) => "Defeat",
    };
    let mut action = None;
    ui::dialog(ctx, title, WIDTH, |ui| {
        let (verdict, map) = (verdict(winners), &round.options.map_name);
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::GOLD, format!("{verdict} on {map}, after {played}."));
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
                well(ui, ui.available_height(), |ui| table(ui, sides, own));
            });
            ui.add_space(12.0);
            pane(
                ui,
                [ui.available_width(), if game.is_local() { table_height } else { HEIGHT }],
                |ui| {
                    ui::heading(ui, "Bases held");
                    let height = if game.is_local() { ui.available_height() } else { 210.0 };
                    well(ui, height, |ui| chart::show(ui, sides));
                    if !game.is_local() {
                        chat.show(ui, context);
                    }
                },
            );
        });
        if is_compact {
            ui::footer(ui, |ui| {
                let next = next_round_buttons(ui, context);
                action = next.or(exit_buttons(ui, is_recorded));
            });
            return;
        }
        ui.separator();
        ui.horizontal(|ui| {
            action = exit_buttons(ui, is_recorded);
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
        action = Some(UiAction::Leave(AfterLeaving::Replay));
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
        ui.label(muted(format!("Stay for another round: {} chooses it", host_name(scene))));
        return None;
    }
    if let Some(map) = &round.initial_map
        && ui::default_focus(ui::primary(ui, "Play again")).clicked()
    {
        round.propose_next(game, map, round.options.clone());
    }
    ui::button(ui, "Another map").clicked().then_some(UiAction::ChooseRound)
}

fn verdict(winners: &[Arc<str>]) -> String {
    match winners {
        [] => "Nobody was ahead".to_owned(),
        [only] => format!("{only} won"),
        [first, others @ ..] if others.len() > 3 => {
            format!("{first} and {} allies won", others.len())
        }
        [others @ .., last] => format!("{} and {last} won", others.join(", ")),
    }
}

fn table(ui: &mut Ui, sides: &[SideResult], own: Option<PlayerStatus>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let width = ui.available_width() - SCROLL_BAR;
    let (head, titles) =
        (next_row(ui, width), if ui::is_narrow(ui.ctx()) { NARROW_COLUMNS } else { COLUMNS });
    figures(ui, head, titles.map(String::from), 12.0, theme::MUTED);
    ScrollArea::vertical().id_salt("table").auto_shrink(false).show(ui, |ui| {
        let mut own_row = None;
        for (place, side) in sides.iter().enumerate() {
            ui.painter().hline(head.x_range(), ui.cursor().top(), (1.0, theme::EDGE));
            for player in &side.players {
                let (rect, is_own) = (next_row(ui, width), Some(player.status) == own);
                row(ui, rect, player, is_own, LineStyle(place));
                own_row = own_row.or(is_own.then_some((rect, player, LineStyle(place))));
            }
        }
        // The player's own row waits at the bottom until the table is scrolled to it.
        if let Some((rect, player, style)) = own_row
            && rect.bottom() > ui.clip_rect().bottom()
        {
            let pinned = rect.translate(vec2(0.0, ui.clip_rect().bottom() - rect.bottom()));
            ui.painter().rect_filled(pinned, 0, theme::INSET);
            row(ui, pinned, player, true, style);
        }
    });
}

fn row(ui: &Ui, row: Rect, player: &PlayerResult, is_own: bool, style: LineStyle) {
    if is_own {
        ui.painter().rect_filled(row, 0, theme::FAINT);
    }
    style.sample(ui.painter(), row.left_center() + vec2(26.0, 0.0));
    let mut counts = hud::score_columns(player.score).map(|count| count.to_string());
    let for_name = row.with_max_x(row.right() - column_width(ui) * COLUMNS.len() as f32);
    let font = FontId::proportional(15.0);
    let colour = match player.status {
        PlayerStatus::Seated(_) => theme::TEXT,
        // This takes the place of the bases and pillboxes, of which a leaver has none.
        PlayerStatus::Left(at) => {
            counts[..2].fill(String::new());
            let middle = for_name.right_center() + vec2(column_width(ui), 0.0);
            let text = format!("left at {}", ui::clock(at));
            ui.painter().text(middle, Align2::CENTER_CENTER, text, font.clone(), theme::MUTED);
            theme::MUTED
        }
    };
    let (at, name) = (row.left_center() + vec2(58.0, 0.0), fonts::visual_order(&player.name));
    ui.painter_at(for_name).text(at, Align2::LEFT_CENTER, name, font, colour);
    figures(ui, row, counts, 15.0, colour);
}

fn column_width(ui: &Ui) -> f32 {
    if ui::is_narrow(ui.ctx()) { NARROW_COLUMN_WIDTH } else { COLUMN_WIDTH }
}

fn next_row(ui: &mut Ui, width: f32) -> Rect {
    ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover()).0
}

fn figures(ui: &Ui, row: Rect, texts: [String; 4], size: f32, colour: Color32) {
    for (from_right, text) in texts.into_iter().rev().enumerate() {
        let at = row.right_center() - vec2(column_width(ui) * (from_right as f32 + 0.5), 0.0);
        ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), colour);
    }
}
