//! Starting, joining and leaving a game.

use std::time::Duration;

use bolo_store::settings::Settings;
use web_time::Instant;

use super::{App, AppState, dim};
use crate::events::InputEvent;
use crate::game_screen::{AfterLeaving, GameScreen, LEAVE_TIMEOUT, Menu};
use crate::launch::LaunchRequest;
use crate::menus::missions::MissionsScreen;
use crate::menus::{self, Page};
use crate::screen::Screen;
use crate::station_task::StationTask;
use crate::ui;

const MAX_RECENT_ADDRESSES: usize = 8;

impl App {
    /// Returns whether anything was clicked.
    pub(super) fn show_joining(&mut self, events: &[InputEvent]) -> bool {
        let AppState::Joining(status, _) = &self.state else { return false };
        let mut is_cancelled = false;
        self.backdrop.draw();
        let is_clicked = ui::run_frame(events, |ctx| {
            dim(ctx);
            is_cancelled |= menus::joining(ctx, status);
        });
        if is_cancelled {
            status.cancel();
            self.station = None;
            self.return_to_menus();
        }
        is_clicked
    }

    pub(super) fn start(&mut self, request: LaunchRequest, settings: &Settings) {
        let typed = request.address_to_remember();
        let station = StationTask::begin(request, settings.clone(), self.options.clone());
        self.menus.dismiss();
        self.state = AppState::Joining(station.status.clone(), typed);
        self.station = Some(station);
    }

    pub(super) fn enter_game(&mut self, game_screen: GameScreen) {
        self.speaker.reset();
        self.menus.on_game_entered();
        self.state = AppState::InGame(Box::new(game_screen));
    }

    /// Moves to the next state once a join, game, load or replay has finished.
    pub(super) fn advance_state(&mut self, settings: &mut Settings) {
        match &mut self.state {
            AppState::Joining(status, typed) => match status.game() {
                Some(game) if status.is_ready() => {
                    if let Some(address) = typed.take() {
                        add_recent_address(&mut settings.recent_addresses, address);
                    }
                    let game_screen = GameScreen::new(game, status.clone());
                    self.enter_game(game_screen);
                }
                Some(game) if game.has_ended() => self.end_game(true),
                None if self.station.as_ref().is_some_and(StationTask::has_ended) => {
                    self.end_game(true)
                }
                _ => {}
            },
            AppState::InGame(game_screen) if !game_screen.is_open() => {
                let has_ended = game_screen.game().has_ended();
                game_screen.close();
                match (game_screen.after_leaving(), game_screen.recording()) {
                    (AfterLeaving::Replay { played }, Some(path)) => self.open_replay(path, played),
                    (AfterLeaving::PlayPage, _) => {
                        self.menus.open(Page::Play);
                        self.end_game(has_ended);
                    }
                    (AfterLeaving::MissionsPage, _) => {
                        self.menus.open(Page::Missions(MissionsScreen::new()));
                        self.end_game(has_ended);
                    }
                    (AfterLeaving::Title | AfterLeaving::Replay { .. }, _) => {
                        self.end_game(has_ended)
                    }
                }
            }
            AppState::LoadingReplay(_) => self.finish_loading(),
            AppState::Replay(replay) if !replay.is_open() => self.return_to_menus(),
            _ => {}
        }
    }

    pub(super) fn end_game(&mut self, has_ended: bool) {
        self.note_mode_fault();
        if let Some(station) = self.station.take().filter(|_| has_ended) {
            let request = station.request.clone();
            if let Err(error) = station.outcome() {
                self.menus.on_launch_failed(request, &error);
            }
        }
        self.return_to_menus();
    }

    pub(super) fn leave_game(&self) {
        match &self.state {
            AppState::Joining(status, _) => status.cancel(),
            AppState::InGame(game_screen) => game_screen.close(),
            AppState::Expelled(game, _) => game.leave(),
            AppState::Menus | AppState::LoadingReplay(_) | AppState::Replay(_) => {}
        }
    }

    /// Autosaves the editor, leaves any game, and waits briefly for the station to stop.
    pub fn close(mut self) {
        if let Some(editor) = &mut self.editor {
            editor.document_ui.autosave_now(&editor.editor);
        }
        self.leave_game();
        let Some(station) = self.station.filter(|station| station.status.game().is_some()) else {
            return;
        };
        let since = Instant::now();
        while !station.has_ended() && since.elapsed() < LEAVE_TIMEOUT {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

pub(super) fn show_game(
    game_screen: &mut GameScreen,
    events: &[InputEvent],
    settings: &mut Settings,
    is_playtest: bool,
) -> bool {
    let had_overlay = game_screen.wants_overlay();
    game_screen.frame(events, settings);
    let notice = game_screen.recording_notice();
    if had_overlay && game_screen.wants_overlay() {
        // A pad that is driving must not also work the tutorial's prompt.
        let for_menus = if game_screen.screen() == Screen::Game { &[] } else { events };
        return ui::run_frame(for_menus, |ctx| {
            Menu::set_playtest(ctx, is_playtest);
            game_screen.overlay(ctx, events, settings);
            if let Some(notice) = &notice {
                ui::alert(ctx, notice);
            }
        });
    }
    // egui queues all input, and would act on a whole battle's when a dialog next opened.
    if let Some(notice) = &notice {
        ui::run_frame(&[], |ctx| ui::banner(ctx, notice));
    } else if is_playtest {
        let way_back = match crate::touch::is_in_use() {
            true => "Menu takes you back to the editor",
            false => "F5 returns to the editor",
        };
        ui::run_frame(&[], |ctx| ui::banner(ctx, way_back));
    } else if !events.is_empty() {
        ui::run_frame(events, |_| {});
    }
    false
}

fn add_recent_address(recent: &mut Vec<String>, address: String) {
    recent.retain(|known| *known != address);
    recent.insert(0, address);
    recent.truncate(MAX_RECENT_ADDRESSES);
}

#[test]
fn recent_addresses_are_few_and_distinct_with_the_latest_first() {
    let mut recent = Vec::new();
    (0..20).chain([15]).for_each(|host| add_recent_address(&mut recent, format!("den{host}")));
    assert_eq!(recent[..2], ["den15", "den19"]);
    assert_eq!(recent.len(), MAX_RECENT_ADDRESSES);
    assert_eq!(recent.iter().filter(|address| *address == "den15").count(), 1);
}
