//! A picture's scale and the terrain for each of its colours, beside the map that they make.

use std::sync::Arc;

use bolo_core::map::Map;
use bolo_core::terrain::{Grid, Terrain};
use bolo_editor::Paint;
use bolo_editor::picture::{ImportOptions, Picture, PictureColour};
use egui::{Color32, ComboBox, Context, Slider, TextureHandle, Ui, vec2};

use super::{confirm, modal, show_preview};
use crate::editor::panels::BackgroundJob;
use crate::editor::shortcuts::EditorCommand;
use crate::ui;

#[derive(Clone)]
struct Import {
    picture: Arc<Picture>,
    options: ImportOptions,
}

/// A dialog has only the one picture.
impl PartialEq for Import {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

pub struct ImportDialog {
    import: Import,
    terrain: BackgroundJob<Import, Grid>,
    preview: Option<TextureHandle>,
    is_accepted: bool,
}

impl ImportDialog {
    pub fn new(picture: Picture) -> Self {
        let import = Import { options: picture.usual_options(), picture: picture.into() };
        Self { import, terrain: BackgroundJob::default(), preview: None, is_accepted: false }
    }

    pub fn is_busy(&self) -> bool {
        self.terrain.is_busy()
    }

    /// Once it is answered, gives the terrain, or none if it was cancelled.
    pub fn show(&mut self, ctx: &Context, map: &Map) -> Option<Option<Grid>> {
        let answer = modal(ctx, "Import a picture", 820.0, |ui| {
            ui::row_or_column(ui, 590.0, |ui| {
                let imported = || Some(Map { grid: self.terrain.latest()?.clone(), ..map.clone() });
                ui.vertical(|ui| show_preview(ui, &mut self.preview, imported));
                ui.add_space(16.0);
                ui.vertical(|ui| show_options(ui, &mut self.import));
            });
            confirm(ui, "Import")
        });
        if self.terrain.update(&self.import, |it| it.picture.terrain(&it.options)) {
            self.preview = None;
        }
        self.is_accepted = answer.unwrap_or(self.is_accepted);
        // The terrain on show may be for earlier options, so the answer waits for the right one.
        if self.is_accepted && !self.is_busy() {
            return Some(self.terrain.latest().cloned());
        }
        (answer == Some(false)).then_some(None)
    }
}

fn show_options(ui: &mut Ui, Import { picture, options }: &mut Import) {
    ui::heading(ui, "Squares along its longer side");
    ui.spacing_mut().slider_width = 220.0;
    ui.add(Slider::new(&mut options.span, picture.spans()));
    ui::heading(ui, "Terrain for each colour");
    ui::list(ui, "colours", 270.0, |ui| {
        for (index, (colour, terrain)) in
            picture.colours().iter().zip(&mut options.terrains).enumerate()
        {
            ui.horizontal(|ui| show_colour(ui, index, colour, terrain));
        }
    });
}

fn show_colour(ui: &mut Ui, index: usize, colour: &PictureColour, terrain: &mut Terrain) {
    let name = |terrain| EditorCommand::SetPaint(Paint::Terrain(terrain)).name();
    let [red, green, blue, alpha] = colour.rgba;
    let swatch = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    egui::color_picker::show_color(ui, swatch, vec2(44.0, 28.0));
    ComboBox::from_id_salt(index).width(170.0).selected_text(name(*terrain)).show_ui(ui, |ui| {
        for choice in Terrain::ALL {
            ui.selectable_value(terrain, choice, name(choice));
        }
    });
    ui::note(ui, &format!("{:.1}%", 100.0 * colour.share));
}
