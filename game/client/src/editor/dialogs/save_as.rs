//! Asks what to call a file, and where to put it.

use std::path::{Path, PathBuf};

use bolo_core::map::Level;
use bolo_store::storage::absolute;
use egui::Context;

use super::{confirm, modal};
use crate::editor::files::{FileFormat, FileManager, with_extension};
use crate::menus::select_all;
use crate::ui::{self, FileBrowser};

pub struct SaveAsDialog {
    format: FileFormat,
    name: String,
    folder: PathBuf,
    browser: Option<FileBrowser>,
    has_had_focus: bool,
}

impl SaveAsDialog {
    pub fn new(format: FileFormat, files: &FileManager) -> Self {
        let (name, folder) = (files.name(), files.folder());
        Self { format, name, folder, browser: None, has_had_focus: false }
    }

    pub fn show(&mut self, ctx: &Context, files: &mut FileManager, level: &Level) {
        if self.browser.is_some() {
            if let Some(folder) = FileBrowser::show(&mut self.browser, ctx) {
                self.folder = folder;
            }
            return;
        }
        let (title, verb) = match self.format {
            FileFormat::Map => ("Save the map", "Save"),
            FileFormat::Picture => ("Export a picture", "Export"),
        };
        let answer = modal(ctx, title, 560.0, |ui| {
            ui::heading(ui, "Name");
            let field = ui::field(
                ui,
                &mut self.name,
                if crate::IN_BROWSER { "A name" } else { "A name, or a whole path" },
            );
            if !self.has_had_focus && !ui.is_sizing_pass() {
                self.has_had_focus = true;
                field.request_focus();
                select_all(&field, &self.name);
            }
            let is_entered = ui::entered(&field);
            let shown = self.path().map(|path| match crate::IN_BROWSER {
                true => "It is kept in this browser, and downloaded.".to_owned(),
                false => path.display().to_string(),
            });
            ui::note(ui, shown.as_deref().unwrap_or("Type a name for the file."));
            #[cfg(not(target_arch = "wasm32"))]
            if ui.button("Another folder\u{2026}").clicked() {
                self.browser = Some(FileBrowser::for_folder("Choose a folder"));
            }
            confirm(ui, verb).or(is_entered.then_some(true))
        });
        match (answer, self.path()) {
            (Some(true), Some(path)) => files.save_as(self.format, &path, level),
            (Some(true), None) => self.has_had_focus = false,
            (Some(false), _) => files.cancel(),
            (None, _) => {}
        }
    }

    fn path(&self) -> Option<PathBuf> {
        Path::new(self.name.trim()).file_name()?;
        let path = self.folder.join(ui::typed_path(&self.name));
        absolute(with_extension(&path, self.format.extension())).ok()
    }
}
