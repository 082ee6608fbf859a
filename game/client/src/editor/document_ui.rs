//! The editor's file menu, side panel and dialogs.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_store::user_dirs;
use egui::{Context, Ui};
use web_time::Instant;

use super::EditorRequest;
use super::dialogs::{DialogResult, Dialogs};
use super::files::{FileFormat, FileManager, FileOutcome, PendingAction, pictures};
use super::panels::{
    self, AnalysisInput, Assumptions, BackgroundJob, MapAnalysis, MenuChoice, SidePanel, Tab,
};
use crate::menus::maps::EditedMap;
use crate::screen::Screen;

const IMPORTED: &str = "Imported the terrain. Pillboxes, bases and starts are where they were.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    New,
    Open,
    Save,
    SaveAs,
    Import,
    Export,
    Generate,
    GoTo,
    Play,
    Host,
    Close,
}

/// Connects the file menu and the dialogs to the open file, and keeps the map's analysis current.
pub struct DocumentUi {
    /// A file that has been dropped on the window, to be opened in the next frame.
    pub dropped: Option<PathBuf>,
    pub assumed: Assumptions,
    files: FileManager,
    dialogs: Dialogs,
    checks: BackgroundJob<AnalysisInput, MapAnalysis>,
    panel: SidePanel,
    request: Option<EditorRequest>,
    /// What was last written or imported, shown until the next click.
    notice: Option<String>,
    saved: Option<PathBuf>,
    has_new_map: bool,
    square_to_show: Option<Square>,
}

impl DocumentUi {
    /// A file that cannot be opened gives an empty map, and a dialog that says why.
    pub fn open(path: Option<&Path>) -> (Self, Editor) {
        let (files, level) =
            FileManager::start(path, user_dirs::maps(), user_dirs::editor().as_deref());
        let document_ui = Self {
            dropped: None,
            assumed: Assumptions::default(),
            files,
            dialogs: Dialogs::default(),
            checks: BackgroundJob::default(),
            panel: SidePanel::default(),
            request: None,
            notice: None,
            saved: None,
            has_new_map: true,
            square_to_show: None,
        };
        (document_ui, Editor::new(level))
    }

    pub fn perform(&mut self, action: FileAction, editor: &mut Editor) {
        let level = &editor.level();
        match action {
            FileAction::New => self.files.request(PendingAction::New, level),
            FileAction::Open => self.dialogs.choose_map(self.files.path()),
            FileAction::Save => self.files.save(level),
            FileAction::SaveAs => self.files.ask_name(FileFormat::Map),
            FileAction::Import => self.dialogs.choose_picture(),
            FileAction::Export => self.files.ask_name(FileFormat::Picture),
            FileAction::Generate => self.dialogs.generate(editor),
            FileAction::GoTo => self.dialogs.ask_for_square(),
            FileAction::Close => self.files.request(PendingAction::Leave, level),
            FileAction::Play | FileAction::Host => {
                if let Some(reason) = panels::why_unplayable(&level.map) {
                    return self.files.fail(&anyhow!("this map cannot be played yet: {reason}"));
                }
                self.files.autosave_now(level);
                let request = if action == FileAction::Play {
                    EditorRequest::Play
                } else {
                    EditorRequest::Host
                };
                let (name, mode) = (self.files.name(), self.files.mode());
                self.request = Some(request(EditedMap { name, level: level.clone(), mode }));
            }
        }
    }

    pub fn menu(&mut self, ui: &mut Ui, editor: &mut Editor) {
        match panels::menu(ui, &self.files, &editor.level()) {
            Some(MenuChoice::Action(action)) => self.perform(action, editor),
            Some(MenuChoice::Recent(path)) => {
                self.files.request(PendingAction::Open(path), &editor.level())
            }
            None => {}
        }
    }

