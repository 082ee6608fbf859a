//! The page of the game's form on which its mode is chosen.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use bolo_core::mode::Mode;
use bolo_core::script::Script;
use bolo_store::{maps, modes, user_dirs};
use egui::{Context, RichText, Ui};

use crate::theme;
use crate::ui::{self, FileBrowser};

const CLASSIC: &str = "Classic";
const LIST_WIDTH: f32 = 300.0;
const MIN_TWO_COLUMNS: f32 = 720.0;

pub struct ModePicker {
    listed: Vec<PathBuf>,
    /// The chosen map, and the script that is beside it.
    map: (PathBuf, Option<PathBuf>),
    /// None for the classic game.
    chosen: Option<ChosenMode>,
    browser: Option<FileBrowser>,
}

struct ChosenMode {
    /// None if it came with the game that is being played, whose host may have had the only file.
    path: Option<PathBuf>,
    script: Result<Script>,
}

impl ModePicker {
    /// `last` is as the settings remember it. One that has gone gives way to the classic game.
    pub fn new(last: &str, map: &Path) -> Self {
        let listed = modes::list(user_dirs::maps().as_deref());
        let mut picker =
            Self { listed, map: (map.to_owned(), modes::beside(map)), chosen: None, browser: None };
        if !last.is_empty() {
            picker.choose(last.into());
            picker.chosen.take_if(|it| it.script.is_err());
        }
        picker
    }

    /// Begins from the mode of a game that is being played.
    pub fn keep(&mut self, mode: Option<&Mode>) {
        self.chosen = mode.map(|mode| {
            let is_it =
                |path: &&PathBuf| modes::load(path).is_ok_and(|it| it.mode.has_same_script(mode));
            let path = self.map.1.iter().chain(&self.listed).find(is_it).cloned();
            ChosenMode { path, script: Script::of(mode).map_err(Into::into) }
        });
    }

    /// A map's own mode is chosen with it, and goes with it.
    pub fn follow_map(&mut self, map: &Path, own_mode: impl FnOnce() -> Option<PathBuf>) {
        if self.map.0 != map {
            let (_, old) = std::mem::replace(&mut self.map, (map.to_owned(), own_mode()));
            self.chosen.take_if(|it| it.path.is_some() && it.path == old);
            if let Some(script) = self.map.1.clone() {
                self.choose(script);
            }
        }
    }

    pub fn for_settings(&self) -> String {
        self.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default()
    }

    /// A file is read again, since its author may have changed it.
    pub fn load(&self) -> Result<Option<Script>> {
        let load = |ChosenMode { path, script }: &ChosenMode| match path {
            Some(path) => modes::load(path),
            None => script.as_ref().cloned().map_err(|error| anyhow!("{error:#}")),
        };
        self.chosen.as_ref().map(load).transpose()
    }

    pub fn script(&self) -> Option<&Script> {
        self.chosen.as_ref()?.script.as_ref().ok()
    }

    pub fn title(&self) -> String {
        let from_file = || self.path().map_or(CLASSIC.to_owned(), maps::title);
        self.script().map_or_else(from_file, |script| script.mode.title.to_string())
    }

    pub fn is_browsing(&self) -> bool {
        self.browser.is_some()
    }

    pub fn browse(&mut self, ctx: &Context) {
        if let Some(path) = FileBrowser::show(&mut self.browser, ctx) {
            if !self.listed.contains(&path) {
                self.listed.push(path.clone());
            }
            self.choose(path);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui::row_or_column(ui, MIN_TWO_COLUMNS, |ui| {
            ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH.min(ui.available_width()));
                ui::heading(ui, "Mode");
                ui::list(ui, "modes", 290.0, |ui| self.rows(ui));
                if !crate::IN_BROWSER && ui.button("Open a file\u{2026}").clicked() {
                    self.browser = Some(FileBrowser::for_file("Open a mode's script"));
                }
            });
            ui.add_space(16.0);
            ui.vertical(|ui| self.describe(ui));
        });
    }

    fn rows(&mut self, ui: &mut Ui) {
        if ui::row(ui, CLASSIC, "", self.chosen.is_none()).clicked() {
            self.chosen = None;
        }
        let own = self.map.1.iter().map(|path| (path, "This map's"));
        let mut picked = None;
        for (path, detail) in own.chain(self.listed.iter().map(|path| (path, ""))) {
            if ui::row(ui, &maps::title(path), detail, self.path() == Some(path)).clicked() {
                picked = Some(path.clone());
            }
        }
        if let Some(path) = picked {
            self.choose(path);
        }
    }

    fn describe(&self, ui: &mut Ui) {
        ui.add_space(22.0);
        ui.label(RichText::new(self.title()).font(theme::bold(22.0)));
        match self.chosen.as_ref().map(|it| &it.script) {
            None => _ = ui.label("Take every base, and hold them all, to win."),
            Some(Ok(script)) => {
                ui.label(script.mode.about.as_str());
                ui::note(ui, "Only you need the mode: it is sent to everyone who joins.");
            }
            Some(Err(error)) => ui::problem(ui, &format!("{error:#}")),
        }
    }

    fn path(&self) -> Option<&Path> {
        self.chosen.as_ref()?.path.as_deref()
    }

    fn choose(&mut self, path: PathBuf) {
        self.chosen = Some(ChosenMode { script: modes::load(&path), path: Some(path) });
    }
}

#[test]
fn a_maps_own_mode_comes_and_goes_with_it_and_any_other_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (bay, plain) = (folder.path().join("bay.map"), Path::new(maps::DEFAULT));
    for file in [bay.clone(), bay.with_extension("rhai")] {
        std::fs::write(file, "fn on_start() {}").unwrap();
    }
    let mut picker = ModePicker::new("survival", plain);
    let titles = [Path::new("saltgate"), &bay, plain].map(|map| {
        picker.follow_map(map, || modes::beside(map));
        picker.title()
    });
    assert_eq!(titles, ["Survival", "Bay", CLASSIC]);
}
