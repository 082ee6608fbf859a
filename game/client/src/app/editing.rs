//! Switching between the map editor, its games and the title.

use std::path::Path;

use bolo_core::text::Name;
use bolo_core::world::Options;
use bolo_store::settings::Settings;
use bolo_store::{maps, modes};
use bolo_text::InWords;
use macroquad::input::{KeyCode, is_quit_requested};

use super::{App, AppState, Origin};
use crate::editor::EditorRequest;
use crate::events::InputEvent;
use crate::launch::WindowEvent;
use crate::menus::maps::EditedMap;
use crate::menus::{self, Page};
use crate::screen::Screen;
use crate::ui;

impl App {
    pub(super) fn is_editing(&self) -> bool {
        let is_at_title =
            matches!(self.state, AppState::Menus) && self.menus.screen() == Screen::Title;
        is_at_title && self.editor.is_some()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(|it| !it.document_ui.may_close(&it.editor))
    }

    /// Ends a game and shows the editor, on F5 in a playtest or a request to close the window.
    /// Returns whether it did.
    pub(super) fn return_to_editor(&mut self, events: &[InputEvent]) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        if is_quit_requested() {
            editor.document_ui.ask_to_quit(&editor.editor);
        } else if !(self.origin == Origin::Playtest
            && events.contains(&InputEvent::Pressed(KeyCode::F5)))
        {
            return false;
        }
        self.leave_game();
        self.end_game(false);
        self.menus.open(Page::Title);
        // egui has queued the F5 too, and the editor would start another playtest with it.
        ui::run_frame(&[], |_| {});
        true
    }

    /// Returns the screen shown, and whether anything was clicked.
    pub(super) fn show_editor(
        &mut self,
        events: &[InputEvent],
        settings: &mut Settings,
    ) -> (Screen, bool) {
        let Some(editor) = &mut self.editor else { return (Screen::Title, false) };
        let (screen, mut request) = (editor.document_ui.screen(), None);
        editor.draw(settings);
        let is_clicked = ui::run_frame(events, |ctx| {
            request = request.take().or(editor.show(ctx, events, settings));
        });
        if let Some(path) = editor.document_ui.take_saved() {
            (self.options.report)(WindowEvent::Saved(&path));
        }
        match request {
            Some(EditorRequest::Play(edited)) => self.playtest(edited, settings),
            Some(EditorRequest::Host(edited)) => self.menus.host_map(edited, settings),
            Some(request @ (EditorRequest::Close | EditorRequest::Quit)) => {
                self.is_open &= !matches!(request, EditorRequest::Quit);
                self.editor = None;
                self.menus.reload_maps();
            }
            None => {}
        }
        (screen, is_clicked)
    }

    /// Keeps the error at which a playtest's mode has stopped, for when the editor is back.
    pub(super) fn note_mode_fault(&mut self) {
        if let (AppState::InGame(game), Some(editor), Origin::Playtest) =
            (&self.state, &mut self.editor, self.origin)
            && let Some(fault) = game.scene().mode.as_ref().and_then(|mode| mode.fault.as_ref())
        {
            editor.document_ui.fail(&anyhow::anyhow!(fault.in_words()));
        }
    }

    fn playtest(&mut self, EditedMap { name, level, mode }: EditedMap, settings: &Settings) {
        let Some(editor) = &mut self.editor else { return };
        let mut options = Options {
            map_name: Name::new(&maps::title(&Path::new(&name).with_added_extension("map"))),
            rules: settings.rules,
            teams: editor.document_ui.assumed.teams,
            ..Options::default()
        };
        match mode.as_deref().map(modes::load) {
            Some(Ok(script)) => script.with_areas(level.areas).apply_to(&mut options),
            Some(Err(error)) => return editor.document_ui.fail(&error),
            None => {}
        }
        // As many bots as in other games, if they have starts, but at least one for each other team.
        let (map, mut settings) = (level.map, settings.clone());
        let room = u8::try_from(map.starts.len().saturating_sub(1)).unwrap_or(u8::MAX);
        settings.bots = settings.bots.min(room).max(options.teams.max(2) - 1);
        self.start(menus::against_bots(map, options, &settings), &settings);
        self.origin = Origin::Playtest;
    }
}
