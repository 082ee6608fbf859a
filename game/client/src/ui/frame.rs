//! One frame of egui in the window.

use egui::output::OutputEvent;
use egui::{Context, Key};
use macroquad::input::KeyCode;

use crate::events::InputEvent;
use crate::graphics;

/// Menus are laid out for this many points, and scaled to fit the window.
const LAYOUT: [f32; 2] = [1280.0, 720.0];

/// Pixels to a point.
pub fn scale() -> f32 {
    let size = graphics::size();
    let fit = (f32::from(size.width) / LAYOUT[0]).min(f32::from(size.height) / LAYOUT[1]);
    // In steps, since each scale has its letters drawn afresh.
    (fit * 16.0).floor().max(4.0) / 16.0
}

/// Runs `show` and draws what it made. Says whether anything was clicked.
pub fn run_frame(events: &[InputEvent], mut show: impl FnMut(&Context)) -> bool {
    egui_macroquad::cfg(|ctx| ctx.set_pixels_per_point(scale()));
    let mut is_clicked = false;
    egui_macroquad::ui(|ctx| {
        ctx.input_mut(|input| {
            fix_typed_text(&mut input.events, events);
            drop_stale_presses(&mut input.events, events);
        });
        super::gamepad::with_gamepad_keys(ctx, events, &mut show);
        crate::fonts::add_fallbacks(ctx);
        let is_click = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
        is_clicked |= ctx.output(|output| output.events.iter().any(is_click));
    });
    egui_macroquad::draw();
    is_clicked
}

/// On X11, egui learns of Ctrl one key late: it types the A of Ctrl+A, and loses the letter after.
/// Our own events have it right, and hold what was pasted too.
fn fix_typed_text(egui_events: &mut Vec<egui::Event>, ours: &[InputEvent]) {
    let letter = |event: &InputEvent| match *event {
        InputEvent::Typed(letter) if !letter.is_control() => Some(letter.to_string()),
        _ => None,
    };
    let mut typed: Vec<String> = ours.iter().filter_map(letter).collect();
    egui_events.retain_mut(|event| {
        let egui::Event::Text(text) = event else { return true };
        match typed.iter().position(|letter| letter == text) {
            Some(place) => *text = typed.drain(..=place).collect(),
            None => return false,
        }
        true
    });
    egui_events.extend(typed.into_iter().map(egui::Event::Text));
}

/// A key that is held down after it has closed a dialog must not work the screen behind that too.
/// Nor is the Enter of Alt+Enter, which fills the screen, meant for a button.
fn drop_stale_presses(egui_events: &mut Vec<egui::Event>, ours: &[InputEvent]) {
    let codes: [(Key, &[KeyCode]); 3] = [
        (Key::Enter, &[KeyCode::Enter, KeyCode::KpEnter]),
        (Key::Escape, &[KeyCode::Escape]),
        (Key::Space, &[KeyCode::Space]),
    ];
    for (stale, codes) in codes {
        let has =
            |event: fn(KeyCode) -> InputEvent| codes.iter().any(|&it| ours.contains(&event(it)));
        let is_taken = stale == Key::Enter && ours.contains(&InputEvent::FullScreen);
        if (has(InputEvent::Repeated) || is_taken) && !has(InputEvent::Pressed) {
            egui_events.retain(
                |it| !matches!(it, egui::Event::Key { key, pressed: true, .. } if *key == stale),
            );
        }
    }
}

#[test]
fn only_a_fresh_enter_presses_a_button() {
    let reaches_egui = |ours: InputEvent| {
        let mut egui_events = vec![super::testing::key(Key::Enter)];
        drop_stale_presses(&mut egui_events, &[ours]);
        !egui_events.is_empty()
    };
    let ours = [
        InputEvent::Pressed(KeyCode::Enter),
        InputEvent::Repeated(KeyCode::Enter),
        InputEvent::FullScreen,
    ];
    assert_eq!(ours.map(reaches_egui), [true, false, false]);
}

#[test]
fn a_shortcut_types_nothing_and_the_letter_after_it_is_kept() {
    let texts = |texts: &[&str]| texts.iter().map(|&text| egui::Event::Text(text.into())).collect();
    let mut egui_events: Vec<_> = texts(&["v", "ab", "é"]);
    fix_typed_text(&mut egui_events, &['a', 'b', 'd', 'é'].map(InputEvent::Typed));
    assert_eq!(egui_events, texts(&["abdé"]));
}
