//! The panel of tools, paints and commands.

use bolo_editor::ToolSettings;
use egui::{Button, Rect, Slider, TextStyle, Ui, Vec2, vec2};

use super::shortcuts::EditorCommand::{self, Apply, SetPaint, SetSymmetry, SetTool};
use super::{EditorScreen, icons, palette};
use crate::theme::{GOLD, MUTED, TEXT};
use crate::ui::heading;

const COLUMNS: u8 = 6;
const GAP: f32 = 4.0;
const HEIGHT: f32 = 29.0;

impl EditorScreen {
    pub(super) fn tool_panel(&mut self, ui: &mut Ui) {
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding) = (Vec2::splat(GAP), vec2(4.0, 2.0));
        (spacing.interact_size.y, spacing.slider_width) = (22.0, 180.0);
        let those = |wanted: fn(&EditorCommand) -> bool| EditorCommand::all().filter(wanted);
        let ToolSettings { tool, paint, symmetry, .. } = self.editor.settings;

        title(ui, "Tool", SetTool(tool).name());
        self.buttons(ui, those(|it| matches!(it, SetTool(_))).chain([EditorCommand::Filled]));
        title(ui, "Brush", "");
        let brush = Slider::new(&mut self.editor.settings.brush, ToolSettings::BRUSHES);
        let slider = ui
            .scope(|ui| {
                ui.spacing_mut().interact_size.y = crate::ui::pressable(22.0);
                ui.add(brush)
            })
            .inner;
        let keys = [EditorCommand::SmallerBrush, EditorCommand::LargerBrush]
            .map(EditorCommand::keys)
            .join(" and ");
        crate::ui::tooltip(&slider, format!("Brush size ({keys})"));
        title(ui, "Paint", SetPaint(paint).name());
        self.buttons(ui, those(|it| matches!(it, SetPaint(_))));
        title(ui, "Symmetry", SetSymmetry(symmetry.kind()).name());
        self.buttons(ui, those(|it| matches!(it, SetSymmetry(_))));
        title(ui, "Edit", "");
        self.buttons(
            ui,
            [
                EditorCommand::Undo,
                EditorCommand::Redo,
                EditorCommand::Cut,
                EditorCommand::Copy,
                EditorCommand::Paste,
                EditorCommand::Delete,
            ],
        );
        self.buttons(ui, those(|it| matches!(it, Apply(_) | EditorCommand::SelectAll)));
        title(ui, "View", "");
        self.buttons(
            ui,
            [
                EditorCommand::Grid,
                EditorCommand::Ranges,
                EditorCommand::Fairness,
                EditorCommand::ZoomOut,
                EditorCommand::ZoomIn,
                EditorCommand::Fit,
            ],
        );
    }

    fn buttons(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = EditorCommand>) {
        let width = ((ui.available_width() + GAP) / f32::from(COLUMNS) - GAP).floor();
        for row in Vec::from_iter(commands).chunks(COLUMNS.into()) {
            ui.horizontal(|ui| {
                for &command in row {
                    self.button(ui, command, width);
                }
            });
        }
    }

    fn button(&mut self, ui: &mut Ui, command: EditorCommand, width: f32) {
        let (is_on, is_possible) = (self.is_on(command), self.is_possible(command));
        let size = vec2(
            width,
            if matches!(command, SetPaint(_)) { width } else { crate::ui::pressable(HEIGHT) },
        );
        let response = ui.add_enabled(is_possible, Button::new("").selected(is_on).min_size(size));
        let colour = match (is_on, is_possible) {
            (true, _) => GOLD,
            (_, true) => TEXT,
            _ => MUTED.gamma_multiply(0.4),
        };
        if let SetPaint(paint) = command {
            palette::swatch(ui, &response, paint, is_on);
        } else {
            let frame = Rect::from_center_size(response.rect.center(), Vec2::splat(20.0));
            icons::draw(ui.painter(), frame, command, colour);
        }
        crate::ui::tooltip(&response, command.tooltip());
        if response.clicked() {
            self.execute(command);
        }
    }

    fn is_on(&self, command: EditorCommand) -> bool {
        let settings = self.editor.settings;
        match command {
            SetTool(tool) => settings.tool == tool,
            SetPaint(paint) => settings.paint == paint,
            SetSymmetry(kind) => settings.symmetry.kind() == kind,
            EditorCommand::Filled => settings.filled,
            EditorCommand::Grid => self.layers.grid,
            EditorCommand::Ranges => self.layers.ranges,
            EditorCommand::Fairness => self.layers.fairness,
            _ => false,
        }
    }

    fn is_possible(&self, command: EditorCommand) -> bool {
        let editor = &self.editor;
        match command {
            EditorCommand::Undo => editor.can_undo(),
            EditorCommand::Redo => editor.can_redo(),
            EditorCommand::Paste => editor.can_paste(),
            EditorCommand::Cut | EditorCommand::Copy | EditorCommand::Delete => {
                editor.selection().is_some() || !editor.chosen().is_empty()
            }
            Apply(_) => editor.selection().is_some(),
            _ => true,
        }
    }
}

fn title(ui: &mut Ui, group: &str, chosen: &str) {
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        heading(ui, group);
        ui.colored_label(GOLD, chosen);
    });
}
