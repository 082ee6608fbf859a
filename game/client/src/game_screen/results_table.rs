//! The results' table: each side's total, and each player's score, story and awards.

use bolo_core::ranking::Score;
use bolo_core::results::{PlayerResult, PlayerStatus, Results};
use bolo_store::settings::Settings;
use bolo_text::InWords;
use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Ui, vec2};

use super::sides::SideBadge;
use crate::{fonts, hud, theme, ui};

const COLUMNS: [&str; 4] = ["Bases", "Pillboxes", "Kills", "Deaths"];
const COLUMN_WIDTH: f32 = 60.0;
const NARROW_COLUMNS: [&str; 4] = ["Bases", "Pills", "Kills", "Deaths"];
const NARROW_COLUMN_WIDTH: f32 = 38.0;
/// Left free for a scroll bar, so that the figures stay under their headings.
const SCROLL_BAR: f32 = 16.0;
const ROW_HEIGHT: f32 = 26.0;
/// Of a line under a player's name.
const LINE_HEIGHT: f32 = 17.0;
const NAME_LEFT: f32 = 28.0;

pub fn show(ui: &mut Ui, results: &Results, own: Option<PlayerStatus>, settings: &Settings) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let width = ui.available_width() - SCROLL_BAR;
    let next_row =
        |ui: &mut Ui, height| ui.allocate_exact_size(vec2(width, height), Sense::hover()).0;
    let head = next_row(ui, ROW_HEIGHT);
    let titles = if ui::is_narrow(ui.ctx()) { NARROW_COLUMNS } else { COLUMNS };
    figures(ui, head, titles.map(String::from), FontId::proportional(12.0), theme::MUTED);
    ScrollArea::vertical().id_salt("table").auto_shrink(false).show(ui, |ui| {
        let (mut own_row, has_teams) = (None, results.has_teams());
        for side in &results.sides {
            ui.painter().hline(head.x_range(), ui.cursor().top(), (1.0, theme::EDGE));
            let badge = SideBadge::new(side.colour, settings);
            if has_teams {
                let (rect, font) = (next_row(ui, ROW_HEIGHT + 4.0), theme::bold(16.0));
                let at = rect.left_center() + vec2(NAME_LEFT, 0.0);
                badge.paint(ui.painter(), rect.left_center() + vec2(12.0, 0.0));
                ui.painter().text(
                    at,
                    Align2::LEFT_CENTER,
                    with_points(&side.colour.in_words(), side.total()),
                    font.clone(),
                    badge.colour,
                );
                figures(ui, rect, counts(side.total()), font, theme::TEXT);
            }
            for player in &side.players {
                let awards =
                    Vec::from_iter(results.awards_of(player).map(|it| it.in_words())).join(" · ");
                // The own row may be shown away from its side's total.
                let is_own = Some(player.status) == own;
                let badge = (is_own || !has_teams).then_some(badge);
                let row = PlayerRow { player, awards, badge, is_own, has_points: !has_teams };
                let rect = next_row(ui, row.height());
                row.paint(ui, rect);
                own_row = own_row.take().or(row.is_own.then_some((rect, row)));
            }
        }
        // The player's own row waits at the bottom until the table is scrolled to it.
        if let Some((rect, row)) =
            own_row.filter(|(rect, _)| rect.bottom() > ui.clip_rect().bottom())
        {
            row.paint(ui, rect.translate(vec2(0.0, ui.clip_rect().bottom() - rect.bottom())));
        }
    });
}

struct PlayerRow<'a> {
    player: &'a PlayerResult,
    awards: String,
    /// None under a side's total, which has it.
    badge: Option<SideBadge>,
    is_own: bool,
    /// Whether its side's points go here, since the side has no row.
    has_points: bool,
}

impl PlayerRow<'_> {
    fn height(&self) -> f32 {
        ROW_HEIGHT + LINE_HEIGHT * if self.awards.is_empty() { 1.0 } else { 2.0 } + 3.0
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        if self.is_own {
            ui.painter().rect_filled(rect, 0, theme::FAINT);
        }
        let (top, font) = (rect.with_max_y(rect.top() + ROW_HEIGHT), FontId::proportional(15.0));
        if let Some(badge) = self.badge {
            badge.paint(ui.painter(), top.left_center() + vec2(12.0, 0.0));
        }
        let mut counts = counts(self.player.score);
        let for_name = top.with_max_x(top.right() - column_width(ui) * COLUMNS.len() as f32);
        let colour = match self.player.status {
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
        let (at, name) =
            (top.left_center() + vec2(NAME_LEFT, 0.0), fonts::visual_order(&self.player.name));
        let name =
            if self.has_points { with_points(&name, self.player.score) } else { name.to_string() };
        ui.painter_at(for_name).text(at, Align2::LEFT_CENTER, name, font.clone(), colour);
        figures(ui, top, counts, font, colour);
        let small = FontId::proportional(if ui::is_narrow(ui.ctx()) { 10.5 } else { 13.0 });
        let lines =
            [(self.player.stats.in_words(), theme::MUTED), (self.awards.clone(), theme::GOLD)];
        for ((text, colour), line) in lines.into_iter().zip(0u8..) {
            let at = top.left_bottom() + vec2(NAME_LEFT, LINE_HEIGHT * f32::from(line) - 2.0);
            ui.painter_at(rect).text(at, Align2::LEFT_TOP, text, small.clone(), colour);
        }
    }
}

fn with_points(name: &str, score: Score) -> String {
    match score.points {
        Some(1) => format!("{name}: 1 point"),
        Some(points) => format!("{name}: {points} points"),
        None => name.to_owned(),
    }
}

fn counts(score: Score) -> [String; 4] {
    hud::score_columns(score).map(|count| count.to_string())
}

fn column_width(ui: &Ui) -> f32 {
    if ui::is_narrow(ui.ctx()) { NARROW_COLUMN_WIDTH } else { COLUMN_WIDTH }
}

fn figures(ui: &Ui, row: Rect, texts: [String; 4], font: FontId, colour: Color32) {
    for (from_right, text) in texts.into_iter().rev().enumerate() {
        let at = row.right_center() - vec2(column_width(ui) * (from_right as f32 + 0.5), 0.0);
        ui.painter().text(at, Align2::CENTER_CENTER, text, font.clone(), colour);
    }
}
