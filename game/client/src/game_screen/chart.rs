//! The chart of bases held over time. Each side's line has its colour and its emblem.

use std::time::Duration;

use bolo_core::results::SideResult;
use bolo_store::settings::Settings;
use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Ui};
use egui::{pos2, remap, vec2};

use super::sides::SideBadge;
use crate::theme;
use crate::ui::clock;

/// The seconds between two labels, from which the least crowded is taken.
const TIME_STEPS: [usize; 12] = [1, 5, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 14_400];

pub fn show(ui: &mut Ui, sides: &[SideResult], settings: &Settings) {
    let (room, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let plot =
        Rect::from_min_max(room.rect.min + vec2(26.0, 12.0), room.rect.max - vec2(18.0, 26.0));
    let moments = || sides.iter().flat_map(|side| &side.bases);
    let seconds = || moments().map(|held| held.from.as_secs_f32());
    let first = seconds().reduce(f32::min).unwrap_or(0.0).floor();
    let last = seconds().fold(first + 1.0, f32::max);
    let most = moments().map(|held| held.count).fold(4, usize::max).next_multiple_of(4);
    let x = |seconds: f32| remap(seconds, first..=last, plot.left()..=plot.right());
    let y = |held: usize| remap(held as f32, 0.0..=most as f32, plot.bottom()..=plot.top());

    let label = |at, anchor, text| {
        painter.text(at, anchor, text, FontId::proportional(12.0), theme::MUTED);
    };
    for held in (0..=most).step_by(most / 4) {
        painter.hline(plot.x_range(), y(held), (1.0, Color32::from_white_alpha(8)));
        label(pos2(plot.left() - 9.0, y(held)), Align2::RIGHT_CENTER, held.to_string());
    }
    let span = (last - first) as usize;
    let step = TIME_STEPS.into_iter().find(|step| span / step <= 6).unwrap_or(span);
    for second in ((first as usize).next_multiple_of(step)..=last as usize).step_by(step) {
        let time = clock(Duration::from_secs(second as u64));
        label(pos2(x(second as f32), plot.bottom() + 10.0), Align2::CENTER_TOP, time);
    }

    for (place, side) in sides.iter().enumerate().rev() {
        // Sides that are level would hide one another.
        let share = (place as f32 + 0.5) / sides.len() as f32;
        let nudge = (share - 0.5) * (3.0 * sides.len() as f32).min(12.0);
        let corners =
            side.bases.iter().map(|held| pos2(x(held.from.as_secs_f32()), y(held.count) + nudge));
        let (points, badge) = (step_line(corners), SideBadge::new(side.colour, settings));
        // A side that came late or left early has a shorter line, with fewer marks.
        let (Some(start), Some(end)) = (points.first(), points.last()) else { continue };
        let marks = (3.0 * (end.x - start.x) / plot.width()).ceil().clamp(1.0, 3.0);
        for mark in 0..marks as u8 {
            let along = start.x + (end.x - start.x) * (f32::from(mark) + share) / marks;
            if let Some(before) = points.iter().rfind(|point| point.x <= along) {
                badge.paint(&painter, pos2(along, before.y));
            }
        }
        painter.add(Shape::line(points, (2.2, badge.colour)));
    }
}

/// A count keeps its level until it changes.
fn step_line(changes: impl Iterator<Item = Pos2>) -> Vec<Pos2> {
    let mut points: Vec<Pos2> = Vec::new();
    for change in changes {
        points.extend(points.last().map(|last| pos2(change.x, last.y)));
        points.push(change);
    }
    points.dedup();
    points
}
