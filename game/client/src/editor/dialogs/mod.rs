//! The editor's dialogs. One is open at a time, and it shuts out everything under it.

mod generate;
mod prompts;
mod save_as;

use std::path::{Path, PathBuf};

use bolo_core::map::Map;
use egui::{Context, Ui};

use self::generate::GeneratorDialog;
use self::save_as::SaveAsDialog;
use super::files::{FileManager, FilePrompt};
use crate::menus::maps::MapPicker;
use crate::screen::Screen;
use crate::ui::{self, FileBrowser, modal};

/// A map or picture that the user chose to load into the editor.
pub enum MapSource {
    Map(PathBuf),
    Picture(PathBuf),
    Generated(Box<Map>),
}

/// The state of the editor's dialogs.
#[derive(Default)]
pub struct Dialogs {
    picker: Option<MapPicker>,
    pictures: Option<FileBrowser>,
    /// Kept while it is closed, so that it reopens with the same recipe.
    generator: Option<GeneratorDialog>,
    is_generating: bool,
    save_as: Option<SaveAsDialog>,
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
        self.is_generating && self.generator.as_ref().is_some_and(GeneratorDialog::is_busy)
    }

    pub fn screen(&self, files: &FileManager) -> Option<Screen> {
        Some(match files.prompt() {
            Some(FilePrompt::Unsaved) => Screen::Unsaved,
            Some(FilePrompt::Name(_)) => Screen::SaveAs,
            Some(FilePrompt::Replace(..)) => Screen::Replace,
            Some(FilePrompt::Recover(_)) => Screen::Recover,
            Some(FilePrompt::Error(_)) => Screen::Error,
            None if self.picker.is_some() || self.pictures.is_some() => Screen::OpenFile,
            None if self.is_generating => Screen::Generate,
            None => return None,
        })
    }

    pub fn show(&mut self, ctx: &Context, files: &mut FileManager, map: &Map) -> Option<MapSource> {
        if let Some(&FilePrompt::Name(format)) = files.prompt() {
            self.save_as
                .get_or_insert_with(|| SaveAsDialog::new(format, files))
                .show(ctx, files, map);
            return None;
        }
        self.save_as = None;
        if files.prompt().is_some() {
            prompts::show(ctx, files, map);
            return None;
        }
        if self.is_generating {
            let generator = self.generator.get_or_insert_default();
            let answer = generator.show(ctx)?;
            self.is_generating = false;
            return answer.map(|map| MapSource::Generated(map.into()));
        }
        FileBrowser::show(&mut self.pictures, ctx)
            .map(MapSource::Picture)
            .or_else(|| self.pick_map(ctx))
    }

    fn pick_map(&mut self, ctx: &Context) -> Option<MapSource> {
        let picker = self.picker.as_mut()?;
        if FileBrowser::is_path_typed(ctx) && !picker.is_browsing() {
            picker.open_browser();
        }
        if picker.browse(ctx) {
            return None;
        }
        let answer = modal(ctx, "Open a map", 490.0, |ui| {
            picker.show(ui);
            confirm(ui, "Open")
        });
        let pick = answer?.then(|| MapSource::Map(picker.path().to_owned()));
        self.picker = None;
        pick
    }
}

/// Shows the confirm and Cancel buttons. Returns true for confirm and false for Cancel.
fn confirm(ui: &mut Ui, verb: &str) -> Option<bool> {
    ui::footer(ui, |ui| {
        let is_confirmed = ui::default_focus(ui::primary(ui, verb)).clicked();
        (cancel(ui, "Cancel") || is_confirmed).then_some(is_confirmed)
    })
}

/// The button that Esc presses too.
fn cancel(ui: &mut Ui, label: &str) -> bool {
    ui::button(ui, label).clicked() || ui::take_escape(ui.ctx())
}
