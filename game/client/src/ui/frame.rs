//! One frame of egui in the window.

use egui::output::OutputEvent;
use egui::{Context, Event, Key, Modifiers};
use macroquad::input::KeyCode;

use crate::events::InputEvent;
use crate::keyboard::Shortcut;
use crate::{graphics, touch};

/// Menus are laid out for this many points, and scaled to fit the window.
pub(super) const LAYOUT: [f32; 2] = [1280.0, 720.0];

/// Pixels to a point. Nothing that a finger presses is scaled down.
pub fn scale() -> f32 {
    let size = graphics::size();
    let fit = (f32::from(size.width) / LAYOUT[0]).min(f32::from(size.height) / LAYOUT[1]);
    // In steps, since each scale has its letters drawn afresh.
    let fit = (fit * 16.0).floor().max(4.0) / 16.0;
    if touch::is_in_use() { fit.max(touch::pixels_per_point()) } else { fit }
}

/// Runs `show` and draws what it made. Says whether anything was clicked.
pub fn run_frame(events: &[InputEvent], mut show: impl FnMut(&Context)) -> bool {
    egui_macroquad::cfg(|ctx| {
        ctx.set_pixels_per_point(scale());
        super::style::fit_to_fingers(ctx, touch::is_in_use());
    });
    let mut is_clicked = false;
    egui_macroquad::ui(|ctx| {
        ctx.input_mut(|input| replace_keys(&mut input.events, events));
        super::gamepad::with_gamepad_keys(ctx, events, |ctx| {
            super::give_escape_to_list(ctx);
            show(ctx);
        });
        crate::fonts::add_fallbacks(ctx);
        let is_click = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
        is_clicked |= ctx.output(|output| output.events.iter().any(is_click));
        forget_lifted_finger(ctx, events);
    });
    egui_macroquad::draw();
    is_clicked
}

/// egui takes a finger for a mouse. It would go on hovering where the finger lifted, scroll by the
/// jump to where the next one lands, and never hear that a touch was cancelled.
fn forget_lifted_finger(ctx: &Context, events: &[InputEvent]) {
    let is_cancel = |event: &InputEvent| matches!(event, InputEvent::Touch(it) if it.phase == touch::TouchPhase::Cancelled);
    ctx.input_mut(|input| {
        if touch::is_in_use() && (!input.pointer.any_down() || events.iter().any(is_cancel)) {
            input.pointer = egui::PointerState::default();
        }
    });
}

/// egui has its keys from miniquad, by the wrong names and with no accents. It has used them to move
/// the focus by now, and is given ours for all else.
fn replace_keys(egui_events: &mut Vec<Event>, ours: &[InputEvent]) {
    egui_events
        .retain(|it| !matches!(it, Event::Key { .. } | Event::Text(_) | Event::Cut | Event::Copy));
    for event in ours {
        match (*event, egui_events.last_mut()) {
            (InputEvent::Typed(letter), _) if letter.is_control() => {}
            (InputEvent::Typed(letter), Some(Event::Text(text))) => text.push(letter),
            (InputEvent::Typed(letter), _) => egui_events.push(Event::Text(letter.into())),
            (InputEvent::Shortcut(shortcut), _) => egui_events.extend(key_event(shortcut)),
            _ => {}
        }
    }
}

fn key_event(Shortcut { key, command, shift, is_repeat }: Shortcut) -> Option<Event> {
    let key = match key {
        KeyCode::X if command => return Some(Event::Cut),
        KeyCode::C if command => return Some(Event::Copy),
        // A key that is held after it has closed a dialog must not work the screen behind that.
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Escape | KeyCode::Space if is_repeat => {
            return None;
        }
        KeyCode::KpEnter => Key::Enter,
        key => Key::from_name(&format!("{key:?}"))?,
    };
    let is_mac = cfg!(target_os = "macos");
    let (ctrl, mac_cmd) = (command && !is_mac, command && is_mac);
    let modifiers = Modifiers { alt: false, ctrl, shift, mac_cmd, command };
    Some(Event::Key { key, physical_key: None, pressed: true, repeat: is_repeat, modifiers })
}

#[test]
fn egui_gets_our_keys_and_text_in_order_and_no_held_enter() {
    use super::testing::{key, text};
    let press = |key, is_repeat| {
        InputEvent::Shortcut(Shortcut { key, command: false, shift: false, is_repeat })
    };
    let ours = [
        InputEvent::Typed('é'),
        InputEvent::Typed('b'),
        press(KeyCode::Left, false),
        press(KeyCode::Enter, false),
        press(KeyCode::Enter, true),
    ];
    let mut egui_events = vec![text("e"), key(Key::Enter), Event::Cut];
    replace_keys(&mut egui_events, &ours);
    assert_eq!(egui_events, [text("éb"), key(Key::ArrowLeft), key(Key::Enter)]);
}
