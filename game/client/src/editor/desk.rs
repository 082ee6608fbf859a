//! All that is round the canvas: the file menu, the side panel and the dialogs.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::anyhow;
use bolo_core::map::Map;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_editor::fairness::Fairness;
use bolo_editor::problems::Problem;
use bolo_store::places;
use egui::{Context, Ui};
use macroquad::input::get_dropped_files;

use super::Wish;
use super::dialogs::{Dialogs, Pick};
use super::files::{Files, Format, Outcome, Step, pictures};
use super::panels::{self, Background, Findings, MenuChoice, SidePanel};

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

pub struct Desk {
    files: Files,
    dialogs: Dialogs,
    checks: Background<Map, Findings>,
    panel: SidePanel,
    wish: Option<Wish>,
    /// What was last written or imported, shown until the next click.
    notice: Option<String>,
    saved: Option<PathBuf>,
    is_fresh: bool,
    is_quitting: bool,
}

impl Desk {
    /// A file that cannot be opened gives an empty map, and a dialog that says why.
    pub fn open(path: Option<&Path>) -> (Self, Editor) {
        let (files, map) = Files::start(path, places::maps(), places::editor().as_deref());
        let desk = Self {
            files,
            dialogs: Dialogs::default(),
            checks: Background::default(),
            panel: SidePanel::default(),
            wish: None,
            notice: None,
            saved: None,
            is_fresh: true,
            is_quitting: false,
        };
        (desk, Editor::new(map))
    }

    pub fn act(&mut self, action: FileAction, editor: &mut Editor) {
        let map = editor.map();
        match action {
            FileAction::New => self.files.request(Step::New, map),
            FileAction::Open => self.dialogs.choose_map(self.files.path()),
            FileAction::Save => self.files.save(map),
            FileAction::SaveAs => self.files.ask_name(Format::Map),
            FileAction::Import => self.dialogs.choose_picture(),
            FileAction::Export => self.files.ask_name(Format::Picture),
            FileAction::Generate => self.dialogs.generate(),
            FileAction::Close => self.files.request(Step::Leave, map),
            FileAction::Play | FileAction::Host => {
                if let Some(reason) = panels::why_unplayable(map) {
                    return self.files.fail(&anyhow!("this map cannot be played yet: {reason}"));
                }
                self.files.autosave_now(map);
                let wish = if action == FileAction::Play { Wish::Play } else { Wish::Host };
                self.wish = Some(wish(map.clone()));
            }
        }
    }

    pub fn menu(&mut self, ui: &mut Ui, editor: &mut Editor) {
        match panels::menu(ui, &self.files, editor.map()) {
            Some(MenuChoice::Act(action)) => self.act(action, editor),
            Some(MenuChoice::Recent(path)) => self.files.request(Step::Open(path), editor.map()),
            None => {}
        }
    }

    /// Gives the square that the user wants to see.
    pub fn side_panel(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<Square> {
        if let Some(problem) = self.files.autosave_problem() {
            crate::ui::problem(ui, problem);
        }
        self.panel.show(ui, editor, self.checks.latest())
    }

    /// Call it last in every frame: it also keeps the autosave and the checks up to date.
    pub fn dialogs(&mut self, ctx: &Context, editor: &mut Editor) -> Option<Wish> {
        // First, so that the click that causes a notice does not also clear it.
        self.notice.take_if(|_| ctx.input(|input| input.pointer.any_pressed()));
        let dropped = get_dropped_files().into_iter().find_map(|file| file.path);
        let dropped = dropped.filter(|_| !self.has_dialog()).map(|path| {
            if pictures::is_picture(&path) { Pick::Picture(path) } else { Pick::Map(path) }
        });
        if let Some(pick) = self.dialogs.show(ctx, &mut self.files, editor.map()).or(dropped) {
            self.take(pick, editor);
        }
        if let Some((format, path)) = self.files.take_written() {
            self.notice = Some(format!("Saved {}", path.display()));
            self.saved = (format == Format::Map).then_some(path);
        }
        match self.files.take_outcome() {
            Some(Outcome::Edit(map)) => {
                editor.open(*map);
                self.is_fresh = true;
                (self.checks, self.panel) = Default::default();
            }
            Some(outcome) => {
                self.is_quitting = outcome == Outcome::Quit;
                return Some(Wish::Close);
            }
            None => {}
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.files.autosave(editor.map(), Instant::now());
            self.checks.follow(editor.map(), Findings::of);
        }
        if let Some(notice) = &self.notice {
            crate::ui::banner(ctx, notice);
        }
        self.wish.take()
    }

    fn take(&mut self, pick: Pick, editor: &mut Editor) {
        match pick {
            Pick::Map(path) => return self.files.request(Step::Open(path), editor.map()),
            Pick::Picture(path) => match pictures::import(&path) {
                Ok(terrain) => {
                    editor.replace_terrain(terrain);
                    self.notice = Some(IMPORTED.to_owned());
                }
                Err(error) => return self.files.fail(&error),
            },
            Pick::Generated(map) => editor.replace(*map),
        }
        self.is_fresh = true;
    }

    pub fn has_dialog(&self) -> bool {
        self.screen() != "editor"
    }

    /// The name in the `screen` event.
    pub fn screen(&self) -> &'static str {
        self.dialogs.screen(&self.files).unwrap_or("editor")
    }

    /// Whether another map has come in since the last call.
    pub fn take_fresh(&mut self) -> bool {
        std::mem::take(&mut self.is_fresh)
    }

    pub fn take_saved(&mut self) -> Option<PathBuf> {
        self.saved.take()
    }

    pub fn fairness(&self) -> Option<&Fairness> {
        self.checks.latest().map(|findings| &findings.fairness)
    }

    pub fn problems(&self) -> &[Problem] {
        self.checks.latest().map_or(&[], |findings| &findings.problems)
    }

    pub fn name(&self) -> String {
        self.files.name()
    }

    /// Whether something will change without any input.
    pub fn is_busy(&self) -> bool {
        self.files.is_autosave_due() || self.checks.is_busy() || self.dialogs.is_busy()
    }

    /// Answers the window's close button, with [`Wish::Close`] once nothing would be lost.
    pub fn ask_to_quit(&mut self, editor: &Editor) {
        self.files.request(Step::Quit, editor.map());
    }

    pub fn may_close(&self, editor: &Editor) -> bool {
        !self.files.is_unsaved(editor.map())
    }

    /// Whether [`Wish::Close`] is for the window, and not only for the editor.
    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    /// For when the program ends with no chance to ask.
    pub fn autosave_now(&mut self, editor: &Editor) {
        self.files.autosave_now(editor.map());
    }
}
