//! The editor's dialogs. One is open at a time, and it shuts out everything under it.

mod generate;
mod go_to;
mod import;
mod prompts;
mod save_as;

use std::path::{Path, PathBuf};

use bolo_core::map::Map;
use bolo_core::terrain::Grid;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_editor::picture::Picture;
use egui::{Context, Image, Sense, TextureHandle, Ui, Vec2};

use self::generate::GeneratorDialog;
use self::import::ImportDialog;
use self::save_as::SaveAsDialog;
use super::files::{FileManager, FilePrompt};
use crate::menus::maps::{MapPicker, preview};
use crate::screen::Screen;
use crate::theme;
use crate::ui::{self, FileBrowser, modal};

/// What the user has chosen in a dialog.
pub enum DialogResult {
    Map(PathBuf),
    Picture(PathBuf),
    Imported(Grid),
    Generated(Box<Map>),
    /// Terrain for the selection.
    Patch(Grid),
    GoTo(Square),
}

/// The state of the editor's dialogs.
#[derive(Default)]
pub struct Dialogs {
    picker: Option<MapPicker>,
    pictures: Option<FileBrowser>,
    /// Kept while it is closed, so that it reopens with the same recipe.
    generator: Option<GeneratorDialog>,
    is_generating: bool,
    import: Option<ImportDialog>,
    /// What has been typed, while a square is asked for.
    go_to: Option<String>,
    save_as: Option<SaveAsDialog>,
}

impl Dialogs {
    pub fn choose_map(&mut self, present: Option<&PathBuf>) {
        self.picker = Some(MapPicker::new(present.map_or(Path::new(""), PathBuf::as_path)));
    }

    pub fn choose_picture(&mut self) {
        self.pictures = Some(FileBrowser::for_file("Import a picture as terrain"));
    }

    pub fn import(&mut self, picture: Picture) {
        self.import = Some(ImportDialog::new(picture));
    }

    pub fn ask_for_square(&mut self) {
        self.go_to = Some(String::new());
    }

    pub fn generate(&mut self, editor: &Editor) {
        self.generator.get_or_insert_default().open(editor);
        self.is_generating = true;
    }

    pub fn is_busy(&self) -> bool {
        self.is_generating && self.generator.as_ref().is_some_and(GeneratorDialog::is_busy)
            || self.import.as_ref().is_some_and(ImportDialog::is_busy)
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
            None if self.import.is_some() => Screen::ImportPicture,
            None if self.go_to.is_some() => Screen::GoToSquare,
            None => return None,
        })
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        files: &mut FileManager,
        editor: &Editor,
    ) -> Option<DialogResult> {
        if let Some(&FilePrompt::Name(format)) = files.prompt() {
            self.save_as.get_or_insert_with(|| SaveAsDialog::new(format, files)).show(
                ctx,
                files,
                &editor.level(),
            );
            return None;
        }
        self.save_as = None;
        if files.prompt().is_some() {
            prompts::show(ctx, files, &editor.level());
            return None;
        }
        if self.is_generating {
            let generator = self.generator.get_or_insert_default();
            let answer = generator.show(ctx, editor)?;
            self.is_generating = false;
            return answer;
        }
        if let Some(import) = &mut self.import {
            let answer = import.show(ctx, editor.map())?;
            self.import = None;
            return answer.map(DialogResult::Imported);
        }
        if let Some(typed) = &mut self.go_to {
            let answer = go_to::show(ctx, typed)?;
            self.go_to = None;
            return answer.map(DialogResult::GoTo);
        }
        FileBrowser::show(&mut self.pictures, ctx)
            .map(DialogResult::Picture)
            .or_else(|| self.pick_map(ctx))
    }

    fn pick_map(&mut self, ctx: &Context) -> Option<DialogResult> {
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
        let pick = answer?.then(|| DialogResult::Map(picker.path().to_owned()));
        self.picker = None;
        pick
    }
}

/// A map's picture in a square frame, or the bare frame until there is a map. `picture` caches it.
fn show_preview(
    ui: &mut Ui,
    picture: &mut Option<TextureHandle>,
    map: impl FnOnce() -> Option<Map>,
) {
    let side = if ui::is_compact(ui.ctx()) { 200.0 } else { 380.0 };
    ui.set_width(side);
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    ui.painter().rect_filled(frame, 8, theme::INSET);
    if picture.is_none() {
        *picture =
            map().map(|map| preview(ui.ctx(), &map, (side * ui.ctx().pixels_per_point()) as u16));
    }
    if let Some(picture) = picture {
        Image::new(&*picture).corner_radius(8).paint_at(ui, frame);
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
