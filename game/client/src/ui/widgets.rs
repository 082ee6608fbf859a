//! Buttons, switches and labels. All work by mouse, and by Tab, the arrows and Enter.

use std::ops::RangeInclusive;
use std::time::Duration;

use bolo_core::bot::Skill;
use egui::{
    Align, Align2, Button, FontId, Key, Layout, Margin, Rect, Response, RichText, Sense, Stroke,
    StrokeKind, TextEdit, Ui, Vec2, pos2, vec2,
};

use super::compact::{self, is_compact, is_narrow};
use super::style::FINGER;
use crate::theme::{self, CORNER, DARK, EDGE, ERROR, GOLD, INSET, MUTED, TEXT};
use crate::touch;

const BUTTON: Vec2 = vec2(120.0, 40.0);
/// Three of these fit across a phone.
const NARROW_BUTTON: Vec2 = vec2(88.0, 40.0);
/// Limits on text that may quote a path of any length: alone in a dialog, and as a note.
const MAX_SENTENCE_CHARS: usize = 480;
const MAX_NOTE_CHARS: usize = 220;

/// The button that the player most likely wants.
pub fn primary(ui: &mut Ui, text: &str) -> Response {
    let label = RichText::new(text).font(theme::bold(18.0)).color(INSET);
    let response = add_button(ui, Button::new(label).fill(GOLD).stroke(Stroke::NONE));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(response.rect, CORNER, (2.0, TEXT), StrokeKind::Outside);
    }
    response
}

pub fn button(ui: &mut Ui, text: &str) -> Response {
    add_button(ui, Button::new(RichText::new(text).font(theme::bold(18.0))))
}

fn add_button(ui: &mut Ui, button: Button) -> Response {
    let size = if is_narrow(ui.ctx()) { NARROW_BUTTON } else { BUTTON };
    // In a row that wraps, it is the whole button that goes to the next line.
    let button =
        if ui.layout().main_wrap { button.wrap_mode(egui::TextWrapMode::Extend) } else { button };
    ui.add(button.min_size(size))
}

/// A control's width or height: `points`, or enough for a finger on a touch screen.
pub fn pressable(points: f32) -> f32 {
    if touch::is_in_use() { points.max(FINGER) } else { points }
}

/// Gives the keyboard to this widget while no other has it, so that Enter does the usual thing.
/// On a touch screen a field does not get it, since that would open the on-screen keyboard.
pub fn default_focus(response: Response) -> Response {
    let is_field = TextEdit::load_state(&response.ctx, response.id).is_some();
    if is_field && touch::is_in_use() { response } else { prompt_focus(response) }
}

/// As [`default_focus`], for the field that a dialog is there to ask for, on any screen.
pub fn prompt_focus(response: Response) -> Response {
    let is_in_front = response.ctx.memory(|memory| memory.allows_interaction(response.layer_id));
    if is_in_front && response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// The row at the foot of a dialog, filled from the right. On a small screen it wraps, and stays in
/// view while the rest scrolls.
pub fn footer<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    if is_compact(ui.ctx()) {
        return compact::pinned(ui, |ui| {
            let layout = Layout::right_to_left(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON.y), layout, buttons).inner
        });
    }
    ui.add_space(4.0);
    ui.separator();
    let size = vec2(ui.available_width(), BUTTON.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}

/// Small capitals over a group.
pub fn heading(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase()).font(theme::bold(13.0));
    ui.label(text.color(MUTED).extra_letter_spacing(theme::HEADING_SPACING));
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(shortened(text, MAX_NOTE_CHARS)).size(15.0).color(MUTED));
}

pub fn problem(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(sentence(&shortened(text, MAX_NOTE_CHARS))).size(15.0).color(ERROR));
}

/// An error's line, with a capital and a full stop, and short enough for a dialog.
pub fn sentence(line: &str) -> String {
    let line = shortened(line, MAX_SENTENCE_CHARS);
    let mut letters = line.trim_end_matches('.').chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).chain(['.']).collect()
}

/// One paragraph of at most `most` characters. The middle is what goes, since an error ends with a
/// file's name and the cause.
pub fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<_> = text.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
    if letters.len() <= most {
        return letters.into_iter().collect();
    }
    let (head, tail) = (most / 3, most - most / 3 - 1);
    letters[..head].iter().chain(&['\u{2026}']).chain(&letters[letters.len() - tail..]).collect()
}

pub fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.to_owned(), FontId::proportional(17.0), TEXT);
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(52.0 + text.size().x, pressable(28.0)), Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    let track = Rect::from_min_size(rect.left_center() - vec2(0.0, 11.0), vec2(42.0, 22.0));
    let (fill, knob) = if *is_on { (GOLD, INSET) } else { (DARK, MUTED) };
    let is_lit = response.hovered() || response.has_focus();
    let edge = if is_lit { (2.0, TEXT) } else { (1.0, EDGE) };
    let along = ui.ctx().animate_bool(response.id, *is_on);
    let painter = ui.painter();
    painter.rect(track, 11, fill, edge, StrokeKind::Inside);
    painter.circle_filled(track.left_center() + vec2(11.0 + 20.0 * along, 0.0), 7.0, knob);
    painter.galley(pos2(rect.left() + 52.0, rect.center().y - text.size().y / 2.0), text, TEXT);
    response
}

/// One of a few, side by side. Says whether it changed.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, chosen: &mut T, among: &[(T, &str)]) -> bool {
    let before = chosen.clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, label) in among {
            let response = ui.add(Button::new(*label).selected(value == chosen));
            mark_focus(ui, &response);
            if response.clicked() {
                *chosen = value.clone();
            }
        }
    });
    *chosen != before
}

