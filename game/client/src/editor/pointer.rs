//! The mouse on the map. Events are taken in order, so a click within one frame counts.

use bolo_editor::Editor;
use egui::{Event, PointerButton, Pos2, Response};

use super::canvas::View;

pub fn follow(response: &Response, view: &mut View, editor: &mut Editor) {
    let ctx = &response.ctx;
    let is_on_map =
        |at: Pos2| response.rect.contains(at) && ctx.layer_id_at(at) == Some(response.layer_id);
    if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
        view.pan(response.drag_delta());
    }
    let hover = ctx.pointer_latest_pos().filter(|&at| is_on_map(at));
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
                if pressed && is_on_map(pos) && modifiers.alt {
                    editor.pick(view.square_at(pos));
                } else if pressed && is_on_map(pos) {
                    view.is_painting = true;
                    editor.press(view.square_at(pos));
                } else if !pressed && std::mem::take(&mut view.is_painting) {
                    editor.release();
                }
            }
            Event::PointerMoved(at) if view.is_painting => editor.drag(view.square_at(at)),
            Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                if let Some(at) = hover {
                    view.zoom(if delta.y > 0.0 { 1.25 } else { 0.8 }, at);
                }
            }
            _ => {}
        }
    }
    view.pointed = hover.map(|at| view.square_at(at));
}
