//! The line at the foot of the editor.

use bolo_editor::{Paint, Stencil, Tool};
use egui::{Align, Label, Layout, RichText, TextStyle, Ui};

use super::EditorScreen;
use super::shortcuts::EditorCommand;
use crate::theme::{ERROR, MUTED, TEXT};
use crate::ui::sentence;

/// Fixed, so that the hint stays put while the pointer moves.
const SQUARE_WIDTH: f32 = 234.0;

impl EditorScreen {
    pub(super) fn status_bar(&self, ui: &mut Ui) {
        let editor = &self.editor;
        let square = self.viewport.pointed.map_or_else(String::new, |square| {
            let cell = editor.map().grid.cell(square);
            let terrain = EditorCommand::SetPaint(Paint::Terrain(cell.terrain())).name();
            let mine = if cell.is_mined() { ", mined" } else { "" };
            format!("{}, {}   {terrain}{mine}", square.x, square.y)
        });
        let (message, colour) = match editor.refusal() {
            Some(refusal) => (sentence(&refusal.to_string()), ERROR),
            None => (hint(editor.settings.tool).to_owned(), MUTED),
        };
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        if crate::touch::is_in_use() {
            let how = "One finger uses the tool. Two fingers pan and zoom.";
            let message = if editor.refusal().is_some() { &message } else { how };
            ui.add(Label::new(RichText::new(message).color(colour)).truncate());
            return;
        }
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.set_width(SQUARE_WIDTH);
                ui.colored_label(TEXT, square);
            });
            ui.add(Label::new(RichText::new(message).color(colour)).truncate());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match editor.selection().and_then(Stencil::bounds) {
                    Some(it) => ui.label(format!("{} by {} selected", it.width(), it.height())),
                    None => ui.colored_label(MUTED, "Wheel: zoom. Right drag: pan."),
                }
            });
        });
    }
}

fn hint(tool: Tool) -> &'static str {
    match tool {
        Tool::Pencil => "Click or drag to paint. Alt+click picks a square's terrain.",
        Tool::Line => "Drag from one end to the other. Esc cancels.",
        Tool::Rectangle | Tool::Oval => "Drag from corner to corner. Esc cancels.",
        Tool::Fill => "Click to paint all the joined squares of one terrain, or the selection.",
        Tool::Picker => "Click a square to pick its terrain.",
        Tool::Eraser => "Drag to erase to deep sea. With mines chosen, it erases only mines.",
        Tool::Select => {
            "Drag to select, or to move an object or the selection, which leaves the paint behind."
        }
        Tool::Wand => {
            "Click to select joined squares, and Shift+click to add more. Drag to move them."
        }
        Tool::Stamp => "Click to put the stamp down. H and V then flip it.",
        Tool::Text => "Click to write with the paint. The brush sets the size.",
        Tool::Axis => "Drag the axis onto a square, or between two.",
        Tool::Pillbox => "Click to place a pillbox, or drag one to move it.",
        Tool::Base => "Click to place a base, or drag one to move it.",
        Tool::Start => "Click in deep sea to place a start, or drag one to move it.",
    }
}
