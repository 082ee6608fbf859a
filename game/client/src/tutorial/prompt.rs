//! The prompt that says what to do.

use bolo_core::input::Tool;
use egui::{Align, Align2, Area, Button, Context, Frame, Layout, Margin, Rect, RichText, Sense};
use egui::{StrokeKind, Ui, vec2};

use super::lesson::{Lesson, TutorialStep};
use crate::controls::{Action, Controls};
use crate::hud::MessageColumn;
use crate::{graphics, theme, touch};

const WIDTH: f32 = 620.0;
const KEYS: [(&str, Action); 12] = [
    ("accelerate", Action::Accelerate),
    ("brake", Action::Brake),
    ("left", Action::Left),
    ("right", Action::Right),
    ("fire", Action::Fire),
    ("harvest", Action::SelectTool(Tool::Harvest)),
    ("road", Action::SelectTool(Tool::Road)),
    ("wall", Action::SelectTool(Tool::Wall)),
    ("pillbox", Action::SelectTool(Tool::Pillbox)),
    ("mine", Action::SelectTool(Tool::Mine)),
    ("sight_in", Action::SightIn),
    ("sight_out", Action::SightOut),
];

/// Returns the prompt's rectangle.
pub fn show(ctx: &Context, lesson: &mut Lesson, text: &str, controls: &Controls) -> Rect {
    let frame = Frame::new().fill(theme::BACKGROUND).stroke((1.0, theme::EDGE)).corner_radius(8);
    if touch::is_in_use() {
        return show_for_touch(ctx, frame, lesson, text);
    }
    let card = Area::new("prompt".into()).anchor(Align2::CENTER_TOP, [-40.0, 12.0]);
    let card = card.sense(Sense::hover()).show(ctx, |ui| {
        frame.inner_margin(Margin::symmetric(18, 12)).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().interact_size.y = 26.0;
            ui.spacing_mut().button_padding = vec2(10.0, 3.0);
            ui.spacing_mut().item_spacing = vec2(3.0, 6.0);
            ui.horizontal(|ui| head(ui, lesson));
            ui.horizontal_wrapped(|ui| {
                for part in text.split(['{', '}']).map(str::trim) {
                    match KEYS.iter().find(|(name, _)| *name == part) {
                        Some(&(_, action)) => key_cap(ui, &controls.key_cap(action)),
                        None if part.is_empty() => {}
                        None => drop(ui.label(part)),
                    }
                }
            });
        });
    });
    card.response.rect
}

/// Where the HUD's messages go, clear of the thumbs and the tank.
fn show_for_touch(ctx: &Context, frame: Frame, lesson: &mut Lesson, text: &str) -> Rect {
    const SKIP: f32 = 48.0;
    let (scale, pixels_per_point) = (touch::pixels_per_point(), ctx.pixels_per_point());
    let MessageColumn { start, is_from_top, width } = MessageColumn::of(graphics::size(), scale);
    let pivot = if is_from_top { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
    let at = egui::pos2(start.x as f32, start.y as f32) / pixels_per_point;
    let text_width = width * scale / pixels_per_point - SKIP - 30.0;
    let title = lesson.step().map_or("", TutorialStep::title);
    let title = format!("{title} ({} of {})", lesson.steps_done() + 1, TutorialStep::ALL.len());
    let contents = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.set_width(text_width);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(title).font(theme::bold(15.0)).color(theme::GOLD));
            ui.label(RichText::new(in_touch_words(text)).size(14.0));
        });
        let skip = Button::new(RichText::new("Skip").size(13.0)).sense(Sense::CLICK);
        if ui.add_sized([SKIP, 40.0], skip).clicked() {
            lesson.skip();
        }
    };
    let card = Area::new("touch prompt".into()).pivot(pivot).fixed_pos(at).sense(Sense::hover());
    let frame = frame.inner_margin(Margin::symmetric(10, 6));
    card.show(ctx, |ui| frame.show(ui, |ui| ui.horizontal_top(contents))).response.rect
}

/// Names the button in place of each key, and has a tap for each click.
fn in_touch_words(text: &str) -> String {
    const WORDS: [(&str, &str); 13] = [
        ("press {fire}", "tap Fire."),
        ("{fire}", "Fire"),
        ("{harvest}", "Harvest"),
        ("{road}", "Road"),
        ("{wall}", "Wall"),
        ("{pillbox}", "Pillbox"),
        ("{mine}", "Mine"),
        ("{sight_in}", "Near"),
        ("{sight_out}", "Far"),
        ("Press ", "Choose "),
        ("press ", "choose "),
        ("Click ", "Tap "),
        ("click ", "tap "),
    ];
    WORDS.iter().fold(text.to_owned(), |text, (keys, touch)| text.replace(keys, touch))
}

fn head(ui: &mut Ui, lesson: &mut Lesson) {
    let title = lesson.step().map_or("", TutorialStep::title);
    ui.label(RichText::new(title).font(theme::bold(20.0)).color(theme::GOLD));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        // The button takes no focus, or the fire key would press it.
        if ui.add(Button::new(RichText::new("Skip").size(13.0)).sense(Sense::CLICK)).clicked() {
            lesson.skip();
        }
        ui.add_space(10.0);
        for index in (0..TutorialStep::ALL.len()).rev() {
            let colour = match index.cmp(&lesson.steps_done()) {
                std::cmp::Ordering::Less => theme::GOLD,
                std::cmp::Ordering::Equal => theme::TEXT,
                std::cmp::Ordering::Greater => theme::EDGE,
            };
            let (pip, _) = ui.allocate_exact_size(vec2(12.0, 5.0), Sense::hover());
            ui.painter().rect_filled(pip, 2, colour);
        }
    });
}

/// A key, drawn as on a keyboard.
pub fn key_cap(ui: &mut Ui, name: &str) {
    let name = if name.is_empty() { "no key" } else { name };
    let text = ui.painter().layout_no_wrap(name.to_owned(), theme::bold(13.0), theme::TEXT);
    let size = vec2((text.size().x + 12.0).max(24.0) + 4.0, 24.0);
    let cap = ui.allocate_exact_size(size, Sense::hover()).0.shrink2(vec2(2.0, 0.0));
    ui.painter().rect(cap, 5, theme::DARK, (1.0, theme::MUTED), StrokeKind::Inside);
    ui.painter().galley(cap.center() - text.size() / 2.0, text, theme::TEXT);
}
