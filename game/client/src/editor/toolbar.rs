//! The panel of tools, paints and commands.

use bolo_editor::{Paint, Settings};
use egui::{Button, Rect, Slider, TextStyle, Ui, Vec2, vec2};

use super::shortcuts::Command::{self, Dip, Mirror, Turn, Use};
use super::{Workshop, icons, palette};
use crate::ui::heading;
use crate::ui::theme::{GOLD, MUTED, TEXT};

const COLUMNS: u8 = 6;
const GAP: f32 = 4.0;
const HEIGHT: f32 = 32.0;

impl Workshop {
    pub(super) fn tool_panel(&mut self, ui: &mut Ui) {
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding) = (Vec2::splat(GAP), vec2(4.0, 2.0));
        (spacing.interact_size.y, spacing.slider_width) = (22.0, 180.0);
        let those = |wanted: fn(&Command) -> bool| Command::all().filter(wanted);
        let Settings { tool, paint, symmetry, .. } = self.editor.settings;

        title(ui, "Tool", Use(tool).name());
        self.buttons(ui, those(|it| matches!(it, Use(_))).chain([Command::Filled]));
        title(ui, "Brush", "");
        let brush = Slider::new(&mut self.editor.settings.brush, Settings::BRUSHES);
        let keys = [Command::Thinner, Command::Thicker].map(Command::keys).join(" and ");
        crate::ui::explain(&ui.add(brush), format!("Brush size ({keys})"));
        title(ui, "Paint", Dip(paint).name());
        self.buttons(ui, those(|it| matches!(it, Dip(Paint::Terrain(_)))));
        self.buttons(ui, [Dip(Paint::Mine), Dip(Paint::NoMine)]);
        title(ui, "Symmetry", Mirror(symmetry).name());
        self.buttons(ui, those(|it| matches!(it, Mirror(_))));
        title(ui, "Edit", "");
        self.buttons(
            ui,
            [
                Command::Undo,
                Command::Redo,
                Command::Cut,
                Command::Copy,
                Command::Paste,
                Command::Delete,
            ],
        );
        self.buttons(ui, those(|it| matches!(it, Turn(_) | Command::SelectAll)));
        title(ui, "View", "");
        self.buttons(
            ui,
            [
                Command::Grid,
                Command::Ranges,
                Command::Fairness,
                Command::ZoomOut,
                Command::ZoomIn,
                Command::Fit,
            ],
        );
    }

    fn buttons(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) {
        let width = ((ui.available_width() + GAP) / f32::from(COLUMNS) - GAP).floor();
        for row in Vec::from_iter(commands).chunks(COLUMNS.into()) {
            ui.horizontal(|ui| {
                for &command in row {
                    self.button(ui, command, width);
                }
            });
        }
    }

    fn button(&mut self, ui: &mut Ui, command: Command, width: f32) {
        let (is_on, is_possible) = (self.is_on(command), self.is_possible(command));
        let size = vec2(width, if matches!(command, Dip(_)) { width } else { HEIGHT });
        let response = ui.add_enabled(is_possible, Button::new("").selected(is_on).min_size(size));
        let ink = match (is_on, is_possible) {
            (true, _) => GOLD,
            (_, true) => TEXT,
            _ => MUTED.gamma_multiply(0.4),
        };
        if let Dip(paint) = command {
            palette::swatch(ui, &response, paint, is_on);
        } else {
            let frame = Rect::from_center_size(response.rect.center(), Vec2::splat(20.0));
            icons::draw(ui.painter(), frame, command, ink);
        }
        crate::ui::explain(&response, command.tooltip());
        if response.clicked() {
            self.obey(command);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        let settings = self.editor.settings;
        match command {
            Use(tool) => settings.tool == tool,
            Dip(paint) => settings.paint == paint,
            Mirror(symmetry) => settings.symmetry == symmetry,
            Command::Filled => settings.filled,
            Command::Grid => self.layers.grid,
            Command::Ranges => self.layers.ranges,
            Command::Fairness => self.layers.fairness,
            _ => false,
        }
    }

    fn is_possible(&self, command: Command) -> bool {
        let editor = &self.editor;
        match command {
            Command::Undo => editor.can_undo(),
            Command::Redo => editor.can_redo(),
            Command::Paste => editor.can_paste(),
            Command::Cut | Command::Copy | Command::Delete => {
                editor.selection().is_some() || editor.chosen().is_some()
            }
            Turn(_) => editor.selection().is_some(),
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