pub fn skill_choice(ui: &mut Ui, skill: &mut Skill) {
    choice(ui, skill, &[(Skill::Easy, "Easy"), (Skill::Normal, "Normal"), (Skill::Hard, "Hard")]);
}

/// A number between a minus and a plus.
pub fn stepper(ui: &mut Ui, value: &mut u8, range: RangeInclusive<u8>, shown: &str) {
    ui.horizontal(|ui| {
        // At its end a button is dimmed but not disabled, so that it keeps the keyboard's focus.
        let step = |ui: &mut Ui, sign: &str, end: u8| {
            let sign = RichText::new(sign);
            let sign = if *value == end { sign.color(MUTED.gamma_multiply(0.4)) } else { sign };
            ui.add(Button::new(sign).min_size(vec2(pressable(34.0), 30.0)))
        };
        let less = step(ui, "\u{2212}", *range.start()).clicked();
        ui.add_sized([110.0, 30.0], egui::Label::new(RichText::new(shown).font(theme::bold(17.0))));
        let change = i8::from(step(ui, "+", *range.end()).clicked()) - i8::from(less);
        *value = value.saturating_add_signed(change).clamp(*range.start(), *range.end());
    });
}

/// A [`stepper`] through `steps`, which rise. A value between two is kept until it is stepped.
pub fn stepper_among<T: Copy + Ord>(ui: &mut Ui, value: &mut T, steps: &[T], shown: &str) {
    let mut way = 1;
    let has = |is_beyond: fn(&T, &T) -> bool| steps.iter().any(|step| is_beyond(step, value));
    stepper(ui, &mut way, 1 - u8::from(has(T::lt))..=1 + u8::from(has(T::gt)), shown);
    let next = match way {
        0 => steps.iter().rfind(|&step| step < value),
        2 => steps.iter().find(|&step| step > value),
        _ => None,
    };
    *value = *next.unwrap_or(value);
}

/// A line to type in, as wide as there is room.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    masked_field(ui, text, hint, false)
}

/// A [`field`] that shows dots for letters while it `is_masked`.
pub fn masked_field(ui: &mut Ui, text: &mut String, hint: &str, is_masked: bool) -> Response {
    let hint = RichText::new(hint).color(MUTED.gamma_multiply(0.6));
    let padding = if touch::is_in_use() { 10 } else { 8 };
    let edit = TextEdit::singleline(text).hint_text(hint).margin(Margin::symmetric(10, padding));
    let field = ui.add(edit.password(is_masked).char_limit(255).desired_width(f32::INFINITY));
    // egui would keep Up and Down for the cursor, though there is only one line.
    let kept = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(field.id, kept));
    field
}

/// Whether Enter was pressed in this field.
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A line of a list, to be painted on.
pub fn blank_row(ui: &mut Ui, height: f32, is_chosen: bool) -> Response {
    let response =
        ui.add_sized([ui.available_width(), height], Button::new("").selected(is_chosen));
    mark_focus(ui, &response);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

/// A line of a list, with a name on the left and a detail on the right.
pub fn row(ui: &mut Ui, name: &str, detail: &str, is_chosen: bool) -> Response {
    let response = blank_row(ui, pressable(36.0), is_chosen);
    label_row(ui, response.rect, name, detail);
    response
}

/// Paints a [`row`]'s words in `rect`.
pub fn label_row(ui: &Ui, rect: Rect, name: &str, detail: &str) {
    let inside = rect.shrink2(vec2(12.0, 0.0));
    let (painter, small) = (ui.painter_at(inside), FontId::proportional(15.0));
    let detail = painter.text(inside.right_center(), Align2::RIGHT_CENTER, detail, small, MUTED);
    let painter = painter.with_clip_rect(inside.with_max_x(detail.left() - 8.0));
    painter.text(inside.left_center(), Align2::LEFT_CENTER, name, theme::bold(17.0), TEXT);
}

/// A tooltip at once, for a control with no words: egui's delay is counted in frames here.
pub fn tooltip(control: &Response, tooltip: impl Into<egui::WidgetText>) {
    if control.contains_pointer() && !control.ctx.input(|input| input.pointer.any_down()) {
        control.show_tooltip_text(tooltip);
    }
}

/// Minutes and seconds, with the hours if there are any.
pub fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// A sunken list of a fixed height, which scrolls. On a small screen it leaves room around it,
/// for a finger to scroll the dialog by.
pub fn list(ui: &mut Ui, id: &str, height: f32, rows: impl FnOnce(&mut Ui)) {
    let most = ui.ctx().screen_rect().height() / 2.0;
    let height = if is_compact(ui.ctx()) { height.min(most) } else { height };
    egui::Frame::new().fill(INSET).corner_radius(8).inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let scroll = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
        scroll.min_scrolled_height(height).max_height(height).show(ui, rows);
    });
}

/// egui shows no focus on a button that is selected.
fn mark_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, CORNER, (2.0, TEXT), StrokeKind::Inside);
    }
}

#[test]
fn a_long_error_keeps_its_start_and_its_cause() {
    let error = format!("cannot read /{}x.map: it is not a map", "é/".repeat(2000));
    let shown = sentence(&error);
    assert!(shown.starts_with("Cannot read /é/") && shown.ends_with("x.map: it is not a map."));
    assert_eq!(shown.chars().count(), MAX_SENTENCE_CHARS + 1);
    assert_eq!(sentence("no map"), "No map.");
}
