//! The map's named areas, and the script beside it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bolo_core::script::Script;
use bolo_core::units::Square;
use bolo_editor::Editor;
use bolo_store::{maps, modes, storage};
use egui::{Align, Context, Layout, Ui};

use super::{Assumptions, list_item};
use crate::desktop::shown_path;
use crate::editor::files::FileManager;
use crate::ui;

/// The script is written in another program, so it is looked at this often.
const RELOAD_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct ModeTab {
    area_name: String,
    script: Option<(PathBuf, Result<Script>)>,
    /// By egui's clock.
    next_reload: f64,
}

impl ModeTab {
    /// Call it in every frame, since a mode's teams matter to other tabs.
    pub fn watch_script(&mut self, ctx: &Context, files: &FileManager, assumed: &mut Assumptions) {
        let now = ctx.input(|input| input.time);
        if now >= self.next_reload {
            self.next_reload = now + RELOAD_SECONDS;
            self.script = files.mode().map(|path| (path.clone(), modes::load(&path)));
            let teams = self.script.as_ref().and_then(|(_, script)| script.as_ref().ok()?.teams);
            (assumed.teams, assumed.are_teams_set_by_mode) =
                (teams.unwrap_or(assumed.teams), teams.is_some());
        }
    }

    /// Returns the middle of an area that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        files: &mut FileManager,
    ) -> Option<Square> {
        ui::heading(ui, "Areas for scripts");
        let mut place = None;
        for (name, area) in editor.areas().clone() {
            let row = |ui: &mut Ui| {
                ui.horizontal(|ui| {
                    ui.label(name.as_str());
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        if ui.button("Delete").clicked() {
                            editor.remove_area(&name);
                        }
                    });
                });
            };
            if list_item(ui, row) {
                editor.select(area);
                place = Some(area.middle());
            }
        }
        if editor.selection().is_some() {
            let field = ui::field(ui, &mut self.area_name, "A name");
            if ui.button("Name the selection").clicked() || ui::entered(&field) {
                editor.name_selection(&std::mem::take(&mut self.area_name));
            }
        } else {
            ui::note(ui, "Select part of the map to name it.");
        }
        ui.add_space(6.0);
        ui::heading(ui, "This map's mode");
        if let Err(error) = self.show_script(ui, files.path().map(PathBuf::as_path)) {
            files.fail(&error);
        }
        place
    }

    fn show_script(&mut self, ui: &mut Ui, map: Option<&Path>) -> Result<()> {
        match (&self.script, map.filter(|it| storage::is_file(it))) {
            (Some((path, script)), _) => {
                match script {
                    Ok(script) => {
                        _ = ui.label(format!("{}. {}", script.mode.title, script.mode.about))
                    }
                    Err(error) => ui::problem(ui, &format!("{error:#}")),
                }
                ui::note(
                    ui,
                    &format!(
                        "Play and Host use it. Change it in a text editor: {}",
                        shown_path(path)
                    ),
                );
            }
            (None, None) => ui::note(ui, "Save the map first. Its mode is a file beside it."),
            (None, Some(map)) => {
                ui::note(ui, "It has none. Give it a copy of one of these, to change as you like.");
                let bundled =
                    modes::BUNDLED.map(|(name, source)| (maps::title(name.as_ref()), source));
                for (title, source) in
                    [("Hold the named areas".to_owned(), modes::STARTER)].into_iter().chain(bundled)
                {
                    if ui.button(title).clicked() {
                        self.next_reload = 0.0;
                        modes::create_beside(map, source)?;
                    }
                }
            }
        }
        Ok(())
    }
}
