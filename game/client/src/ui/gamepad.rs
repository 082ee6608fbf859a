//! Working the menus with a gamepad.

use bolo_store::settings::{Device, Trigger};
use egui::output::OutputEvent;
use egui::{Context, Key, Modifiers, Order, Vec2, WidgetRect};

use crate::events::InputEvent;

/// The key that a pad's button stands for in the menus, whatever it is bound to in battle.
pub fn key_for(trigger: Trigger) -> Option<Key> {
    match (trigger.device() == Device::Pad).then(|| trigger.name())? {
        "A" => Some(Key::Enter),
        "B" => Some(Key::Escape),
        "D-pad Up" | "LS Up" => Some(Key::ArrowUp),
        "D-pad Down" | "LS Down" => Some(Key::ArrowDown),
        "D-pad Left" | "LS Left" => Some(Key::ArrowLeft),
        "D-pad Right" | "LS Right" => Some(Key::ArrowRight),
        _ => None,
    }
}

/// Runs `show` as if the pad's buttons were keys.
pub(super) fn with_gamepad_keys(ctx: &Context, events: &[InputEvent], show: impl FnOnce(&Context)) {
    let key =
        |event: &InputEvent| if let InputEvent::Down(it) = *event { key_for(it) } else { None };
    let keys: Vec<Key> = events.iter().filter_map(key).collect();
    let press = |&key: &Key| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    ctx.input_mut(|input| input.events.extend(keys.iter().map(press)));
    show(ctx);
    // egui moves its focus only for keys that it had before the pass, and those we cannot add to.
    let is_change = |event: &OutputEvent| matches!(event, OutputEvent::ValueChanged(_));
    let has_moved_a_slider = ctx.output(|output| output.events.iter().any(is_change));
    for key in keys {
        let way = match key {
            Key::ArrowUp => Vec2::UP,
            Key::ArrowDown => Vec2::DOWN,
            Key::ArrowLeft => Vec2::LEFT,
            Key::ArrowRight => Vec2::RIGHT,
            _ => continue,
        };
        if !has_moved_a_slider && ctx.input(|input| input.key_pressed(key)) {
            move_focus(ctx, way);
        }
    }
}

fn move_focus(ctx: &Context, way: Vec2) {
    let focusable_widgets = focusable_widgets(ctx);
    let focused = ctx.memory(|memory| memory.focused());
    let next = match focusable_widgets.iter().find(|stop| Some(stop.id) == focused) {
        None => focusable_widgets.first(),
        Some(from) => {
            let is_ahead = |to: &&WidgetRect| {
                let step = to.rect.center() - from.rect.center();
                step.dot(way) >= (from.rect.size() + to.rect.size()).dot(way.abs()) / 2.0 - 1.0
            };
            // Sideways distance counts double, so that the focus keeps to rows and columns.
            let effort = |to: &WidgetRect| {
                let step = to.rect.clamp(from.rect.center()) - from.rect.center();
                step.dot(way) + 2.0 * step.dot(way.rot90()).abs()
            };
            focusable_widgets.iter().filter(is_ahead).min_by(|a, b| effort(a).total_cmp(&effort(b)))
        }
    };
    if let Some(next) = next {
        ctx.memory_mut(|memory| memory.request_focus(next.id));
    }
}

/// The controls in view that can take the focus, without the dialogs and lists that hold them.
fn focusable_widgets(ctx: &Context) -> Vec<WidgetRect> {
    let has_popup = ctx.memory(|memory| memory.any_popup_open());
    let is_usable = |it: &WidgetRect| {
        let is_on_top = !has_popup || it.layer_id.order == Order::Foreground;
        let is_on_top = is_on_top && ctx.memory(|memory| memory.is_above_modal_layer(it.layer_id));
        it.enabled && it.sense.is_focusable() && it.interact_rect.is_positive() && is_on_top
    };
    let mut all: Vec<_> = ctx.viewport(|viewport| {
        let layers = viewport.this_pass.widgets.layers();
        layers.flat_map(|(_, widgets)| widgets).copied().collect()
    });
    all.retain(is_usable);
    let holds_another = |outer: &WidgetRect| {
        all.iter().any(|it| it.rect != outer.rect && outer.rect.contains_rect(it.rect))
    };
    all.iter().copied().filter(|it| !holds_another(it)).collect()
}

#[test]
fn a_pad_moves_between_buttons_and_presses_one() {
    let ctx = Context::default();
    let mut chosen = Vec::new();
    for name in ["", "", "D-pad Down", "LS Down", "A", "D-pad Up", "D-pad Left", "A", "B"] {
        let events = Vec::from_iter(Trigger::named(Device::Pad, name).map(InputEvent::Down));
        let _ = ctx.run(egui::RawInput::default(), |ctx| {
            with_gamepad_keys(ctx, &events, |ctx| {
                super::dialog(ctx, "", 300.0, |ui| {
                    super::default_focus(ui.button("first"));
                    chosen.extend(ui.button("second").clicked().then_some("second"));
                    chosen.extend(ui.button("third").clicked().then_some("third"));
                });
                chosen.extend(super::take_escape(ctx).then_some("back"));
            });
        });
    }
    assert_eq!(chosen, ["third", "second", "back"]);
}
