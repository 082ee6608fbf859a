//! The mouse and the arrows on the map. Events are taken in order, so a click within one frame counts.

use bolo_editor::{Editor, Symmetry, SymmetryKind, Tool};
use egui::{Context, CursorIcon, Event, Key, PointerButton, Pos2, Response, vec2};
use web_time::Instant;

use super::viewport::Viewport;

/// How fast the arrows pan, in points a second.
const ARROW_SPEED: f32 = 700.0;

pub fn handle_input(response: &Response, viewport: &mut Viewport, editor: &mut Editor) {
    let ctx = &response.ctx;
    let is_on_map =
        |at: Pos2| response.rect.contains(at) && ctx.layer_id_at(at) == Some(response.layer_id);
    let has_keys = !ctx.wants_keyboard_input();
    let is_grabbing = has_keys && !viewport.is_painting && ctx.input(|it| it.key_down(Key::Space));
    if has_keys && !ctx.input(|input| input.modifiers.shift) {
        pan_with_arrows(ctx, viewport);
    }
    if response.dragged_by(PointerButton::Middle)
        || response.dragged_by(PointerButton::Secondary)
        || (is_grabbing && response.dragged())
    {
        viewport.pan(response.drag_delta());
    }
    let hover = ctx.pointer_latest_pos().filter(|&at| is_on_map(at));
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
                let is_for_tool = pressed && !is_grabbing && is_on_map(pos);
                if is_for_tool && modifiers.alt {
                    editor.pick(viewport.square_at(pos));
                } else if is_for_tool && modifiers.shift && editor.settings.tool == Tool::Wand {
                    editor.extend_selection(viewport.square_at(pos));
                } else if is_for_tool {
                    viewport.is_painting = true;
                    editor.press(viewport.square_at(pos));
                    drag_axis(pos, viewport, editor);
                } else if !pressed {
                    end_stroke(viewport, editor);
                }
            }
            Event::PointerMoved(at) if viewport.is_painting => {
                editor.drag(viewport.square_at(at));
                drag_axis(at, viewport, editor);
            }
            Event::Key { key, pressed: true, modifiers, .. } if has_keys && modifiers.shift => {
                match key {
                    Key::ArrowLeft => editor.nudge(-1, 0),
                    Key::ArrowRight => editor.nudge(1, 0),
                    Key::ArrowUp => editor.nudge(0, -1),
                    Key::ArrowDown => editor.nudge(0, 1),
                    _ => {}
                }
            }
            Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                if let Some(at) = hover.filter(|_| viewport.wheel.take_step(Instant::now())) {
                    viewport.zoom(delta.y > 0.0, Some(at));
                }
            }
            _ => {}
        }
    }
    if !ctx.input(|input| input.pointer.primary_down()) {
        end_stroke(viewport, editor);
    }
    if is_grabbing && hover.is_some() {
        ctx.set_cursor_icon(CursorIcon::Grab);
    }
    viewport.pointed = hover.filter(|_| !is_grabbing).map(|at| viewport.square_at(at));
}

fn drag_axis(to: Pos2, viewport: &Viewport, editor: &mut Editor) {
    let settings = &mut editor.settings;
    if settings.tool == Tool::Axis {
        // With no symmetry there would be nothing to see.
        let kind = Some(settings.symmetry.kind()).filter(|&it| it != SymmetryKind::None);
        settings.symmetry =
            Symmetry::new(kind.unwrap_or(SymmetryKind::LeftRight), viewport.axis_at(to));
    }
}

pub fn end_stroke(viewport: &mut Viewport, editor: &mut Editor) {
    if std::mem::take(&mut viewport.is_painting) {
        editor.release();
    }
}

fn pan_with_arrows(ctx: &Context, viewport: &mut Viewport) {
    let (way, seconds) = ctx.input(|input| {
        // A tap may have come and gone within the frame.
        let held = |key| f32::from(u8::from(input.key_down(key) || input.key_pressed(key)));
        let east = held(Key::ArrowRight) - held(Key::ArrowLeft);
        (vec2(east, held(Key::ArrowDown) - held(Key::ArrowUp)), input.unstable_dt.min(0.1))
    });
    if way != egui::Vec2::ZERO {
        viewport.pan(-way * ARROW_SPEED * seconds);
        ctx.request_repaint();
    }
}
