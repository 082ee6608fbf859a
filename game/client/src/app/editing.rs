//! The ways between the map editor, its games and the title.

use std::path::Path;

use bolo_core::map::Map;
use bolo_core::text::Name;
use bolo_core::world::Options;
use bolo_store::maps;
use bolo_store::settings::Settings;
use macroquad::input::{KeyCode, is_quit_requested};

use super::{App, Stage};
use crate::editor::Wish;
use crate::events::Event;
use crate::launch::Report;
use crate::menus::{self, Page};
use crate::ui;

impl App {
    pub(super) fn is_editing(&self) -> bool {
        let is_at_title = matches!(self.stage, Stage::Menus) && self.menus.screen() == "title";
        is_at_title && self.workshop.is_some()
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.workshop.as_ref().is_some_and(|it| !it.desk.may_close(&it.editor))
    }

    /// Follows F5 in a trial, or a request to close with work unsaved. Says whether it did.
    pub(super) fn return_to_editor(&mut self, events: &[Event]) -> bool {
        let Some(workshop) = &mut self.workshop else { return false };
        if is_quit_requested() {
            workshop.desk.ask_to_quit(&workshop.editor);
        } else if !(self.is_trial && events.contains(&Event::Pressed(KeyCode::F5))) {
            return false;
        }
        self.give_up_seats();
        self.end_game(false);
        self.menus.open(Page::Title);
        // egui has heard the key too, and the editor would take it as a wish to play again.
        ui::pass(&[], |_| {});
        true
    }

    /// Gives the screen's name, and whether anything was clicked.
    pub(super) fn show_editor(
        &mut self,
        events: &[Event],
        settings: &mut Settings,
    ) -> (&'static str, bool) {
        let Some(workshop) = &mut self.workshop else { return ("title", false) };
        let (screen, mut wish) = (workshop.desk.screen(), None);
        workshop.draw(settings);
        let is_clicked = ui::pass(events, |ctx| {
            wish = wish.take().or(workshop.show(ctx, events, settings));
        });
        if let Some(path) = workshop.desk.take_saved() {
            (self.setup.report)(Report::Saved(&path));
        }
        let name = workshop.desk.name();
        match wish {
            Some(Wish::Play(map)) => self.try_out(&name, map, settings),
            Some(Wish::Host(map)) => self.menus.host_map(&name, map, settings),
            Some(Wish::Close) => {
                self.is_open &= !workshop.desk.is_quitting();
                self.workshop = None;
                self.menus.forget_maps();
            }
            None => {}
        }
        (screen, is_clicked)
    }

    fn try_out(&mut self, name: &str, map: Map, settings: &Settings) {
        let mut options = Options::default();
        options.map_name = Name::new(&maps::title(&Path::new(name).with_added_extension("map")));
        // As many bots as in other games, but at least one, and no more than have a start.
        let room = u8::try_from(map.starts.len().saturating_sub(1)).unwrap_or(u8::MAX);
        let mut settings = settings.clone();
        settings.bots = settings.bots.min(room).max(1);
        self.start(menus::against_bots(map, options, &settings), &settings);
        self.is_trial = true;
    }
}
