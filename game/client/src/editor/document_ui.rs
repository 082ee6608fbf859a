//! The editor's file menu, side panel and dialogs.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use bolo_core::map::Map;
use bolo_core::rules::Rules;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_editor::fairness::Fairness;
use bolo_editor::problems::Problem;
use bolo_store::user_dirs;
use egui::{Context, Ui};
use web_time::Instant;

use super::EditorRequest;
use super::dialogs::{Dialogs, MapSource};
use super::files::{FileFormat, FileManager, FileOutcome, PendingAction, pictures};
use super::panels::{self, BackgroundJob, MapAnalysis, MenuChoice, SidePanel};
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
    Play,
    Host,
    Close,
}

/// Connects the file menu and the dialogs to the open file, and keeps the map's analysis current.
pub struct DocumentUi {
    /// A file that has been dropped on the window, to be opened in the next frame.
    pub dropped: Option<PathBuf>,
    /// For travel times and ranges. They are kept in step with the settings.
    pub rules: Rules,
    files: FileManager,
    dialogs: Dialogs,
    checks: BackgroundJob<(Map, Rules), MapAnalysis>,
    panel: SidePanel,
    request: Option<EditorRequest>,
    /// What was last written or imported, shown until the next click.
    notice: Option<String>,
    saved: Option<PathBuf>,
    has_new_map: bool,
}

impl DocumentUi {
    /// A file that cannot be opened gives an empty map, and a dialog that says why.
    pub fn open(path: Option<&Path>) -> (Self, Editor) {
        let (files, map) =
            FileManager::start(path, user_dirs::maps(), user_dirs::editor().as_deref());
        let document_ui = Self {
            dropped: None,
            rules: Rules::STANDARD,
            files,
            dialogs: Dialogs::default(),
            checks: BackgroundJob::default(),
            panel: SidePanel::default(),
            request: None,
            notice: None,
            saved: None,
            has_new_map: true,
        };
        (document_ui, Editor::new(map))
    }

    pub fn perform(&mut self, action: FileAction, editor: &mut Editor) {
        let map = editor.map();
        match action {
            FileAction::New => self.files.request(PendingAction::New, map),
            FileAction::Open => self.dialogs.choose_map(self.files.path()),
            FileAction::Save => self.files.save(map),
            FileAction::SaveAs => self.files.ask_name(FileFormat::Map),
            FileAction::Import => self.dialogs.choose_picture(),
            FileAction::Export => self.files.ask_name(FileFormat::Picture),
            FileAction::Generate => self.dialogs.generate(),
            FileAction::Close => self.files.request(PendingAction::Leave, map),
            FileAction::Play | FileAction::Host => {
                if let Some(reason) = panels::why_unplayable(map) {
                    return self.files.fail(&anyhow!("this map cannot be played yet: {reason}"));
                }
                self.files.autosave_now(map);
                let request = if action == FileAction::Play {
                    EditorRequest::Play
                } else {
                    EditorRequest::Host
                };
                self.request = Some(request(map.clone()));
            }
        }
    }

    pub fn menu(&mut self, ui: &mut Ui, editor: &mut Editor) {
        match panels::menu(ui, &self.files, editor.map()) {
            Some(MenuChoice::Action(action)) => self.perform(action, editor),
            Some(MenuChoice::Recent(path)) => {
                self.files.request(PendingAction::Open(path), editor.map())
            }
            None => {}
        }
    }

    /// Returns the square that the user wants to see.
    pub fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<Square> {
        if let Some(problem) = self.files.autosave_problem() {
            crate::ui::problem(ui, problem);
        }
        self.panel.show(ui, (editor, &mut self.rules), self.checks.latest())
    }

    /// Call it last in every frame: it also keeps the autosave and the checks up to date.
    pub fn dialogs(&mut self, ctx: &Context, editor: &mut Editor) -> Option<EditorRequest> {
        // First, so that the click that causes a notice does not also clear it.
        self.notice.take_if(|_| ctx.input(|input| input.pointer.any_pressed()));
        let dropped = self.dropped.take().filter(|_| !self.has_dialog()).map(|path| {
            if pictures::is_picture(&path) {
                MapSource::Picture(path)
            } else {
                MapSource::Map(path)
            }
        });
        if let Some(pick) = self.dialogs.show(ctx, &mut self.files, editor.map()).or(dropped) {
            self.take(pick, editor);
        }
        if let Some((format, path)) = self.files.take_written() {
            crate::desktop::offer_saved_file(&path);
            self.notice = Some(match path.file_name().filter(|_| crate::IN_BROWSER) {
                Some(name) => format!("Downloaded {}", name.display()),
                None => format!("Saved {}", path.display()),
            });
            self.saved = (format == FileFormat::Map).then_some(path);
        }
        match self.files.take_outcome() {
            Some(FileOutcome::Edit(map)) => {
                editor.open(*map);
                self.has_new_map = true;
                (self.checks, self.panel) = Default::default();
            }
            Some(FileOutcome::Leave) => return Some(EditorRequest::Close),
            Some(FileOutcome::Quit) => return Some(EditorRequest::Quit),
            None => {}
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.files.autosave(editor.map(), Instant::now());
            self.checks.update(&(editor.map().clone(), self.rules), MapAnalysis::of);
        }
        if let Some(notice) = &self.notice {
            crate::ui::banner(ctx, notice);
        }
        self.request.take()
    }

    fn take(&mut self, pick: MapSource, editor: &mut Editor) {
        match pick {
            MapSource::Map(path) => {
                return self.files.request(PendingAction::Open(path), editor.map());
            }
            MapSource::Picture(path) => match pictures::import(&path) {
                Ok(terrain) => {
                    editor.replace_terrain(terrain);
                    self.notice = Some(IMPORTED.to_owned());
                }
                Err(error) => return self.files.fail(&error),
            },
            MapSource::Generated(map) => editor.replace(*map),
        }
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

    pub fn fairness(&self) -> Option<&Fairness> {
        self.checks.latest().map(|analysis| &analysis.fairness)
    }

    pub fn problems(&self) -> &[Problem] {
        self.checks.latest().map_or(&[], |analysis| &analysis.problems)
    }

    pub fn name(&self) -> String {
        self.files.name()
    }

    /// Whether something will change without any input.
    pub fn is_busy(&self) -> bool {
        self.files.is_autosave_due() || self.checks.is_busy() || self.dialogs.is_busy()
    }

    /// Answers the window's close button, with [`EditorRequest::Quit`] once nothing would be lost.
    pub fn ask_to_quit(&mut self, editor: &Editor) {
        self.files.request(PendingAction::Quit, editor.map());
    }

    pub fn may_close(&self, editor: &Editor) -> bool {
        !self.files.is_unsaved(editor.map())
    }

    /// Autosaves at once, for when the program ends with no chance to ask.
    pub fn autosave_now(&mut self, editor: &Editor) {
        self.files.autosave_now(editor.map());
    }
}
