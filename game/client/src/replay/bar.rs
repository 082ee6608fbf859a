//! The playback bar, along the bottom of a replay.

use egui::{
    Align2, Area, Context, FontId, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    pos2, vec2,
};

use super::playback::{Playback, PlaybackCommand, Playhead};
use super::timeline::Timeline;
use crate::playback_bar_size::{self, ROW_HEIGHT};
use crate::theme;
use crate::ui;

const MARGIN: f32 = 14.0;
const BUTTON: f32 = 36.0;

#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    Play,
    Pause,
    Again,
    Previous,
    Next,
    Minus,
    Plus,
    Menu,
}

#[derive(Default)]
pub struct BarResponse {
    pub command: Option<PlaybackCommand>,
    pub wants_menu: bool,
}

pub fn show(
    ctx: &Context,
    playback: &mut Playback,
    playhead: Playhead,
    line: &Timeline,
) -> BarResponse {
    let screen = ctx.screen_rect();
    let bar = screen.with_min_y(screen.bottom() - playback_bar_size::in_points(screen.width()));
    let area = Area::new(Id::new("transport")).fade_in(false).constrain(false).sense(Sense::CLICK);
    let shown = area.fixed_pos(bar.min).show(ctx, |ui| {
        ui.expand_to_include_rect(bar);
        ui.painter().rect_filled(bar, 0, theme::BACKGROUND);
        ui.painter().hline(bar.x_range(), bar.top(), (1.0, theme::EDGE));
        contents(ui, bar.shrink2(vec2(MARGIN, 0.0)), playback, playhead, line)
    });
    shown.inner
}

fn contents(
    ui: &mut Ui,
    room: Rect,
    playback: &mut Playback,
    playhead: Playhead,
    timeline: &Timeline,
) -> BarResponse {
    let (upper, lower) =
        (room.with_max_y(room.top() + ROW_HEIGHT), room.with_min_y(room.bottom() - ROW_HEIGHT));
    let (left, right) = (lower.left_center(), lower.right_center());
    let (play, play_hint) = match (playhead.is_at_end(), playback.is_paused) {
        (true, _) => (Glyph::Again, "Watch again (Space)"),
        (false, true) => (Glyph::Play, "Play (Space)"),
        (false, false) => (Glyph::Pause, "Pause (Space)"),
    };
    let mut outcome = BarResponse::default();
    for (from, x, glyph, hint, command) in [
        (left, 18.0, Glyph::Previous, "Previous mark (Page Up)", PlaybackCommand::PreviousMark),
        (left, 62.0, play, play_hint, PlaybackCommand::PlayOrPause),
        (left, 106.0, Glyph::Next, "Next mark (Page Down)", PlaybackCommand::NextMark),
        (right, -156.0, Glyph::Minus, "Slower", PlaybackCommand::Slower),
        (right, -72.0, Glyph::Plus, "Faster", PlaybackCommand::Faster),
    ] {
        if button(ui, from + vec2(x, 0.0), glyph, hint).clicked() {
            outcome.command = Some(command);
        }
    }
    outcome.wants_menu = button(ui, right - vec2(18.0, 0.0), Glyph::Menu, "Menu (Esc)").clicked();

    let text =
        |at, anchor, text: &str, font, colour| ui.painter().text(at, anchor, text, font, colour);
    let (speed, bold) = (playback.speed_label(), theme::bold(18.0));
    text(right - vec2(114.0, 0.0), Align2::CENTER_CENTER, speed, bold.clone(), theme::TEXT);
    let (length, plain) = (ui::clock(playhead.length), FontId::proportional(16.0));
    let (before, after) = if ui::is_narrow(ui.ctx()) { (0.0, 0.0) } else { (140.0, 194.0) };
    let end = text(
        upper.right_center() - vec2(after, 0.0),
        Align2::RIGHT_CENTER,
        &length,
        plain,
        theme::MUTED,
    );
    // By the length, so that the timeline keeps still as the figures change.
    let start = upper.left_center() + vec2(before + 10.0 * length.len() as f32, 0.0);
    text(start, Align2::RIGHT_CENTER, &ui::clock(playhead.position), bold, theme::TEXT);

    let line = upper.with_min_x(start.x + 18.0).with_max_x(end.left() - 18.0);
    let (seek_target, is_scrubbing) = timeline.show(ui, line, playhead, playback.is_scrubbing);
    playback.is_scrubbing = is_scrubbing;
    outcome.command = seek_target.map(PlaybackCommand::Seek).or(outcome.command);
    outcome
}

/// A button that takes no focus: each has a key, and Tab and the arrows move the camera.
fn button(ui: &mut Ui, middle: Pos2, glyph: Glyph, hint: &str) -> Response {
    let rect =
        Rect::from_center_size(middle, egui::Vec2::splat(BUTTON.max(ui.spacing().interact_size.y)));
    let response = ui.interact(rect, Id::new(("transport", middle.x as i32)), Sense::CLICK);
    let (look, painter) = (ui.style().interact(&response), ui.painter());
    if matches!(glyph, Glyph::Play | Glyph::Pause | Glyph::Again) {
        let rim = if response.hovered() { Stroke::new(2.0, theme::TEXT) } else { Stroke::NONE };
        painter.circle(middle, 21.0, theme::GOLD, rim);
        draw(painter, middle, glyph, Stroke::new(2.5, theme::INSET));
    } else {
        if response.hovered() {
            painter.rect_filled(rect, theme::CORNER, look.bg_fill);
        }
        draw(painter, middle, glyph, Stroke::new(2.0, theme::TEXT));
    }
    ui::tooltip(&response, hint);
    response
}

fn draw(painter: &Painter, middle: Pos2, glyph: Glyph, pen: Stroke) {
    let at = |(x, y): (f32, f32)| pos2(middle.x + x, middle.y + y);
    let line = |from, to| _ = painter.line_segment([at(from), at(to)], pen);
    let triangle = |corners: [(f32, f32); 3]| {
        painter.add(Shape::convex_polygon(corners.map(at).into(), pen.color, Stroke::NONE));
    };
    match glyph {
        Glyph::Play => triangle([(-6.0, -10.0), (10.0, 0.0), (-6.0, 10.0)]),
        Glyph::Pause => {
            for x in [-4.5, 4.5] {
                painter.line_segment([at((x, -8.0)), at((x, 8.0))], (5.0, pen.color));
            }
        }
        Glyph::Again => {
            let arc = (0..=20).map(|n| middle + 8.5 * egui::Vec2::angled(n as f32 * 0.25 - 1.7));
            painter.add(Shape::line(arc.collect(), pen));
            triangle([(-7.0, -8.5), (0.0, -14.0), (0.0, -3.0)]);
        }
        Glyph::Previous => {
            triangle([(-5.0, 0.0), (7.0, -7.0), (7.0, 7.0)]);
            line((-6.0, -7.0), (-6.0, 7.0));
        }
        Glyph::Next => {
            triangle([(-7.0, -7.0), (5.0, 0.0), (-7.0, 7.0)]);
            line((6.0, -7.0), (6.0, 7.0));
        }
        Glyph::Minus => line((-6.0, 0.0), (6.0, 0.0)),
        Glyph::Plus => {
            line((-6.0, 0.0), (6.0, 0.0));
            line((0.0, -6.0), (0.0, 6.0));
        }
        Glyph::Menu => [-6.0, 0.0, 6.0].into_iter().for_each(|y| line((-8.0, y), (8.0, y))),
    }
}
