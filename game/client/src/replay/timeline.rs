//! A replay's length as a line, with captures above it and kills below.

use std::time::Duration;

use bolo_core::recording::{Highlight, HighlightKind};
use bolo_core::replay::Replay;
use bolo_text::InWords;
use egui::{
    Align2, Area, Color32, Event, Frame, Id, Label, Painter, PointerButton, Pos2, Rect, RichText,
    Sense, Shape, Stroke, Ui, pos2, vec2,
};

use super::playback::Playhead;
use crate::fonts;
use crate::theme;
use crate::ui;

/// How near the pointer must be to a mark for its tooltip, in points.
const HOVER_DISTANCE: f32 = 5.0;
const MAX_TOOLTIP_MARKS: usize = 5;
const PILLBOX: Color32 = Color32::from_rgb(0x56, 0xb4, 0xe9);

pub struct Timeline<'a> {
    marks: &'a [Highlight],
    is_cut_off: bool,
}

impl<'a> Timeline<'a> {
    pub fn of(replay: &'a Replay) -> Self {
        Self { marks: replay.highlights(), is_cut_off: replay.was_cut_off() }
    }

    /// Returns the time that is pointed at with the button down, and whether it is still down.
    pub fn show(
        &self,
        ui: &mut Ui,
        room: Rect,
        playhead: Playhead,
        was_scrubbing: bool,
    ) -> (Option<Duration>, bool) {
        let reach = room.expand2(vec2(10.0, 0.0));
        let response = ui.interact(reach, Id::new("timeline"), Sense::CLICK | Sense::DRAG);
        let length = playhead.length.as_secs_f32().max(f32::EPSILON);
        let x = |time: Duration| room.left() + room.width() * time.as_secs_f32() / length;
        let time = |pointer: Pos2| {
            let share = ((pointer.x - room.left()) / room.width().max(1.0)).clamp(0.0, 1.0);
            playhead.length.mul_f64(share.into())
        };

        let (painter, middle) = (ui.painter(), room.center().y);
        let track = Rect::from_center_size(room.center(), vec2(room.width(), 6.0));
        painter.rect_filled(track, 3, theme::EDGE);
        painter.rect_filled(track.with_max_x(x(playhead.position)), 3, theme::GOLD);
        if self.is_cut_off {
            let zigzag = [(3.0, -8.0), (7.0, -3.0), (3.0, 3.0), (7.0, 8.0)];
            let zigzag = zigzag.map(|step| track.right_center() + step.into());
            painter.add(Shape::line(zigzag.into(), (2.0, theme::ERROR)));
        }
        for (kind, y) in [
            (HighlightKind::Pillbox, -14.0),
            (HighlightKind::Base, -14.0),
            (HighlightKind::Kill, 14.0),
        ] {
            // A long game has thousands, which would be a smear.
            let mut last = f32::MIN;
            for along in self.marks.iter().filter(|it| it.kind == kind).map(|it| x(it.at)) {
                if along - last >= HOVER_DISTANCE {
                    symbol(painter, pos2(along, middle + y), kind);
                    last = along;
                }
            }
        }

        // To egui, a stroke that begins and ends within one frame is neither a click nor a drag.
        let (pressed, is_scrubbing) = ui.input(|input| {
            let is_ours =
                was_scrubbing || input.events.iter().filter_map(press).any(|at| reach.contains(at));
            (
                input.pointer.latest_pos().filter(|_| is_ours),
                is_ours && input.pointer.primary_down(),
            )
        });
        if let Some(pointer) = pressed.or(response.hover_pos()) {
            let along = x(time(pointer));
            painter.vline(along, middle - 22.0..=middle + 22.0, (1.0, theme::MUTED));
            let near: Vec<_> = self
                .marks
                .iter()
                .filter(|mark| (x(mark.at) - along).abs() <= HOVER_DISTANCE)
                .collect();
            let is_at_cut = self.is_cut_off && room.right() - along <= HOVER_DISTANCE;
            tooltip(ui, pos2(along, room.top() - 6.0), time(pointer), &near, is_at_cut);
        }
        painter.circle(pos2(x(playhead.position), middle), 7.0, theme::TEXT, (2.0, theme::INSET));
        (pressed.map(time), is_scrubbing)
    }
}

fn press(event: &Event) -> Option<Pos2> {
    match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
            Some(pos)
        }
        _ => None,
    }
}

/// Each kind of mark has its own shape, for colour-blind players.
fn symbol(painter: &Painter, at: Pos2, kind: HighlightKind) {
    match kind {
        HighlightKind::Base => {
            let square = Rect::from_center_size(at, vec2(8.0, 8.0));
            painter.rect(square, 1, theme::GOLD, (1.0, theme::INSET), egui::StrokeKind::Outside);
        }
        HighlightKind::Pillbox => _ = painter.circle(at, 4.0, PILLBOX, (1.0, theme::INSET)),
        HighlightKind::Kill => {
            for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                painter.line_segment([at - arm, at + arm], Stroke::new(1.8, theme::ERROR));
            }
        }
    }
}

fn tooltip(ui: &Ui, above: Pos2, time: Duration, near: &[&Highlight], is_at_cut: bool) {
    let tip = Area::new(Id::new("marks")).order(egui::Order::Tooltip).pivot(Align2::CENTER_BOTTOM);
    tip.fixed_pos(above).fade_in(false).interactable(false).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
            let line = |ui: &mut Ui, text: &str, colour| {
                ui.add(Label::new(RichText::new(text).size(15.0).color(colour)).extend());
            };
            if near.is_empty() {
                line(ui, &ui::clock(time), theme::TEXT);
            }
            for mark in near.iter().take(MAX_TOOLTIP_MARKS) {
                ui.horizontal(|ui| {
                    let (spot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                    symbol(ui.painter(), spot.center(), mark.kind);
                    line(ui, &ui::clock(mark.at), theme::MUTED);
                    line(ui, &fonts::visual_order(&mark.headline.in_words()), theme::TEXT);
                });
            }
            if near.len() > MAX_TOOLTIP_MARKS {
                line(ui, &format!("and {} more", near.len() - MAX_TOOLTIP_MARKS), theme::MUTED);
            }
            if is_at_cut {
                line(ui, "The recording was cut off here", theme::ERROR);
            }
        });
    });
}