    pub fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if let Some(problem) = self.files.autosave_problem() {
            crate::ui::problem(ui, problem);
        }
        let subject =
            panels::Subject { editor, files: &mut self.files, assumed: &mut self.assumed };
        self.square_to_show =
            self.panel.show(ui, subject, self.checks.latest()).or(self.square_to_show);
    }

    /// Call it last in every frame: it also keeps the autosave and the checks up to date.
    pub fn dialogs(&mut self, ctx: &Context, editor: &mut Editor) -> Option<EditorRequest> {
        // First, so that the click that causes a notice does not also clear it.
        self.notice.take_if(|_| ctx.input(|input| input.pointer.any_pressed()));
        let dropped = self.dropped.take().filter(|_| !self.has_dialog()).map(|path| {
            if pictures::is_picture(&path) {
                DialogResult::Picture(path)
            } else {
                DialogResult::Map(path)
            }
        });
        if let Some(pick) = self.dialogs.show(ctx, &mut self.files, editor).or(dropped) {
            self.take(pick, editor);
        }
        if let Some((format, path)) = self.files.take_written() {
            crate::desktop::offer_saved_file(&path);
            if format == FileFormat::Map && !editor.areas().is_empty() {
                crate::desktop::offer_saved_file(&bolo_store::areas::path_beside(&path));
            }
            self.notice = Some(match path.file_name().filter(|_| crate::IN_BROWSER) {
                Some(name) => format!("Downloaded {}", name.display()),
                None => format!("Saved {}", path.display()),
            });
            self.saved = (format == FileFormat::Map).then_some(path);
        }
        match self.files.take_outcome() {
            Some(FileOutcome::Edit(level)) => {
                editor.open(*level);
                self.has_new_map = true;
                (self.checks, self.panel) = Default::default();
            }
            Some(FileOutcome::Leave) => return Some(EditorRequest::Close),
            Some(FileOutcome::Quit) => return Some(EditorRequest::Quit),
            None => {}
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.files.autosave(&editor.level(), Instant::now());
            let input = AnalysisInput {
                map: editor.map().clone(),
                symmetry: editor.settings.symmetry,
                assumed: self.assumed,
            };
            self.checks.update(&input, MapAnalysis::of);
        }
        if let Some(notice) = &self.notice {
            crate::ui::banner(ctx, notice);
        }
        self.request.take()
    }

    fn take(&mut self, pick: DialogResult, editor: &mut Editor) {
        match pick {
            DialogResult::Map(path) => {
                return self.files.request(PendingAction::Open(path), &editor.level());
            }
            DialogResult::Picture(path) => {
                return match pictures::read(&path) {
                    Ok(picture) => self.dialogs.import(picture),
                    Err(error) => self.files.fail(&error),
                };
            }
            DialogResult::Patch(terrain) => return editor.patch(&terrain),
            DialogResult::GoTo(square) => return self.square_to_show = Some(square),
            DialogResult::Imported(terrain) => {
                editor.replace_terrain(terrain);
                self.notice = Some(IMPORTED.to_owned());
            }
            DialogResult::Generated(map) => editor.replace((*map).into()),
        }
        editor.find_symmetry();
        self.has_new_map = true;
    }

    pub fn has_dialog(&self) -> bool {
        self.screen() != Screen::Editor
    }

    pub fn screen(&self) -> Screen {
        self.dialogs.screen(&self.files).unwrap_or(Screen::Editor)
    }

    /// Whether another map has been opened or generated since the last call.
    pub fn take_new_map(&mut self) -> bool {
        std::mem::take(&mut self.has_new_map)
    }

    pub fn take_saved(&mut self) -> Option<PathBuf> {
        self.saved.take()
    }

    pub fn take_square_to_show(&mut self) -> Option<Square> {
        self.square_to_show.take()
    }

    /// While the map is changing, this is for an earlier one.
    pub fn analysis(&self) -> Option<&MapAnalysis> {
        self.checks.latest()
    }

    pub fn tab(&self) -> Tab {
        self.panel.tab
    }

    /// Shows the error in a dialog.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.files.fail(error);
    }

    /// Whether something will change without any input.
    pub fn is_busy(&self) -> bool {
        self.square_to_show.is_some()
            || self.files.is_autosave_due()
            || self.checks.is_busy()
            || self.dialogs.is_busy()
    }

    /// Answers the window's close button, with [`EditorRequest::Quit`] once nothing would be lost.
    pub fn ask_to_quit(&mut self, editor: &Editor) {
        self.files.request(PendingAction::Quit, &editor.level());
    }

    pub fn may_close(&self, editor: &Editor) -> bool {
        !self.files.is_unsaved(&editor.level())
    }

    /// Autosaves at once, for when the program ends with no chance to ask.
    pub fn autosave_now(&mut self, editor: &Editor) {
        self.files.autosave_now(&editor.level());
    }
}
