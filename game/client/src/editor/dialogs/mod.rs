//! The editor's dialogs. One is open at a time, and it shuts out everything under it.

mod generate;
mod naming;
mod questions;

use std::path::{Path, PathBuf};

use bolo_core::map::Map;
use egui::{Context, Ui};

use self::generate::Generator;
use self::naming::Naming;
use super::files::{Files, Question};
use crate::menus::maps::MapPicker;
use crate::ui::{self, FileBrowser, modal as card};

/// What the user wants in the editor.
pub enum Pick {
    Map(PathBuf),
    Picture(PathBuf),
    Generated(Box<Map>),
}

#[derive(Default)]
pub struct Dialogs {
    picker: Option<MapPicker>,
    pictures: Option<FileBrowser>,
    /// Kept while it is shut, so that a recipe can be taken up again.
    generator: Option<Generator>,
    is_generating: bool,
    naming: Option<Naming>,
}

impl Dialogs {
    pub fn choose_map(&mut self, present: Option<&PathBuf>) {
        self.picker = Some(MapPicker::new(present.map_or(Path::new(""), PathBuf::as_path)));
    }

    pub fn choose_picture(&mut self) {
        self.pictures = Some(FileBrowser::for_file("Import a picture as terrain"));
    }

    pub fn generate(&mut self) {
        self.is_generating = true;
    }

    pub fn is_busy(&self) -> bool {
        self.is_generating && self.generator.as_ref().is_some_and(Generator::is_busy)
    }

    pub fn screen(&self, files: &Files) -> Option<&'static str> {
        Some(match files.question() {
            Some(Question::Unsaved) => "unsaved",
            Some(Question::Name(_)) => "save_as",
            Some(Question::Replace(..)) => "replace",
            Some(Question::Recover(_)) => "recover",
            Some(Question::Trouble(_)) => "trouble",
            None if self.picker.is_some() || self.pictures.is_some() => "open",
            None if self.is_generating => "generate",
            None => return None,
        })
    }

    pub fn show(&mut self, ctx: &Context, files: &mut Files, map: &Map) -> Option<Pick> {
        if let Some(&Question::Name(format)) = files.question() {
            self.naming.get_or_insert_with(|| Naming::new(format, files)).show(ctx, files, map);
            return None;
        }
        self.naming = None;
        if files.question().is_some() {
            questions::show(ctx, files, map);
            return None;
        }
        if self.is_generating {
            let generator = self.generator.get_or_insert_default();
            let answer = generator.show(ctx)?;
            self.is_generating = false;
            return answer.map(|map| Pick::Generated(map.into()));
        }
        FileBrowser::show(&mut self.pictures, ctx).map(Pick::Picture).or_else(|| self.pick_map(ctx))
    }

    fn pick_map(&mut self, ctx: &Context) -> Option<Pick> {
        let picker = self.picker.as_mut()?;
        if FileBrowser::is_path_typed(ctx) && !picker.is_browsing() {
            picker.open_browser();
        }
        if picker.browse(ctx) {
            return None;
        }
        let answer = card(ctx, "Open a map", 490.0, |ui| {
            picker.show(ui);
            confirm(ui, "Open")
        });
        let pick = answer?.then(|| Pick::Map(picker.path().to_owned()));
        self.picker = None;
        pick
    }
}

/// A footer: true to go on, false to cancel.
fn confirm(ui: &mut Ui, verb: &str) -> Option<bool> {
    ui::footer(ui, |ui| {
        let goes_on = ui::usual(ui::primary(ui, verb)).clicked();
        (cancel(ui, "Cancel") || goes_on).then_some(goes_on)
    })
}

/// The button that Esc presses too.
fn cancel(ui: &mut Ui, label: &str) -> bool {
    ui::button(ui, label).clicked() || ui::escaped(ui.ctx())
}
